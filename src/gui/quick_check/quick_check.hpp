#pragma once

#include "sandtable/planning/quick_check.hpp"

#include <QString>

namespace sandtable::gui {

class MainWindow;

/// Opens the quick check, which is not modal, or brings it forward. It takes the open battle's rules. If a question is
/// given and the game does not have it, it turns to one that does.
void show_quick_check(MainWindow& window, std::optional<planning::quick::Question> question = {});

} // namespace sandtable::gui
