// The one list of effects that events, tests, orders, cards, choices and phases share.

#include "effects.hpp"
#include "activation.hpp"
#include "choices.hpp"
#include "decks.hpp"
#include "events.hpp"
#include "owed.hpp"
#include "rules/actions/losses.hpp"
#include "rules/movement/unit_moves.hpp"
#include "rules/orders/orders.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "stages.hpp"
#include "states.hpp"
#include "unit_effects.hpp"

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
        return on == cause.subject || cause.subject == whole_battle ? cause.occasion.target : cause.subject;
    }

    [[nodiscard]] std::string target_id() const { return target() ? step.battle.id_of(*target()) : ""; }
    [[nodiscard]] bool is_on_unit() const { return on.holder == Holder::Unit && !step.is_destroyed(on); }

    [[nodiscard]] std::optional<Subject> owner(std::span<const Holder> holders) const {
        const auto found = on.holder == holders.front() ? on : step.scope(on).owner(holders).subject();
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
        if (count > 0 && step.battle.piece_at(on) && !step.is_destroyed(on)) {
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
            owe_move(step, step.battle.units[on.index].edit(), {move.because, target_id()});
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
            owe_test(step, *holder, {.test = test.id, .target = target_id(), .why = owe.why});
        }
    }

    void operator()(const effect::Raise& raise) const {
        if (const auto holder = owner({&step.ruleset.events.find(raise.event)->of, 1})) {
            raise_event(step, *holder, raise.event, {raise.with, target()});
        }
    }

    void operator()(const effect::Give& give) const {
        if (!is_on_unit()) {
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

    void operator()(const effect::Regain& regain) const {
        if (is_on_unit()) {
            regain_bases(step, on, static_cast<int>(std::clamp<double>(std::round(number), 0, limits::bases_in_unit)),
                         regain.crew);
        }
    }

    void operator()(const effect::Form& form) const {
        if (is_on_unit()) {
            form_by_rule(step, on, form.formation);
        }
    }

    void operator()(const effect::Turn& turn) const {
        if (is_on_unit()) {
            turn_by_rule(step, step.scope(on, {.target = target()}), turn.way, number);
        }
    }

    void operator()(const effect::Ask& ask) const {
        OwedPick pick = ask.pick;
        pick.target = target_id();
        if (const auto holder =
                pick.is_card ? std::optional(on) : owner({&step.ruleset.choices.find(pick.id)->of, 1})) {
            owe_pick(step, *holder, std::move(pick));
        }
    }

    void operator()(const effect::Shuffle& shuffle) const { refill(step, *step.ruleset.decks.find(shuffle.deck)); }

    void operator()(const effect::Activate& /*activate*/) const {
        if (on != whole_battle && !step.is_destroyed(on) && !(step.began_go && step.battle.record_of(on).active)) {
            step.log(
                (on.holder == Holder::Character ? messages::one_acts : messages::units_act)(step.battle.name_of(on)),
                {step.battle.id_of(on)});
            activate(step, on);
        }
    }

    void operator()(const effect::GoFirst& /*first*/) const {
        if (on != whole_battle) {
            let_go_first(step, std::string(step.battle.side_of(on)));
        }
    }

    void operator()(const effect::End& end) const {
        const PieceScope scope = step.scope(on, {.target = target()});
        const auto winner = end.winner ? scope.related(*end.winner).subject() : std::nullopt;
        cut_short(step, end.span, winner ? step.battle.side_of(*winner) : "");
    }

    void operator()(const effect::Say& /*say*/) const {
        if (!sentence.empty()) {
            step.log(sentence, {step.battle.id_of(on)});
        }
    }
};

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

const expr::Expression* number_in(const Effect& effect) {
    return std::visit(
        []<class Deed>(const Deed& deed) -> const expr::Expression* {
            if constexpr (std::is_same_v<Deed, effect::Set>) {
                return deed.number ? &*deed.number : nullptr;
            } else if constexpr (std::is_same_v<Deed, effect::Move>) {
                return deed.distance ? &*deed.distance : nullptr;
            } else if constexpr (std::is_same_v<Deed, effect::Add>) {
                return &deed.amount;
            } else if constexpr (std::is_same_v<Deed, effect::Turn>) {
                return &deed.degrees;
            } else if constexpr (requires { deed.bases; }) {
                return &deed.bases;
            } else {
                return nullptr;
            }
        },
        effect.does);
}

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
    const expr::Expression* number = number_in(effect);
    Blow blow{step, cause, cause.subject, number ? (*number)(scope) : 0, say ? scope.say(say->sentence) : Message()};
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
