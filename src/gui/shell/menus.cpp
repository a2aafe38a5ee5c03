#include "gui/shell/menus.hpp"

#include "gui/shell/menu_actions.hpp"
#include "ui_main_window.h"

#include <QToolBar>
#include <QToolButton>

namespace sandtable::gui {
namespace {

/// Adds commands to a menu or tool bar, with a separator between one group and the next.
template <class Bar>
void add_groups(Bar& bar, std::initializer_list<QList<QAction*>> groups) {
    for (const QList<QAction*>& group : groups) {
        if (&group != groups.begin()) {
            bar.addSeparator();
        }
        bar.addActions(group);
    }
}

} // namespace

void fill_menu_bar(Ui::MainWindow& ui, MenuActions& c) {
    add_groups(*ui.file_menu, {{&c.new_battle, &c.open, c.recent_menu.menuAction(), c.examples_menu.menuAction()},
                               {&c.save, &c.save_as, &c.export_picture, &c.export_report, &c.print},
                               {&c.close, &c.quit}});
    add_groups(
        *ui.edit_menu,
        {{&c.undo, &c.redo}, {&c.cut, &c.copy, &c.paste, &c.duplicate, &c.remove}, {&c.select_brigade, &c.select_all}});
    auto* units = new QMenu(MenuActions::tr("&Lengths In"), ui.view_menu);
    add_groups(*units, {{&c.unit_ruleset, &c.unit_cm, &c.unit_in, &c.unit_mm}});
    add_groups(*ui.view_menu, {{&c.zoom_in, &c.zoom_out, &c.zoom_table, &c.zoom_selection},
                               {&c.names, &c.reach, &c.sight, units->menuAction(), &c.focus_table}});
    ui.view_menu->addSeparator(); // The panels follow.
    add_groups(*ui.army_menu, {{&c.my_armies, &c.import_list, &c.paste_cells, &c.import_side},
                               {&c.add_units, &c.add_characters, &c.edit_pieces, &c.appoint},
                               {&c.organise, &c.who_leads},
                               {&c.deploy, &c.place, &c.to_reserve, &c.fix, &c.plans},
                               {&c.keep_side, &c.export_side},
                               {&c.battle_setup}});
    add_groups(*ui.arrange_menu, {{&c.advance, &c.retire},
                                  {&c.wheel_left, &c.wheel_right, &c.wheel_left_fine, &c.wheel_right_fine, &c.wheel,
                                   &c.pivot, &c.about_face},
                                  {&c.wider, &c.narrower, &c.next_formation, &c.open_order},
                                  {&c.align, &c.space}});
    add_groups(*ui.terrain_menu,
               {{c.draw_terrain_menu.menuAction(), &c.terrain_by_size, &c.lock_terrain, &c.unlock_terrain},
                {&c.map_picture, &c.scale_picture, &c.move_picture, &c.fade_picture, &c.remove_picture}});
    auto* photographs = new QMenu(MenuActions::tr("P&hotographs"), ui.umpire_menu);
    add_groups(*photographs, {{&c.print_markers, &c.photograph, &c.close_calls},
                              {&c.place_by_corners, &c.stands_by_corners, &c.picture_opacity}});
    add_groups(*ui.battle_menu, {{&c.next_step},
                                 {&c.start_battle, &c.start_free_play},
                                 {&c.give_order, &c.charge, &c.what_happened, &c.losses, &c.reform},
                                 {&c.next_phase, &c.end_movement, &c.end_turn},
                                 {&c.free_play, &c.resume_phases}});
    add_groups(*ui.umpire_menu, {{&c.share, &c.players_view, photographs->menuAction()},
                                 {&c.quick_answers, &c.accept_finding},
                                 {&c.measure, &c.clear_pins, &c.range_outline, &c.arcs},
                                 {&c.loose_stands, &c.dress_ranks, &c.tolerance}});
    add_groups(*ui.rules_menu, {{&c.fill_blanks}, {&c.edit_ruleset, &c.new_house_rules, &c.new_game}});
    add_groups(*ui.help_menu, {{&c.shortcuts},
                               {&c.guide_players, &c.guide_armies, &c.guide_umpires, &c.guide_photographs,
                                &c.guide_phones, &c.guide_tutorial, &c.guide_rules},
                               {&c.about}});
}

void fill_tool_bar(QToolBar& bar, MenuActions& c) {
    add_groups(bar, {{&c.new_battle, &c.open, &c.save}, {&c.undo, &c.redo}, {&c.zoom_table, &c.zoom_selection}});
}

void fill_turn_bar(QToolBar& bar, MenuActions& c, bool started, bool has_phases) {
    QAction* terrain = c.draw_terrain_menu.menuAction();
    if (started) {
        add_groups(bar, {{&c.charge, &c.what_happened, &c.losses, &c.reform},
                         {&c.advance, &c.wheel_left, &c.wheel_right, &c.about_face},
                         {&c.photograph, &c.measure, &c.arcs, &c.loose_stands, &c.dress_ranks}});
    } else {
        add_groups(bar, {{&c.my_armies, &c.import_list, &c.add_units, &c.add_characters},
                         {&c.organise, &c.deploy, terrain},
                         {&c.wheel_left, &c.wheel_right, &c.about_face, &c.measure}});
    }
    if (!has_phases) { // Otherwise the strip of phases leads on.
        bar.addSeparator();
        bar.addActions(started ? QList<QAction*>{&c.end_movement, &c.end_turn} : QList<QAction*>{&c.start_battle});
    }
    // What is needed first has a word as well as a picture.
    for (const auto& [action, word] :
         std::initializer_list<std::pair<QAction*, QString>>{{&c.my_armies, MenuActions::tr("Armies")},
                                                             {&c.import_list, MenuActions::tr("Import")},
                                                             {&c.add_units, MenuActions::tr("Units")},
                                                             {&c.add_characters, MenuActions::tr("Characters")},
                                                             {&c.organise, MenuActions::tr("Organise")},
                                                             {&c.deploy, MenuActions::tr("Deploy")},
                                                             {terrain, MenuActions::tr("Terrain")},
                                                             {&c.charge, MenuActions::tr("Charge")},
                                                             {&c.what_happened, MenuActions::tr("What Happened?")},
                                                             {&c.losses, MenuActions::tr("Losses")},
                                                             {&c.photograph, MenuActions::tr("Photograph")}}) {
        if (auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(action))) {
            action->setIconText(word);
            button->setToolButtonStyle(action->icon().isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
            button->setPopupMode(QToolButton::InstantPopup);
        }
    }
}

void fill_context_menu(QMenu& menu, MenuActions& c) {
    add_groups(menu,
               {{&c.edit_pieces, &c.place, &c.to_reserve, &c.appoint},
                {&c.copy, &c.paste, &c.duplicate, &c.remove},
                {&c.select_brigade, &c.add_units, &c.add_characters},
                {&c.advance, &c.retire, &c.wheel, &c.pivot, &c.about_face, &c.align, &c.space},
                {&c.give_order, &c.charge, &c.what_happened, &c.losses, &c.reform, &c.loose_stands, &c.dress_ranks}});
    for (QAction* action : menu.actions()) {
        if (!action->isEnabled()) {
            menu.removeAction(action);
        }
    }
}

} // namespace sandtable::gui
