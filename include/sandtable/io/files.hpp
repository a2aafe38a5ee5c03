#pragma once

#include "sandtable/io/problem.hpp"

#include <QByteArray>
#include <QString>

// Each of these throws FileError.
namespace sandtable::io {

[[nodiscard]] QByteArray read_bytes(const QString& path);
/// UTF-8 text from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or failing those from Windows-1252.
[[nodiscard]] std::string decode_text(const QByteArray& bytes, const QString& path);
[[nodiscard]] std::string read_text(const QString& path);
/// Replaces the file whole or leaves it as it was.
void write_bytes(const QString& path, const QByteArray& bytes);

} // namespace sandtable::io
