#pragma once

#include "sandtable/model/pieces.hpp"

#include <QPixmap>

namespace sandtable::gui {

class Editor;

/// Asks for a photograph of a piece's miniatures. Unset on Cancel, or if it cannot be read, which is then said.
[[nodiscard]] Portrait choose_portrait(QWidget& parent);
/// Gives it to the one selected piece or, with none, takes the piece's away.
void give_portrait(Editor& editor, const Portrait& portrait);
/// As large as fits. Null if there is none, or it cannot be read.
[[nodiscard]] QPixmap portrait_pixmap(const Portrait& portrait, QSize most, double pixel_ratio);

} // namespace sandtable::gui
