#include "gui/shell/commands.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/tools/terrain_tool.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"

#include <QMenu>

namespace sandtable::gui {
namespace {

void offer_terrain_types(MainWindow& window, QMenu& menu) {
    menu.clear();
    for (const bool strip : {false, true}) {
        for (const TerrainType& type : window.editor().ruleset().terrain) {
            if (type.width.has_value() != strip) {
                continue;
            }
            QPixmap swatch(16, 16);
            swatch.fill(QColor(qs(type.colour)));
            menu.addAction(swatch, plain_caption(title_of(type.name)), &window,
                           [&window, type, strip] {
                               window.editor().select({});
                               window.table().set_tool(terrain_tool(window.editor(), window.table(), type, strip));
                           })
                ->setObjectName("draw-" + qs(type.id));
        }
        menu.addSeparator();
    }
}

void lock_all_terrain(Editor& editor, bool locked) {
    act::Put put{.terrain = *editor.battle().terrain};
    for (Terrain& terrain : put.terrain) {
        terrain.locked = locked;
    }
    editor.perform(locked ? MainWindow::tr("Lock All Terrain") : MainWindow::tr("Unlock All Terrain"), {{put}});
}

} // namespace

void connect_terrain_commands(MainWindow& window) {
    Commands& commands = window.commands();
    Editor& editor = window.editor();
    QMenu& draw = commands.draw_terrain_menu;

    draw.setIcon(icon("draw-terrain"));
    draw.menuAction()->setToolTip(MainWindow::tr("Draw terrain"));
    draw.setEnabled(false);
    QObject::connect(&draw, &QMenu::aboutToShow, &window, [&window, &draw] { offer_terrain_types(window, draw); });
    QObject::connect(&editor, &Editor::settled, &draw,
                     [&editor, &draw] { draw.setEnabled(editor.is_open() && !editor.ruleset().terrain.empty()); });
    commands.lock_terrain.on_run([&editor] { lock_all_terrain(editor, true); });
    commands.unlock_terrain.on_run([&editor] { lock_all_terrain(editor, false); });
}

} // namespace sandtable::gui
