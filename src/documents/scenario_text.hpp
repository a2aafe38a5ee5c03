#pragma once

#include "sandtable/model/battle.hpp"

#include <QStringList>

namespace sandtable::documents {

/// One sentence of a scenario, with the place of an objective or two corners of a zone.
struct ScenarioLine {
    QString text;
    std::vector<Vec> where;
};

/// Says whose conditions these are.
[[nodiscard]] QString scenario_note(const Ruleset& ruleset);
/// Empty if there is no scenario.
[[nodiscard]] std::vector<ScenarioLine> scenario_lines(const Game& game, LengthUnit unit);
/// A line for each side, if the scenario keeps the score and the battle has begun.
[[nodiscard]] QStringList score_lines(const Game& game, LengthUnit unit);

} // namespace sandtable::documents
