// Changing stats and states, and the lapsing of states.

#include "states.hpp"
#include "decks.hpp"
#include "rules/actions/perform.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/loose_stands.hpp"

namespace sandtable::rules {
namespace {

Message change_sentence(const Battle& battle, Subject subject, const Attribute& attribute,
                        const std::optional<Datum>& value) {
    const std::string& name = battle.name_of(subject);
    if (subject == whole_battle && (value || attribute.type == ValueType::Flag)) {
        return messages::battle_value(capitalised(attribute.name),
                                      attribute.phrase(value.value_or(attribute.usual.constant().value_or(0) != 0)));
    }
    if (attribute.type != ValueType::Flag) {
        const std::optional<Datum> shown =
            value || attribute.usual.constant() != 0 || attribute.is_worded() ? value : Datum(0.0);
        return shown ? messages::value_now(name, attribute.name, attribute.phrase(*shown))
                     : messages::value_cleared(name, attribute.name);
    }
    const bool holds = value ? *value == Datum(true) : attribute.usual.constant().value_or(0) != 0;
    if (subject.holder != Holder::Character) {
        return (holds ? messages::units_now : messages::units_no_longer)(name, attribute.name);
    }
    return (holds ? messages::one_now : messages::one_no_longer)(name, attribute.name);
}

void break_into_rout(Step& step, Unit& unit) {
    const Formation* formation = step.arrangement(unit).formation;
    if (formation && !formation->routs_to.empty()) {
        unit = formed(step.ruleset, unit, {.formation = formation->routs_to}, tolerance_of(step.ruleset, step.battle));
        step.rules_moved = true;
        step.log(messages::formation_breaks(formation->name, unit, step.ruleset.formations.name_of(unit.formation)),
                 {unit.id});
    }
}

/// Loose stands that only their disorder allowed to stagger are dressed.
void end_state(Step& step, Unit& unit, const Attribute& state) {
    const bool only_staggered =
        state.means == StateMeaning::Disorder && unit.loose() && !step.arrangement(unit).fault();
    unit.record.values.erase(state.id);
    unit.record.since.erase(state.id);
    if (only_staggered && step.arrangement(unit).fault()) {
        unit = dressed(step.ruleset, unit, tolerance_of(step.ruleset, step.battle)).value_or(unit);
    }
}

} // namespace

void end_states(Step& step, Unit& unit, StateMeaning meaning) {
    while (const Attribute* state = step.ruleset.state_meaning(meaning, unit.record)) {
        end_state(step, unit, *state);
    }
}

void set_attribute(Step& step, Subject subject, const Attribute& attribute, const std::optional<Datum>& value,
                   Since cause) {
    Record changed = step.battle.record_of(subject);
    changed.set(attribute, value);
    const bool differs = changed.values != step.battle.record_of(subject).values;
    const bool holds = changed.is_set(attribute.id);
    Unit* unit = subject.holder == Holder::Unit ? &step.battle.units[subject.index].edit() : nullptr;
    const bool undoes_reform =
        unit && holds && attribute.means == StateMeaning::Disorder && unit->this_turn.reform_completes;
    if (undoes_reform) {
        step.log(messages::reform_undone(*unit), {unit->id});
    } else if (differs && !attribute.quiet && !attribute.secret) {
        step.log(change_sentence(step.battle, subject, attribute, value), {step.battle.id_of(subject)});
    }
    if (unit && attribute.means == StateMeaning::Disorder) {
        unit->this_turn.reform_completes.reset();
    }
    if (unit && holds && attribute.means == StateMeaning::Combat && step.ruleset.reads(Variable::MetEnemy)) {
        unit->this_turn.met_enemy = true;
    }
    if (unit && !holds) {
        end_state(step, *unit, attribute);
    }
    if (attribute.is_state && holds) {
        cause.turn = step.battle.turn;
        changed.since[attribute.id] = std::move(cause);
    } else {
        changed.since.erase(attribute.id);
    }
    step.battle.edit_record(subject) = std::move(changed);
    if (unit && holds && attribute.means == StateMeaning::Rout) {
        break_into_rout(step, *unit);
    }
}

void lapse_states(Step& step, std::string_view moment) {
    // All are judged before any lapses, so that their order does not matter.
    std::vector<std::pair<Subject, const Attribute*>> lapsing;
    for (const Attribute& state : step.ruleset.attributes) {
        const bool at_turn_end =
            moment == spelling(Moment::EndOfTurn) && !step.battle.stage && step.ruleset.phases.find(state.lapses);
        if (state.lapses != moment && !at_turn_end) {
            continue;
        }
        for (const Holder holder : state.of) {
            for (const Subject subject : step.battle.subjects(holder)) {
                if (step.battle.record_of(subject).find(state.id) && !state.unless.holds(step.scope(subject))) {
                    lapsing.emplace_back(subject, &state);
                }
            }
        }
    }
    for (const auto& [subject, state] : lapsing) {
        set_attribute(step, subject, *state, std::nullopt);
    }
    refill_decks(step, moment);
}

void perform(Step& step, const act::Set& action) {
    for (const auto& [id, given] : action.values) {
        const Attribute& attribute = named_entry(step.ruleset.attributes, "stat or state", id);
        const Subject subject = step.subject(action.id, attribute.of.front());
        if (!attribute.held_by(subject.holder)) {
            Step::reject(messages::no_such_value(step.battle.name_of(subject), attribute.name));
        }
        const std::optional<Datum> value = given ? attribute.fit(*given) : std::nullopt;
        if (given && !value) {
            Step::reject(messages::bad_value(attribute.name, attribute.wanted()));
        }
        if (step.in_battle() && !attribute.is_state && subject.holder == Holder::Character) {
            step.forbid(messages::altered_in_battle(step.battle.name_of(subject)));
        }
        set_attribute(step, subject, attribute, value);
    }
}

} // namespace sandtable::rules
