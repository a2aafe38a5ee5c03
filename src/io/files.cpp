#include "sandtable/io/files.hpp"

#include "sandtable/io/system.hpp"
#include "sandtable/model/limits.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLockFile>
#include <QStringDecoder>

#include <filesystem>
#include <fmt/format.h>
#include <utility>

namespace sandtable::io {
namespace {

thread_local OverwriteGuard* active_guard = nullptr;

bool same_file(const QString& a, const QString& b) {
    // By name first: a file that is being replaced is not the same one from one look to the next.
    const QString name = QFileInfo(a).canonicalFilePath();
    std::error_code missing;
    return (!name.isEmpty() && name == QFileInfo(b).canonicalFilePath()) ||
           std::filesystem::equivalent(QFileInfo(a).filesystemFilePath(), QFileInfo(b).filesystemFilePath(), missing);
}

QByteArray contents_of(const QString& path) {
    const QFileInfo info(path);
    if (!info.exists() || info.isDir()) {
        throw FileError(path.toStdString(), info.isDir() ? "this is a folder, not a file" : "there is no such file");
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw FileError(path.toStdString(), "cannot be read: " + file.errorString().toStdString());
    }
    // A pipe has no size to ask for, so it is read until it passes the limit.
    constexpr qint64 chunk = 1 << 16;
    QByteArray bytes;
    while (std::max<qint64>(file.size(), bytes.size()) <= limits::file_bytes) {
        const QByteArray more = file.read(std::max(chunk, file.size() - bytes.size()));
        if (file.error() != QFile::NoError) {
            throw FileError(path.toStdString(), "cannot be read: " + file.errorString().toStdString());
        }
        if (more.isEmpty()) {
            return bytes;
        }
        bytes += more;
    }
    throw FileError(path.toStdString(), "the file is larger than the limit of 100 MB");
}

} // namespace

std::string Problem::text() const {
    const std::string place = line > 0 ? fmt::format("{}:{}:{}", file, line, column) : file;
    return fmt::format("{}{}{}{}{}", place, place.empty() ? "" : ": ", path, path.empty() ? "" : ": ", message);
}

FileVersion::FileVersion(QString file, const QByteArray& bytes)
    : path(std::move(file)), digest(QCryptographicHash::hash(bytes, QCryptographicHash::Sha1)) {}

ChangedOnDisk::ChangedOnDisk(const QString& path)
    : FileError(path.toStdString(), "not written: another program has changed it since it was read") {}

OverwriteGuard::OverwriteGuard() : outer_(std::exchange(active_guard, this)) {}

OverwriteGuard::~OverwriteGuard() {
    active_guard = outer_;
}

FileVersion OverwriteGuard::allow(const QString& path) {
    if (!active_guard) {
        return {};
    }
    const auto is_it = [&](const FileVersion& input) { return same_file(input.path, path); };
    const auto first = std::ranges::find_if(active_guard->inputs_, is_it);
    FileVersion read = first == active_guard->inputs_.end() ? FileVersion() : *first;
    std::erase_if(active_guard->inputs_, is_it);
    return read;
}

bool OverwriteGuard::inputs_can_be_read_again() const {
    return std::ranges::all_of(inputs_, [](const FileVersion& input) { return QFileInfo(input.path).isFile(); });
}

QString real_folder_of(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? file.canonicalPath() : file.absoluteDir().canonicalPath();
}

QByteArray read_bytes(const QString& path) {
    QByteArray bytes = contents_of(path);
    if (active_guard && std::ranges::count(active_guard->inputs_, path, &FileVersion::path) == 0) {
        active_guard->inputs_.emplace_back(path, bytes);
    }
    return bytes;
}

std::string decode_text(const QByteArray& bytes, const QString& path) {
    // Given the brace that opens a battle or a ruleset, Qt knows their encoding even without a mark.
    const auto encoding = QStringConverter::encodingForData(bytes, u'{');
    QStringDecoder decoder(encoding.value_or(QStringConverter::Utf8), QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (!decoder.hasError()) {
        return text.toStdString();
    }
    if (!encoding) {
        return from_windows_1252(bytes).toStdString();
    }
    const qsizetype bad = text.indexOf(QChar::ReplacementCharacter);
    const auto line = static_cast<int>(text.left(bad).count('\n')) + 1;
    throw FileError({{path.toStdString(),
                      line,
                      1,
                      {},
                      fmt::format("the text is damaged or cut off: it is not valid {}", decoder.name())}});
}

std::string read_text(const QString& path) {
    return decode_text(read_bytes(path), path);
}

FileVersion version_on_disk(const QString& path) {
    try {
        return {path, QFileInfo(path).isFile() ? contents_of(path) : QByteArray()};
    } catch (const FileError&) {
        return {path, {}};
    }
}

StagedFile::StagedFile(const QString& path, const QByteArray& bytes) : file_(path) {
    if (!QFileInfo(path).dir().exists()) {
        throw FileError(path.toStdString(), "cannot be written: its folder does not exist");
    }
    // Saving renames a new file over the old one, which must not happen to a device or a pipe.
    if (const QFileInfo info(path); info.exists() && !info.isFile()) {
        throw FileError(path.toStdString(), "cannot be written: it is not an ordinary file");
    }
    if (active_guard) {
        for (const FileVersion& input : active_guard->inputs_) {
            if (same_file(input.path, path)) {
                throw FileError(
                    path.toStdString(),
                    fmt::format(
                        "not written: that would replace {}, which is an input of this command; name another file",
                        input.path.toStdString()));
            }
        }
    }
    if (!file_.open(QIODevice::WriteOnly) || file_.write(bytes) != bytes.size() || !file_.flush()) {
        fail();
    }
}

void StagedFile::commit(const FileVersion& basis) {
    constexpr std::chrono::seconds patience(10);
    const QString path = file_.fileName();
    QLockFile turn(real_folder_of(path) + "/.sandtable.lock");
    turn.setStaleLockTime(std::chrono::seconds(2)); // Only the lock of a program that has died can be broken.
    if (!basis.path.isEmpty()) {
        if (!turn.tryLock(patience) && turn.error() == QLockFile::LockFailedError) {
            throw FileError(path.toStdString(), "cannot be written: another program is still writing in its folder");
        }
        if (same_file(basis.path, path) && version_on_disk(path).digest != basis.digest) {
            throw ChangedOnDisk(path);
        }
    }
    if (!file_.commit()) {
        fail();
    }
}

void StagedFile::fail() const {
    throw FileError(file_.fileName().toStdString(),
                    QFileInfo(real_folder_of(file_.fileName())).isWritable()
                        ? "cannot be written: " + file_.errorString().toStdString()
                        : "cannot be written: its folder is read-only, and saving makes a new file there so that a "
                          "failure loses nothing; save it in another folder");
}

void write_bytes(const QString& path, const QByteArray& bytes, const FileVersion& basis) {
    StagedFile(path, bytes).commit(basis);
}

} // namespace sandtable::io
