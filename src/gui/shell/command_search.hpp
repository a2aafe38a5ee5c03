#pragma once

class QWidget;

namespace sandtable::gui {

/// Opens a list of the window's commands with their keys, which narrows as words are typed. Enter runs the chosen one.
void find_command(QWidget& window);

} // namespace sandtable::gui
