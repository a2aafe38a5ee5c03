#include "gui/commands/file_commands.hpp"
#include "gui/dialogs/army/export_dialog.hpp"
#include "gui/dialogs/army/print_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/library/add_army_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "sandtable/io/army_file.hpp"

namespace sandtable::gui {
namespace {

void import_from(MainWindow& window, const std::optional<ImportSource>& source) {
    Editor& editor = window.editor();
    attempt(window, MainWindow::tr("Nothing was imported"), [&] {
        const Game game = editor.document().game();
        const auto imported = source ? preview_import(window, game.ruleset, *source, &game.battle) : std::nullopt;
        if (!imported ||
            !editor.perform(MainWindow::tr("Add Army"), io::enlist(game.battle, imported->roster, imported->side))) {
            return;
        }
        window.show_status(imported->roster.facing
                               ? QString()
                               : MainWindow::tr("The army is in reserve. Deploy puts it on the table."));
        if (imported->for_library && !imported->side.empty()) {
            keep_army(window, imported->side, imported->roster.title, imported->roster.limit);
        }
    });
}

/// With no battle open, one is made first.
void add_army(MainWindow& window) {
    const Editor& editor = window.editor();
    const auto source = choose_army(window, editor.is_open() ? &editor.battle() : nullptr, folder_of(window));
    if (source && !editor.is_open()) {
        const bool is_army = source->path.endsWith(io::army_ending, Qt::CaseInsensitive);
        window.files().new_battle(is_army ? source->path : QString());
        if (is_army || !editor.is_open()) {
            return;
        }
    }
    import_from(window, source);
}

} // namespace

void connect_import_export_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    commands.add_army.on_run([&window] { add_army(window); });
    commands.my_armies.on_run([&window] { add_army(window); });
    commands.paste_cells.on_run([&window] { import_from(window, pasted_source(window)); });
    commands.export_battle.on_run([&window] { export_battle(window); });
    commands.keep_side.on_run([&window] { export_battle(window, Export::Army); });
    commands.print.on_run([&window] { preview_printing(window); });
}

} // namespace sandtable::gui
