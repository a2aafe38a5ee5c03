#pragma once

#include "sandtable/render/map.hpp"

// A scenario's objectives, zones, entrances and exits.
namespace sandtable::render {

/// The words that go with a mark.
struct PlaceCaption {
    QString text;
    QColor colour;
    QRectF mark;          ///< What the mark itself covers.
    QList<QRectF> places; ///< Where the words may go, the best first.
};

/// The zones, and the reach of each objective. They go under the pieces.
void paint_scenario_ground(QPainter& painter, const Map& map);
/// The flags and arrows, which go over the pieces. `holders` has a side or nothing for each objective. The captions
/// are left for the caller to place.
[[nodiscard]] std::vector<PlaceCaption> paint_scenario_marks(QPainter& painter, const Map& map, const Ids& holders);
void paint_caption(QPainter& painter, const PlaceCaption& caption, const QRectF& place);

} // namespace sandtable::render
