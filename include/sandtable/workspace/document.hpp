#pragma once

#include "sandtable/io/files.hpp"
#include "sandtable/workspace/autosave.hpp"
#include "sandtable/workspace/session.hpp"

#include <QFileSystemWatcher>
#include <QTimer>

namespace sandtable::workspace {

/// A session with a file and autosaves. What reads or writes a file throws io::FileError, and
/// then nothing has changed.
class Document : public Session {
    Q_OBJECT

public:
    Document();

    /// Empty until it has a file of its own; a built-in example has none.
    [[nodiscard]] const QString& path() const { return file_.path; }
    [[nodiscard]] bool modified() const { return is_open() && saved_serial_ != real().serial(); }
    /// Whether something else has written the file since it was read or saved here.
    [[nodiscard]] bool differs_on_disk() const;

    void start(Game game);
    void open(const QString& path);
    /// Opens an autosave as unsaved changes to the file that it came from.
    void recover(const Abandoned& work, std::size_t generation);
    /// Takes the file's present contents, as a step that can be undone.
    void reload(const QString& step);
    /// Throws io::ChangedOnDisk rather than overwrite a change to its own file that it has not read.
    void save(const QString& path);
    /// Writes over its own file, whatever that holds.
    void overwrite();
    void close() { start({}); }

    /// From now until `end_trial`, steps change a copy. What is saved and autosaved is the battle as it is now.
    void begin_trial();
    void end_trial();
    [[nodiscard]] bool in_trial() const { return before_trial_.has_value(); }
    /// The battle apart from any trial.
    [[nodiscard]] const History& real() const { return before_trial_ ? *before_trial_ : history(); }
    /// Performs actions on that battle. Any trial goes on without them.
    Outcome perform_for_real(const QString& step, const Actions& actions);
    /// Writes the autosave without waiting for its timer.
    void autosave_now();

signals:
    /// Another battle, or none, has taken the place of the last.
    void opened();
    void saved();
    void changed_on_disk();
    void autosave_failed(const QString& problem);

private:
    void begin(Game game, const io::FileVersion& file, bool clean);
    void follow(const io::FileVersion& file);
    void write(const QString& path, const io::FileVersion& basis);

    void write_autosave();
    void look_at_disk();

    std::optional<History> before_trial_;
    std::optional<std::size_t> saved_serial_;
    io::FileVersion file_; ///< As last read or written here.
    QString ruleset_from_; ///< The file from which the battle's path to its ruleset starts.
    QByteArray announced_; ///< The digest of the last outside change that was reported.
    Autosave autosave_;
    QTimer autosave_timer_;
    QTimer disk_timer_;
    QFileSystemWatcher watcher_;
};

} // namespace sandtable::workspace
