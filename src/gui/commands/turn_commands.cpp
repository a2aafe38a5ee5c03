// Playing: each command hands over to the turn sheet.
#include "gui/dialogs/play/blanks_dialog.hpp"
#include "gui/sheet/pages.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/solo/computer_pages.hpp"
#include "gui/solo/players_dialogs.hpp"
#include "sandtable/play/passing.hpp"

#include <QStatusBar>

namespace sandtable::gui {
namespace {

void connect_going_on(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    TurnSheet& sheet = *window.panels().sheet;
    const auto goes_on = [&sheet](MenuAction& command, const std::function<Actions(const Game&)>& actions) {
        command.on_run([&sheet, &command, actions] { sheet.go_on(command.iconText(), actions); });
    };
    goes_on(commands.start_battle, [](const Game& game) { return play::going_on(game); });
    goes_on(commands.start_free_play, [](const Game& /*game*/) { return Actions{{act::Start{}}}; });
    goes_on(commands.next_phase, [](const Game& game) { return play::going_on(game); });
    goes_on(commands.end_movement, [](const Game& /*game*/) { return Actions{{act::EndMovement{}}}; });
    goes_on(commands.end_turn, [](const Game& game) { return play::ending_turn(game, false); });
    goes_on(commands.resume_phases, [](const Game& game) { return play::ending_turn(game, true); });
    commands.free_play.on_run([&] { editor.perform(MainWindow::tr("Free Play"), {{act::FreePlay{}}}); });
    commands.next_step.on_run([&] {
        if (editor.battle().turn == 0) {
            commands.start_battle.trigger();
        } else if (sheet.isVisible()) {
            sheet.press_enter();
        } else {
            window.set_mode(Mode::Play);
        }
    });
}

} // namespace

void connect_turn_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    TurnSheet& sheet = *window.panels().sheet;
    connect_going_on(window);
    commands.what_happened.on_run([&sheet] { sheet.ask(fill_happenings); });
    commands.charge.on_run([&sheet] { sheet.ask(fill_charge); });
    commands.losses.on_run([&sheet] { sheet.ask(fill_losses); });
    commands.reform.on_run([&sheet] { sheet.ask(fill_reform); });
    commands.give_order.on_run([&sheet] { sheet.ask([](SheetPage& page) { fill_orders(page, true); }, true); });
    commands.choose_players.on_run([&window] { ask_players(window); });
    window.statusBar()->insertPermanentWidget(1, thinking_sign(sheet.opponent()));
    commands.fill_blanks.on_run([&] { ask_blanks(window, editor); });

    for (MenuAction* command : {&commands.roll_for_me, &commands.ask_before_moves, &commands.match_table}) {
        command->setCheckable(true);
    }
    QObject::connect(&editor.document(), &workspace::Document::opened, &window,
                     [&] { commands.roll_for_me.setChecked(false); });
    commands.ask_before_moves.on_run([] {});
    commands.roll_for_me.on_run([&] {
        using Kind = play::Decision::Kind;
        if (commands.roll_for_me.isChecked() && !editor.read_only() &&
            (editor.decisions().front().kind == Kind::Tests || editor.decisions().front().kind == Kind::Draw)) {
            sheet.answer(commands.roll_for_me.iconText(), {});
        }
    });
    commands.match_table.on_run([&] {
        const bool matching = !editor.matching();
        window.set_mode(Mode::Play);
        editor.set_matching(matching);
    });
    QObject::connect(&editor, &Editor::settled, &window, [&] {
        const bool has_phases = editor.is_open() && !editor.ruleset().phases.empty();
        for (MenuAction* command : {&commands.start_free_play, &commands.next_phase, &commands.resume_phases}) {
            command->setVisible(has_phases);
        }
        commands.give_order.setVisible(editor.is_open() && !editor.ruleset().orders.empty());
        commands.match_table.setChecked(editor.matching());
    });
}

} // namespace sandtable::gui
