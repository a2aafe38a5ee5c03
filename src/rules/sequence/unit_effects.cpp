#include "unit_effects.hpp"

#include "rules/layout/formation_legality.hpp"
#include "rules/movement/movement.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/remarks.hpp"
#include <utility>

namespace sandtable::rules {

namespace {

/// Whether the unit, standing so, would lie on another that it does not lie on already.
bool lacks_room(const Step& step, Subject subject, const Unit& changed) {
    const World& world = step.world();
    const Footprint& was = step.arrangement(*step.battle.units[subject.index]).footprint;
    const Footprint& now = step.arrangement(changed).footprint;
    const double tolerance = tolerance_of(step.ruleset, step.battle).length;
    return !now.empty() && std::ranges::any_of(world.near(now.bounds(), Holder::Unit), [&](Subject other) {
        const Footprint& theirs = world.layout().units[other.index].footprint;
        return other != subject && !step.is_destroyed(other) && overlap(now, theirs, tolerance) &&
               !overlap(was, theirs, tolerance);
    });
}

Unit with_bases_back(const Step& step, Unit unit, int count, bool crew) {
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    if (unit.loose()) { // Nobody has said where the new stands lie.
        unit = formed(step.ruleset, unit, {}, tolerance);
    }
    (crew ? unit.crew_lost : unit.losses) -= count;
    unit.count += crew ? 0 : count;
    unit.lost_since_check = std::max(0, unit.lost_since_check - count);
    const bool was_depleted = std::exchange(unit.depleted, false);
    if (step.arrangement(unit).fault()) {
        unit = formed(step.ruleset, unit, {}, tolerance);
        unit.depleted = was_depleted && step.arrangement(unit).fault();
    }
    return unit;
}

} // namespace

void regain_bases(Step& step, Subject subject, int count, bool crew) {
    const Unit unit = *step.battle.units[subject.index];
    crew = crew && gun_state_of(step.ruleset, unit);
    const int wanted = std::min({count, crew ? unit.crew_lost : unit.losses, limits::bases_in_unit - unit.count});
    count = wanted;
    while (count > 0 && lacks_room(step, subject, with_bases_back(step, unit, count, crew))) {
        --count;
    }
    if (count > 0) {
        step.battle.units[subject.index].edit() = with_bases_back(step, unit, count, crew);
        step.rules_moved = true;
        step.log(messages::regains(unit, crew ? messages::crew_stands(count) : bases_phrase(step.ruleset, unit, count)),
                 {unit.id});
    }
    if (count < wanted) {
        step.log(messages::no_room_for_more(unit), {unit.id});
    }
}

void form_by_rule(Step& step, Subject subject, const std::string& formation) {
    Unit& unit = step.battle.units[subject.index].edit();
    if (const Formation* own = step.arrangement(unit).formation; own && own->id == formation) {
        return;
    }
    const bool may_stay_open = unit.open && step.ruleset.formations.find(formation)->has_open_order;
    Unit changed = formed(step.ruleset, unit, {.formation = formation, .open = may_stay_open},
                          tolerance_of(step.ruleset, step.battle));
    const Arrangement& now = step.arrangement(changed);
    if (now.fault() || lacks_room(step, subject, changed)) {
        step.log(messages::cannot_form_so(unit, now.fault() ? now.fault()->message : messages::no_room_to_form()),
                 {unit.id});
        return;
    }
    unit = std::move(changed);
    step.rules_moved = true;
    step.log(messages::form_up(unit, formation_phrase(step.ruleset, unit, now)), {unit.id});
}

void turn_by_rule(Step& step, const PieceScope& scope, std::optional<effect::Way> way, double degrees) {
    const std::optional<Ground> own = scope.ground();
    if (!own) {
        return;
    }
    if (way) {
        constexpr std::array turns{180, 0, -90, 90, 180, 0}; // In the order of effect::Way.
        degrees += turns.at(static_cast<std::size_t>(*way));
        if (const auto other = scope.related(Relation::Target).ground();
            other && *way >= effect::Way::Away && other->body.centre != own->body.centre) {
            degrees += turn_between(own->facing, facing_of(other->body.centre - own->body.centre));
        }
    }
    degrees = turn_between(0, degrees);
    if (std::abs(degrees) < noise) {
        return;
    }
    Unit& unit = step.battle.units[scope.subject()->index].edit();
    shift_bases(unit, {{}, own->body.centre, degrees});
    step.rules_moved = true;
    step.log((degrees < 0 ? messages::turn_left_by_rule
                          : messages::turn_right_by_rule)(unit, format_number(std::abs(degrees), 0)),
             {unit.id});
}

} // namespace sandtable::rules
