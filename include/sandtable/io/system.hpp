#pragma once

#include <QByteArray>
#include <QString>

// What Windows does differently from other systems.

namespace sandtable::io {

/// Call this first in `main`. It makes standard output plain UTF-8, and threads safe to end.
void prepare_process();

[[nodiscard]] QString from_windows_1252(const QByteArray& bytes);

} // namespace sandtable::io
