#include "formation_legality.hpp"
#include "layout.hpp"
#include "loose_stands.hpp"
#include "sandtable/model/messages/layout.hpp"
#include "sandtable/recognition/shapes.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {
namespace {

/// Stands in for a formation that the ruleset lacks, so that the unit can still be drawn and measured.
const Formation& plain_block() {
    static const Formation block = [] {
        Formation formation;
        formation.usual_files = expr::Expression(5);
        return formation;
    }();
    return block;
}

/// The formation that it names or, with none named, the first that it can make.
const Formation* formation_of(const Ruleset& ruleset, const Unit& unit) {
    if (!unit.formation.empty()) {
        return ruleset.formations.find(unit.formation);
    }
    const Formation* first_allowed = nullptr;
    for (const Formation& formation : ruleset.formations) {
        const Measurements measurements = lay_out(ruleset, unit, formation).measurements;
        if (!prohibition(ruleset, unit, formation, measurements)) {
            if (numbers_fit(ruleset, unit, formation, measurements)) {
                return &formation;
            }
            first_allowed = first_allowed ? first_allowed : &formation;
        }
    }
    return first_allowed ? first_allowed : &ruleset.formations.front();
}

std::optional<Finding> spacing_fault(const Unit& unit, const Formation& formation) {
    if (!unit.spacing || formation.gaps.most == 0 || formation.gaps.holds(*unit.spacing)) {
        return std::nullopt;
    }
    const auto [least, most] = formation.gaps;
    const std::string spacing = format_number(*unit.spacing, 3);
    Finding fault =
        finding_on(unit, code::formation_shape,
                   least == most ? messages::wrong_spacing(unit, spacing, formation.name, format_number(least))
                                 : messages::spacing_out_of_range(unit, spacing, formation.name, format_number(least),
                                                                  format_number(most)),
                   formation.citation);
    fault.measured = unit.spacing;
    fault.limit = std::clamp(*unit.spacing, least, most);
    return fault;
}

std::optional<Finding> skirmisher_fault(const Ruleset& ruleset, const Unit& unit) {
    if (unit.skirmishers == 0 || !ruleset.skirmishers) {
        return std::nullopt;
    }
    if (unit.skirmishers >= unit.count) {
        return finding_on(unit, code::formation_shape,
                          messages::too_many_skirmishers(unit, unit.skirmishers, unit.count,
                                                         ruleset.formations.name_of(ruleset.skirmishers->formation)),
                          ruleset.skirmishers->citation);
    }
    return spacing_fault(unit, *ruleset.formations.find(ruleset.skirmishers->formation));
}

/// Whether bases laid out in `laid` also make `other`, in close or in open order.
bool also_makes(const Ruleset& ruleset, const Unit& unit, const Formation& laid, Measurements measurements,
                const Formation& other) {
    if (other.shape != laid.shape || !other.open_to(unit.type)) {
        return false;
    }
    if ((laid.shape == Shape::Rows && lay_out(ruleset, unit, other).measurements.rows != measurements.rows) ||
        (laid.shape == Shape::Cloud &&
         !within(recognition::cloud_gap(cell_of(ruleset, unit), cloud_reach(ruleset, unit, laid)),
                 cloud_reach(ruleset, unit, other)))) {
        return false;
    }
    const bool grid = laid.shape == Shape::Grid;
    const double gap = grid ? gap_of(ruleset, unit, laid) : 0;
    const bool open_bases = unit.open && unit.open_base;
    const bool open_gaps = ruleset.open_order && gap > 0 && gap == ruleset.open_order->gap;
    measurements.open = open_bases || !other.gaps.holds(gap);
    return (!measurements.open || open_bases || open_gaps) && numbers_fit(ruleset, unit, other, measurements) &&
           !prohibition(ruleset, unit, other, measurements);
}

void judge_layout(Arrangement& result, const Ruleset& ruleset, const Unit& unit) {
    const Formation& formation = *result.formation;
    const auto skirmishers = skirmisher_fault(ruleset, unit);
    for (const Formation& other : ruleset.formations) {
        if (result.findings.empty() && !skirmishers &&
            also_makes(ruleset, unit, formation, result.measurements, other)) {
            result.matches.push_back(&other);
        }
    }
    if (!result.measurements.open && !unit.spacing && std::ranges::count(result.matches, &formation) > 0 &&
        formation.gaps.holds(formation.shape == Shape::Grid ? gap_of(ruleset, unit, formation) : 0)) {
        result.made = true; // The usual case, which has just been judged.
        return;
    }
    if (auto forbidden = prohibition(ruleset, unit, formation, result.measurements)) {
        result.findings = {std::move(*forbidden)};
    } else if (auto spacing = skirmishers ? skirmishers : spacing_fault(unit, formation)) {
        result.findings = {std::move(*spacing)};
    } else if (auto numbers = numbers_fault(ruleset, unit, formation, result.measurements)) {
        result.findings.push_back(excused_by_losses(unit, formation, std::move(*numbers)));
    } else if (result.findings.empty()) {
        result.made = true;
    }
}

Arrangement arrange_in(const Formation* formation, const Ruleset& ruleset, const Unit& unit) {
    Arrangement result = lay_out(ruleset, unit, formation ? *formation : plain_block());
    result.formation = formation;
    if (formation && ruleset.types.find(unit.type)) {
        judge_layout(result, ruleset, unit);
    }
    if (unit.at) {
        put_on_table(result, *unit.at);
    }
    return result;
}

} // namespace

Arrangement arrange(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance) {
    try {
        return unit.loose() ? read_loose(ruleset, unit, tolerance)
                            : arrange_in(formation_of(ruleset, unit), ruleset, unit);
    } catch (const expr::Error& error) {
        Unit block = unit;
        block.at = unit.loose() ? unit.stands.front().pose : unit.at;
        Arrangement result = arrange_in(nullptr, ruleset, block);
        result.findings.push_back(rule_failure(ruleset, unit, error));
        return result;
    }
}

Unit formed(const Ruleset& ruleset, const Unit& unit, const act::Form& order, Tolerance tolerance) {
    const Arrangement was = arrange(ruleset, unit, tolerance);
    Unit result = unit;
    if (unit.loose()) {
        result.stands.clear();
        result.at = was.at;
        result.count = was.measurements.count;
        result.open = was.measurements.open;
        result.skirmishers = was.measurements.skirmishers;
    }
    result.formation = order.formation.value_or(was.formation ? was.formation->id : unit.formation);
    result.open = order.open.value_or(result.open);
    result.gun = order.gun.value_or(unit.gun);
    result.spacing = order.spacing ? order.spacing : unit.spacing;
    result.radius = order.radius ? order.radius : unit.radius;
    result.skirmishers = order.skirmishers.value_or(result.skirmishers);
    result.depleted = false;
    result.files = order.files;
    result.ranks = order.files ? std::nullopt : order.ranks;

    const Formation* formation = ruleset.formations.find(result.formation);
    if (formation && formation->shape != Shape::Grid) {
        result.files = result.ranks = std::nullopt;
    } else if (formation && !order.files && !order.ranks && was.measurements.files > 0) {
        const int kept =
            std::min(was.measurements.files, result.count - result.skirmishers + result.character_places());
        if (std::ranges::count(legal_files(ruleset, result, *formation), kept) > 0) {
            result.files = kept;
        }
    }
    return result;
}

} // namespace sandtable::rules
