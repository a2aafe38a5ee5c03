// What must be done before the battle can go on, and letting pieces off it.

#include "owed.hpp"
#include "dice_tests.hpp"
#include "phases.hpp"
#include "reform.hpp"
#include "rules/actions/perform.hpp"
#include "rules/orders/orders.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::rules {
namespace {

/// Empty unless a unit's order to shoot names a target that it may no longer have.
Message why_other_target(const World& world, Subject subject, const OwedTest& owed) {
    const Test* test = world.ruleset.tests.find(owed.test);
    if (subject.holder != Holder::Unit || !test || test->target != TestTarget::Enemy || test->each_target) {
        return {};
    }
    for (const HeldOrder& held : world.battle.units[subject.index]->orders) {
        const Order* order = world.ruleset.orders.find(held.order);
        const std::optional<Subject> named = world.battle.subject(held.target);
        if (!order || order->aimed || !named || held.target == owed.target) {
            continue;
        }
        if (const std::optional<Refusal> refusal = why_not_target(world, subject, *test, *named)) {
            return messages::why_other_target(world.battle.name_of(*named)).then(refusal->message);
        }
    }
    return {};
}

Message why_reorder(const World& world, const Unit& unit) {
    std::vector<std::string> chargers;
    for (const auto& other : world.battle.units) {
        const bool charges = std::ranges::any_of(other->orders, [&](const HeldOrder& held) {
            const Order* order = held.target == unit.id ? world.ruleset.orders.find(held.order) : nullptr;
            return order && order->aimed && held.revealed;
        });
        if (charges && !other->hidden) {
            chargers.push_back(other->label());
        }
    }
    return chargers.empty() ? Message() : messages::why_reorder(list_of(chargers));
}

Message why_owed(const World& world, Subject subject, const OwedTest& owed) {
    if (owed.again) {
        return messages::why_again();
    }
    if (!owed.why.empty()) {
        return Message::plain(owed.why);
    }
    if (Message other = why_other_target(world, subject, owed); !other.empty()) {
        return other;
    }
    const Phase* phase = phase_of(world.ruleset, world.battle);
    if (!phase) {
        return {};
    }
    const auto called_for = std::ranges::find(phase->owes, owed.test, &ConditionalId::id);
    if (called_for == phase->owes.end()) {
        return {};
    }
    if (!called_for->why.empty()) {
        return Message::plain(called_for->why);
    }
    return owed.target.empty() ? messages::why_phase(phase->name) : messages::why_target();
}

/// The test for a reform follows from the unit's order. If the unit owes that test anyway, one roll serves for both.
void add_tests_of(std::vector<Owed>& owed, const World& world, Subject subject) {
    const auto add = [&](const OwedTest& test, const Message& why) {
        owed.push_back({subject, Owed::Kind::Test, test.test, test.target,
                        messages::still_owes(world.battle.name_of(subject), world.ruleset.tests.name_of(test.test)),
                        why});
    };
    const auto& reform = world.ruleset.reform;
    const bool reforms = reform && reform->pass && owes_reform_test(world.scope(subject));
    if (reforms) {
        add({reform->test}, messages::why_reform(*reform->pass));
    }
    for (const OwedTest& test : world.battle.record_of(subject).owes) {
        if (!reforms || test.test != reform->test) {
            add(test, why_owed(world, subject, test));
        }
    }
}

void add_part_in_phase(std::vector<Owed>& owed, const World& world, const Phase& phase, Subject subject) {
    const Unit& unit = *world.battle.units[subject.index];
    if (unit.this_turn.acted || unit.this_turn.may_reorder) {
        return;
    }
    const PieceScope& scope = world.scope(subject);
    if (unit.orders.empty() && phase.needs_order.holds(scope)) {
        owed.push_back({subject, Owed::Kind::Order, {}, {}, messages::still_needs_order(unit)});
    }
    if (const HeldOrder* due = order_to_carry_out(phase, scope);
        due && !is_routing(world.ruleset, unit) && !is_engaged(world.ruleset, unit)) {
        owed.push_back({subject, Owed::Kind::CarryOut, due->order, due->target, messages::still_to_carry_out(unit)});
    }
}

std::vector<Owed> owed_in(const World& world) {
    const Battle& battle = world.battle;
    std::vector<Owed> owed;
    for (const Holder holder : {Holder::Side, Holder::Character, Holder::Unit}) {
        for (const Subject subject : battle.subjects(holder)) {
            add_tests_of(owed, world, subject);
        }
    }
    for (const Subject subject : battle.subjects(Holder::Unit)) {
        const Unit& unit = *battle.units[subject.index];
        for (const OwedMove& move : unit.owed_moves) {
            if (unit.on_table()) {
                owed.push_back({subject, Owed::Kind::Move, move.move, move.target,
                                messages::still_owes_move(unit, world.ruleset.compulsory_moves.name_of(move.move))});
            }
        }
        if (unit.this_turn.may_reorder) {
            owed.push_back({subject, Owed::Kind::Order, {}, {}, messages::may_reorder(unit), why_reorder(world, unit)});
        }
    }
    if (const Phase* phase = phase_of(world.ruleset, battle)) {
        for (const Subject unit : actors(battle, Holder::Unit)) {
            add_part_in_phase(owed, world, *phase, unit);
        }
    }
    std::ranges::stable_sort(owed, {}, &Owed::kind);
    return owed;
}

void write_off(Step& step, const Owed& owed) {
    if (owed.kind == Owed::Kind::Test) {
        const auto& reform = step.ruleset.reform;
        const bool is_reform = reform && owed.id == reform->test && owes_reform_test(step.scope(owed.subject));
        if (is_reform) {
            step.battle.units[owed.subject.index].edit().this_turn.tried_reform = true;
        }
        std::erase_if(step.battle.edit_record(owed.subject).owes, [&](const OwedTest& each) {
            return each.test == owed.id && (is_reform || each.target == owed.target);
        });
        return;
    }
    Unit& unit = step.battle.units[owed.subject.index].edit();
    if (owed.kind == Owed::Kind::Move) {
        std::erase(unit.owed_moves, OwedMove{owed.id, owed.target});
    } else if (unit.this_turn.may_reorder) {
        unit.this_turn.may_reorder = false;
    } else {
        unit.this_turn.acted = true;
        reveal_on_acting(step, owed.subject, spelling(Activity::Order));
    }
}

void write_off_all(Step& step, const std::vector<Owed>& all) {
    std::set<std::string> tests;
    for (const Owed& owed : all) {
        write_off(step, owed);
        if (owed.kind == Owed::Kind::Test) {
            tests.insert(owed.id);
        }
    }
    if (const Phase* phase = phase_of(step.ruleset, step.battle)) {
        const auto own =
            std::ranges::find_if(phase->owes, [&](const ConditionalId& each) { return tests.contains(each.id); });
        if (own != phase->owes.end()) {
            after_test(step, own->id);
        }
    }
}

void log_skip(Step& step, const Owed& owed) {
    const std::string& name = step.battle.name_of(owed.subject);
    const Ids subjects{step.battle.id_of(owed.subject)};
    if (owed.kind == Owed::Kind::Order) {
        step.log_secretly(messages::order_stands(name), subjects.front());
        return;
    }
    if (owed.kind == Owed::Kind::CarryOut) {
        step.log(messages::stay(name), subjects);
        return;
    }
    const std::string what = owed.kind == Owed::Kind::Test ? step.ruleset.tests.name_of(owed.id)
                                                           : step.ruleset.compulsory_moves.name_of(owed.id);
    step.log(step.with_note(messages::let_off(name, what)), subjects, true);
}

} // namespace

std::vector<Owed> owed_now(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    return battle.victory ? std::vector<Owed>() : owed_in(World(ruleset, battle, report));
}

Action skipping(const Battle& battle, const Owed& owed) {
    const bool is_order = owed.kind == Owed::Kind::Order;
    return {act::Skip{battle.id_of(owed.subject), is_order ? std::string(spelling(Activity::Order)) : owed.id,
                      owed.target}};
}

void owe_test(Step& step, Subject subject, OwedTest owed, bool besides) {
    std::vector<OwedTest>& owes = step.battle.edit_record(subject).owes;
    const Test& test = *step.ruleset.tests.find(owed.test);
    if (besides || std::ranges::none_of(owes, [&](const OwedTest& each) {
            return each.test == owed.test && (!test.each_target || each.target == owed.target);
        })) {
        step.log((subject.holder == Holder::Unit ? messages::units_owe
                                                 : messages::one_owes)(step.battle.name_of(subject), test.name),
                 {step.battle.id_of(subject)});
        owes.push_back(std::move(owed));
    }
}

void owe_move(Step& step, Unit& unit, OwedMove owed) {
    if (std::ranges::count(unit.owed_moves, owed.move, &OwedMove::move) == 0) {
        step.log(messages::owes_move(unit, step.ruleset.compulsory_moves.name_of(owed.move)), {unit.id});
        unit.owed_moves.push_back(std::move(owed));
    }
}

void require_nothing_owed(Step& step) {
    constexpr std::size_t most_named = 10;
    const std::vector<Owed> owed = owed_in(step.world());
    for (const Owed& each : std::span(owed).first(std::min(owed.size(), most_named))) {
        step.forbid(each.message);
    }
    write_off_all(step, owed);
}

void perform(Step& step, const act::Skip& action) {
    const Subject subject = step.subject(action.id);
    const std::string wanted = normal_id(action.owed);
    std::vector<Owed> owed = owed_in(step.world());
    std::erase_if(owed, [&](const Owed& each) {
        const bool of_orders = each.kind == Owed::Kind::Order || each.kind == Owed::Kind::CarryOut;
        const bool named =
            wanted.empty() || normal_id(each.id) == wanted || (of_orders && wanted == spelling(Activity::Order));
        return step.battle.id_of(each.subject) != step.battle.id_of(subject) || !named ||
               (!action.target.empty() && each.target != action.target);
    });
    if (owed.empty()) {
        Step::refuse(messages::owes_nothing(step.battle.name_of(subject)));
    }
    for (const Owed& each : owed) {
        log_skip(step, each);
    }
    write_off_all(step, owed);
}

} // namespace sandtable::rules
