#include "gui/dialogs/army/deploy_dialog.hpp"
#include "gui/dialogs/army/piece_dialog.hpp"
#include "gui/dialogs/setting/battle_dialog.hpp"
#include "gui/library/portraits.hpp"
#include "gui/panels/inspector.hpp"
#include "gui/panels/order_of_battle.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::gui {
namespace {

/// The Army menu: making pieces, and getting them on and off the table.
class ArmyCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ArmyCommands)

public:
    explicit ArmyCommands(MainWindow& window)
        : QObject(&window), window_(window), editor_(window.editor()), tree_(*window.panels().order_of_battle) {
        MenuActions& commands = window.commands();
        commands.add_pieces.on_run([this] { add(PieceKind::Unit); });
        commands.add_characters.on_run([this] { add(PieceKind::Character); });
        commands.edit_pieces.on_run([this] { edit(); });
        commands.place.on_run([this] { place(); });
        commands.to_reserve.on_run([this] { to_reserve(); });
        commands.appoint.on_run([this] { appoint(); });
        commands.portrait.on_run([this] {
            if (const Portrait portrait = choose_portrait(window_)) {
                give_portrait(editor_, portrait);
            }
        });
        commands.battle_setup.on_run([this] { set_up(); });
        commands.deploy.on_run([this] { deploy_armies(window_); });
    }

private:
    void add(PieceKind kind) {
        PieceDialog(editor_, new_piece(editor_, tree_.current_side(), kind), PieceDialog::Purpose::Add, &window_)
            .exec();
    }

    void edit() {
        if (editor_.selected_terrain()) {
            window_.show_panel(*window_.panels().inspector);
            window_.panels().inspector->focus_terrain_name();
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
            window_.show_status(tr("Nothing that is selected is in reserve."));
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
        const Character& general = *editor_.selected_character();
        Setting setting = editor_.battle();
        std::ranges::find(setting.sides, general.side, &Side::id)->general = general.id;
        editor_.perform(tr("Appoint %1").arg(isolated_name(general.label())), {{act::SetUp{setting}}});
    }

    void set_up() {
        BattleDialog dialog(editor_, BattleDialog::Purpose::Edit, &window_);
        if (dialog.exec() == QDialog::Accepted) {
            editor_.perform(tr("Change the Table and Sides"), dialog.edits());
        }
    }

    MainWindow& window_;
    Editor& editor_;
    const OrderOfBattle& tree_;
};

} // namespace

void connect_army_commands(MainWindow& window) {
    new ArmyCommands(window);
}

} // namespace sandtable::gui
