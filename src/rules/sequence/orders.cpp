// What a piece is allowed to do, by the phase, its order and the ruleset's needs; and giving orders.

#include "rules/actions/step.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/sequence.hpp"

namespace sandtable::rules {
namespace {

bool is_activity(std::string_view what) {
    return std::ranges::count(spellings(Activity{}), what) > 0;
}

bool lists(const Order& order, std::string_view what) {
    return has(order.allows, what);
}

bool lists(const Phase& phase, std::string_view what) {
    return has(phase.allows, what) ||
           std::ranges::any_of(phase.owes, [&](const auto& owed) { return owed.first == what; });
}

/// An event or a test is held back only if some phase or order lists it.
template <class T>
bool holds_back(const Catalogue<T>& all, const T& own, std::string_view what) {
    return !has(own.allows, what) &&
           (is_activity(what) || std::ranges::any_of(all, [&](const T& other) { return lists(other, what); }));
}

Occasion activity_occasion(Step& step, const std::vector<Subject>& units) {
    Occasion occasion{.moving = static_cast<int>(units.size())};
    if (units.size() > 1 && step.ruleset.reads(Variable::AsGroup)) {
        occasion.as_group = step.world().in_contact_with(units.front(), &units).size() == units.size();
    }
    return occasion;
}

} // namespace

void require_allowed(Step& step, std::string_view what, const std::vector<Subject>& subjects) {
    const Battle& battle = step.battle;
    if (const Phase* phase = battle.stage ? step.ruleset.phases.find(battle.stage->phase) : nullptr) {
        const auto idle = std::ranges::find_if(subjects, [&](Subject each) { return !is_acting(battle, each); });
        if (holds_back(step.ruleset.phases, *phase, what)) {
            step.forbid(messages::not_in_phase(phase->name, std::string(what)), phase->citation);
        } else if (has(phase->allows, what) && idle != subjects.end()) {
            const Side* acting = battle.side(battle.stage->acting);
            step.forbid(messages::not_their_go(acting ? acting->label() : battle.stage->acting, battle.name_of(*idle)),
                        phase->citation);
        }
    }
    for (const Subject subject : subjects) {
        const Order* order = subject.holder == Holder::Unit && step.in_battle()
                                 ? step.ruleset.orders.find(battle.units[subject.index]->order)
                                 : nullptr;
        if (order && what != spelling(Activity::Order) && holds_back(step.ruleset.orders, *order, what)) {
            step.forbid(messages::against_order(battle.name_of(subject), order->name), order->citation);
        }
    }
}

void do_activity(Step& step, Activity activity, const Ids& ids, const std::function<void()>& work) {
    const auto rule = step.ruleset.activities.find(activity);
    if (!step.in_battle() ||
        (rule == step.ruleset.activities.end() && !step.battle.stage && step.ruleset.orders.empty())) {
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
    std::erase_if(units,
                  [&](Subject each) { return each.holder != Holder::Unit || rule == step.ruleset.activities.end(); });
    Occasion occasion = activity_occasion(step, units);
    for (const Subject unit : units) {
        occasion.first = unit == units.front();
        step.require(rule->second.allow, step.scope(unit, occasion));
    }
    work();
    for (const Subject unit : step.has_logged() ? units : std::vector<Subject>()) {
        occasion.first = unit == units.front();
        take_effects(step, rule->second.effects, {unit, occasion});
    }
}

void perform(Step& step, const act::GiveOrder& action) {
    const Order* order = action.order.empty() ? nullptr : &named_entry(step.ruleset.orders, "order", action.order);
    if (action.ids.empty()) {
        Step::reject(messages::no_piece_named());
    }
    // Before the battle, nobody knows yet whether it will follow the sequence.
    const bool secret =
        (step.battle.stage || !step.in_battle()) && std::ranges::any_of(step.ruleset.phases, &Phase::reveals_orders);
    do_activity(step, Activity::Order, action.ids, [&] {
        for (const std::string& id : action.ids) {
            Unit& unit = step.unit(id);
            if (order) {
                step.require(order->allow, step.scope(unit));
            }
            unit.order = order ? order->id : "";
            unit.order_revealed = false;
            if (order && !secret) {
                reveal_order(step, step.subject(unit));
            } else {
                step.log(order ? messages::order_given(unit) : messages::order_taken_back(unit), {id});
            }
        }
    });
}

void reveal_order(Step& step, Subject subject) {
    const Order* order = step.ruleset.orders.find(step.battle.units[subject.index]->order);
    if (order && !step.battle.units[subject.index]->order_revealed) {
        Unit& unit = step.battle.units[subject.index].edit();
        unit.order_revealed = true;
        step.log(messages::order_revealed(unit, order->name), {unit.id});
        take_effects(step, order->effects, {subject});
    }
}

} // namespace sandtable::rules
