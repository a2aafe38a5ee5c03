#pragma once

#include "gui/shell/editor.hpp"

#include "gui/widgets/attribute_field.hpp"
#include <QDialog>
#include <QWidget>

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QTabWidget;

namespace sandtable::gui {

class NumberEdit;

/// The ruleset, table, sides and deployment zones of a new battle; or, but for the ruleset, of the open one.
class BattleDialog : public QDialog {
    Q_OBJECT

public:
    enum class Purpose { New, Edit };
    BattleDialog(const Editor& editor, Purpose purpose, QWidget* parent);

    /// What makes the open battle as the dialog has it.
    [[nodiscard]] Actions edits() const;
    [[nodiscard]] Game new_game() const;
    void accept() override;

private:
    struct SideRow {
        Side side; ///< As it was, with its colour as chosen.
        QLineEdit* name;
        QPushButton* colour;
        QComboBox* edge;
        NumberEdit* zone;
        int first_edge = 0;
        std::optional<double> first_depth;
        AttributeFields stats;
    };

    /// All but the sides' stats.
    [[nodiscard]] Setting setting() const;
    void add_side(const Side& side);
    /// Adds a tab for the side's stats, if the ruleset gives sides any.
    void add_stats(SideRow& row);
    void show_colour(std::size_t row);
    void choose_ruleset();
    void choose_size();
    void show_size();

    const Editor& editor_;
    Setting original_;
    std::shared_ptr<const Ruleset> ruleset_;
    QLineEdit* name_;
    QComboBox* rulesets_;
    QLabel* about_;
    QComboBox* sizes_;
    NumberEdit* width_;
    NumberEdit* depth_;
    QGridLayout* side_grid_;
    QTabWidget* stats_;
    QLabel* complaint_;
    std::vector<SideRow> sides_;
};

} // namespace sandtable::gui
