#pragma once

#include <QByteArray>

#include <map>

namespace sandtable::fuzz {

/// The contents of each file, by its name.
using ZipParts = std::map<QByteArray, QByteArray>;

/// A zip archive that is not compressed.
[[nodiscard]] QByteArray zipped(const ZipParts& parts);

} // namespace sandtable::fuzz
