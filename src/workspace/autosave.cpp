#include "sandtable/workspace/autosave.hpp"

#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#ifdef Q_OS_UNIX
#include <sys/file.h>

#include <cerrno>
#endif

namespace sandtable::workspace {
namespace {

QString autosave_root() {
    return state_folder() + "/autosave";
}

QString data_folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sandtable";
}

/// An older program's autosaves may be in the data folder.
QStringList roots_searched() {
    QStringList roots{autosave_root(), data_folder() + "/autosave"};
    roots.removeDuplicates();
    return roots;
}

QString generation_file(int number) {
    return QString("%1.battle.json").arg(number, 9, 10, QChar('0'));
}

} // namespace

QString state_folder() {
    // Qt knows the state folder only from 6.7 on.
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    const QString given = qEnvironmentVariable("XDG_STATE_HOME");
    return (given.startsWith('/') ? given : QDir::homePath() + "/.local/state") + "/sandtable";
#else
    return data_folder();
#endif
}

bool lock_is_held(const QString& path) {
    QFile file(path);
#ifdef Q_OS_UNIX
    // QLockFile holds an flock on its file, which the system releases however the program ends.
    return file.open(QIODevice::ReadOnly) && flock(file.handle(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
#else
    // Windows does not let a file be removed while its owner has it open.
    return file.exists() && !file.remove();
#endif
}

Autosave::Autosave()
    : folder_(autosave_root() + "/" + QUuid::createUuid().toString(QUuid::Id128)), lock_(folder_ + ".lock") {
    lock_.setStaleLockTime(0);
}

Autosave::~Autosave() {
    if (std::uncaught_exceptions() == 0) {
        clear();
    }
}

void Autosave::write(const Game& game, const QString& origin, const QByteArray& digest) {
    // The lock comes first, so that another program never finds the folder unlocked.
    QDir().mkpath(autosave_root());
    if (!lock_.isLocked() && !lock_.tryLock()) {
        throw io::FileError(folder_.toStdString(), "cannot be written");
    }
    QDir().mkpath(folder_);
    io::write_bytes(folder_ + "/origin",
                    origin.toUtf8() + '\0' + digest.toHex() + '\0' + QByteArray::fromStdString(game.battle.name));
    io::write_bytes(folder_ + "/" + generation_file(++written_), QByteArray::fromStdString(io::battle_text(game)));
    QFile::remove(folder_ + "/" + generation_file(written_ - generations));
}

void Autosave::clear() {
    if (lock_.isLocked()) {
        QDir(folder_).removeRecursively();
        lock_.unlock();
    }
}

std::vector<Abandoned> Autosave::abandoned() {
    std::vector<Abandoned> all;
    QFileInfoList folders;
    for (const QString& root : roots_searched()) {
        folders += QDir(root).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time);
    }
    for (const QFileInfo& folder : std::as_const(folders)) {
        if (lock_is_held(folder.filePath() + ".lock")) {
            continue;
        }
        QFile about(folder.filePath() + "/origin");
        const QList<QByteArray> parts = (about.open(QIODevice::ReadOnly) ? about.readAll() : QByteArray()).split('\0');
        Abandoned work{folder.filePath(), QString::fromUtf8(parts.value(0)), QString::fromUtf8(parts.value(2)),
                       QByteArray::fromHex(parts.value(1))};
        for (const QFileInfo& file :
             QDir(work.folder).entryInfoList({"*.battle.json"}, QDir::Files, QDir::Name | QDir::Reversed)) {
            work.generations.push_back({file.filePath(), file.lastModified()});
        }
        if (work.generations.empty()) {
            discard(work);
        } else {
            all.push_back(std::move(work));
        }
    }
    return all;
}

void Autosave::discard(const Abandoned& work) {
    if (roots_searched().contains(QFileInfo(work.folder).path())) {
        QDir(work.folder).removeRecursively();
        QFile::remove(work.folder + ".lock");
    }
}

} // namespace sandtable::workspace
