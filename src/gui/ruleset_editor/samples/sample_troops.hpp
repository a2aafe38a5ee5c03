#pragma once

#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"

#include <QCoreApplication>

class QCheckBox;
class QSpinBox;

namespace sandtable::gui {

/// Lists a ruleset's entries, and keeps the choice if it is still there. `none` is the text of a first item that
/// chooses nothing.
template <class T>
void offer_entries(QComboBox& box, const Catalogue<T>& entries, const QString& none = {}) {
    const QSignalBlocker quiet(box);
    const QVariant before = box.currentData();
    box.clear();
    if (!none.isEmpty()) {
        box.addItem(none, QString());
    }
    for (const T& entry : entries) {
        box.addItem(title_of(entry.name), qs(entry.id));
    }
    box.setCurrentIndex(std::max(0, box.findData(before)));
}

/// Adds a field to a widget that has a FlowLayout. `name` is its object name, and `title` its tooltip.
void add_sample_field(QWidget& row, const QString& name, const QString& title, QWidget& field);

/// The fields that describe a sample unit, and its commander and side.
class SampleTroops : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SampleTroops)
public:
    /// Each field's object name begins with `name`. `changed` is called whenever the user changes one.
    SampleTroops(QString name, bool has_formation, std::function<void()> changed);

    /// `attributes` are the stats and states to ask for. They point into the ruleset.
    void show_ruleset(std::shared_ptr<const Ruleset> rules, std::vector<const Attribute*> attributes);
    void set_weapon(const std::string& id);

    [[nodiscard]] Unit unit() const;
    /// The unit in a formation, as wide as it has been asked to be.
    [[nodiscard]] Unit unit_in(const Formation& formation) const;
    /// What the fields say of a piece or side. A number that has no default is given as its field shows it.
    [[nodiscard]] Record record_for(Holder holder) const;

private:
    [[nodiscard]] const TroopType& type() const;
    void offer_values();
    void show_fitting_fields();
    [[nodiscard]] std::optional<Datum> value_of(const Attribute& attribute) const;

    QString name_;
    std::function<void()> changed_;
    std::shared_ptr<const Ruleset> ruleset_;
    std::vector<const Attribute*> attributes_;
    std::map<std::string, std::optional<Datum>> given_;

    QComboBox* type_;
    QComboBox* race_;
    QSpinBox* count_;
    QComboBox* formation_ = nullptr;
    QSpinBox* files_;
    QComboBox* weapon_;
    QComboBox* gun_;
    QCheckBox* open_;
    QWidget* row_ = new QWidget;
    QList<QWidget*> cells_; ///< One for each stat and state.
};

} // namespace sandtable::gui
