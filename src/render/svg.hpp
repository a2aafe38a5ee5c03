#pragma once

#include "sandtable/render/export.hpp"

namespace sandtable::render {

/// The elements that a painting comes to, with no `<svg>` round them.
[[nodiscard]] QString svg_of_painting(QSize size, const std::function<void(QPainter&)>& paint);
/// An element that shows the part of a picture that lies on the table, with no more pixels than are shown.
[[nodiscard]] QString svg_of_picture(const Picture& picture, const Map& map, double scale);
/// A whole file. A layer that is among those `written` is only referred to, and any other is added to them.
[[nodiscard]] QString svg_file(QSize size, const QString& title, const QStringList& layers, SvgLayers& written);

} // namespace sandtable::render
