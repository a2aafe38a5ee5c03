#include "gui/dialogs/play/accept_finding_dialog.hpp"
#include "gui/dialogs/play/losses_dialog.hpp"
#include "gui/dialogs/play/reform_dialog.hpp"
#include "gui/dialogs/play/what_happened_dialog.hpp"
#include "gui/dialogs/turn/blanks_dialog.hpp"
#include "gui/dialogs/turn/moves_dialog.hpp"
#include "gui/dialogs/turn/orders_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "sandtable/rules/blanks.hpp"

namespace sandtable::gui {
namespace {

const char* const compulsory_notice = "compulsory";

void record_what_happened(MainWindow& window) {
    if (ask_what_happened(window) && window.editor().battle().turn > 0 && !window.editor().battle().stage) {
        window.show_notice(compulsory_notice, MainWindow::tr("When the compulsory moves are done, end movement again."),
                           {{MainWindow::tr("End Movement"), [&window] { window.commands().end_movement.trigger(); }}});
    }
}

} // namespace

void connect_play_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    commands.give_order.on_run([&window] { ask_orders(window); });
    commands.charge.on_run([&window] { ask_charge(window); });
    commands.what_happened.on_run([&window] { record_what_happened(window); });
    commands.losses.on_run([&window] { ask_losses(window); });
    commands.reform.on_run([&window] { ask_reform(window); });
    commands.accept_finding.on_run([&window] { ask_acceptance(window); });
    commands.fill_blanks.on_run([&window, &editor] {
        ask_blanks(window, editor, rules::blanks_of(editor.ruleset(), editor.battle(), editor.report()));
    });
    for (const MenuAction* ending : {&commands.end_movement, &commands.end_turn, &commands.next_step}) {
        QObject::connect(ending, &QAction::triggered, &window, [&window] { window.hide_notice(compulsory_notice); });
    }
    QObject::connect(&editor, &Editor::settled, &window, [&window] {
        if (window.editor().document().game().battle.turn == 0) {
            window.hide_notice(compulsory_notice);
        }
    });
}

} // namespace sandtable::gui
