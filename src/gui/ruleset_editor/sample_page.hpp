#pragma once

#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"

#include <QBoxLayout>
#include <QCoreApplication>

namespace sandtable::gui {

/// A page of the ruleset editor that tries the rules on a sample piece. It has a row of choices, then a field for each
/// stat and state, and then whatever a subclass adds. What is set outlasts a change of the ruleset.
class SamplePage : public QWidget {
public:
    void show_ruleset(std::shared_ptr<const Ruleset> rules);

protected:
    SamplePage();

    /// Offers the choices and values of a new ruleset.
    virtual void offer() = 0;
    /// Shows what the rules make of the sample.
    virtual void refresh() = 0;

    /// `name` is its object name.
    template <class Field>
    Field* add_choice(const char* name, const QString& title, Field* field) {
        add_to_row(name, title, *field);
        return field;
    }
    /// Keeps the choice if it is still there. `none` is the text of a first item that chooses nothing.
    template <class T>
    static void offer_entries(QComboBox& box, const Catalogue<T>& entries, const QString& none = {}) {
        const QSignalBlocker quiet(box);
        const QVariant before = box.currentData();
        box.clear();
        if (!none.isEmpty()) {
            box.addItem(none, QString());
        }
        for (const T& entry : entries) {
            box.addItem(qs(entry.name), qs(entry.id));
        }
        box.setCurrentIndex(std::max(0, box.findData(before)));
    }
    /// `attributes` point into the ruleset.
    void offer_values(std::vector<const Attribute*> attributes);
    /// What the fields say of a piece or side. A number that has no default is given as its field shows it.
    [[nodiscard]] Record record_for(Holder holder) const;

    std::shared_ptr<const Ruleset> ruleset_;
    QVBoxLayout* page_ = new QVBoxLayout(this);

private:
    void add_to_row(const char* name, const QString& title, QWidget& field);
    [[nodiscard]] std::optional<Datum> value_of(const Attribute& attribute) const;

    QWidget* choices_ = new QWidget;
    QWidget* values_ = new QWidget;
    std::vector<const Attribute*> attributes_;
    std::map<std::string, std::optional<Datum>> given_;
};

/// A sample unit in every formation of a ruleset, with its facts or what is wrong with it.
[[nodiscard]] SamplePage* formation_gallery();
/// The exact odds of each of a ruleset's tests, for a sample unit with a commander behind it and an enemy ahead.
[[nodiscard]] SamplePage* test_odds();

} // namespace sandtable::gui
