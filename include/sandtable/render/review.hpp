#pragma once

#include "sandtable/planning/review.hpp"
#include "sandtable/render/map.hpp"

namespace sandtable::render {

/// Over a photograph: each piece's old place dashed, its new one outlined and named, and a query on each that is
/// unseen. `before` is the battle as it is.
void paint_review(QPainter& painter, const Map& before, const planning::Review& review,
                  const std::vector<UnseenPiece>& unseen);

/// A line that shows on any photograph and hides little of it. A solid one has its front edge drawn heavier.
void paint_outline(QPainter& painter, const QPolygonF& shape, const QColor& colour, Qt::PenStyle style = Qt::SolidLine);

} // namespace sandtable::render
