#pragma once

#include "gui/shell/editor.hpp"
#include "gui/widgets/attribute_field.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/io/roster.hpp"

#include <QCheckBox>
#include <QTabWidget>

namespace sandtable::gui {

/// A table of 6 by 4 feet, with a side along each long edge.
[[nodiscard]] Setting usual_setting();

/// The ruleset, table, sides and deployment zones of a new battle; or, but for the ruleset, of the open one.
class BattleDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(BattleDialog)

public:
    enum class Purpose { New, Edit };
    BattleDialog(const Editor& editor, Purpose purpose, QWidget* parent);

    /// What makes the open battle as the dialog has it.
    [[nodiscard]] Actions edits() const;
    [[nodiscard]] Game new_game() const;
    [[nodiscard]] bool wants_stand_ins() const { return stand_ins_->isEnabled() && stand_ins_->isChecked(); }
    /// The id of the theme for a new battle's table; empty for a bare one.
    [[nodiscard]] std::string theme() const { return chosen(*themes_); }
    /// Gives the first side an army from a file, and takes up its rules.
    void choose_army(const QString& path);
    /// The army that each side of a new battle is to have, by the side's id.
    [[nodiscard]] std::vector<std::pair<std::string, io::Roster>> armies() const;

private:
    struct SideRow {
        Side side; ///< As it was, with its colour as chosen.
        QLineEdit* name;
        QPushButton* colour;
        QComboBox* edge;
        NumberEdit* zone;
        NumberEdit* limit;
        QComboBox* army;
        int first_edge = 0;
        std::optional<double> first_depth;
        AttributeFields stats;
    };

    bool apply() override;
    /// All but the sides' stats.
    [[nodiscard]] Setting setting() const;
    void add_side(const Side& side);
    /// Adds a tab for the side's stats, if the ruleset gives sides any.
    void add_stats(SideRow& row);
    /// Finds the armies of the library that the chosen rules can read.
    void find_armies();
    void offer_armies(const SideRow& row);
    void choose_colour(std::size_t row);
    void show_colour(std::size_t row);
    void choose_ruleset();
    void choose_size();
    void show_size();

    /// An army of the library, at one strength.
    struct Offer {
        QString path;
        QString text;
        io::Roster roster;
    };

    const Editor& editor_;
    Purpose purpose_;
    Setting original_;
    std::vector<Offer> offers_;
    std::shared_ptr<const Ruleset> ruleset_;
    QLineEdit* name_ = add("name", tr("&Name:"), new QLineEdit(qs(original_.name)));
    QComboBox* rulesets_ = add("ruleset", tr("&Rules:"), purpose_ == Purpose::New ? ruleset_box() : new QComboBox);
    QLabel* about_ = add("about", " ", label({}, Look::Quiet));
    QCheckBox* stand_ins_ =
        add("stand-ins", " ",
            new QCheckBox(tr("&Use stand-in values, which are not the book's, for those that these rules lack")));
    QComboBox* sizes_ = new QComboBox;
    QComboBox* themes_ = new QComboBox;
    NumberEdit* width_ = length_edit(editor_.unit(), original_.table.width, 100);
    NumberEdit* depth_ = length_edit(editor_.unit(), original_.table.depth, 100);
    QGridLayout* side_grid_ = new QGridLayout;
    QTabWidget* stats_ = new QTabWidget;
    QCheckBox* room_ = new QCheckBox(tr("A character who joins a unit takes up a &place of his own"));
    std::vector<SideRow> sides_;
};

} // namespace sandtable::gui
