#include "gui/dialogs/setting/table_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/tools/terrain_tool.hpp"
#include "gui/widgets/form_dialog.hpp"

namespace sandtable::gui {
namespace {

void fill_terrain_menu(MainWindow& window) {
    MenuActions& commands = window.commands();
    QMenu& menu = commands.terrain_menu;
    menu.clear();
    menu.addAction(&commands.make_table);
    menu.addSeparator();
    const auto types = window.editor().is_open() ? window.editor().ruleset().terrain : Catalogue<TerrainType>();
    for (const bool strip : {false, true}) {
        for (const TerrainType& type : types) {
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
    menu.addActions({&commands.terrain_by_size, &commands.lock_terrain, &commands.map_picture});
}

void place_terrain_by_size(MainWindow& window) {
    Editor& editor = window.editor();
    FormDialog dialog(window, "terrain_size_dialog", MainWindow::tr("Place Terrain by Size"), MainWindow::tr("&Place"));
    auto* types = dialog.add("type", MainWindow::tr("&Terrain:"), new QComboBox);
    for (const TerrainType& type : editor.ruleset().terrain) {
        if (!type.width) {
            types->addItem(title_of(type.name), qs(type.id));
        }
    }
    const auto* width = dialog.add("width", MainWindow::tr("&Width:"), length_edit(editor.unit(), 300, 5));
    const auto* depth = dialog.add("depth", MainWindow::tr("&Depth:"), length_edit(editor.unit(), 200, 5));
    dialog.say(MainWindow::tr("Then click where it goes."), Look::Quiet);
    dialog.confirm_button().setEnabled(types->count() > 0);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    if (const TerrainType* type = editor.ruleset().terrain.find(chosen(*types)); accepted && type) {
        editor.select({});
        window.table().set_tool(patch_tool(editor, window.table(), *type, {*width->value(), *depth->value()}));
        window.table().setFocus();
    }
}

bool terrain_is_locked(const Battle& battle) {
    return !battle.terrain->empty() && std::ranges::all_of(*battle.terrain, &Terrain::locked);
}

void lock_or_unlock_terrain(Editor& editor) {
    const bool locked = !terrain_is_locked(editor.battle());
    act::Put put{.terrain = *editor.battle().terrain};
    for (Terrain& terrain : put.terrain) {
        terrain.locked = locked;
    }
    editor.perform(locked ? MainWindow::tr("Lock All Terrain") : MainWindow::tr("Unlock All Terrain"), {{put}});
}

} // namespace

void connect_terrain_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    const auto show_state = [&commands, &editor] {
        commands.terrain_menu.setEnabled(editor.is_open());
        commands.lock_terrain.setChecked(editor.is_open() && terrain_is_locked(editor.battle()));
    };
    commands.lock_terrain.setCheckable(true);
    commands.lock_terrain.on_run([&editor, show_state] {
        lock_or_unlock_terrain(editor);
        show_state(); // Also where there was nothing to lock.
    });
    commands.make_table.on_run([&window] { make_a_table(window); });
    commands.terrain_by_size.on_run([&window] { place_terrain_by_size(window); });
    QObject::connect(&commands.terrain_menu, &QMenu::aboutToShow, &window, [&window] { fill_terrain_menu(window); });
    QObject::connect(&editor, &Editor::settled, &commands.terrain_menu, show_state);
    show_state();
    fill_terrain_menu(window);
}

} // namespace sandtable::gui
