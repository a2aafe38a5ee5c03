#pragma once

#include "gui/tools/gesture.hpp"

namespace sandtable::gui {

class MainWindow;

/// The drag that gives orders to the selected units, or to the brigade of the character who is `grabbed`. Null if none
/// of them may have any.
[[nodiscard]] std::unique_ptr<Gesture> order_by_drag(MainWindow& window, const std::string& grabbed,
                                                     const Pointer& from);

/// Has the table draw the paths of the orders that have yet to be carried out.
void add_order_arrows(MainWindow& window);

} // namespace sandtable::gui
