#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"
#include "sandtable/planning/review.hpp"
#include "sandtable/play/briefing.hpp"

namespace sandtable::io {

/// The report that `check --json` prints.
[[nodiscard]] std::string report_json(const Game& game, const Report& report);
/// What `next --json` prints.
[[nodiscard]] std::string briefings_json(const Game& game, const std::vector<play::Briefing>& briefings);
/// What `observe --json` prints.
[[nodiscard]] std::string observation_json(const Observation& observation, const planning::Review& review);
/// What `measure --json` prints of the shortest line between two pieces.
[[nodiscard]] std::string measure_json(const Game& game, const Report& report, const Ids& pieces, const Segment& line);

} // namespace sandtable::io
