#pragma once

#include "sandtable/model/battle.hpp"

#include <QDateTime>
#include <QLockFile>

namespace sandtable::workspace {

/// Where the log and the autosaves are kept.
[[nodiscard]] QString state_folder();

/// Whether a running program holds the QLockFile at this path. Writes nothing, so it works on a full or read-only disk,
/// and ignores the file's contents, which a kill may have left empty.
[[nodiscard]] bool lock_is_held(const QString& path);

/// The autosaves of a program that crashed or was killed.
struct Abandoned {
    struct Generation {
        QString path;
        QDateTime written;
    };
    QString folder;
    QString origin; ///< The file that the battle came from, if any.
    QString name;
    QByteArray digest;                   ///< Of that file, as the program last read or wrote it.
    std::vector<Generation> generations; ///< Newest first.
};

/// The last few unsaved states of one open battle, in a folder that stays locked for as long as this lives.
class Autosave {
public:
    static constexpr int generations = 5;

    Autosave();
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    /// Its files go with it, unless an exception is ending the program.
    ~Autosave();

    /// Throws io::FileError.
    void write(const Game& game, const QString& origin, const QByteArray& digest = {});
    void clear();
    [[nodiscard]] const QString& folder() const { return folder_; }

    /// Newest first.
    [[nodiscard]] static std::vector<Abandoned> abandoned();
    static void discard(const Abandoned& work);

private:
    QString folder_;
    QLockFile lock_;
    int written_ = 0;
};

} // namespace sandtable::workspace
