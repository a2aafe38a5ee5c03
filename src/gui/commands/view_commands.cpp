#include "gui/panels/order_of_battle.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/table/players_view.hpp"
#include "sandtable/rules/check.hpp"

#include <QActionGroup>
#include <QGuiApplication>
#include <QScreen>

namespace sandtable::gui {
namespace {

void zoom_to_selection(MainWindow& window) {
    const Editor& editor = window.editor();
    Bounds area = editor.selected_terrain() ? editor.selected_terrain()->region.bounds() : Bounds();
    for (const std::string& id : editor.selection()) {
        area.add(rules::footprint_of(editor.battle(), editor.report(), id)->bounds());
    }
    window.table().zoom_to(area);
}

void connect_unit_choices(MainWindow& window) {
    auto* group = new QActionGroup(&window);
    const auto add = [&](MenuAction& command, std::optional<LengthUnit> unit) {
        command.on_run([&window, unit] { window.editor().prefer_unit(unit); });
        command.setCheckable(true);
        command.setChecked(window.editor().preferred_unit() == unit);
        group->addAction(&command);
    };
    MenuActions& commands = window.commands();
    add(commands.unit_ruleset, std::nullopt);
    add(commands.unit_cm, LengthUnit::Centimetre);
    add(commands.unit_in, LengthUnit::Inch);
    add(commands.unit_mm, LengthUnit::Millimetre);
}

void show_on_other_screen(QWidget& view, const MainWindow& window) {
    for (const QScreen* screen : QGuiApplication::screens()) {
        if (screen != window.screen() && !view.isVisible()) {
            view.setGeometry(screen->availableGeometry());
        }
    }
    view.show();
    view.raise();
}

void toggle_table_focus(MainWindow& window) {
    if (window.table().hasFocus()) {
        window.panels().order_of_battle->setFocus();
    } else {
        window.table().setFocus();
    }
}

} // namespace

void connect_view_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    commands.zoom_in.on_run([&window] { window.table().zoom_by(1.4); });
    commands.zoom_out.on_run([&window] { window.table().zoom_by(1 / 1.4); });
    commands.zoom_table.on_run([&window] { window.table().zoom_to_table(); });
    commands.zoom_selection.on_run([&window] { zoom_to_selection(window); });
    commands.names.on_run([&window] { window.table().show_names(window.commands().names.isChecked()); });
    commands.names.setCheckable(true);
    commands.names.setChecked(true);
    for (MenuAction* command : {&commands.reach, &commands.sight}) {
        command->on_run([&window, &commands] {
            window.table().show_outlook(commands.reach.isChecked(), commands.sight.isChecked());
        });
        command->setCheckable(true);
        command->setChecked(true);
    }
    connect_unit_choices(window);
    commands.focus_table.on_run([&window] { toggle_table_focus(window); });
    commands.players_view.on_run([&window, view = make_players_view(window)] { show_on_other_screen(*view, window); });
}

} // namespace sandtable::gui
