#pragma once

#include "sandtable/model/pieces.hpp"

#include <QCoreApplication>
#include <QGroupBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

class QCheckBox;
class QSpinBox;

namespace sandtable::gui {

/// The ruleset's test for one unit: its level, the modifiers, real or rolled dice with their odds, and the total.
class TestFields : public QGroupBox {
    Q_DECLARE_TR_FUNCTIONS(TestFields)

public:
    /// With `pass` it gives the odds of reaching that; without, those of each result.
    TestFields(const Ruleset& ruleset, const Unit& unit, std::optional<int> pass);

    /// What to tell the user while there is no total.
    [[nodiscard]] static QString prompt() { return tr("Type the test's total, or roll the dice."); }
    /// The dice and modifiers or, if a total was typed in their place, that. Unset while there is no total.
    [[nodiscard]] std::optional<act::Roll> roll() const;

private:
    /// All that is filled in but the total.
    [[nodiscard]] act::Roll entered() const;
    [[nodiscard]] QString odds(const act::Roll& roll) const;
    void show_sum();
    void throw_dice();

    const Ruleset& ruleset_;
    Unit unit_;
    std::optional<int> pass_;
    QSpinBox* level_;
    QSpinBox* other_;
    std::vector<QCheckBox*> modifiers_;
    QLineEdit* dice_;
    QLineEdit* faces_;
    QPushButton* roll_;
    QLineEdit* total_;
    QLabel* odds_;
};

} // namespace sandtable::gui
