#pragma once

#include "sandtable/io/problem.hpp"

#include <QByteArray>
#include <QSaveFile>
#include <QStringList>

// Each of these throws FileError.
namespace sandtable::io {

/// What a file held when it was read or written. A writer hands it back, so as not to overwrite a change that it has
/// not read.
struct FileVersion {
    FileVersion() = default;
    FileVersion(QString file, const QByteArray& bytes);

    QString path;
    QByteArray digest;
};

/// A file was not written, because something else has changed it since it was read.
class ChangedOnDisk : public FileError {
public:
    explicit ChangedOnDisk(const QString& path);
};

/// The folder in which a file is or would be, with every symbolic link followed.
[[nodiscard]] QString real_folder_of(const QString& path);

[[nodiscard]] QByteArray read_bytes(const QString& path);
/// Converts to UTF-8 from the encoding that a byte-order mark gives. Unmarked text is UTF-8 if it is valid as that,
/// and otherwise Windows-1252.
[[nodiscard]] std::string decode_text(const QByteArray& bytes, const QString& path);
[[nodiscard]] std::string read_text(const QString& path);
/// What the file holds now. One that is missing or cannot be read counts as empty, and nothing is thrown.
[[nodiscard]] FileVersion version_on_disk(const QString& path);

/// New contents for a file, written out beside it. The file stays as it was unless they are committed.
class StagedFile {
public:
    StagedFile(const QString& path, const QByteArray& bytes);

    /// Throws ChangedOnDisk if this is the file of `basis`, and it is there and holds something else. Sandtable's
    /// programs take turns at this, so of two that read the same version only one succeeds.
    void commit(const FileVersion& basis = {});

private:
    [[noreturn]] void fail() const;

    QSaveFile file_;
};

/// Replaces the file whole or leaves it as it was. See StagedFile::commit for `basis`.
void write_bytes(const QString& path, const QByteArray& bytes, const FileVersion& basis = {});

/// While one exists, no file that `read_bytes` has read on the same thread can be written, under any of its names.
class OverwriteGuard {
public:
    OverwriteGuard();
    OverwriteGuard(const OverwriteGuard&) = delete;
    OverwriteGuard& operator=(const OverwriteGuard&) = delete;
    ~OverwriteGuard();

    /// Lets a file that has been read be replaced, as a battle is by its next state. Answers it as it was first read.
    static FileVersion allow(const QString& path);
    /// False if an input was something that can be read only once, such as a pipe.
    [[nodiscard]] bool inputs_can_be_read_again() const;

private:
    friend QByteArray read_bytes(const QString& path);
    friend class StagedFile;

    OverwriteGuard* outer_;
    std::vector<FileVersion> inputs_;
};

} // namespace sandtable::io
