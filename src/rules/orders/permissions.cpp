// What a piece is allowed to do, by the phase, its orders and the ruleset's needs.

#include "permissions.hpp"
#include "declarations.hpp"
#include "orders.hpp"
#include "rules/movement/movement.hpp"
#include "rules/sequence/activation.hpp"
#include "rules/sequence/effects.hpp"
#include "rules/sequence/phases.hpp"
#include "rules/sequence/victory.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::rules {
namespace {

bool is_activity(std::string_view what) {
    return std::ranges::count(spellings(Activity{}), what) > 0;
}

Message not_in_phase(const Ruleset& ruleset, const Phase& phase, std::string_view what) {
    if (what == spelling(Activity::Form)) {
        return messages::no_forming_in_phase(phase.name);
    }
    const Test* test = ruleset.tests.find(what);
    const Event* event = ruleset.events.find(what);
    return messages::not_in_phase(phase.name, test ? test->name : event ? event->name : std::string(what));
}

bool lists(const Order& order, std::string_view what) {
    return has(order.allows, what);
}

bool lists(const Phase& phase, std::string_view what) {
    return has(phase.allows, what) || std::ranges::count(phase.owes, what, &ConditionalId::id) > 0;
}

/// An event or a test is held back only if some phase or order lists it.
template <class T>
bool holds_back(const Catalogue<T>& all, const T& own, std::string_view what) {
    return !has(own.allows, what) &&
           (is_activity(what) || std::ranges::any_of(all, [&](const T& other) { return lists(other, what); }));
}

bool is_offered_by_a_choice(const Ruleset& ruleset, std::string_view test) {
    return std::ranges::any_of(ruleset.choices, [&](const ChoiceRule& choice) {
        return std::ranges::count(choice.options, test, &ChoiceOption::test) > 0;
    });
}

/// Forbids the action unless the unit holds no order, or one that permits it.
void require_an_order(Step& step, const Unit& unit,
                      const std::function<bool(const Order&, const HeldOrder&)>& permits) {
    const Order* first = nullptr;
    for (const HeldOrder& held : unit.orders) {
        const Order* order = step.ruleset.orders.find(held.order);
        if (!order || permits(*order, held)) {
            return;
        }
        first = first ? first : order;
    }
    if (first && step.in_battle()) {
        step.forbid(messages::against_order(unit, orders_phrase(step.ruleset, step.battle, unit.orders)),
                    first->citation);
    }
}

/// `degrees` is all that the unit will have turned this turn.
bool allows_turn(const Order& order, const PieceScope& unit, double degrees, MoveKind kind, Tolerance tolerance) {
    return order.does == OrderKind::Wheel || (order.does == OrderKind::Pivot && kind != MoveKind::Wheel) ||
           within(degrees, (order.wheel ? (*order.wheel)(unit) : 0) + tolerance.angle);
}

/// A motion that also turns is one that was placed, and may have turned before or after it went.
bool allows_shift(const Order& order, const PieceScope& unit, const Motion& motion, Tolerance tolerance) {
    const double turn = std::abs(motion.degrees);
    const Ground ground = *unit.ground();
    if (order.does == OrderKind::Wheel) {
        return turn > 0 && within(norm(motion.shift), ground.body.half_width * to_radians(turn) + tolerance.length);
    }
    if (order.does == OrderKind::Pivot) {
        return turn > 0 && within(norm(motion(ground.body.centre) - ground.body.centre), tolerance.length);
    }
    const double way = ground.facing + heading_of(order.does).value_or(0);
    return (heading_of(order.does) || order.does == OrderKind::Charge) &&
           within(std::abs(turn_between(way, facing_of(motion.shift))),
                  std::max(order.slant(unit), tolerance.angle) + turn);
}

/// Only those who have an order to carry out may move in a phase, and those to whom it is open.
void require_part_in(Step& step, const Phase& phase, const std::vector<Subject>& pieces) {
    const auto has_part = [&](Subject each) { return has_order_due(phase, step.scope(each)); };
    // A character may go along with a unit that has a part.
    const bool any_has = std::ranges::any_of(pieces, has_part);
    for (const Subject each : pieces) {
        if (!(each.holder == Holder::Unit ? has_part(each) : any_has) && !phase.open_to.holds(step.scope(each))) {
            step.forbid(messages::not_now(phase.name, step.battle.name_of(each)), phase.citation);
        }
    }
}

void require_phase(Step& step, const Phase& phase, std::string_view what, const std::vector<Subject>& subjects) {
    for (const Subject subject : subjects) {
        if (const auto objection = why_not_in_phase(step.ruleset, step.battle, what, subject)) {
            enforce(step, objection);
            return;
        }
    }
    for (const Subject subject : subjects) {
        if (has(phase.allows, what) && what != spelling(Activity::Order)) {
            begin_go(step, subject);
        }
    }
    if (is_activity(what) && phase.open_to.constant() != 1) {
        require_part_in(step, phase, subjects);
    }
}

/// A unit that is put down facing another way with its middle where it was has pivoted too.
void require_may_pivot(Step& step, const Unit& unit, const Movement& move) {
    const auto& rule = step.ruleset.movement.pivot;
    if (!rule || move.faces_about || move.motion.degrees == 0) {
        return;
    }
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    const PieceScope scope = step.scope(unit);
    const Vec middle = scope.ground()->body.centre;
    const bool placed_so = move.kind == MoveKind::Placed && !within(std::abs(move.motion.degrees), tolerance.angle) &&
                           within(norm(move.motion(middle) - middle), tolerance.length);
    if (move.kind == MoveKind::Pivot || placed_so) {
        step.require(rule->allow, scope);
    }
}

/// Notes that a unit is doing its part in the phase. Moving under an order to attack is that attack.
void begin_acting(Step& step, Subject unit, Activity activity) {
    reveal_on_acting(step, unit, spelling(activity));
    if (activity == Activity::Move) {
        declare_ordered_charge(step, unit);
    }
    if (step.battle.stage && activity != Activity::Reform) { // A reform may be followed by the unit's other orders.
        step.battle.units[unit.index].edit().this_turn.acted = true;
    }
}

} // namespace

std::optional<Refusal> why_not_in_phase(const Ruleset& ruleset, const Battle& battle, std::string_view what,
                                        Subject subject) {
    if (auto objection = why_over(battle)) {
        return objection;
    }
    const Phase* phase = phase_of(ruleset, battle);
    if (phase && !lists(*phase, what) && is_offered_by_a_choice(ruleset, what)) {
        return forbidden(messages::test_not_due(battle.name_of(subject), phase->name), phase->citation);
    }
    if (phase && holds_back(ruleset.phases, *phase, what)) {
        if (lists(*phase, what)) { // The phase calls for this test, but not from this piece or not again.
            return forbidden(messages::test_not_due(battle.name_of(subject), phase->name), phase->citation);
        }
        return forbidden(not_in_phase(ruleset, *phase, what), phase->citation);
    }
    return phase && has(phase->allows, what) ? why_not_acting(battle, *phase, subject) : std::nullopt;
}

std::optional<Refusal> why_not_acting(const Battle& battle, const Phase& phase, Subject subject) {
    if (is_acting(battle, subject)) {
        return std::nullopt;
    }
    const Side* acting = battle.side(battle.stage->acting);
    return forbidden(messages::not_their_go(acting ? acting->label() : battle.stage->acting, battle.name_of(subject)),
                     phase.citation);
}

std::optional<Refusal> why_not_activity(Activity activity, const PieceScope& unit) {
    const auto& rules = unit.ruleset().activities;
    return rules.contains(activity) ? first_unmet(rules.at(activity).allow, unit) : std::nullopt;
}

void require_allowed(Step& step, std::string_view what, const std::vector<Subject>& subjects) {
    enforce(step, why_over(step.battle));
    if (const Phase* phase = phase_of(step.ruleset, step.battle)) {
        require_phase(step, *phase, what, subjects);
    }
    for (const Subject subject : subjects) {
        if (subject.holder == Holder::Unit) {
            require_an_order(step, *step.battle.units[subject.index], [&](const Order& order, const HeldOrder&) {
                return !holds_back(step.ruleset.orders, order, what);
            });
        }
    }
}

double pace_under_orders(const PieceScope& unit, const Motion& motion, MoveKind kind) {
    const Tolerance tolerance = tolerance_of(unit.ruleset(), unit.world()->battle);
    const auto allows = [&](const Order& order) {
        return order.does == OrderKind::Nothing ||
               (motion.shift == Vec() ? allows_turn(order, unit, std::abs(motion.degrees), kind, tolerance)
                                      : allows_shift(order, unit, motion, tolerance));
    };
    double slowest = 1;
    std::vector<std::pair<const Order*, double>> paces;
    for (const HeldOrder& held : unit.unit()->orders) {
        if (const Order* order = unit.ruleset().orders.find(held.order);
            order && lists(*order, spelling(Activity::Move))) {
            slowest = std::min(slowest, paces.emplace_back(order, order->pace(unit)).second);
        }
    }
    double best = slowest;
    for (const auto& [order, pace] : paces) {
        if (pace > best && allows(*order)) {
            best = pace;
        }
    }
    return best;
}

void hold_to_orders(Step& step, Unit& unit, const Movement& move) {
    require_may_pivot(step, unit, move);
    const Motion& motion = move.motion;
    const bool faces_about = move.faces_about;
    std::vector<const Order*> moving;
    for (const HeldOrder& held : unit.orders) {
        const Order* order = step.ruleset.orders.find(held.order);
        if (order && (lists(*order, spelling(Activity::Move)) || (faces_about && order->does != OrderKind::Nothing))) {
            moving.push_back(order);
        }
    }
    const auto is_free = [](const Order* order) { return order->does == OrderKind::Nothing && !order->wheel; };
    if (moving.empty() || std::ranges::any_of(moving, is_free)) {
        return; // With none, either the unit has no order or the move has been forbidden already.
    }
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    const PieceScope scope = step.scope(unit);
    const double turn = std::abs(motion.degrees);
    const bool shifts = !faces_about && !within(norm(motion.shift), turn > 0 ? tolerance.length : 0);
    const bool may_turn =
        turn == 0 || std::ranges::any_of(moving, [&](const Order* order) {
            return faces_about ? order->does == OrderKind::AboutFace || order->does == OrderKind::Pivot
                               : allows_turn(*order, scope, unit.this_turn.wheeled + turn, move.kind, tolerance);
        });
    const bool may_shift = !shifts || std::ranges::any_of(moving, [&](const Order* order) {
        return allows_shift(*order, scope, motion, tolerance);
    });
    require_an_order(step, unit, [&](const Order&, const HeldOrder&) { return may_turn && may_shift; });
    unit.this_turn.wheeled += faces_about ? 0 : turn;
}

void hold_to_orders(Step& step, const Unit& unit, const Unit& changed, bool changes_order) {
    const Catalogue<Order>& orders = step.ruleset.orders;
    if (std::ranges::none_of(unit.orders, [&](const HeldOrder& held) {
            return orders.find(held.order) && has(orders.find(held.order)->allows, spelling(Activity::Form));
        })) {
        return;
    }
    const bool needs_its_own = changes_order && std::ranges::count(orders, OrderKind::OpenOrClose, &Order::does) > 0;
    require_an_order(step, unit, [&](const Order& order, const HeldOrder& held) {
        return has(order.allows, spelling(Activity::Form)) && order.does != OrderKind::AboutFace &&
               (!needs_its_own || order.does == OrderKind::OpenOrClose) &&
               (held.formation.empty() || held.formation == changed.formation) &&
               (order.gun.empty() || order.gun == changed.gun);
    });
}

Occasion activity_occasion(Step& step, const std::vector<Subject>& units) {
    Occasion occasion{.moving = static_cast<int>(units.size())};
    if (units.size() > 1 && step.ruleset.reads(Variable::AsGroup)) {
        occasion.as_group = step.world().in_contact_with(units.front(), &units).size() == units.size();
    }
    return occasion;
}

void pay_for_activity(Step& step, Activity activity, const std::vector<Subject>& units, Occasion occasion) {
    if (!step.ruleset.activities.contains(activity) || !step.has_logged()) {
        return;
    }
    for (const Subject unit : units) {
        occasion.first = unit == units.front();
        take_effects(step, step.ruleset.activities.at(activity).effects, {unit, occasion});
    }
}

void do_activity(Step& step, Activity activity, const Ids& ids, const std::function<void()>& work) {
    const bool has_rule = step.ruleset.activities.contains(activity);
    if (!step.in_battle() || (!has_rule && !step.battle.stage && !step.battle.victory && step.ruleset.orders.empty())) {
        work();
        return;
    }
    std::vector<Subject> units;
    for (const std::string& id : ids) {
        step.require_piece(id);
        if (const Subject piece = step.subject(id); std::ranges::count(units, piece) == 0) {
            units.push_back(piece);
        }
    }
    require_allowed(step, spelling(activity), units);
    std::erase_if(units, [&](Subject each) { return each.holder != Holder::Unit; });
    for (const Subject unit : units) {
        begin_acting(step, unit, activity);
    }
    if (!has_rule) {
        work();
        return;
    }
    Occasion occasion = activity_occasion(step, units);
    for (const Subject unit : units) {
        occasion.first = unit == units.front();
        enforce(step, why_not_activity(activity, step.scope(unit, occasion)));
    }
    work();
    pay_for_activity(step, activity, units, occasion);
}

} // namespace sandtable::rules
