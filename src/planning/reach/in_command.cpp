// Where a unit could go and still be under control.
#include "outlook_parts.hpp"
#include "sandtable/geometry/sweep.hpp"
#include "sandtable/rules/leadership.hpp"

namespace sandtable::planning {
namespace {

using Areas = std::vector<Area>;

std::vector<Box> few_boxes(const Footprint& footprint) {
    constexpr std::size_t most = 3;
    return footprint.parts().size() <= most ? footprint.parts() : std::vector{footprint.hull()};
}

/// The parts of the outlines at which the unit's front would leave it within a distance of another piece.
Areas near_to(const Areas& outlines, const UnitReport& unit, const Footprint& other, double distance) {
    if (distance == unbounded) {
        return other.empty() ? Areas() : outlines;
    }
    Areas parts;
    for (const Box& own : few_boxes(unit.footprint)) {
        for (const Box& theirs : few_boxes(other)) {
            Area zone = shifts_within(own, theirs, distance);
            std::ranges::transform(zone, zone.begin(), [&](Vec shift) { return unit.at->position + shift; });
            for (const Area& outline : outlines) {
                if (Area part = clipped(outline, zone); part.size() > 2) {
                    parts.push_back(std::move(part));
                }
            }
        }
    }
    return parts;
}

double link_between(const UnitReport& one, const UnitReport& other) {
    return std::max(one.ranges.to_unit, other.ranges.to_unit);
}

/// For each of the other members, whether keeping near it is enough, wherever the commander is from the unit.
std::vector<bool> anchored(const BrigadeRules& rules, const Footprint& leader,
                           const std::vector<const UnitReport*>& others) {
    const auto linked = [](const UnitReport* one, const UnitReport* other) {
        return one != other && shortest_line(one->footprint, other->footprint, link_between(*one, *other));
    };
    std::vector<bool> holds(others.size());
    std::vector<std::size_t> reached;
    for (std::size_t i = 0; i < others.size(); ++i) {
        holds[i] = shortest_line(leader, others[i]->footprint, others[i]->ranges.to_leader).has_value();
        if (holds[i]) {
            reached.push_back(i);
        }
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (std::size_t i = 0; i < others.size(); ++i) {
            if (!linked(others[reached[next]], others[i])) {
                continue;
            }
            if (rules.chain == Chain::Pairs) { // He is with a pair, and so any other pair is in his brigade.
                holds.assign(holds.size(), true);
                return holds;
            }
            if (!holds[i]) {
                holds[i] = true;
                reached.push_back(i);
            }
        }
    }
    return holds;
}

Areas in_brigade(const Game& game, const Report& report, std::size_t unit, std::size_t commander, const Area& reach) {
    const Character& character = *game.battle.characters[commander];
    const UnitReport& own = report.units[unit];
    const Footprint& leader = report.characters[commander].footprint;
    std::vector<const Unit*> willing;
    std::vector<const UnitReport*> others;
    for (const std::size_t member : report.characters[commander].members) {
        if (!rules::brigade_objection(*game.ruleset, character, *game.battle.units[member])) {
            willing.push_back(&*game.battle.units[member]);
            if (member != unit && report.units[member].at) {
                others.push_back(&report.units[member]);
            }
        }
    }
    if (!rules::composition_faults(*game.ruleset, character, willing).empty()) {
        return {};
    }
    Areas with_leader = near_to({reach}, own, leader, own.ranges.to_leader);
    if (others.empty()) {
        return with_leader;
    }
    const std::vector<bool> enough = anchored(*game.ruleset->brigade, leader, others);
    Areas parts;
    for (std::size_t i = 0; i < others.size(); ++i) {
        std::ranges::move(
            near_to(enough[i] ? Areas{reach} : with_leader, own, others[i]->footprint, link_between(own, *others[i])),
            std::back_inserter(parts));
    }
    return parts;
}

} // namespace

std::vector<Area> in_command_within(const Game& game, const Report& report, std::size_t unit, const Area& reach) {
    const Ruleset& ruleset = *game.ruleset;
    const Battle& battle = game.battle;
    const UnitReport& own = report.units[unit];
    if (own.control == Control::Direct && battle.characters[*own.controller]->joined()) {
        return {reach};
    }
    const auto follows = [&](std::optional<std::size_t> character) {
        return character && !rules::brigade_objection(ruleset, *battle.characters[*character], *battle.units[unit]);
    };
    std::optional<std::size_t> commander = battle.character_index(battle.units[unit]->brigade);
    Areas parts = ruleset.brigade && follows(commander) ? in_brigade(game, report, unit, *commander, reach) : Areas();
    if (ruleset.radius && ruleset.radius->from == RadiusFrom::General) {
        commander =
            report.generals[static_cast<std::size_t>(battle.side(battle.units[unit]->side) - battle.sides.data())];
    }
    if (ruleset.radius && follows(commander)) {
        const Character& character = *battle.characters[*commander];
        const bool goes_along = character.joined() && character.leads == battle.units[unit]->id;
        std::ranges::move(
            near_to({reach}, own, report.characters[*commander].footprint, goes_along ? unbounded : own.ranges.radius),
            std::back_inserter(parts));
    }
    return parts;
}

} // namespace sandtable::planning
