#include "instructions.hpp"

#include "play/moves/rehearsal.hpp"
#include "sandtable/play/choices.hpp"

namespace sandtable::play {

namespace {

/// Whether the order allows a shot, or a phase calls for one from those who hold it.
bool leads_to_shot(const Ruleset& ruleset, const Order& order) {
    const auto names_it = [&](expr::Symbol name) {
        return ruleset.meanings[name] == Meaning(QueryOf{Query::Order, normal_id(order.id)});
    };
    return lists_attack(ruleset, order.allows) || std::ranges::any_of(ruleset.phases, [&](const Phase& phase) {
               return std::ranges::any_of(phase.owes, [&](const ConditionalId& owed) {
                   return is_attack(*ruleset.tests.find(owed.id)) && std::ranges::any_of(owed.when.symbols(), names_it);
               });
           });
}

/// How well an order suits an instruction, from 1 for best; nothing if it does not.
int suitability(const Ruleset& ruleset, const Order& order, const Instruction& instruction) {
    if (order.forced || order.gun != instruction.gun || (order.aimed && instruction.kind != OrderKind::Charge)) {
        return 0;
    }
    const bool only_permits =
        order.does == OrderKind::Nothing && !order.wheel && has(order.allows, spelling(Activity::Move));
    if (instruction.kind != OrderKind::Nothing) {
        const bool goes = instruction.kind == OrderKind::Advance || instruction.kind == OrderKind::Charge;
        const bool pivots = instruction.kind == OrderKind::Wheel && order.does == OrderKind::Pivot;
        return order.does == instruction.kind ? 1 : pivots || (goes && only_permits) ? 2 : 0;
    }
    if (order.does != OrderKind::Nothing) {
        return 0;
    }
    const bool shoots = leads_to_shot(ruleset, order);
    if (!instruction.target.empty() && !shoots &&
        std::ranges::any_of(ruleset.orders, [&](const Order& other) { return leads_to_shot(ruleset, other); })) {
        return 0;
    }
    // An order that stands would keep the unit from being asked again.
    return order.standing ? 4 : only_permits ? 3 : shoots && instruction.target.empty() ? 2 : 1;
}

/// A game that has no charge lets a unit walk up to its enemy.
void move_into_contact(Rehearsal& rehearsal, const std::string& unit, const std::string& enemy) {
    constexpr double most_wheel = 90;
    const Battle& battle = rehearsal.battle();
    if (!rehearsal.laid(unit) || !rehearsal.laid(enemy)) {
        return;
    }
    ProposedMove unused;
    const double left = rehearsal.move_left(unit, unused).value_or(battle.unit(unit)->move.value_or(0));
    const auto path = rehearsal.routes().charge(*battle.subject(unit), *battle.subject(enemy), most_wheel, left);
    if (!path || !path->end || !within(path->cost, left)) {
        return;
    }
    Actions run{{act::Move{{unit}, ahead_of(rehearsal.laid(unit)->at->facing + path->degrees) * path->run}}};
    if (std::abs(path->degrees) > noise) {
        run.insert(run.begin(), {act::Wheel{{unit}, path->degrees}});
    }
    // It ends square to him if its move pays for that.
    if (!rehearsal.attempt({{act::Place{unit, path->end}}}, Avoid::Errors).empty() &&
        !rehearsal.attempt(run, Avoid::Errors).empty()) {
        return;
    }
    const Catalogue<Event>& events = rehearsal.ruleset().events;
    if (const auto fight = std::ranges::find_if(events, &Event::mutual); fight != events.end()) {
        rehearsal.attempt({{act::RaiseEvent{unit, fight->id}}});
    }
}

} // namespace

Instructions::Instructions(const Field& field, const Decision& decision)
    : field_(field), decision_(decision), draft_(field.view) {}

bool Instructions::give(const std::vector<const Troops*>& units, const Instruction& instruction,
                        const Message& reason) {
    Ids done;
    for (const Troops* troops : units) {
        if (decision_.kind != Decision::Kind::Orders || give_order(*troops, instruction, reason)) {
            done.push_back(troops->unit->id);
        }
    }
    if (done.empty() || (decision_.kind != Decision::Kind::Orders && !act(done, instruction))) {
        return false;
    }
    std::ranges::move(done, std::back_inserter(instructed_));
    return true;
}

bool Instructions::give_order(const Troops& troops, const Instruction& instruction, const Message& reason) {
    const std::string& id = troops.unit->id;
    const bool adds = has_any(troops);
    std::vector<std::pair<int, const Order*>> orders;
    for (const Order& order : field_.ruleset.orders) {
        if (const int rank = suitability(field_.ruleset, order, instruction); rank > 0) {
            orders.emplace_back(rank, &order);
        }
    }
    std::ranges::sort(orders);
    for (const auto& [rank, order] : orders) {
        HeldOrder held{order->id, instruction.target, instruction.distance, instruction.degrees, instruction.formation};
        held.reason = adds ? Message() : reason;
        if (draft_.add(Action{act::GiveOrder{{id}, held, adds}})) {
            continue;
        }
        const auto own = std::ranges::find(answer_.orders, id, &decltype(answer_.orders)::value_type::first);
        (own == answer_.orders.end() ? answer_.orders.emplace_back(id, HeldOrders()) : *own)
            .second.push_back(std::move(held));
        return true;
    }
    return false;
}

bool Instructions::act(const Ids& units, const Instruction& instruction) {
    if (instruction.kind == OrderKind::Nothing && instruction.gun.empty()) {
        return true;
    }
    const Phase* phase = present_phase(draft_.game());
    if (!phase || !moves_freely(field_.ruleset, *phase) || !draft_.battle().unit(units.front())) {
        return false;
    }
    const std::size_t done = draft_.actions().size();
    Order order;
    order.does = instruction.kind;
    order.gun = instruction.gun;
    Rehearsal rehearsal(draft_);
    ProposedMove proposed{units};
    try {
        if (order.does == OrderKind::Charge && !field_.ruleset.charge_event()) {
            move_into_contact(rehearsal, units.front(), instruction.target);
            return draft_.actions().size() > done;
        }
        // Where the rules give no allowance, it keeps to the move that the unit is given.
        const Unit& unit = *draft_.battle().unit(units.front());
        const bool is_unlimited = unit.move && !rehearsal.move_left(unit.id, proposed);
        const std::optional<double> distance = is_unlimited && !instruction.distance
                                                   ? std::optional(*unit.move - unit.this_turn.spent())
                                                   : instruction.distance;
        std::ignore = carry_out(rehearsal, proposed, order,
                                {{}, instruction.target, distance, instruction.degrees, instruction.formation}, {}, {});
    } catch (const expr::Error&) {
        return false; // The unit stays where it is.
    }
    return draft_.actions().size() > done;
}

void Instructions::attack_freely(const Troops& troops) {
    const Phase* phase = present_phase(draft_.game());
    const std::optional<Subject> unit = draft_.battle().subject(troops.unit->id);
    for (const std::string& id : phase&& unit ? phase->allows : Ids()) {
        const Test* test = field_.ruleset.tests.find(id);
        const Choices targets = test && is_attack(*test) ? test_targets(draft_.position(), *unit, *test) : Choices();
        if (const auto nearest = std::ranges::find_if(targets, &Choice::legal); nearest != targets.end()) {
            answer_.actions.push_back({act::Test{troops.unit->id, {}, id, nearest->id}});
            return;
        }
    }
}

Answer Instructions::finish() {
    if (decision_.kind != Decision::Kind::Orders) {
        answer_.actions = draft_.actions();
        for (const Troops& troops : field_.friends) {
            if (!troops.routing && is_free_to_act(field_.view.game(), *troops.unit)) {
                attack_freely(troops);
            }
        }
    }
    return std::move(answer_);
}

} // namespace sandtable::play
