#include "sandtable/io/files.hpp"

#include "sandtable/model/limits.hpp"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <filesystem>
#include <fmt/format.h>
#include <utility>

namespace sandtable::io {
namespace {

thread_local OverwriteGuard* active_guard = nullptr;

bool same_file(const QString& a, const QString& b) {
    std::error_code missing;
    return std::filesystem::equivalent(QFileInfo(a).filesystemFilePath(), QFileInfo(b).filesystemFilePath(), missing);
}

} // namespace

std::string Problem::text() const {
    const std::string place = line > 0 ? fmt::format("{}:{}:{}", file, line, column) : file;
    return fmt::format("{}{}{}{}{}", place, place.empty() ? "" : ": ", path, path.empty() ? "" : ": ", message);
}

OverwriteGuard::OverwriteGuard() : outer_(std::exchange(active_guard, this)) {}

OverwriteGuard::~OverwriteGuard() {
    active_guard = outer_;
}

void OverwriteGuard::allow(const QString& path) {
    if (active_guard) {
        active_guard->inputs_.removeIf([&](const QString& input) { return same_file(input, path); });
    }
}

QString real_folder_of(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? file.canonicalPath() : file.absoluteDir().canonicalPath();
}

QByteArray read_bytes(const QString& path) {
    if (active_guard) {
        active_guard->inputs_.append(path);
    }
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

std::string decode_text(const QByteArray& bytes, const QString& path) {
    // Given the brace that opens a battle or a ruleset, Qt knows their encoding even without a mark.
    const auto encoding = QStringConverter::encodingForData(bytes, u'{');
    QStringDecoder decoder(encoding.value_or(QStringConverter::Utf8), QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (!decoder.hasError()) {
        return text.toStdString();
    }
    QStringDecoder legacy("windows-1252", QStringConverter::Flag::Stateless);
    if (!encoding && legacy.isValid()) {
        return QString(legacy(bytes)).toStdString();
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

void write_bytes(const QString& path, const QByteArray& bytes) {
    if (!QFileInfo(path).dir().exists()) {
        throw FileError(path.toStdString(), "cannot be written: its folder does not exist");
    }
    // Saving renames a new file over the old one, which must not happen to a device or a pipe.
    if (const QFileInfo info(path); info.exists() && !info.isFile()) {
        throw FileError(path.toStdString(), "cannot be written: it is not an ordinary file");
    }
    for (const QString& input : active_guard ? active_guard->inputs_ : QStringList()) {
        if (same_file(input, path)) {
            throw FileError(
                path.toStdString(),
                fmt::format("not written: that would replace {}, which is an input of this command; name another file",
                            input.toStdString()));
        }
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit()) {
        throw FileError(path.toStdString(),
                        QFileInfo(real_folder_of(path)).isWritable()
                            ? "cannot be written: " + file.errorString().toStdString()
                            : "cannot be written: its folder is read-only, and saving makes a new file there so that a "
                              "failure loses nothing; save it in another folder");
    }
}

} // namespace sandtable::io
