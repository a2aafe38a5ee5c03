#pragma once

#include "occupancy.hpp"
#include "sandtable/render/map.hpp"

namespace sandtable::render {

/// A piece that is to be named.
struct Labelled {
    const Piece* piece = nullptr;
    bool bold = false;
    QRectF own;    ///< Its place on the surface.
    QRectF beside; ///< What the label goes next to: the piece, or the unit that he stands in.
    bool below = true;
};

/// A name in as few letters as will tell it from others: "KF" for the Knights of the Ford, "Gob2" for Goblins 2.
[[nodiscard]] QString initials_of(const QString& name);

/// Gives every piece a label: first its initials and then, earlier pieces first, as much of its name as there is room
/// for. Labels keep off `text`, to which they are added, and off `pieces` where they can.
void paint_labels(QPainter& painter, const Map& map, std::span<const Labelled> all, Occupancy& text,
                  const Occupancy& pieces);

} // namespace sandtable::render
