#include "scenario_text.hpp"

#include "page.hpp"
#include "sandtable/rules/scenario.hpp"
#include "sandtable/rules/score.hpp"

namespace sandtable::documents {

QString scenario_note(const Ruleset& ruleset) {
    return Documents::tr("These conditions are the scenario's own, and no part of %1. North is the top of the map.")
        .arg(name_in_text(ruleset.name));
}

std::vector<ScenarioLine> scenario_lines(const Game& game, LengthUnit unit) {
    const Scenario& scenario = game.battle.scenario;
    std::vector<ScenarioLine> lines;
    const auto add = [&](const auto& part, std::vector<Vec> where) {
        lines.push_back(
            {render::one_line(rules::describe(*game.ruleset, game.battle, part).display(unit)), std::move(where)});
    };
    if (scenario.decides()) {
        lines.push_back({render::one_line(rules::describe_end(*game.ruleset, game.battle).display(unit))});
    }
    std::ranges::for_each(scenario.goals, [&](const Goal& goal) { add(goal, {}); });
    std::ranges::for_each(scenario.objectives, [&](const Objective& objective) { add(objective, {objective.at}); });
    std::ranges::for_each(scenario.zones, [&](const Zone& zone) { add(zone, {zone.area.low, zone.area.high}); });
    std::ranges::for_each(scenario.arrivals, [&](const Arrival& arrival) { add(arrival, {}); });
    return lines;
}

QStringList score_lines(const Game& game, LengthUnit unit) {
    QStringList lines;
    if (game.battle.turn == 0 || game.battle.scenario.goals.empty()) {
        return lines;
    }
    const rules::Score score = rules::score_of(rules::Position(game));
    for (const rules::SideScore& each : score.sides) {
        lines << render::one_line(rules::describe(game.battle, each).display(unit));
    }
    return lines;
}

} // namespace sandtable::documents
