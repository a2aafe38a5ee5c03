#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::planning {

enum class SnapKind { None, Flank, Contact, BrigadeDistance };

struct Snap {
    Motion motion;
    SnapKind kind = SnapKind::None;
    std::string target; ///< The piece snapped to.
};

/// Where pieces dragged by `shift` should come to rest: flush with a flank, in base contact, or at the greatest legal
/// brigade distance, if one of those is within `reach`. Only a lone unit is turned, by a few degrees, to lie flush.
[[nodiscard]] Snap snap(const Game& game, const Report& report, const Ids& moving, Vec shift, double reach);

} // namespace sandtable::planning
