#include "sandtable/play/choices.hpp"

#include "sandtable/model/messages/play.hpp"
#include "sandtable/rules/legal_choices.hpp"
#include "sandtable/rules/targets.hpp"

namespace sandtable::play {
namespace {

Message reason_in(const std::optional<Refusal>& refusal) {
    return refusal ? refusal->message : Message();
}

const Footprint& ground_of(const Report& report, Subject piece) {
    return piece.holder == Holder::Unit ? report.units[piece.index].footprint
                                        : report.characters[piece.index].footprint;
}

/// The targets or formations that an order could be given with, whether or not they are legal.
Choices candidates_for(const Position& position, std::size_t unit, const Order& order) {
    Choices choices;
    if (detail_of(order) == OrderDetail::Target) {
        choices = pieces_around(position, {Holder::Unit, unit}, TestTarget::Enemy);
        std::erase_if(choices, [&](const Choice& each) {
            const Character* character = position.battle().character(each.id);
            return character && (!order.at_characters || character->joined());
        });
    } else if (detail_of(order) == OrderDetail::Formation) {
        std::ranges::transform(position.ruleset().formations, std::back_inserter(choices),
                               [](const Formation& formation) { return Choice{formation.id}; });
    }
    return choices;
}

} // namespace

OrderDetail detail_of(const Order& order) {
    if (rules::takes_target(order)) {
        return OrderDetail::Target;
    }
    if (heading_of(order.does)) {
        return OrderDetail::Distance;
    }
    if (is_turn(order.does)) {
        return OrderDetail::Degrees;
    }
    return order.does == OrderKind::Form ? OrderDetail::Formation : OrderDetail::None;
}

HeldOrder OrderChoice::with(const std::string& choice) const {
    HeldOrder held{order->id};
    (detail_of(*order) == OrderDetail::Formation ? held.formation : held.target) = choice;
    return held;
}

std::vector<std::size_t> units_to_order(const Position& position) {
    const bool open = takes_orders(position.game());
    std::vector<std::size_t> units;
    for (std::size_t i = 0; i < position.battle().units.size(); ++i) {
        const Unit& unit = *position.battle().units[i];
        if (unit.on_table() && (open || unit.this_turn.may_reorder) && !rules::why_no_orders(position, i)) {
            units.push_back(i);
        }
    }
    return units;
}

OrderChoice order_choice(const Position& position, std::size_t unit, const Order& order, bool add) {
    OrderChoice choice{&order, candidates_for(position, unit, order)};
    for (Choice& each : choice.choices) {
        each.why_not = reason_in(rules::why_not_order(position, unit, choice.with(each.id), add));
    }
    if (choice.choices.empty()) {
        choice.why_not = reason_in(rules::why_not_order(position, unit, choice.with(), add));
    } else if (std::ranges::none_of(choice.choices, &Choice::legal)) {
        choice.why_not = choice.choices.front().why_not;
    }
    return choice;
}

std::vector<OrderChoice> order_choices(const Position& position, std::size_t unit, bool add) {
    std::vector<OrderChoice> choices;
    for (const Order& order : position.ruleset().orders) {
        if (!order.forced) {
            choices.push_back(order_choice(position, unit, order, add));
        }
    }
    return choices;
}

Choices pieces_around(const Position& position, Subject subject, TestTarget kind) {
    const Battle& battle = position.battle();
    const Footprint nowhere;
    const Footprint& own = battle.piece_at(subject) ? ground_of(position.layout(), subject) : nowhere;
    Choices pieces;
    for (const Holder holder : {Holder::Unit, Holder::Character}) {
        Choices found;
        for (const Subject other : battle.subjects(holder)) {
            const Footprint& theirs = ground_of(position.layout(), other);
            const bool friendly = battle.side_of(other) == battle.side_of(subject);
            if (other != subject && !theirs.empty() &&
                (kind == TestTarget::None || friendly == (kind == TestTarget::Friend))) {
                const std::optional<Segment> line = shortest_line(own, theirs);
                found.push_back({battle.id_of(other), line ? std::optional(line->length()) : std::nullopt});
            }
        }
        std::ranges::stable_sort(found, {}, &Choice::distance);
        std::ranges::move(found, std::back_inserter(pieces));
    }
    return pieces;
}

Choices test_targets(const Position& position, Subject taker, const Test& test) {
    Choices targets = pieces_around(position, taker, test.target);
    for (Choice& target : targets) {
        target.why_not = reason_in(rules::why_not_target(position, taker, test, *position.battle().subject(target.id)));
    }
    return targets;
}

bool may_have_target(const Ruleset& ruleset, const Event& event) {
    const auto names_target = [&](const expr::Expression& expression) {
        return std::ranges::any_of(expression.symbols(), [&](expr::Symbol symbol) {
            const Meaning& meaning = ruleset.meanings[symbol];
            const bool own = std::holds_alternative<ValueIndex>(meaning) || std::holds_alternative<TableIndex>(meaning);
            return meaning == Meaning(Relation::Target) || (own && ruleset.reads(Relation::Target));
        });
    };
    const auto concerns_target = [&](const Effect& effect) {
        const auto* set = std::get_if<effect::Set>(&effect.does);
        const bool plain = set && (!set->number || !names_target(*set->number));
        return effect.on == decltype(effect.on)(Relation::Target) || names_target(effect.when) ||
               (!plain && ruleset.reads(Relation::Target)) || std::holds_alternative<effect::Owe>(effect.does) ||
               std::holds_alternative<effect::Ask>(effect.does) || std::holds_alternative<effect::Turn>(effect.does);
    };
    return event.is_charge || std::ranges::any_of(event.effects, concerns_target) ||
           std::ranges::any_of(event.allow, names_target, &Condition::that);
}

TestCard test_card(const Position& position, const rules::Owed& owed, const std::string& target) {
    const Battle& battle = position.battle();
    TestCard card{{battle.id_of(owed.subject), {}, owed.id, target.empty() ? owed.target : target}};
    card.sheet = rules::test_sheet(position.ruleset(), battle, position.report(), card.test);
    if (!card.sheet.problem.empty() || (card.sheet.needs_dice && !card.sheet.dice)) {
        const Message reason = card.sheet.problem.empty() ? messages::dice_not_known() : card.sheet.problem;
        card.why_not_rolled =
            messages::cannot_roll(position.ruleset().tests.name_of(owed.id), battle.name_of(owed.subject), reason);
    }
    return card;
}

Message lacking(const Blanks& blanks) {
    MessageList values;
    for (const Blank& blank : blanks) {
        const Message value =
            blank.about.empty() ? Message::plain(blank.name) : messages::value_about(blank.name, blank.about);
        if (std::ranges::count(values.items, value) == 0) {
            values.items.push_back(value);
        }
    }
    return values.items.empty() ? Message() : messages::values_lacking(values);
}

} // namespace sandtable::play
