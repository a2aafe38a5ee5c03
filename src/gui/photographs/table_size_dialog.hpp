#pragma once

#include "sandtable/model/battle.hpp"

namespace sandtable::gui {

class MainWindow;

/// Asks for the table's size by a tape, as the cards make it `by_cards`. True if it was given, and the battle has it.
[[nodiscard]] bool ask_table_size(MainWindow& window, Size by_cards);

} // namespace sandtable::gui
