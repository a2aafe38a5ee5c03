#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <functional>

namespace sandtable::gui {

/// Calls back soon after any of some files is written, replaced, removed or made again.
class RulesetWatch {
public:
    explicit RulesetWatch(std::function<void()> changed);
    /// In place of those watched so far. Shipped files never change, and are left out.
    void watch(const QStringList& files);

private:
    void restart_watcher();

    QStringList files_;
    QFileSystemWatcher watcher_;
    QTimer settled_;
};

} // namespace sandtable::gui
