#include "gui/dialogs/play/range_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/table/measure_overlays.hpp"
#include "gui/tools/measure_tool.hpp"
#include "sandtable/render/shading.hpp"

namespace sandtable::gui {
namespace {

bool is_measuring(const TableView& table) {
    return dynamic_cast<const MeasureTool*>(table.tool()) != nullptr;
}

void toggle_measuring(MainWindow& window) {
    TableView& table = window.table();
    // With nothing selected, Delete can only mean a pin.
    window.editor().select({});
    table.set_tool(is_measuring(table) ? nullptr : std::make_shared<MeasureTool>(window.editor(), table));
}

} // namespace

void connect_measure_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    commands.measure.on_run([&window] { toggle_measuring(window); });
    commands.measure.setCheckable(true);
    QObject::connect(&window.table(), &TableView::tool_changed, &commands.measure,
                     [&window] { window.commands().measure.setChecked(is_measuring(window.table())); });
    commands.clear_pins.on_run([&editor] { editor.perform(MainWindow::tr("Unpin All Measures"), {{act::Pin{}}}); });
    const auto range = std::make_shared<std::optional<double>>();
    commands.range_outline.on_run([&window, range] { ask_range(window, *range); });
    commands.arcs.on_run([&window] { window.table().update(); });
    commands.arcs.setCheckable(true);
    window.table().add_overlay([&editor, &commands, range](QPainter& painter, const render::Map& map) {
        if (const auto unit = editor.selected_unit()) {
            render::paint_fighters(painter, map, *unit);
        }
        if (*range) {
            paint_range(painter, map, editor.selection(), **range);
        }
        if (const auto unit = editor.selected_unit(); unit && commands.arcs.isChecked()) {
            paint_arcs(painter, map, *unit);
        }
        paint_pinned_measures(painter, map);
    });
}

} // namespace sandtable::gui
