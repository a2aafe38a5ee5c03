#include "standing.hpp"

#include "abilities.hpp"
#include "sandtable/rules/score.hpp"

namespace sandtable::play {

namespace {

/// What a unit is still worth, as a share of what it was.
double condition_of(const Ruleset& ruleset, const Unit& unit) {
    constexpr double for_being_there = 0.3;
    constexpr double in_flight = 0.3;
    constexpr double in_disorder = 0.85;
    const double left = static_cast<double>(unit.count) / (unit.count + unit.losses);
    const double order = is_routing(ruleset, unit) ? in_flight : is_disordered(ruleset, unit) ? in_disorder : 1;
    return unit.trail.left_table ? 0 : (for_being_there + (1 - for_being_there) * left) * order;
}

/// What the objectives of a scenario could score for one side.
double points_for_places(const Scenario& scenario) {
    constexpr double turns_that_count = 2;
    double points = 0;
    for (const Goal& goal : scenario.goals) {
        const double places = goal.place == any_objective ? static_cast<double>(scenario.objectives.size()) : 1;
        points += goal.needs_place() ? std::abs(goal.points) * places * (goal.each_turn ? turns_that_count : 1) : 0;
    }
    return points;
}

} // namespace

Scales::Scales(const Position& start, std::string side) : side_(std::move(side)) {
    const Battle& battle = start.battle();
    const std::shared_ptr<KnownAbilities> known = KnownAbilities::under(start.ruleset());
    const bool is_priced =
        std::ranges::all_of(battle.units, [&](const auto& unit) { return known->of(*unit).price > 0; });
    double all = 0;
    for (const auto& unit : battle.units) {
        const Abilities& abilities = known->of(*unit);
        all += worth_[unit->id] = is_priced ? abilities.price : std::sqrt(static_cast<double>(abilities.bases));
    }
    // Half of a unit's worth is that it is a unit, since that is what scores count and what must be broken.
    for (auto& [id, worth] : worth_) {
        worth = worth / all + 1 / static_cast<double>(worth_.size());
    }
    Battle routed = battle;
    for (auto& unit : routed.units) {
        unit.edit().trail.left_table = unit->side != side_ || unit->trail.left_table;
    }
    Position wiped_out = start;
    wiped_out.become(std::move(routed));
    const double whole = std::abs(points_ahead(wiped_out) - points_ahead(start)) + points_for_places(battle.scenario);
    whole_score_ = whole > 0 ? whole : 1;
}

double Scales::points_ahead(const Position& position) const {
    double own = 0;
    std::optional<double> rival;
    for (const rules::SideScore& score : rules::score_of(position).sides) {
        if (position.battle().sides[score.side].id == side_) {
            own = score.points.value_or(0);
        } else {
            rival = std::max(rival.value_or(-unbounded), score.points.value_or(0));
        }
    }
    return own - rival.value_or(0);
}

double Scales::lead(const Position& position) const {
    return points_ahead(position) / whole_score_;
}

double Scales::standing(const Position& position) const {
    constexpr double for_winning = 0.25;
    constexpr double weight_of_score = 0.4;
    const Battle& battle = position.battle();
    double strength = 0;
    for (const auto& unit : battle.units) {
        const auto worth = worth_.find(unit->id);
        strength += worth == worth_.end()
                        ? 0
                        : (unit->side == side_ ? 1 : -1) * worth->second * condition_of(position.ruleset(), *unit);
    }
    const double won = !battle.victory || battle.victory->winner.empty() ? 0 : battle.victory->winner == side_ ? 1 : -1;
    return (1 - weight_of_score) * strength + weight_of_score * lead(position) + for_winning * won;
}

} // namespace sandtable::play
