#pragma once

#include <QMenuBar>

// Where each command appears. The search finds those that are in none of these.
namespace sandtable::gui {

class MainWindow;
struct MenuActions;

void fill_menu_bar(QMenuBar& bar, MenuActions& c);
/// The menu of the right button, on the table and in the order of battle. It has only commands that are enabled now.
void fill_context_menu(QMenu& menu, MenuActions& c);
/// Those that have a button on the card of what is selected now.
[[nodiscard]] QList<QAction*> commands_for_card(MainWindow& window);

} // namespace sandtable::gui
