#pragma once

class QString;

namespace sandtable::gui {

class MainWindow;

/// For a table with no markers: asks for its corners in a photograph, and lays that under it. Throws io::FileError.
void lay_photograph(MainWindow& window, const QString& path);

} // namespace sandtable::gui
