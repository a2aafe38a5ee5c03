#include "gui/shell/menus.hpp"

#include "gui/shell/menu_actions.hpp"

namespace sandtable::gui {
namespace {

/// Adds commands to a menu, with a separator between one group and the next.
void add_groups(QMenu& menu, std::initializer_list<QList<QAction*>> groups) {
    for (const QList<QAction*>& group : groups) {
        if (&group != groups.begin()) {
            menu.addSeparator();
        }
        menu.addActions(group);
    }
}

QAction* submenu(QWidget& parent, const QString& title, const QList<QAction*>& commands) {
    auto* menu = new QMenu(title, &parent);
    menu->addActions(commands);
    menu->menuAction()->setEnabled(qobject_cast<QMenuBar*>(&parent) ||
                                   std::ranges::any_of(commands, &QAction::isEnabled));
    return menu->menuAction();
}

} // namespace

void fill_menu_bar(QMenuBar& bar, MenuActions& c) {
    add_groups(*bar.addMenu(MenuActions::tr("&File")), {{&c.new_battle, &c.open, c.recent_menu.menuAction()},
                                                        {&c.save, &c.save_as, &c.export_battle, &c.print},
                                                        {&c.close, &c.quit}});
    add_groups(*bar.addMenu(MenuActions::tr("&Edit")),
               {{&c.undo, &c.redo}, {&c.cut, &c.copy, &c.paste, &c.duplicate, &c.remove}, {&c.select_all}});
    add_groups(*bar.addMenu(MenuActions::tr("&View")),
               {{&c.zoom_in, &c.zoom_out, &c.zoom_table},
                {&c.show_list, &c.show_card, &c.players_view},
                {&c.names, &c.reach, &c.sight, &c.threats, &c.arcs, &c.range_outline},
                {submenu(bar, MenuActions::tr("&Lengths In"), {&c.unit_ruleset, &c.unit_cm, &c.unit_in, &c.unit_mm}),
                 &c.dark}});
    add_groups(*bar.addMenu(MenuActions::tr("&Army")), {{&c.add_army, &c.add_pieces, &c.keep_side},
                                                        {&c.deploy, &c.plans, &c.fix, &c.battle_setup, &c.scenario},
                                                        {&c.fill_blanks, &c.edit_ruleset}});
    add_groups(*bar.addMenu(MenuActions::tr("&Battle")),
               {{&c.start_battle, &c.next_step, &c.end_turn, &c.free_play, &c.resume_phases},
                {&c.choose_players, &c.roll_for_me, &c.ask_before_moves, &c.match_table},
                {&c.measure, &c.quick_check, &c.playtest, &c.tolerance},
                {&c.share, &c.print_markers, &c.photograph}});
    add_groups(*bar.addMenu(MenuActions::tr("&Help")), {{&c.find_command, &c.guide, &c.shortcuts}, {&c.about}});
}

void fill_context_menu(QMenu& menu, MenuActions& c) {
    add_groups(menu, {{&c.edit_pieces, &c.portrait, &c.place, &c.to_reserve, &c.appoint},
                      {&c.give_order, &c.charge, &c.what_happened, &c.losses, &c.reform},
                      {submenu(menu, MenuActions::tr("&Move"),
                               {&c.advance, &c.retire, &c.wheel, &c.wheel_left, &c.wheel_right, &c.pivot, &c.about_face,
                                &c.align, &c.space, &c.place_by_corners}),
                       submenu(menu, MenuActions::tr("F&orm"),
                               {&c.wider, &c.narrower, &c.next_formation, &c.open_order, &c.loose_stands,
                                &c.dress_ranks, &c.stands_by_corners})},
                      {&c.select_brigade, &c.zoom_selection},
                      {&c.copy, &c.paste, &c.duplicate, &c.remove, &c.add_pieces}});
    if (const Editor& editor = c.window.editor();
        editor.selection().size() == 2 &&
        std::ranges::all_of(editor.selection(), [&](const std::string& id) { return editor.battle().unit(id); })) {
        menu.addAction(&c.duel);
    }
    for (QAction* action : menu.actions()) {
        if (!action->isEnabled()) {
            menu.removeAction(action);
        }
    }
}

QList<QAction*> commands_for_card(MainWindow& window) {
    MenuActions& c = window.commands();
    const Editor& editor = window.editor();
    QList<QAction*> commands;
    if (editor.selection().empty()) {
        commands = {editor.selected_terrain() ? &c.remove : &c.battle_setup};
    } else if (editor.battle().turn > 0) {
        commands = {&c.what_happened, &c.losses, &c.reform};
    } else {
        commands = {&c.edit_pieces, editor.selected_on_table().empty() ? &c.place : &c.to_reserve, &c.appoint,
                    &c.portrait};
    }
    commands.removeIf([](const QAction* each) { return !each->isEnabled(); });
    return commands;
}

} // namespace sandtable::gui
