#pragma once

#include "sandtable/planning/threats.hpp"
#include "sandtable/render/map.hpp"

namespace sandtable::render {

/// Shades where the side's enemies can charge and shoot, with a key. It goes under the pieces.
void paint_danger(QPainter& painter, const Map& map, const planning::DangerousGround& ground);
/// An arrow for each threat that a piece makes or is under. Of very many, only the nearest are drawn.
void paint_threats(QPainter& painter, const Map& map, std::vector<planning::Threat> threats, Subject piece);

} // namespace sandtable::render
