#include "gui/ruleset_editor/ruleset_watch.hpp"

#include <QFileInfo>

namespace sandtable::gui {

RulesetWatch::RulesetWatch(std::function<void()> changed) {
    settled_.setSingleShot(true);
    settled_.setInterval(150);
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &settled_, qOverload<>(&QTimer::start));
    // An editor that replaces a file ends the watch on it; only its folder shows that it is back.
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settled_, [this] {
        if (std::ranges::any_of(files_, [&](const QString& file) {
                return !watcher_.files().contains(file) && QFileInfo::exists(file);
            })) {
            settled_.start();
        }
    });
    QObject::connect(&settled_, &QTimer::timeout, &settled_, [this, changed = std::move(changed)] {
        restart_watcher();
        changed();
    });
}

void RulesetWatch::watch(const QStringList& files) {
    QStringList own = files;
    own.removeIf([](const QString& file) { return file.isEmpty() || file.startsWith(":/"); });
    if (own != files_) {
        files_ = own;
        restart_watcher();
    }
}

void RulesetWatch::restart_watcher() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    for (const QString& file : std::as_const(files_)) {
        for (const QString& path : {file, QFileInfo(file).absolutePath()}) {
            if (QFileInfo::exists(path)) {
                watcher_.addPath(path);
            }
        }
    }
}

} // namespace sandtable::gui
