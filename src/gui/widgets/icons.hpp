#pragma once

#include <QIcon>

namespace sandtable::gui {

/// One of our own pictures in resources/icons, in the colour of the desktop's text. Null if there is no such picture.
[[nodiscard]] QIcon icon(const QString& name);

} // namespace sandtable::gui
