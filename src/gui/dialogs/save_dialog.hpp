#pragma once

#include <QString>
#include <functional>

namespace sandtable::gui {

class MainWindow;

/// The folder of the open battle's file, or else the working folder.
[[nodiscard]] QString folder_of(MainWindow& window);

/// Asks where to write a file that ends in `ending`, and writes what `content` makes. False if nothing was written.
bool save_file(MainWindow& window, const QString& title, const QString& suggestion, const QString& ending,
               const std::function<QByteArray()>& content);

} // namespace sandtable::gui
