#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks who has each side of the open battle: a person, or one of the computer's players.
void ask_players(MainWindow& window);
/// Asks for a battle, a side and an opponent, and then opens the battle and starts it if it is ready.
void play_the_computer(MainWindow& window);

} // namespace sandtable::gui
