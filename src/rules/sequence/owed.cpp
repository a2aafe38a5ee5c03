// What must be done before the battle can go on, and letting pieces off it.

#include "owed.hpp"
#include "activation.hpp"
#include "choices.hpp"
#include "decks.hpp"
#include "phases.hpp"
#include "reform.hpp"
#include "rules/actions/perform.hpp"
#include "rules/dice/taking_tests.hpp"
#include "rules/orders/orders.hpp"
#include "rules/scenario/arrivals.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/picks.hpp"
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
    return world.battle.piece(owed.target) ? messages::why_target() : messages::why_phase(phase->name);
}

/// The test for a reform follows from the unit's order. If the unit owes that test anyway, one roll serves for both.
void add_tests_of(std::vector<Owed>& owed, const World& world, Subject subject) {
    const Phase* phase = phase_of(world.ruleset, world.battle);
    const bool waits = phase && waits_for_its_go(*phase, world.battle, subject);
    const auto add = [&](const OwedTest& test, const Message& why, bool of_phase) {
        const std::string name = world.ruleset.tests.name_of(test.test);
        owed.push_back({subject, Owed::Kind::Test, test.test, test.target,
                        subject == whole_battle ? messages::battle_owes(name)
                                                : messages::still_owes(world.battle.name_of(subject), name),
                        why, false, waits && of_phase});
    };
    const auto& reform = world.ruleset.reform;
    const bool reforms =
        reform && reform->pass && !world.battle.turn_order.ending && owes_reform_test(world.scope(subject));
    if (reforms) {
        add({reform->test}, messages::why_reform(*reform->pass), true);
    }
    for (const OwedTest& test : world.battle.record_of(subject).owes) {
        if (!reforms || test.test != reform->test) {
            add(test, why_owed(world, subject, test), phase && is_phases_own(*phase, test));
        }
    }
}

void add_part_in_phase(std::vector<Owed>& owed, const World& world, const Phase& phase, Subject subject) {
    const Unit& unit = *world.battle.units[subject.index];
    if (unit.this_turn.acted || unit.this_turn.may_reorder || world.battle.turn_order.ending) {
        return;
    }
    if (unit.orders.empty() ? phase.needs_order.constant() == 0 : phase.carries_out.empty()) {
        return;
    }
    const PieceScope& scope = world.scope(subject);
    if (unit.orders.empty() && phase.needs_order.holds(scope)) {
        owed.push_back({subject, Owed::Kind::Order, {}, {}, messages::still_needs_order(unit)});
    }
    if (const HeldOrder* due = order_to_carry_out(phase, scope);
        due && !is_routing(world.ruleset, unit) && !is_engaged(world.ruleset, unit)) {
        owed.push_back({subject, Owed::Kind::CarryOut, due->order, due->target, messages::still_to_carry_out(unit)});
        owed.back().waits = waits_for_its_go(phase, world.battle, subject);
    }
}

/// A choice with no option open, or a draw from an empty deck, is not owed for as long as that is so.
void add_picks_of(std::vector<Owed>& owed, const World& world, Subject subject) {
    const std::string& name = world.battle.name_of(subject);
    for (const OwedPick& pick : world.battle.record_of(subject).picks) {
        const Message why = pick.why.empty() ? Message() : Message::plain(pick.why);
        if (const Deck* deck = pick.is_card ? world.ruleset.decks.find(pick.id) : nullptr) {
            if (!pick.standing && !cards_in(world, *deck).empty()) {
                owed.push_back({subject, Owed::Kind::Draw, pick.id, pick.target, messages::must_draw(deck->name), why});
            }
        } else if (const ChoiceRule* choice = world.ruleset.choices.find(pick.id);
                   !options_of({world, subject, {.target = world.battle.subject(pick.target)}}, *choice, 1).empty()) {
            owed.push_back({subject, Owed::Kind::Choice, pick.id, pick.target,
                            (choice->optional ? messages::may_pick : messages::must_pick)(name, choice->name), why,
                            choice->optional, is_waiting_pick(world.ruleset, world.battle, subject, pick)});
        }
    }
}

/// All but the next card of the phase's deck.
std::vector<Owed> owed_by_pieces(const World& world) {
    const Battle& battle = world.battle;
    std::vector<Owed> owed;
    for (const Subject subject : battle.all_subjects()) {
        add_tests_of(owed, world, subject);
        add_picks_of(owed, world, subject);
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
    std::ranges::move(arrivals_due(world.ruleset, battle), std::back_inserter(owed));
    if (const Phase* phase = phase_of(world.ruleset, battle)) {
        for (const Subject unit : actors(battle, Holder::Unit)) {
            add_part_in_phase(owed, world, *phase, unit);
        }
    }
    std::ranges::stable_sort(owed, {},
                             [](const Owed& each) { return std::tuple(each.waits, each.optional, each.kind); });
    return owed;
}

bool comes_first(const Owed& owed) {
    return !owed.optional && !owed.waits;
}

/// Unless the phase is strict the players may do without its deck, and it is put away once nobody waits for a card.
std::vector<Owed> owed_in(const World& world) {
    std::vector<Owed> owed = owed_by_pieces(world);
    const Phase* phase = phase_of(world.ruleset, world.battle);
    const Deck* deck = phase ? world.ruleset.decks.find(phase->draws) : nullptr;
    if (!deck) {
        return owed;
    }
    if (std::ranges::none_of(world.battle.record.picks, &OwedPick::standing) || cards_in(world, *deck).empty()) {
        std::erase_if(owed, [&](const Owed& each) { return each.waits && phase->strict; }); // No card is left for them.
        return owed;
    }
    const bool gives_parts = !phase->owes.empty() || !phase->carries_out.empty();
    if (phase->strict || !gives_parts || std::ranges::any_of(owed, &Owed::waits)) {
        owed.insert(
            std::ranges::find_if(owed, &Owed::waits),
            {whole_battle, Owed::Kind::Draw, deck->id, {}, messages::must_draw(deck->name), {}, !phase->strict});
    }
    return owed;
}

void write_off_pick(Step& step, const Owed& owed) {
    std::vector<OwedPick>& picks = step.battle.edit_record(owed.subject).picks;
    std::ranges::stable_partition(picks, std::not_fn(&OwedPick::standing));
    const auto found = std::ranges::find_if(picks, [&](const OwedPick& each) {
        return each.id == owed.id && each.is_card == (owed.kind == Owed::Kind::Draw) && each.target == owed.target;
    });
    if (found != picks.end()) {
        picks.erase(found);
    }
}

void write_off(Step& step, const Owed& owed) {
    if (owed.kind == Owed::Kind::Arrival) {
        put_off_arrival(step, owed.subject);
        return;
    }
    if (owed.kind == Owed::Kind::Draw || owed.kind == Owed::Kind::Choice) {
        write_off_pick(step, owed);
        return;
    }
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
    if (owed.kind == Owed::Kind::Arrival) {
        return; // Putting it off says so.
    }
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
    if (owed.kind == Owed::Kind::Choice && owed.optional) {
        step.log(messages::passes(name, step.ruleset.choices.name_of(owed.id)), subjects);
        return;
    }
    const std::string what = name_of_owed(step.ruleset, owed);
    step.log(step.with_note(messages::let_off(name, what)), subjects, true);
}

} // namespace

std::vector<Owed> owed_now(const Position& position) {
    return position.battle().victory ? std::vector<Owed>() : owed_in(World(position));
}

std::vector<Owed> tests_owed_by(const Position& position, Subject subject) {
    std::vector<Owed> owed;
    if (!position.battle().victory) {
        add_tests_of(owed, World(position), subject);
    }
    return owed;
}

std::string name_of_owed(const Ruleset& ruleset, const Owed& owed) {
    switch (owed.kind) {
    case Owed::Kind::Test:
        return ruleset.tests.name_of(owed.id);
    case Owed::Kind::Move:
        return ruleset.compulsory_moves.name_of(owed.id);
    case Owed::Kind::Draw:
        return ruleset.decks.name_of(owed.id);
    case Owed::Kind::Choice:
        return ruleset.choices.name_of(owed.id);
    default:
        return ruleset.orders.name_of(owed.id);
    }
}

Action skipping(const Battle& battle, const Owed& owed) {
    const bool is_order = owed.kind == Owed::Kind::Order;
    return {act::Skip{battle.id_of(owed.subject), is_order ? std::string(spelling(Activity::Order)) : owed.id,
                      owed.target}};
}

void owe_test(Step& step, Subject subject, OwedTest owed, bool besides) {
    const Test& test = *step.ruleset.tests.find(owed.test);
    if (const auto other = test.opposed ? occasion_of(step.world(), subject, test, owed.target).target : std::nullopt) {
        owed.target = step.battle.id_of(*other);
        const auto is_in_return = [&](const OwedTest& each) {
            return each.test == test.id && each.target == step.battle.id_of(subject);
        };
        if (std::ranges::any_of(step.battle.record_of(*other).owes, is_in_return)) {
            return;
        }
    }
    std::vector<OwedTest>& owes = step.battle.edit_record(subject).owes;
    if (besides || std::ranges::none_of(owes, [&](const OwedTest& each) {
            return each.test == owed.test && (!test.each_target || each.target == owed.target);
        })) {
        const auto& wording = subject.holder == Holder::Unit ? messages::units_owe : messages::one_owes;
        step.log(subject == whole_battle ? messages::battle_owes(test.name)
                                         : wording(step.battle.name_of(subject), test.name),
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
    std::vector<Owed> owed = owed_in(step.fresh_world());
    std::erase_if(owed, std::mem_fn(&Owed::optional));
    for (const Owed& each : std::span(owed).first(std::min(owed.size(), most_named))) {
        step.forbid(each.message);
    }
    write_off_all(step, owed);
}

void require_earlier_things_done(Step& step) {
    const std::vector<Owed> owed = owed_by_pieces(step.fresh_world());
    const auto is_earlier = [&](const Owed& each) {
        return comes_first(each) && !(each.kind == Owed::Kind::Choice && step.ruleset.choices.find(each.id)->repeats);
    };
    if (const auto first = std::ranges::find_if(owed, is_earlier); first != owed.end()) {
        step.forbid(messages::finish_first(first->message));
    }
}

bool is_anything_owed(Step& step) {
    return !std::ranges::all_of(owed_in(step.fresh_world()), &Owed::optional);
}

void perform(Step& step, const act::Skip& action) {
    const Subject subject = step.subject(action.id);
    const std::string wanted = normal_id(action.owed);
    if (const Phase* phase = phase_of(step.ruleset, step.battle);
        wanted == rest_of_phase && phase && phase->allows_more) {
        step.unit(action.id).this_turn.acted = true;
        return;
    }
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
