#include "gui/panels/finding_cards.hpp"
#include "gui/panels/inspector.hpp"
#include "gui/panels/order_of_battle.hpp"
#include "gui/panels/plans_panel.hpp"
#include "gui/scenario/scenario_panel.hpp"
#include "gui/shell/command_search.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/table/players_view.hpp"
#include "sandtable/rules/check.hpp"

#include <QActionGroup>
#include <QGuiApplication>
#include <QScreen>
#include <QSettings>

namespace sandtable::gui {
namespace {

void zoom_to_selection(MainWindow& window) {
    const Editor& editor = window.editor();
    window.table().zoom_to(editor.selected_terrain() ? editor.selected_terrain()->region.bounds()
                                                     : editor.bounds_of(editor.selection()));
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

/// Away from the table it goes to the order of battle or, if that is not shown, to the panel on the right.
void toggle_table_focus(MainWindow& window) {
    QWidget* next =
        window.table().hasFocus() ? window.panels().order_of_battle : static_cast<QWidget*>(&window.table());
    if (!next->isVisible()) {
        const QList<QWidget*> all = window.findChild<QWidget*>("side-panels")->findChildren<QWidget*>();
        const auto first = std::ranges::find_if(
            all, [](const QWidget* each) { return each->isVisible() && each->focusPolicy() == Qt::StrongFocus; });
        next = first == all.end() ? next : *first;
    }
    next->setFocus();
}

void connect_modes_and_panels(MainWindow& window) {
    MenuActions& commands = window.commands();
    const Panels& panels = window.panels();
    const std::array modes{&commands.prepare, &commands.play, &commands.review};
    for (std::size_t i = 0; i < modes.size(); ++i) {
        modes[i]->on_run([&window, i] { window.set_mode(static_cast<Mode>(i)); });
    }
    const auto switches_to = [&window](MenuAction& command, QWidget* panel) {
        command.on_run(
            [&window, panel] { panel->isVisible() ? window.show_usual_panel() : window.show_panel(*panel); });
    };
    switches_to(commands.show_card, panels.inspector);
    switches_to(commands.plans, panels.plans);
    switches_to(commands.scenario, panels.scenario);
    commands.show_list.on_run([&panels] { panels.order_of_battle->setVisible(!panels.order_of_battle->isVisible()); });
    commands.fix.on_run([&window, &panels] {
        window.show_panel(*panels.inspector);
        panels.inspector->findings().fix_first();
    });
    for (MenuAction* command :
         {modes[0], modes[1], modes[2], &commands.plans, &commands.scenario, &commands.show_list}) {
        command->setCheckable(true);
    }
    QObject::connect(&window, &MainWindow::mode_changed, &commands.plans, [&window, &commands, &panels, modes] {
        for (std::size_t i = 0; i < modes.size(); ++i) {
            modes[i]->setChecked(window.mode() == static_cast<Mode>(i));
        }
        commands.plans.setChecked(!panels.plans->isHidden());
        commands.scenario.setChecked(!panels.scenario->isHidden());
        commands.show_list.setChecked(!panels.order_of_battle->isHidden());
    });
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
        command->setChecked(command == &commands.reach);
    }
    commands.threats.setCheckable(true);
    commands.threats.on_run([&window, &commands] { window.editor().show_threats(commands.threats.isChecked()); });
    connect_unit_choices(window);
    connect_modes_and_panels(window);
    commands.dark.setCheckable(true);
    commands.dark.setChecked(theme_is_dark());
    commands.dark.on_run([&commands] {
        QSettings().setValue("dark", commands.dark.isChecked());
        apply_theme(commands.dark.isChecked());
    });
    commands.find_command.on_run([&window] { find_command(window); });
    commands.focus_table.on_run([&window] { toggle_table_focus(window); });
    commands.players_view.on_run([&window, view = make_players_view(window)] { show_on_other_screen(*view, window); });
}

} // namespace sandtable::gui
