#include "sandtable/rules/measuring.hpp"

#include "rules/checks/survey.hpp"
#include "rules/expressions/world.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/doubt.hpp"

namespace sandtable::rules {
namespace {

const Footprint* ground_of(const Battle& battle, const Report& report, const Anchor& anchor) {
    const auto* id = std::get_if<std::string>(&anchor);
    const Footprint* footprint = id ? footprint_of(battle, report, *id) : nullptr;
    return footprint && !footprint->empty() ? footprint : nullptr;
}

} // namespace

std::optional<Segment> line_between(const Battle& battle, const Report& report, const Anchor& from, const Anchor& to) {
    const Footprint* first = ground_of(battle, report, from);
    const Footprint* second = ground_of(battle, report, to);
    const auto* start = std::get_if<Vec>(&from);
    const auto* end = std::get_if<Vec>(&to);
    if ((!first && !start) || (!second && !end)) {
        return std::nullopt;
    }
    if (first && second) {
        return shortest_line(*first, *second);
    }
    return Segment{start ? *start : first->nearest(*end), end ? *end : second->nearest(*start)};
}

std::string distance_text(const Ruleset& ruleset, double length, LengthUnit unit) {
    std::vector<double> marks{std::round(length / millimetres_in(unit)) * millimetres_in(unit)};
    for (const expr::Expression* limit : distances_of(ruleset)) {
        marks.push_back(limit ? limit->constant().value_or(unbounded) : unbounded);
    }
    return format_length(length, unit,
                         std::ranges::min(marks, {}, [&](double mark) { return std::abs(mark - length); }));
}

Arc arc_at(const Box& body, Vec point) {
    const double across = dot(point - body.centre, body.right);
    const double back = dot(point - body.centre, body.back());
    const double beside = std::abs(across) - body.half_width;
    if (back <= 0 && within(beside, -back - body.half_depth)) {
        return Arc::Front;
    }
    if (back > 0 && !within(back - body.half_depth, beside)) {
        return Arc::Rear;
    }
    return across < 0 ? Arc::LeftFlank : Arc::RightFlank;
}

bool has_flanks(const Ruleset& ruleset, const UnitReport& unit) {
    const Fact* fact = ruleset.facts.find(has_flanks_fact);
    return !fact || unit.facts[fact - ruleset.facts.data()].value != 0;
}

std::optional<Arc> arc_of(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject piece,
                          const Anchor& other) {
    const auto own = World(ruleset, battle, report).ground(piece);
    const Footprint* ground = ground_of(battle, report, other);
    const auto* point = std::get_if<Vec>(&other);
    if (!own || (!ground && !point)) {
        return std::nullopt;
    }
    const bool all_front = piece.holder == Holder::Unit && !has_flanks(ruleset, report.units[piece.index]);
    return all_front ? Arc::Front : arc_at(own->body, point ? *point : ground->hull().centre);
}

std::string measure_text(const Ruleset& ruleset, const Battle& battle, const PinnedMeasure& measure, double length,
                         LengthUnit unit) {
    const double doubt = doubt_over(length, doubt_of(battle, measure.from, measure.to));
    return distance_text(ruleset, length, unit) + (doubt > 0 ? " ± " + format_length(doubt, unit) : "");
}

std::string arc_word(Arc arc) {
    return arc == Arc::Front || arc == Arc::Rear ? std::string(spelling(arc)) : "flank";
}

Ids circumstances_shown(const Ruleset& ruleset, const Battle& battle, const Report& report, std::size_t unit) {
    const Footprint& own = report.units[unit].footprint;
    Ids shown = battle.units[unit]->this_turn.crossed;
    for (const Terrain& terrain : *battle.terrain) {
        if (!has(shown, terrain.type) &&
            std::ranges::any_of(own.parts(), [&](const Box& part) { return terrain.region.swept_by(part); })) {
            shown.push_back(terrain.type);
        }
    }
    if (own.empty()) {
        return shown;
    }
    const double touch = tolerance_of(ruleset, battle).length;
    for (const Circumstance& circumstance : ruleset.circumstances) {
        for (std::size_t i = 0; i < battle.units.size(); ++i) {
            const Unit& other = *battle.units[i];
            if (other.side != battle.units[unit]->side && other.on_table() && has(circumstance.touching, other.type) &&
                shortest_line(own, report.units[i].footprint, touch)) {
                shown.push_back(circumstance.id);
                break;
            }
        }
    }
    return shown;
}

} // namespace sandtable::rules
