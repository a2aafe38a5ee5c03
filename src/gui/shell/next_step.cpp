#include "gui/shell/next_step.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"

namespace sandtable::gui {

void offer_next_step(MainWindow& window) {
    const Battle& battle = window.editor().battle();
    if (battle.turn > 0 || std::ranges::all_of(battle.units, [](const auto& unit) { return unit->on_table(); })) {
        return;
    }
    MenuActions& commands = window.commands();
    std::vector<Choice> choices;
    if (battle.terrain->empty()) {
        choices.push_back({MainWindow::tr("Make a Table…"), [&commands] { commands.make_table.trigger(); }});
    }
    if (std::ranges::any_of(battle.sides, [&](const Side& side) { return battle.of_side(side.id).units.empty(); })) {
        choices.push_back({MainWindow::tr("Add the Enemy…"), [&commands] { commands.add_army.trigger(); }});
    }
    choices.push_back({MainWindow::tr("Deploy…"), [&commands] { commands.deploy.trigger(); }});
    window.show_notice("next-step", MainWindow::tr("Troops are waiting in reserve."), choices);
    const workspace::Document& document = window.editor().document();
    const auto withdraw = [&window] { window.hide_notice("next-step"); };
    QObject::connect(&document, &workspace::Document::changed, &window, withdraw, Qt::SingleShotConnection);
    QObject::connect(&document, &workspace::Document::opened, &window, withdraw, Qt::SingleShotConnection);
}

} // namespace sandtable::gui
