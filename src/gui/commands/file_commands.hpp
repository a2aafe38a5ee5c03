#pragma once

#include "sandtable/workspace/autosave.hpp"

#include <QObject>

class QMenu;

namespace sandtable::gui {

class MainWindow;

/// The File menu: everything that replaces the open battle or writes it, and the questions that guard against loss.
class FileCommands : public QObject {
    Q_OBJECT

public:
    explicit FileCommands(MainWindow& window);

    /// Each answers false if it failed, which it has explained, or if the user thought better of it.
    bool open(const QString& path);
    bool save();
    bool save_as();
    /// Offers to save any changes; true if the battle may now be put away.
    bool may_discard();
    /// `army` is the path of one for the first side. Armies that are chosen are brigaded, and offered a deployment.
    void new_battle(const QString& army = {});
    void browse();
    /// Offers whatever was left unsaved when the program was last killed.
    void offer_recovery();

    /// Newest first; only those that still exist.
    [[nodiscard]] static QStringList recent_files();

private:
    bool write(const QString& path);
    void recover(const workspace::Abandoned& work);
    void note_change_on_disk();
    void fill_recent(QMenu& menu);
    [[nodiscard]] QString suggested_path(const QString& ending) const;

    MainWindow& window_;
};

} // namespace sandtable::gui
