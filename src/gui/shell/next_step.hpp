#pragma once

namespace sandtable::gui {

class MainWindow;

/// Where an army waits in reserve before the battle, offers what is still to do. The offer goes with the next change.
void offer_next_step(MainWindow& window);

} // namespace sandtable::gui
