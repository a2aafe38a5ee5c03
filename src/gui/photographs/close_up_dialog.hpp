#pragma once

#include "sandtable/vision/observe.hpp"

namespace sandtable::gui {

class MainWindow;

/// Draws the bases that a unit should have over a close-up, and judges them as the umpire corrects them.
void judge_close_up(MainWindow& window, const vision::CloseUp& close_up);

} // namespace sandtable::gui
