#pragma once

#include "sandtable/play/dice.hpp"

#include <QCoreApplication>
#include <QGroupBox>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QVBoxLayout;

namespace sandtable::gui {

/// A test for one piece or side: its level, the modifiers, real or rolled dice with their odds, and the total.
class TestFields : public QGroupBox {
    Q_DECLARE_TR_FUNCTIONS(TestFields)

public:
    /// With `pass` it gives the odds of reaching that; without, those of each result. `id` is of whoever takes it.
    TestFields(const Ruleset& ruleset, std::string id, const Test& test, play::Seed seed, std::optional<int> pass = {});

    /// What to tell the user while there is no total.
    [[nodiscard]] QString prompt() const;

    /// Adds up the fields for this target and these circumstances, and shows the sum and the odds. Answers the dice and
    /// modifiers or, if a total or a result was given in their place, that; unset while there is none.
    std::optional<act::Roll> add_up(const Battle& battle, const Report& report, const std::string& target,
                                    const Ids& with = {});
    /// As it was last added up.
    [[nodiscard]] const rules::TestSheet& sheet() const { return sheet_; }
    [[nodiscard]] bool can_throw() const { return sheet_.dice && sheet_.problem.empty(); }
    /// Whether nothing has been typed for the dice or the total.
    [[nodiscard]] bool is_untouched() const;
    void throw_dice();
    void choose_result(const std::string& id);
    /// Gives the keyboard to the field in which what was thrown is typed.
    void focus_entry();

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
    void add_results(QFormLayout& form);
    void show_figures();

    const Ruleset& ruleset_;
    std::string id_;
    const Test& test_;
    std::optional<int> pass_;
    play::Seed seed_;
    rules::TestSheet sheet_;
    std::vector<int> rolled_;      ///< What the referee throws for that sheet, if it is asked to.
    std::optional<int> own_level_; ///< As the piece has it, once that is known.
    std::optional<int> shown_sum_;
    QSpinBox* level_;
    QSpinBox* other_;
    std::vector<ModifierBox> modifiers_;
    QVBoxLayout* modifier_column_ = nullptr; ///< Set while they scroll and are yet to be sorted.
    QComboBox* result_;
    QLabel* figures_;
    QLineEdit* dice_;
    QLineEdit* faces_;
    QPushButton* roll_;
    QLineEdit* total_;
    QLabel* odds_;
};

} // namespace sandtable::gui
