#pragma once

#include "sandtable/expr/dice.hpp"
#include "sandtable/model/action.hpp"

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
    /// Unset until it has been typed or the dice have been thrown.
    [[nodiscard]] std::optional<int> total() const;
    /// What the dice showed, if they gave the total.
    [[nodiscard]] std::vector<int> faces() const;
    /// The test's own action, after one that keeps the unit's level if that was changed here.
    [[nodiscard]] Actions with_level(Action test) const;

private:
    [[nodiscard]] int before_dice() const;
    [[nodiscard]] std::optional<expr::Dice> dice() const;
    [[nodiscard]] QString odds() const;
    void add_up();
    void roll();

    const TestRules& rules_;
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
