#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/progress.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::planning {

struct Fix {
    Message what; ///< "Move Archers by 1.3 cm"
    Actions actions;
};

/// The smallest repair found that the rules accept, that ends the finding and that raises no new error.
/// `report` is the game's, and `finding` one of its own.
[[nodiscard]] std::optional<Fix>
fix_for(const Game& game, const Report& report, const Finding& finding, const Progress& progress = [](double) {});

} // namespace sandtable::planning
