#include "gui/dialogs/play/tolerance_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/tools/corner_tool.hpp"
#include "gui/tools/stand_tool.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::gui {
namespace {

void begin_loose_stands(MainWindow& window) {
    Editor& editor = window.editor();
    const std::string id = editor.selection().front();
    if (!editor.perform(MainWindow::tr("Break %1 into Loose Stands").arg(editor.name_of({id})), {{act::Loosen{id}}})) {
        return;
    }
    // Far enough in for a millimetre to show.
    if (window.table().viewport().scale < 1) {
        window.table().zoom_to(rules::footprint_of(editor.battle(), editor.report(), id)->bounds().grown(30));
    }
    window.table().set_tool(stand_tool(editor, window.table(), id));
}

void dress_ranks(Editor& editor) {
    const std::string id = editor.selection().front();
    editor.perform(MainWindow::tr("Dress the Ranks of %1").arg(editor.name_of({id})), {{act::Dress{id}}});
}

void place_by_corners(MainWindow& window, bool each_stand) {
    Editor& editor = window.editor();
    if (!editor.selection().empty()) {
        window.table().set_tool(corner_tool(editor, window.table(), editor.selection().front(), each_stand));
    }
}

} // namespace

void connect_loose_stand_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    commands.loose_stands.on_run([&window] { begin_loose_stands(window); });
    commands.dress_ranks.on_run([&window] { dress_ranks(window.editor()); });
    commands.tolerance.on_run([&window] { ask_tolerance(window); });
    commands.place_by_corners.on_run([&window] { place_by_corners(window, false); });
    commands.stands_by_corners.on_run([&window] { place_by_corners(window, true); });
}

} // namespace sandtable::gui
