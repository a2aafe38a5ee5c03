#pragma once

#include "bodies.hpp"
#include "sandtable/planning/deploy.hpp"

namespace sandtable::planning {

struct LineSpacing {
    double gap = 0;            ///< The least between neighbours.
    double spread = 1;         ///< How much of the spare width is used, from 0 to 1.
    bool close_centre = false; ///< Only the wings spread, as the rest should stay near the general.
};

/// Gives each recruit its `wished` place within `extent`, and sorts the bodies into the order in which to place them.
void form_line(std::vector<Body>& bodies, const Bounds& extent, Scheme scheme, LineSpacing spacing,
               const std::string& general);

} // namespace sandtable::planning
