#pragma once

#include "sandtable/rules/dice_tests.hpp"

#include <QCoreApplication>
#include <QGroupBox>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace sandtable::gui {

/// A test for one piece or side: its level, the modifiers, real or rolled dice with their odds, and the total.
class TestFields : public QGroupBox {
    Q_DECLARE_TR_FUNCTIONS(TestFields)

public:
    /// With `pass` it gives the odds of reaching that; without, those of each result. The game and its report must
    /// outlast it.
    TestFields(const Game& game, const Report& report, Subject subject, const Test& test, std::optional<int> pass = {});

    /// What to tell the user while there is no total.
    [[nodiscard]] static QString prompt() { return tr("Type the test's total, or roll the dice."); }

    /// Adds up the fields for this target and these circumstances, and shows the sum and the odds. Answers the dice and
    /// modifiers or, if a total was typed in their place, that; unset while there is no total.
    std::optional<act::Roll> add_up(const std::string& target, const Ids& with = {});

private:
    struct ModifierBox {
        QCheckBox* box;
        std::optional<bool> chosen; ///< Unset until the user overrules the table.
        bool was_ticked = false;
    };

    void add_modifiers(QFormLayout& form);
    /// All that is filled in but the faces and the total.
    [[nodiscard]] act::Roll entered();
    void show_modifiers();
    void show_sum();
    [[nodiscard]] QString odds() const;
    void throw_dice();

    const Game& game_;
    const Report& report_;
    Subject subject_;
    const Test& test_;
    std::optional<int> pass_;
    rules::TestSheet sheet_;
    std::optional<int> own_level_; ///< As the piece has it, once that is known.
    std::optional<int> shown_sum_;
    QSpinBox* level_;
    QSpinBox* other_;
    std::vector<ModifierBox> modifiers_;
    QLineEdit* dice_;
    QLineEdit* faces_;
    QPushButton* roll_;
    QLineEdit* total_;
    QLabel* odds_;
};

} // namespace sandtable::gui
