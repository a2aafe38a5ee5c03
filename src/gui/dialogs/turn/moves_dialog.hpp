#pragma once

#include "sandtable/rules/umpiring.hpp"

namespace sandtable::gui {

class MainWindow;

/// Shows the owed compulsory moves or orders on the table, and makes them as one step. False if the umpire backs out.
bool ask_moves(MainWindow& window, const std::vector<rules::Owed>& owed);
/// Asks whom the selected unit charges. In a phase of orders that gives it the order; otherwise it charges now.
bool ask_charge(MainWindow& window);

} // namespace sandtable::gui
