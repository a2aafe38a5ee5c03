#pragma once

#include <QImage>

#include <string>

// HEIC, which Qt does not read.
namespace sandtable::vision {

[[nodiscard]] bool is_heif(const QByteArray& bytes);
/// The primary image, upright. Throws io::FileError, which gives `name` and the reason.
[[nodiscard]] QImage read_heif(QByteArray bytes, const std::string& name);

} // namespace sandtable::vision
