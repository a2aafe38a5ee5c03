#include "battle_dialog.hpp"
#include "inspector.hpp"
#include "leadership_view.hpp"
#include "order_of_battle.hpp"
#include "piece_dialog.hpp"
#include "sandtable/gui/widgets.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/check.hpp"
#include "select_tool.hpp"

#include <QDockWidget>
#include <QMenu>
#include <QToolBar>

namespace sandtable::gui {
namespace {

/// The Army menu: making pieces, and getting them on and off the table.
class ArmyCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ArmyCommands)

public:
    ArmyCommands(MainWindow& window, const OrderOfBattle& tree)
        : QObject(&window), window_(window), editor_(window.editor()), tree_(tree) {
        QMenu& menu = window.menu(Menu::Army);
        const auto add = [&](const char* name, const QString& text, const QKeySequence& keys, Needs needs,
                             void (ArmyCommands::*run)()) {
            return window.add_command(menu, name, text, keys, needs, [this, run] { (this->*run)(); });
        };
        const QList<QAction*> adding{
            add("add-units", tr("Add &Units…"), Qt::Key_U, Needs::Battle, &ArmyCommands::add_units),
            add("add-characters", tr("Add &Characters…"), Qt::Key_C, Needs::Battle, &ArmyCommands::add_characters)};
        QAction* edit = add("edit-pieces", tr("&Edit…"), Qt::Key_F2, Needs::Selection, &ArmyCommands::edit);
        menu.addSeparator();
        const QList<QAction*> placing{
            add("place", tr("&Place on the Table"), Qt::Key_P, Needs::Selection, &ArmyCommands::place),
            add("to-reserve", tr("Put in &Reserve"), Qt::Key_R, Needs::PiecesOnTable, &ArmyCommands::to_reserve),
            add("appoint", tr("Appoint as &General"), {}, Needs::Nothing, &ArmyCommands::appoint)};
        menu.addSeparator();
        add("who-leads", tr("&Who Can Lead Whom…"), Qt::Key_L, Needs::Battle, &ArmyCommands::show_leadership);
        add("battle-setup", tr("&Table and Sides…"), {}, Needs::Battle, &ArmyCommands::set_up);
        window.tool_bar().addSeparator();
        window.tool_bar().addActions(adding);
        window.context_menu().insertActions(window.context_menu().actions().value(0), QList<QAction*>{edit} + placing);
        window.context_menu().addActions(adding);
        const auto enable = [this, appoint = placing.back()] {
            appoint->setEnabled(editor_.selection().size() == 1 &&
                                editor_.battle().character(editor_.selection().front()));
        };
        connect(&editor_, &Editor::selection_changed, this, enable);
        enable();
    }

private:
    /// The race of the side's latest piece, as armies are mostly of one.
    [[nodiscard]] std::string usual_race(const std::string& side) const {
        std::string race = editor_.ruleset().races.empty() ? "" : editor_.ruleset().races.front().id;
        const auto note = [&](const auto& piece) {
            race = piece->side == side && !piece->race.empty() ? piece->race : race;
        };
        std::ranges::for_each(editor_.battle().characters, note);
        std::ranges::for_each(editor_.battle().units, note);
        return race;
    }

    template <class P>
    [[nodiscard]] P pattern() const {
        P piece;
        piece.side = tree_.current_side();
        piece.race = usual_race(piece.side);
        return piece;
    }

    void add_units() {
        auto unit = pattern<Unit>();
        unit.type = editor_.ruleset().types.front().id;
        unit.count = editor_.ruleset().types.front().usual_count;
        PieceDialog(editor_, {.units = {unit}}, PieceDialog::Purpose::Add, &window_).exec();
    }

    void add_characters() {
        auto character = pattern<Character>();
        if (editor_.ruleset().has_command_rules()) {
            character.cf = editor_.ruleset().characters.cf;
            character.mf = editor_.ruleset().characters.mf;
        }
        PieceDialog(editor_, {.characters = {character}}, PieceDialog::Purpose::Add, &window_).exec();
    }

    void edit() {
        if (editor_.selected_terrain()) {
            window_.findChild<QDockWidget*>("inspector_dock")->show();
            window_.findChild<QDockWidget*>("inspector_dock")->raise();
            window_.findChild<QWidget*>("terrain-name")->setFocus();
            return;
        }
        const Forces pieces = planning::pieces_named(editor_.battle(), editor_.selection());
        const bool go_on = pieces.units.empty() ||
                           PieceDialog(editor_, {.units = pieces.units}, PieceDialog::Purpose::Edit, &window_).exec() ==
                               QDialog::Accepted;
        if (go_on && !pieces.characters.empty()) {
            PieceDialog(editor_, {.characters = pieces.characters}, PieceDialog::Purpose::Edit, &window_).exec();
        }
    }

    void place() {
        Ids waiting = planning::with_their_reserves(editor_.battle(), editor_.selection());
        std::erase_if(waiting, [this](const std::string& id) {
            return rules::pose_of(editor_.battle(), editor_.report(), id).has_value();
        });
        if (waiting.empty()) {
            window_.say(tr("Nothing that is selected is in reserve."));
        } else if (editor_.perform(tr("Place %1").arg(editor_.name_of(waiting)),
                                   planning::bring_on_anywhere(editor_.game(), editor_.report(), waiting))) {
            window_.table().setFocus();
        }
    }

    void to_reserve() {
        const Ids ids = editor_.selected_on_table();
        editor_.perform(tr("Put %1 in Reserve").arg(editor_.name_of(ids)), planning::take_off(editor_.battle(), ids));
    }

    void appoint() {
        const Character& general = *editor_.battle().character(editor_.selection().front());
        Setting setting = editor_.battle();
        std::ranges::find(setting.sides, general.side, &Side::id)->general = general.id;
        editor_.perform(tr("Appoint %1").arg(qs(general.label())), {{act::SetUp{setting}}});
    }

    void show_leadership() { LeadershipView(editor_, tree_.current_side(), &window_).exec(); }

    void set_up() {
        BattleDialog dialog(editor_, BattleDialog::Purpose::Edit, &window_);
        if (dialog.exec() == QDialog::Accepted) {
            editor_.perform(tr("Change the Table and Sides"), {{act::SetUp{dialog.setting()}}});
        }
    }

    MainWindow& window_;
    Editor& editor_;
    const OrderOfBattle& tree_;
};

} // namespace

void install_army(MainWindow& window) {
    auto* tree = new OrderOfBattle(window);
    new ArmyCommands(window, *tree);
    window.add_panel("army_dock", MainWindow::tr("Order of Battle"), tree, Qt::LeftDockWidgetArea);
    window.add_panel("inspector_dock", MainWindow::tr("Inspector"), new Inspector(window), Qt::RightDockWidgetArea);

    window.table().set_usual_tool(std::make_shared<SelectTool>(window.editor(), window.table(),
                                                               [&window] { window.command("edit-pieces").trigger(); }));
}

} // namespace sandtable::gui
