#pragma once

#include "sandtable/model/progress.hpp"

#include <QStringList>
#include <functional>

class QWidget;

namespace sandtable::gui {

class MainWindow;

/// The folder of the open battle's file, or else the working folder.
[[nodiscard]] QString folder_of(MainWindow& window);

/// A user's text with nothing in it that a file's name cannot have.
[[nodiscard]] QString file_name_from(const QString& name, const QString& otherwise);

struct FileKind {
    QString name;
    QStringList endings; ///< The first is added to a name that has none of them.
};

/// A path with one of the kind's endings, which may be written over; or nothing, if the user cancels.
[[nodiscard]] QString ask_where_to_save(QWidget& parent, const QString& title, const QString& suggestion,
                                        const FileKind& kind);

/// Asks where to write a file that ends in `ending`, and writes what `content` makes on another thread.
/// False if nothing was written.
bool save_file(MainWindow& window, const QString& title, const QString& suggestion, const QString& ending,
               const std::function<QByteArray(const Progress&)>& content);

} // namespace sandtable::gui
