// Going through a turn.
#include "gui/dialogs/play/reform_dialog.hpp"
#include "gui/dialogs/turn/leavers_dialog.hpp"
#include "gui/dialogs/turn/moves_dialog.hpp"
#include "gui/dialogs/turn/orders_dialog.hpp"
#include "gui/dialogs/turn/tests_dialog.hpp"
#include "gui/panels/turn_lists_panel.hpp"
#include "gui/shell/agenda.hpp"
#include "gui/shell/menu_actions.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/passing.hpp"

namespace sandtable::gui {
namespace {

bool end_phase(MainWindow& window, const QString& step, const Actions& actions) {
    return window.may_go_on() && confirm_leavers(window, step, actions) && window.editor().perform(step, actions);
}

void start_battle(MainWindow& window, bool sequence) {
    Editor& editor = window.editor();
    if (editor.perform(MainWindow::tr("Start Battle"),
                       play::passing_empty_phases(editor.game(), {{act::Start{sequence}}}))) {
        window.dock_of(*window.panels().turn_lists).raise();
    }
}

void end_turn(MainWindow& window) {
    end_phase(window, MainWindow::tr("End Turn"), play::ending_turn(window.editor().game()));
}

bool next_phase(MainWindow& window) {
    const Game& game = window.editor().game();
    return end_phase(window, MainWindow::tr("Next Phase"), play::passing_empty_phases(game, {{act::NextPhase{}}}));
}

/// Opens the dialog for some owed things of one kind. False if the umpire backs out of it.
bool ask_for(MainWindow& window, const std::vector<rules::Owed>& items) {
    Editor& editor = window.editor();
    const rules::Owed& first = items.front();
    if (first.kind == rules::Owed::Kind::Test) {
        return ask_tests(window, items);
    }
    if (first.kind == rules::Owed::Kind::Order) {
        editor.select(items.size() == 1 ? Ids{editor.battle().id_of(first.subject)} : Ids());
        return ask_orders(window);
    }
    if (play::takes_a_test(editor.ruleset(), first)) {
        editor.select({editor.battle().id_of(first.subject)});
        return ask_reform(window);
    }
    return ask_moves(window, items);
}

/// The next of what one piece owes; empty if it owes nothing.
std::vector<rules::Owed> next_for(const Editor& editor, const std::string& id) {
    for (Task& task : tasks_of(editor)) {
        std::erase_if(task.items, [&](const rules::Owed& each) { return editor.battle().id_of(each.subject) != id; });
        if (!task.items.empty()) {
            return task.items;
        }
    }
    return {};
}

/// The whole part of the selected unit or, if it has none, of the first that has.
void play_one_unit(MainWindow& window, const rules::Owed& first) {
    const Editor& editor = window.editor();
    std::string id = editor.selection().empty() ? "" : editor.selection().front();
    if (next_for(editor, id).empty()) {
        id = editor.battle().id_of(first.subject);
    }
    std::vector<rules::Owed> items = next_for(editor, id);
    while (!items.empty() && ask_for(window, items)) {
        items = next_for(editor, id);
    }
}

/// Whether the phase is one for the players to end.
bool waits(const Editor& editor) {
    return play::is_last_stage(editor.ruleset(), editor.battle()) ||
           rules::waits_for_players(editor.ruleset(), editor.battle(), editor.report());
}

/// Asks for one owed thing after another, through the phases, until the umpire backs out or has something to decide.
void play_on(MainWindow& window) {
    const Editor& editor = window.editor();
    for (bool first = true;; first = false) {
        const std::vector<Task> tasks = tasks_of(editor);
        const Phase* phase =
            editor.battle().stage ? editor.ruleset().phases.find(editor.battle().stage->phase) : nullptr;
        if (tasks.empty()) {
            if ((!first && waits(editor)) || !next_phase(window)) {
                return;
            }
        } else if (phase && phase->one_at_a_time) {
            if (first) {
                play_one_unit(window, tasks.front().items.front());
            }
            return;
        } else if (!ask_for(window, tasks.front().items)) {
            return;
        }
    }
}

void do_what_comes_next(MainWindow& window) {
    const Editor& editor = window.editor();
    if (editor.read_only()) {
        return;
    }
    if (editor.battle().turn == 0) {
        window.commands().start_battle.trigger();
    } else if (tasks_of(editor).empty() && play::is_last_stage(editor.ruleset(), editor.battle())) {
        end_turn(window);
    } else {
        play_on(window);
    }
}

} // namespace

void connect_turn_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    commands.start_battle.on_run([&window] { start_battle(window, !window.editor().ruleset().phases.empty()); });
    commands.start_free_play.on_run([&window] { start_battle(window, false); });
    commands.next_step.on_run([&window] { do_what_comes_next(window); });
    commands.next_phase.on_run([&window] { next_phase(window); });
    commands.end_movement.on_run(
        [&window] { end_phase(window, MainWindow::tr("End Movement"), {{act::EndMovement{}}}); });
    commands.end_turn.on_run([&window] { end_turn(window); });
    const TurnListsPanel* lists = window.panels().turn_lists;
    QObject::connect(lists, &TurnListsPanel::owed_activated, &window,
                     [&window](const std::vector<rules::Owed>& items) { ask_for(window, items); });
    QObject::connect(lists, &TurnListsPanel::skip_requested, &window, [&window](const std::vector<rules::Owed>& items) {
        Actions skips;
        for (const rules::Owed& each : items) {
            skips.push_back(rules::skipping(window.editor().battle(), each));
        }
        window.editor().perform(MainWindow::tr("Skip"), skips);
    });
}

} // namespace sandtable::gui
