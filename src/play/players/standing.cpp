#include "standing.hpp"

#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/score.hpp"

namespace sandtable::play {

namespace {

/// What a unit is still worth, as a share of what it was.
double condition_of(const Ruleset& ruleset, const Unit& unit) {
    constexpr double for_being_there = 0.15;
    constexpr double in_flight = 0.85; // They may rally, and the score counts against them meanwhile.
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
    constexpr double at_first = 0.15;
    constexpr double at_last = 0.55;
    const std::optional<int> last_turn = rules::score_of(start).last_turn;
    weight_of_score_ = std::lerp(at_first, at_last, last_turn ? std::min(1.0, 1.0 * battle.turn / *last_turn) : 0.5);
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

double Scales::worth_of(const Ruleset& ruleset, const Unit& unit) const {
    const auto worth = worth_.find(unit.id);
    return worth == worth_.end() ? 0 : worth->second * condition_of(ruleset, unit);
}

double Scales::standing(const Position& position) const {
    constexpr double for_winning = 0.25;
    const Battle& battle = position.battle();
    double strength = 0;
    for (const auto& unit : battle.units) {
        strength += (unit->side == side_ ? 1 : -1) * worth_of(position.ruleset(), *unit);
    }
    const double won = !battle.victory || battle.victory->winner.empty() ? 0 : battle.victory->winner == side_ ? 1 : -1;
    return std::lerp(strength, lead(position), weight_of_score_) + for_winning * won;
}

double Scales::prospects_of(const Field& field, const Troops& own, const std::vector<Troops>& enemies,
                            double readiness) const {
    constexpr double for_charging = 2;
    constexpr double weight_of_charges = 0.7;
    constexpr double weight_of_fights = 0.8;
    constexpr double touching = 2;
    double charge = 0;
    double fights = 0;
    double shot = 0;
    for (const Troops& enemy : enemies) {
        const double apart = separation(own.body, enemy.body);
        if (own.routing || apart > std::max(own.abilities->charge, own.abilities->range)) {
            continue;
        }
        const double prize = worth_of(field.ruleset, *enemy.unit);
        if (own.engaged) {
            fights += enemy.engaged && apart < touching ? prize / (1 + 1 / field.odds_as_placed(own, enemy)) : 0;
            continue;
        }
        if (Field::threatens(own, enemy.body)) {
            const double risk = 1 / (1 + for_charging * field.odds_of_charge(own, enemy));
            charge = std::max(charge, std::lerp(prize, -worth_of(field.ruleset, *own.unit), risk));
        }
        if (!enemy.engaged && apart < own.abilities->range &&
            (!own.abilities->has_flanks || rules::arc_at(own.body, enemy.body.centre) == rules::Arc::Front)) {
            shot = std::max(shot, prize * std::min(1.0, field.harm(Attack::Shots, own, enemy)));
        }
    }
    return weight_of_fights * fights + readiness * (weight_of_charges * charge + shot);
}

double Scales::outlook(const Position& position) const {
    constexpr double after_the_enemy = 0.55;
    const Battle& battle = position.battle();
    if (battle.victory) {
        return standing(position);
    }
    const Field field(position, side_);
    const auto prospects = [&](const std::vector<Troops>& all, const std::vector<Troops>& enemies) {
        double sum = 0;
        for (const Troops& own : all) {
            const bool acts_next = battle.stage && battle.stage->turn_of == own.unit->side;
            sum += prospects_of(field, own, enemies, acts_next ? 1 : after_the_enemy);
        }
        return sum;
    };
    try {
        return standing(position) + (1 - weight_of_score_) * (prospects(field.friends, field.enemies) -
                                                              prospects(field.enemies, field.friends));
    } catch (const expr::Error&) {
        return standing(position); // The referee says which rule fails.
    }
}

} // namespace sandtable::play
