#include "gui/commands/file_commands.hpp"
#include "gui/dialogs/army/export_dialog.hpp"
#include "gui/dialogs/army/print_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/dialogs/setting/battle_dialog.hpp"
#include "gui/library/add_army_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/shell/next_step.hpp"
#include "sandtable/io/army_file.hpp"

namespace sandtable::gui {
namespace {

Game battle_for(const Imported& imported) {
    Game game{imported.ruleset};
    static_cast<Setting&>(game.battle) = usual_setting();
    game.battle.ruleset = imported.reference;
    return game;
}

/// A side that has no pieces, and no name of the user's, is called after the army that it gets.
Actions bring_in(Battle battle, const Imported& imported) {
    const Setting usual = usual_setting();
    for (Side& side : battle.sides) {
        const bool is_unnamed = usual.side(side.id) && usual.side(side.id)->name == side.name;
        const bool is_taken = std::ranges::count(battle.sides, imported.roster.title, &Side::name) > 0;
        if (side.id == imported.side && is_unnamed && !is_taken && !imported.roster.title.empty() &&
            battle.of_side(side.id).piece_ids().empty()) {
            side.name = imported.roster.title;
        }
    }
    return io::enlist(battle, imported.roster, imported.side);
}

/// The game with only the pieces that it has gained.
Game newcomers_in(Game game, const Forces& earlier) {
    const auto is_old = [&](const auto& piece) { return earlier.piece(piece->id) != nullptr; };
    std::erase_if(game.battle.units, is_old);
    std::erase_if(game.battle.characters, is_old);
    game.battle.past_turns.clear();
    return game;
}

/// With no battle open, one is made for the army.
void import_from(MainWindow& window, const std::optional<ImportSource>& source) {
    Editor& editor = window.editor();
    if (!source) {
        return;
    }
    if (!editor.is_open() && source->path.endsWith(io::army_ending, Qt::CaseInsensitive)) {
        window.files().new_battle(source->path);
        return;
    }
    attempt(window, MainWindow::tr("Nothing was imported"), [&] {
        const Game game = editor.is_open() ? editor.document().game() : Game{nullptr, {usual_setting()}};
        const bool is_empty = game.battle.turn == 0 && game.battle.piece_ids().empty();
        const auto imported =
            preview_import(window, *source, {game.ruleset, game.battle.ruleset, is_empty, &game.battle});
        if (!imported) {
            return;
        }
        if (!game.ruleset) {
            editor.document().start(battle_for(*imported));
        } else if (imported->ruleset != game.ruleset &&
                   !editor.perform(MainWindow::tr("Change the Rules"),
                                   {{act::ChangeRuleset{imported->ruleset, imported->reference}}})) {
            return;
        }
        if (!editor.perform(MainWindow::tr("Add Army"), bring_in(editor.document().game().battle, *imported))) {
            return;
        }
        window.show_status({});
        offer_next_step(window);
        if (imported->for_library && !imported->side.empty()) {
            keep_army(window, newcomers_in(editor.document().game(), game.battle), imported->side,
                      imported->roster.title);
        }
    });
}

void add_army(MainWindow& window) {
    const Editor& editor = window.editor();
    import_from(window, choose_army(window, editor.is_open() ? &editor.battle() : nullptr, folder_of(window)));
}

} // namespace

void connect_import_export_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    commands.add_army.on_run([&window] { add_army(window); });
    commands.paste_cells.on_run([&window] { import_from(window, pasted_source(window)); });
    commands.export_battle.on_run([&window] { export_battle(window); });
    commands.keep_side.on_run([&window] { export_battle(window, Export::Army); });
    commands.print.on_run([&window] { preview_printing(window); });
}

} // namespace sandtable::gui
