#pragma once

#include "sandtable/io/problem.hpp"

#include <QByteArray>
#include <QStringList>

// Each of these throws FileError.
namespace sandtable::io {

/// The folder in which a file is or would be, with every symbolic link followed.
[[nodiscard]] QString real_folder_of(const QString& path);

[[nodiscard]] QByteArray read_bytes(const QString& path);
/// Converts to UTF-8 from the encoding that a byte-order mark gives. Unmarked text is UTF-8 if it is valid as that,
/// and otherwise Windows-1252.
[[nodiscard]] std::string decode_text(const QByteArray& bytes, const QString& path);
[[nodiscard]] std::string read_text(const QString& path);
/// Replaces the file whole or leaves it as it was.
void write_bytes(const QString& path, const QByteArray& bytes);

/// While one exists, `write_bytes` refuses every file that `read_bytes` has read on the same thread, under any of the
/// file's names.
class OverwriteGuard {
public:
    OverwriteGuard();
    OverwriteGuard(const OverwriteGuard&) = delete;
    OverwriteGuard& operator=(const OverwriteGuard&) = delete;
    ~OverwriteGuard();

    /// Lets a file that has been read be replaced, as a battle is by its next state.
    static void allow(const QString& path);

private:
    friend QByteArray read_bytes(const QString& path);
    friend void write_bytes(const QString& path, const QByteArray& bytes);

    OverwriteGuard* outer_;
    QStringList inputs_;
};

} // namespace sandtable::io
