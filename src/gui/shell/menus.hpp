#pragma once

class QMenu;
class QToolBar;

namespace Ui {
class MainWindow;
}

namespace sandtable::gui {

struct MenuActions;

// Where each command appears.
void fill_menu_bar(Ui::MainWindow& ui, MenuActions& c);
void fill_tool_bar(QToolBar& bar, MenuActions& c);
/// Adds to the turn bar what follows its label and slider.
void fill_turn_bar(QToolBar& bar, MenuActions& c, bool started, bool has_phases);
/// The menu of the right button, on the table and in the order of battle. It has only commands that are enabled now.
void fill_context_menu(QMenu& menu, MenuActions& c);

} // namespace sandtable::gui
