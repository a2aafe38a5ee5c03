#pragma once

#include "sandtable/planning/threats.hpp"
#include "sandtable/render/map.hpp"

#include <memory>

namespace sandtable::render {

/// What is shaded under the pieces for the selected one, or for a side that is deploying.
struct Shading {
    std::shared_ptr<const planning::Outlook> outlook;
    bool reach = true;
    bool sight = true;
    bool key = true; ///< What the colours mean is written on the table.
    std::shared_ptr<const planning::DangerousGround> danger;

    [[nodiscard]] bool empty() const { return !outlook && !danger; }
    bool operator==(const Shading&) const = default;
};

void paint_shading(QPainter& painter, const Map& map, const Shading& shading);
/// Marks the bases of a unit, and of the enemies in contact with it, that would fight each other.
void paint_fighters(QPainter& painter, const Map& map, std::size_t unit);

} // namespace sandtable::render
