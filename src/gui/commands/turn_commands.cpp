// Going through a turn: a dialog for each of the referee's decisions.
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/turn/moves_dialog.hpp"
#include "gui/dialogs/turn/orders_dialog.hpp"
#include "gui/dialogs/turn/tests_dialog.hpp"
#include "gui/dialogs/turn/warnings_dialog.hpp"
#include "gui/panels/turn_lists_panel.hpp"
#include "gui/shell/menu_actions.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/passing.hpp"

namespace sandtable::gui {
namespace {

bool end_phase(MainWindow& window, const QString& step, const Actions& actions) {
    return window.may_go_on() && confirm_warnings(window, step, actions) && window.editor().perform(step, actions);
}

void start_battle(MainWindow& window, const Actions& actions) {
    if (window.editor().perform(MainWindow::tr("Start Battle"), actions)) {
        window.dock_of(*window.panels().turn_lists).raise();
    }
}

bool go_on(MainWindow& window) {
    const Editor& editor = window.editor();
    return end_phase(window, editor.text(play::going_on_title(editor.game())), play::going_on(editor.game()));
}

void end_turn(MainWindow& window, bool sequence) {
    end_phase(window, MainWindow::tr("End Turn"), play::ending_turn(window.editor().game(), sequence));
}

/// Opens the dialog for some owed things of one kind. False if the umpire backs out of it.
bool ask_for(MainWindow& window, const std::vector<rules::Owed>& owed) {
    Editor& editor = window.editor();
    if (owed.front().kind == rules::Owed::Kind::Test) {
        return ask_tests(window, owed);
    }
    if (owed.front().kind == rules::Owed::Kind::Order) {
        editor.select(owed.size() == 1 ? Ids{editor.battle().id_of(owed.front().subject)} : Ids());
        return ask_orders(window);
    }
    return ask_moves(window, owed);
}

/// The next of what one piece owes; empty if it owes nothing.
std::vector<rules::Owed> next_for(const Editor& editor, const std::string& id) {
    const std::optional<Subject> subject = editor.battle().subject(id);
    for (const play::Decision& decision : editor.decisions()) {
        if (subject && !decision.part_of(*subject).owed.empty()) {
            return decision.part_of(*subject).owed;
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
    std::vector<rules::Owed> owed = next_for(editor, id);
    while (!owed.empty() && ask_for(window, owed)) {
        owed = next_for(editor, id);
    }
}

/// Asks for the first thing that the battle waits for. True if that was settled, and more may follow in this turn.
bool take_next_decision(MainWindow& window) {
    const Editor& editor = window.editor();
    const play::Decision next = editor.decisions().front();
    const int turn = editor.battle().turn;
    if (next.kind == play::Decision::Kind::Stuck) {
        show_problem(&window, MainWindow::tr("What Comes Next"), editor.text(next.title));
    } else if (turn == 0) {
        window.commands().start_battle.trigger();
    } else if (next.kind == play::Decision::Kind::GoOn) {
        return go_on(window) && editor.battle().turn == turn;
    } else if (next.one_at_a_time) {
        play_one_unit(window, next.owed.front());
    } else if (!next.owed.empty()) {
        return ask_for(window, next.owed);
    }
    return false;
}

} // namespace

void connect_turn_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    commands.start_battle.on_run([&] { start_battle(window, play::going_on(editor.game())); });
    commands.start_free_play.on_run([&] { start_battle(window, {{act::Start{}}}); });
    commands.next_step.on_run([&] {
        while (take_next_decision(window) && play::leads_straight_on(editor.position())) {
        }
    });
    commands.next_phase.on_run([&] { go_on(window); });
    commands.end_movement.on_run([&] { end_phase(window, MainWindow::tr("End Movement"), {{act::EndMovement{}}}); });
    commands.end_turn.on_run([&] { end_turn(window, false); });
    commands.resume_phases.on_run([&] { end_turn(window, true); });
    commands.free_play.on_run([&] { editor.perform(MainWindow::tr("Free Play"), {{act::FreePlay{}}}); });
    const TurnListsPanel* lists = window.panels().turn_lists;
    QObject::connect(lists, &TurnListsPanel::owed_activated, &window,
                     [&](const std::vector<rules::Owed>& owed) { ask_for(window, owed); });
    QObject::connect(lists, &TurnListsPanel::skip_requested, &window, [&](const std::vector<rules::Owed>& owed) {
        editor.perform(MainWindow::tr("Skip"), play::skipping(editor.battle(), owed));
    });
}

} // namespace sandtable::gui
