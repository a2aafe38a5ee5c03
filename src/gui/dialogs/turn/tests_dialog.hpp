#pragma once

#include "sandtable/rules/umpiring.hpp"

namespace sandtable::gui {

class MainWindow;

/// Asks for what was thrown in owed tests, which must all be of one kind. False if the umpire backs out.
bool ask_tests(MainWindow& window, const std::vector<rules::Owed>& owed);

} // namespace sandtable::gui
