#include "formation_legality.hpp"

#include "sandtable/recognition/shapes.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {
namespace {

bool open_to_type(const Formation& formation, const Unit& unit) {
    return !formation.types || has(*formation.types, unit.type);
}

Finding forbidden(const Unit& unit, Message message, const Citation& citation) {
    return finding_on(unit, code::formation_not_allowed, std::move(message), citation);
}

Message wrong_type(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    std::vector<std::string> theirs;
    for (const Formation& other : ruleset.formations) {
        if (open_to_type(other, unit)) {
            theirs.push_back(other.name);
        }
    }
    return Message::of(unit.label(), " may not form ", formation.name, ": as ", ruleset.types.name_of(unit.type),
                       " they may use ", theirs.empty() ? "no formation" : "only " + listed(theirs, "or"), ".");
}

bool requirements_hold(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                       const Measurements& measurements) {
    return measurements.formed() >= formation.least_bases &&
           !UnitScope(ruleset, unit, &formation, measurements).broken(formation.require);
}

const Formation* excepting(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                           const Measurements& measurements) {
    const Formation* other = formation.except.empty() ? nullptr : ruleset.formations.find(formation.except);
    return other && requirements_hold(ruleset, unit, *other, measurements) ? other : nullptr;
}

/// "1 to 3, 5 or 8"
std::string runs_of(const std::vector<int>& numbers) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) {
            ++last;
        }
        runs.push_back(std::to_string(numbers[first]));
        if (last == first + 1) {
            runs.push_back(std::to_string(numbers[last]));
        } else if (last > first) {
            runs.back() += " to " + std::to_string(numbers[last]);
        }
    }
    return listed(runs, "or");
}

} // namespace

std::string count_word(const Ruleset& ruleset, const Unit& unit) {
    return gun_state_of(ruleset, unit) ? "gun" : ruleset.base_word;
}

RingSize ring_of(const Arrangement& ring) {
    Vec centre;
    for (const Stand& stand : ring.stands) {
        centre = centre + stand.box().centre * (1.0 / static_cast<double>(ring.stands.size()));
    }
    return {centre, norm(ring.stands.front().box().centre - centre)};
}

std::optional<Finding> prohibition(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                                   const Measurements& measurements) {
    if (!open_to_type(formation, unit)) {
        return forbidden(unit, wrong_type(ruleset, unit, formation), formation.citation);
    }
    const UnitScope scope(ruleset, unit, &formation, measurements);
    if (const Condition* broken = scope.broken(formation.allow)) {
        return forbidden(unit, scope.say(broken->otherwise), broken->citation);
    }
    if (measurements.open) {
        if (!ruleset.open_order || !formation.has_open_order) {
            return forbidden(
                unit,
                Message::of(unit.label(), " may not use open order in ", formation.name, "; it needs close order."),
                formation.citation);
        }
        if (const Condition* broken = scope.broken(ruleset.open_order->allow)) {
            return forbidden(unit, scope.say(broken->otherwise), broken->citation);
        }
    }
    if (measurements.skirmishers > 0) {
        const Formation* screen =
            ruleset.skirmishers ? ruleset.formations.find(ruleset.skirmishers->formation) : nullptr;
        if (!screen || !open_to_type(*screen, unit) || scope.broken(screen->allow)) {
            return forbidden(unit,
                             Message::of(unit.label(), " may not skirmish, so they cannot send skirmishers ahead."),
                             ruleset.skirmishers ? ruleset.skirmishers->citation : formation.citation);
        }
    }
    return std::nullopt;
}

bool numbers_fit(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                 const Measurements& measurements) {
    return requirements_hold(ruleset, unit, formation, measurements) &&
           !excepting(ruleset, unit, formation, measurements);
}

std::optional<Finding> numbers_fault(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                                     const Measurements& measurements) {
    if (numbers_fit(ruleset, unit, formation, measurements)) {
        return std::nullopt;
    }
    const std::string bases = counted(measurements.formed(), count_word(ruleset, unit));
    Finding fault = finding_on(unit, code::formation_shape, {}, formation.citation);
    if (measurements.formed() < formation.least_bases) {
        fault.message = Message::of(unit.label(), " have ", bases, "; it takes at least ", formation.least_bases,
                                    " to form ", formation.name, ".");
        fault.measured = measurements.formed();
        fault.limit = formation.least_bases;
        return fault;
    }
    const UnitScope scope(ruleset, unit, &formation, measurements);
    if (const Condition* broken = scope.broken(formation.require)) {
        fault.message = scope.say(broken->otherwise);
        fault.citation = broken->citation;
    } else {
        fault.message = Message::of(unit.label(), " are ", measurements.files, " wide and ", measurements.ranks(),
                                    " deep, which is ", ruleset.formations.name_of(formation.except), ", not ",
                                    formation.name, ".");
    }
    if (formation.shape == Shape::Grid) {
        Unit counted_unit = unit;
        counted_unit.count = measurements.count;
        counted_unit.skirmishers = measurements.skirmishers;
        const std::vector<int> widths = legal_files(ruleset, counted_unit, formation);
        fault.message.add(widths.empty() ? Message::of(" No width makes one with ", bases, ".")
                                         : Message::of(" With ", bases, " it is legal ", runs_of(widths), " wide."));
    }
    return fault;
}

std::vector<Finding> formation_warnings(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                                        const Measurements& measurements) {
    std::vector<Finding> warnings;
    const UnitScope scope(ruleset, unit, &formation, measurements);
    for (const Condition& condition : formation.warn) {
        if (!condition.that.holds(scope)) {
            warnings.push_back(
                finding_on(unit, condition.id, scope.say(condition.otherwise), condition.citation, Severity::Warning));
        }
    }
    return warnings;
}

Finding excused_by_losses(const Unit& unit, const Formation& formation, Finding fault) {
    if (!unit.depleted) {
        return fault;
    }
    return finding_on(unit, code::formation_depleted,
                      Message::of("Losses have left ", unit.label(), " short of a true ", formation.name,
                                  "; they count as one until they next change formation."),
                      Citation{Origin::Ruling}, Severity::Warning);
}

double gap_of(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    if (formation.gaps.most > 0) {
        return unit.spacing.value_or(formation.gaps.least);
    }
    return unit.open && !unit.open_base && ruleset.open_order ? ruleset.open_order->gap : 0;
}

Size cell_of(const Ruleset& ruleset, const Unit& unit) {
    if (const GunState* state = gun_state_of(ruleset, unit)) {
        const GunTeam& usual = *ruleset.types.find(unit.type)->guns;
        return recognition::gun_team(*state, unit.gun_base.value_or(usual.gun_base), base_of(ruleset, unit),
                                     unit.crew.value_or(usual.crew))
            .size;
    }
    return unit.open && unit.open_base ? *unit.open_base : base_of(ruleset, unit);
}

Measurements grid_measurements(const Ruleset& ruleset, const Unit& unit, const Formation& formation, int files) {
    Measurements measurements{
        .count = unit.count, .skirmishers = std::min(unit.skirmishers, unit.count - 1), .open = unit.open};
    measurements.files = measurements.front = std::clamp(files, 1, measurements.formed());
    const Size cell = cell_of(ruleset, unit);
    const double gap = gap_of(ruleset, unit, formation);
    measurements.size = {cell.width * (measurements.files + (measurements.files - 1) * gap),
                         cell.depth * (measurements.ranks() + (measurements.ranks() - 1) * gap)};
    return measurements;
}

std::vector<int> legal_files(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    std::vector<int> widths;
    for (int files = 1; formation.shape == Shape::Grid && files <= unit.count - unit.skirmishers; ++files) {
        try {
            if (numbers_fit(ruleset, unit, formation, grid_measurements(ruleset, unit, formation, files))) {
                widths.push_back(files);
            }
        } catch (const expr::Error&) {
            continue; // A width that the ruleset cannot judge is not known to be legal.
        }
    }
    return widths;
}

int usual_files(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    const Measurements one_rank = grid_measurements(ruleset, unit, formation, unit.count);
    const double wish = formation.usual_files(UnitScope(ruleset, unit, &formation, one_rank));
    const int usual = static_cast<int>(std::clamp<double>(std::round(wish), 1, one_rank.formed()));
    for (int step = 0; step < one_rank.formed(); ++step) {
        for (const int files : {usual - step, usual + step}) {
            if (files >= 1 && files <= one_rank.formed() &&
                numbers_fit(ruleset, unit, formation, grid_measurements(ruleset, unit, formation, files))) {
                return files;
            }
        }
    }
    return usual;
}

} // namespace sandtable::rules
