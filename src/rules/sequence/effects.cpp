// The one list of effects that events, tests, orders and phases share.

#include "effects.hpp"
#include "events.hpp"
#include "owed.hpp"
#include "rules/actions/losses.hpp"
#include "rules/movement/unit_moves.hpp"
#include "rules/orders/orders.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "states.hpp"

namespace sandtable::rules {
namespace {

/// An effect as it falls on one piece or side. Its numbers have been worked out for whoever caused it.
struct Blow {
    Step& step;
    const Cause& cause;
    Subject on;
    double number = 0;
    Message sentence;
    Since since;

    /// For someone else, the cause is the target.
    [[nodiscard]] std::optional<Subject> target() const {
        return on == cause.subject ? cause.occasion.target : cause.subject;
    }

    [[nodiscard]] std::optional<Subject> owner(std::span<const Holder> holders) const {
        const auto found = step.scope(on).owner(holders).subject();
        return found && !step.is_destroyed(*found) ? found : std::nullopt;
    }

    void operator()(const effect::Set& set) const {
        const Attribute& state = *step.ruleset.attributes.find(set.state);
        const auto holder = owner(state.of);
        std::optional<Datum> value;
        if (set.number || !set.choice.empty()) {
            value = set.number ? state.nearest(number) : set.choice;
        }
        if (holder && set.next_turn) {
            const std::string& name = step.battle.name_of(*holder);
            step.battle.edit_record(*holder).next_turn[state.id] = {*value, cause.event};
            if (!state.quiet && !state.secret) {
                step.log(holder->holder == Holder::Unit && value == Datum(true)
                             ? messages::units_next_turn(name, state.name)
                             : messages::value_next_turn(name, state.name, state.phrase(*value)),
                         {step.battle.id_of(*holder)});
            }
        } else if (holder) {
            set_attribute(step, *holder, state, value, since);
        }
    }

    void operator()(const effect::Add& add) const {
        const Attribute& state = *step.ruleset.attributes.find(add.state);
        if (const auto holder = owner(state.of); holder && number != 0) {
            set_attribute(step, *holder, state, state.nearest(step.scope(*holder).attribute(state).number + number),
                          since);
        }
    }

    void operator()(const effect::Lose& lose) const {
        const Unit* unit = on.holder == Holder::Unit ? &*step.battle.units[on.index] : nullptr;
        int count = static_cast<int>(std::clamp<double>(std::round(number), 0, limits::bases_in_unit));
        if (unit && unit->loose() && !gun_state_of(step.ruleset, *unit)) {
            count -= count % unit->per_base;
        }
        if (count > 0 && on.holder != Holder::Side && !step.is_destroyed(on)) {
            lose_bases(step, on,
                       {.id = step.battle.id_of(on),
                        .count = count,
                        .crew = lose.crew && unit && gun_state_of(step.ruleset, *unit)});
        }
    }

    void operator()(const effect::Move& move) const {
        const PieceScope scope = step.scope(on, {.target = target()});
        const auto own = scope.ground();
        if (!own || on.holder != Holder::Unit || step.is_destroyed(on)) {
            return;
        }
        if (!move.distance) {
            owe_move(step, step.battle.units[on.index].edit(),
                     {move.because, target() ? step.battle.id_of(*target()) : ""});
            return;
        }
        constexpr std::array turns{180, 0, -90, 90, 180, 0}; // In the order of effect::Way.
        Vec way = ahead_of(own->facing + turns.at(static_cast<std::size_t>(move.way)));
        if (const auto other = scope.related(Relation::Target).ground();
            other && move.way >= effect::Way::Away && other->body.centre != own->body.centre) {
            way =
                ahead_of(facing_of(other->body.centre - own->body.centre) + (move.way == effect::Way::Away ? 180 : 0));
        }
        move_by_force(step, step.battle.units[on.index].edit(), *step.ruleset.compulsory_moves.find(move.because),
                      way * number);
    }

    void operator()(const effect::Owe& owe) const {
        const Test& test = *step.ruleset.tests.find(owe.test);
        if (const auto holder = owner({&test.of, 1})) {
            owe_test(step, *holder,
                     {.test = test.id, .target = target() ? step.battle.id_of(*target()) : "", .why = owe.why});
        }
    }

    void operator()(const effect::Raise& raise) const {
        if (const auto holder = owner({&step.ruleset.events.find(raise.event)->of, 1})) {
            raise_event(step, *holder, raise.event, {raise.with, target()});
        }
    }

    void operator()(const effect::Give& give) const {
        if (on.holder != Holder::Unit || step.is_destroyed(on)) {
            return;
        }
        Unit& unit = step.battle.units[on.index].edit();
        unit.this_turn.may_reorder = give.by_choice;
        if (give.by_choice) {
            step.log(messages::may_reorder(unit), {unit.id});
        } else if (give.order.empty()) {
            unit.orders.clear();
        } else {
            impose_order(step, on, *step.ruleset.orders.find(give.order), target());
        }
    }

    void operator()(const effect::Say& /*say*/) const {
        if (!sentence.empty()) {
            step.log(sentence, {step.battle.id_of(on)});
        }
    }
};

double number_of(const Effect& effect, const PieceScope& scope) {
    if (const auto* set = std::get_if<effect::Set>(&effect.does)) {
        return set->number ? (*set->number)(scope) : 0;
    }
    if (const auto* add = std::get_if<effect::Add>(&effect.does)) {
        return add->amount(scope);
    }
    if (const auto* lose = std::get_if<effect::Lose>(&effect.does)) {
        return lose->bases(scope);
    }
    const auto* move = std::get_if<effect::Move>(&effect.does);
    return move && move->distance ? (*move->distance)(scope) : 0;
}

/// The circumstance without which the effect would not have followed, if one alone was enough.
std::string deciding_circumstance(const Effect& effect, const PieceScope& scope) {
    const auto follows_with = [&](Ids with) {
        Occasion occasion = scope.occasion();
        occasion.with = std::move(with);
        return effect.when.value(scope.on_occasion(occasion)).is_true();
    };
    const Ids& all = scope.occasion().with;
    const auto found = std::ranges::find_if(all, [&](const std::string& id) { return follows_with({id}); });
    return found == all.end() || follows_with({}) ? std::string() : *found;
}

std::vector<Subject> recipients_of(const Effect& effect, const PieceScope& scope) {
    std::vector<const PieceScope*> candidates;
    if (const auto* relation = std::get_if<Relation>(&effect.on)) {
        candidates = {&scope.related(*relation)};
    } else {
        candidates = scope.members(std::get<Group>(effect.on),
                                   effect.within ? std::optional((*effect.within)(scope)) : std::nullopt);
    }
    std::vector<Subject> recipients;
    for (const PieceScope* each : candidates) {
        if (each->subject() && effect.only.value(*each, scope).is_true()) {
            recipients.push_back(*each->subject());
        }
    }
    return recipients;
}

} // namespace

void take_effect(Step& step, const Effect& effect, const Cause& cause) {
    const PieceScope scope = step.scope(cause.subject, cause.occasion);
    if (!effect.when.holds(scope)) {
        return;
    }
    const std::vector<Subject> recipients = recipients_of(effect, scope);
    if (recipients.empty()) {
        return;
    }
    const auto* say = std::get_if<effect::Say>(&effect.does);
    Blow blow{step, cause, cause.subject, number_of(effect, scope), say ? scope.say(say->sentence) : Message()};
    if (!cause.event.empty()) {
        blow.since = {.cause = cause.event, .with = deciding_circumstance(effect, scope)};
    }
    for (const Subject recipient : recipients) {
        blow.on = recipient;
        step.follow([&] { std::visit(blow, effect.does); });
    }
}

void take_effects(Step& step, const Effects& effects, const Cause& cause) {
    for (const Effect& effect : effects) {
        take_effect(step, effect, cause);
    }
}

} // namespace sandtable::rules
