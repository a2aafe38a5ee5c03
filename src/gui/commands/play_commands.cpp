#include "gui/dialogs/play/accept_finding_dialog.hpp"
#include "gui/dialogs/play/leavers_dialog.hpp"
#include "gui/dialogs/play/losses_dialog.hpp"
#include "gui/dialogs/play/order_dialog.hpp"
#include "gui/dialogs/play/reform_dialog.hpp"
#include "gui/dialogs/play/what_happened_dialog.hpp"
#include "gui/panels/turn_lists_panel.hpp"
#include "gui/shell/commands.hpp"
#include "gui/shell/main_window.hpp"

namespace sandtable::gui {
namespace {

const char* const compulsory_notice = "compulsory";

void start_battle(MainWindow& window, bool sequence) {
    if (window.editor().perform(MainWindow::tr("Start Battle"), {{act::Start{sequence}}})) {
        window.dock_of(*window.panels().turn_lists).raise();
    }
}

void end_phase(MainWindow& window, const QString& step, const Action& action) {
    if (confirm_leavers(window, step, action) && window.editor().perform(step, {action})) {
        window.hide_notice(compulsory_notice);
    }
}

void next_phase(MainWindow& window) {
    Editor& editor = window.editor();
    const QString step = MainWindow::tr("Next Phase");
    const Phase* phase = editor.ruleset().phases.find(editor.battle().stage->phase);
    const Outcome tried = editor.document().try_out(forced({{act::NextPhase{}}}));
    const auto* applied = std::get_if<Applied>(&tried);
    if ((phase && phase->ends_movement) || (applied && applied->battle.turn > editor.battle().turn)) {
        end_phase(window, step, {act::NextPhase{}});
    } else {
        editor.perform(step, {{act::NextPhase{}}});
    }
}

void record_what_happened(MainWindow& window, const std::optional<TestToTake>& first = {}) {
    if (ask_what_happened(window, first) && window.editor().battle().turn > 0) {
        window.show_notice(compulsory_notice, MainWindow::tr("When the compulsory moves are done, end movement again."),
                           {{MainWindow::tr("End Movement"), [&window] { window.commands().end_movement.trigger(); }}});
    }
}

} // namespace

void connect_play_commands(MainWindow& window) {
    Commands& commands = window.commands();
    commands.start_battle.on_run([&window] { start_battle(window, !window.editor().ruleset().phases.empty()); });
    commands.start_free_play.on_run([&window] { start_battle(window, false); });
    commands.next_phase.on_run([&window] { next_phase(window); });
    commands.give_order.on_run([&window] { ask_order(window); });
    QObject::connect(window.panels().turn_lists, &TurnListsPanel::owed_activated, &window,
                     [&window](Subject subject, const std::string& test) {
                         if (test.empty()) {
                             window.commands().give_order.trigger();
                         } else {
                             record_what_happened(window, TestToTake{subject, test});
                         }
                     });
    commands.end_movement.on_run(
        [&window] { end_phase(window, MainWindow::tr("End Movement"), {act::EndMovement{}}); });
    commands.end_turn.on_run([&window] { end_phase(window, MainWindow::tr("End Turn"), {act::EndTurn{}}); });
    commands.what_happened.on_run([&window] { record_what_happened(window); });
    commands.losses.on_run([&window] { ask_losses(window); });
    commands.reform.on_run([&window] { ask_reform(window); });
    commands.accept_finding.on_run([&window] { ask_acceptance(window); });
    QObject::connect(&window.editor(), &Editor::settled, &window, [&window] {
        if (window.editor().document().game().battle.turn == 0) {
            window.hide_notice(compulsory_notice);
        }
    });
}

} // namespace sandtable::gui
