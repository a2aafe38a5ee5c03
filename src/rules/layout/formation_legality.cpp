#include "formation_legality.hpp"

#include "sandtable/model/messages/layout.hpp"
#include "sandtable/recognition/shapes.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {
namespace {

Finding not_allowed(const Unit& unit, Message message, const Citation& citation) {
    return finding_on(unit, code::formation_not_allowed, std::move(message), citation);
}

Message wrong_type(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    std::vector<std::string> theirs;
    for (const Formation& other : ruleset.formations) {
        if (other.open_to(unit.type)) {
            theirs.push_back(other.name);
        }
    }
    return theirs.empty() ? messages::type_has_no_formation(unit, formation.name, ruleset.types.name_of(unit.type))
                          : messages::type_may_not_form(unit, formation.name, ruleset.types.name_of(unit.type),
                                                        list_of(theirs, Join::Or));
}

bool requirements_hold(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                       const Measurements& measurements) {
    return measurements.formed() >= formation.least_bases &&
           (formation.require.empty() ||
            !PieceScope(ruleset, unit, &formation, measurements).broken(formation.require));
}

const Formation* excepting(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                           const Measurements& measurements) {
    const Formation* other = formation.except.empty() ? nullptr : ruleset.formations.find(formation.except);
    return other && requirements_hold(ruleset, unit, *other, measurements) ? other : nullptr;
}

/// "1 to 3, 5 or 8"
MessageList runs_of(const std::vector<int>& numbers) {
    MessageList runs{Join::Or};
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) {
            ++last;
        }
        if (last > first + 1) {
            runs.items.push_back(messages::number_range(numbers[first], numbers[last]));
            continue;
        }
        for (std::size_t i = first; i <= last; ++i) {
            runs.items.push_back(message_of(numbers[i]));
        }
    }
    return runs;
}

} // namespace

Message bases_phrase(const Ruleset& ruleset, const Unit& unit, long long count) {
    return gun_state_of(ruleset, unit) ? messages::guns(count) : Message::plain(counted(count, ruleset.base_word));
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
    if (!formation.open_to(unit.type)) {
        return not_allowed(unit, wrong_type(ruleset, unit, formation), formation.citation);
    }
    if (formation.allow.empty() && !measurements.open && measurements.skirmishers == 0) {
        return std::nullopt;
    }
    const PieceScope scope(ruleset, unit, &formation, measurements);
    if (const Condition* broken = scope.broken(formation.allow)) {
        return not_allowed(unit, scope.say(broken->otherwise), broken->citation);
    }
    if (measurements.open) {
        if (!ruleset.open_order || !formation.has_open_order) {
            return not_allowed(unit, messages::needs_close_order(unit, formation.name), formation.citation);
        }
        if (const Condition* broken = scope.broken(ruleset.open_order->allow)) {
            return not_allowed(unit, scope.say(broken->otherwise), broken->citation);
        }
    }
    if (measurements.skirmishers > 0) {
        const Formation* screen =
            ruleset.skirmishers ? ruleset.formations.find(ruleset.skirmishers->formation) : nullptr;
        if (!screen || !screen->open_to(unit.type) || scope.broken(screen->allow)) {
            return not_allowed(unit, messages::may_not_skirmish(unit),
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
    const Message bases = bases_phrase(ruleset, unit, measurements.formed());
    Finding fault = finding_on(unit, code::formation_shape, {}, formation.citation);
    if (measurements.formed() < formation.least_bases) {
        fault.message = messages::too_few_bases(unit, bases, formation.least_bases, formation.name);
        fault.measured = measurements.formed();
        fault.limit = formation.least_bases;
        return fault;
    }
    const PieceScope scope(ruleset, unit, &formation, measurements);
    if (const Condition* broken = scope.broken(formation.require)) {
        fault.message = scope.say(broken->otherwise);
        fault.citation = broken->citation;
    } else {
        fault.message = messages::makes_other_formation(unit, measurements.files, measurements.ranks(),
                                                        ruleset.formations.name_of(formation.except), formation.name);
    }
    if (formation.shape == Shape::Grid) {
        Unit counted_unit = unit;
        counted_unit.count = measurements.count;
        counted_unit.skirmishers = measurements.skirmishers;
        const std::vector<int> widths = legal_files(ruleset, counted_unit, formation);
        fault.message = fault.message.then(widths.empty() ? messages::no_legal_width(bases)
                                                          : messages::legal_widths(bases, runs_of(widths)));
    }
    return fault;
}

std::vector<Finding> formation_warnings(const Unit& unit, const Formation& formation, const PieceScope& scope) {
    std::vector<Finding> warnings;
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
    return finding_on(unit, code::formation_depleted, messages::depleted(unit, formation.name),
                      Citation{Origin::Ruling}, Severity::Warning);
}

double gap_of(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    if (formation.gaps.most > 0) {
        return unit.spacing.value_or(formation.gaps.least);
    }
    return unit.open && !unit.open_base && ruleset.open_order ? ruleset.open_order->gap : 0;
}

Vec grid_gaps(const Ruleset& ruleset, const Unit& unit, const Formation& formation, Size cell) {
    const bool by_width = formation.gaps.most == 0 && ruleset.open_order && ruleset.open_order->ranks_by_width;
    return Vec{cell.width, by_width ? cell.width : cell.depth} * gap_of(ruleset, unit, formation);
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
    Measurements measurements{.count = unit.count,
                              .skirmishers = std::min(unit.skirmishers, unit.count - 1),
                              .open = unit.open,
                              .characters = unit.character_places()};
    measurements.files = measurements.front = std::clamp(files, 1, measurements.formed());
    const Size cell = cell_of(ruleset, unit);
    const Vec gaps = grid_gaps(ruleset, unit, formation, cell);
    measurements.size = {measurements.files * (cell.width + gaps.x) - gaps.x,
                         measurements.ranks() * (cell.depth + gaps.y) - gaps.y};
    return measurements;
}

Measurements row_measurements(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                              Measurements measurements) {
    const PieceScope scope(ruleset, unit, &formation, measurements);
    for (int left = measurements.formed(); left > 0; left -= measurements.rows.back()) {
        const double wish =
            formation.row_width(scope.on_occasion({.rank = static_cast<int>(measurements.rows.size()) + 1}));
        const int width = static_cast<int>(std::clamp<double>(std::round(wish), 1, limits::bases_in_unit));
        measurements.rows.push_back(std::min(width, left));
        measurements.empty_places = width - measurements.rows.back();
    }
    return measurements;
}

double cloud_reach(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    const double reach = formation.within(PieceScope(ruleset, unit, &formation, {.count = unit.count}));
    return std::clamp(reach, 0.0, limits::table_side);
}

std::vector<int> legal_files(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    std::vector<int> widths;
    if (formation.shape != Shape::Grid) {
        return widths;
    }
    for (int files = 1; files <= unit.count - unit.skirmishers + unit.character_places(); ++files) {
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
    const Measurements one_rank = grid_measurements(ruleset, unit, formation, unit.count + unit.character_places());
    const double wish = formation.usual_files(PieceScope(ruleset, unit, &formation, one_rank));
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
