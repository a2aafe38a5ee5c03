#include "formation_and_command.hpp"
#include "perform.hpp"
#include "rules/layout/layout.hpp"
#include "rules/orders/permissions.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/loose_stands.hpp"

// Breaking a unit into loose stands, setting one where it lies, and dressing them.
namespace sandtable::rules {
namespace {

/// The unit's bases where several figures share each: the same formation, laid out with fewer and wider cells.
std::vector<Stand> shared_bases(const Step& step, const Unit& unit, const Arrangement& was) {
    const int each = unit.per_base;
    const Measurements& measurements = was.measurements;
    if (!was.formation || measurements.count % each != 0 || measurements.files % each != 0 ||
        measurements.skirmishers % each != 0) {
        Step::refuse(messages::ranks_split_bases(unit, each));
    }
    Unit bases = unit;
    bases.count /= each;
    bases.skirmishers /= each;
    bases.files = std::max(1, measurements.files / each);
    bases.base = base_of(step.ruleset, unit);
    bases.base->width *= each;
    if (bases.open_base) {
        bases.open_base->width *= each;
    }
    Arrangement laid = lay_out(step.ruleset, bases, *was.formation);
    put_on_table(laid, *unit.at);
    return laid.stands;
}

/// While the stands make nothing, `open` remembers the last order that they really made.
bool order_is_open(const Unit& unit, const Arrangement& laid) {
    return laid.fault() ? unit.open : laid.measurements.open;
}

Unit& loose_unit(Step& step, const std::string& id) {
    Unit& unit = step.unit(id);
    if (!unit.loose()) {
        Step::refuse(messages::not_loose(unit));
    }
    return unit;
}

} // namespace

void perform(Step& step, const act::Loosen& action) {
    Unit& unit = step.unit(action.id);
    if (unit.loose()) {
        return;
    }
    if (!unit.at) {
        Step::refuse(messages::unit_in_reserve(unit));
    }
    unit.joiners = 0; // Loose stands leave no gap for a character.
    const Arrangement& was = step.arrangement(unit);
    const bool shared = unit.per_base > 1 && !gun_state_of(step.ruleset, unit);
    for (const Stand& stand : shared ? shared_bases(step, unit, was) : was.stands) {
        require_storable(stand.pose.position);
        unit.stands.push_back({stand.pose, stand.role == Role::Troop ? std::nullopt : std::optional(stand.role)});
    }
    if (was.formation) {
        unit.formation = was.formation->id;
    }
    unit.at.reset();
    unit.files = unit.ranks = std::nullopt;
    unit.crew_lost = 0;
    step.log(messages::loosened(unit), {unit.id});
}

void perform(Step& step, const act::Shift& action) {
    Unit& unit = loose_unit(step, action.id);
    if (action.stand >= unit.stands.size()) {
        Step::reject(messages::no_such_stand(unit));
    }
    require_storable(action.at.position);
    const Arrangement& was = step.arrangement(unit);
    // Which stands are the guns must not change because one of them is on its way somewhere.
    if (gun_state_of(step.ruleset, unit)) {
        for (std::size_t i = 0; i < unit.stands.size(); ++i) {
            unit.stands[i].role = was.stands[i].role;
        }
    }
    unit.depleted = false; // Losses excuse the shape that they left, not what a hand makes of it.
    unit.stands[action.stand].pose = {action.at.position, normal_angle(action.at.facing)};
    const Message sentence = messages::set_by_hand(unit);
    const Stand& shifted = was.stands[action.stand];
    if (const double far = norm(action.at.position - shifted.pose.position);
        step.in_battle() && far > std::max(shifted.size.width, shifted.size.depth)) {
        step.log(messages::set_far_by_hand(unit, Measured{far}), {unit.id}, true);
    } else if (const Log& log = *step.battle.log;
               log.empty() || log.back().message != sentence || log.back().subjects != Ids{unit.id}) {
        step.log(sentence, {unit.id});
    }
    unit.open = order_is_open(unit, was);
    if (const Arrangement& now = step.arrangement(unit); !now.fault() && now.measurements.open != unit.open) {
        unit.open = now.measurements.open;
        if (step.in_battle()) {
            spend_change(step, unit, true);
        }
    }
}

void perform(Step& step, const act::Dress& action) {
    Unit& unit = loose_unit(step, action.id);
    const Arrangement& was = step.arrangement(unit);
    std::optional<Unit> result = dressed(step.ruleset, unit, tolerance_of(step.ruleset, step.battle));
    if (!result) {
        Step::refuse(messages::cannot_dress(unit));
    }
    const Arrangement& now = step.arrangement(*result);
    double furthest = 0;
    for (std::size_t i = 0; i < now.stands.size(); ++i) {
        require_storable(now.stands[i].pose.position);
        furthest = std::max(furthest, norm(now.stands[i].box().centre - was.stands[i].box().centre));
    }
    // Straightening is free, but ending up in another formation costs what the order to form it would.
    const bool changes_order = order_is_open(unit, was) != result->open;
    const auto dress = [&] {
        unit = std::move(*result);
        step.log(messages::dressed(unit, Measured{furthest}, formation_phrase(step.ruleset, unit, now)), {unit.id});
    };
    if (!step.in_battle() || !was.formation || (was.formation == now.formation && !changes_order)) {
        dress();
        return;
    }
    do_activity(step, Activity::Form, {unit.id}, [&] {
        spend_change(step, *result, changes_order);
        dress();
    });
}

} // namespace sandtable::rules
