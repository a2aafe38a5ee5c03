#pragma once

#include <QDateTime>
#include <QScrollArea>
#include <QThreadPool>
#include <functional>

namespace sandtable::gui {

/// A row of battles or armies, each a button with its picture. The files are read in the background, so that a large or
/// broken one delays nothing.
class Shelf : public QScrollArea {
public:
    /// `empty` is what it says when it has no files.
    Shelf(const QString& name, QString empty, std::function<void(const QString&)> open);
    Shelf(const Shelf&) = delete;
    Shelf& operator=(const Shelf&) = delete;
    ~Shelf() override { readers_.clear(); }

    /// It does nothing if these are shown already and have not changed.
    void show_files(const QStringList& paths);

private:
    [[nodiscard]] QWidget* make_tile(const QString& path);

    QString empty_;
    std::function<void(const QString&)> open_;
    QList<std::pair<QString, QDateTime>> shown_;
    QThreadPool readers_;
};

} // namespace sandtable::gui
