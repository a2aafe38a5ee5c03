#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QSpinBox;
class QTableWidget;

namespace sandtable::gui {

/// A deck, with the chance of each card for sample armies; or a choice, with its options.
class PickView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PickView)
public:
    /// `changed` is called when the user changes the size of the armies.
    explicit PickView(const std::function<void()>& changed);

    void show_deck(const Ruleset& ruleset, const Deck& deck);
    void show_choice(const Ruleset& ruleset, const ChoiceRule& choice);

private:
    void fill(const QStringList& headings, const std::vector<QStringList>& rows);

    QWidget* armies_ = new QWidget;
    QSpinBox* units_;
    QSpinBox* characters_;
    QLabel* summary_;
    QTableWidget* table_;
};

} // namespace sandtable::gui
