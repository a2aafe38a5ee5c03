#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks for the order or test by which the selected unit reforms.
/// True if the reform was tried.
bool ask_reform(MainWindow& window);

} // namespace sandtable::gui
