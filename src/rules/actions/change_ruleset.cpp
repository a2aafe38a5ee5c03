#include "change_ruleset.hpp"
#include "perform.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/apply.hpp"

namespace sandtable::rules {
namespace {

template <class T>
bool lacks(const Catalogue<T>& known, const std::string& id) {
    return !id.empty() && !known.empty() && !known.find(id);
}

/// Keeps a value that the rules do not declare as an unknown key, and takes up an unknown key that they do.
void refit(Record& record, Extras& extras, Holder holder, const Ruleset& rules) {
    for (const auto& [id, value] : std::exchange(record.values, {})) {
        extras.push_back({.path = {id}, .datum = value});
    }
    // Under its own key, a value that does not fit would stop the file from opening.
    const std::string set_aside(Extra::set_aside);
    for (const std::string& prefix : {std::string(), set_aside}) {
        std::erase_if(extras, [&](const Extra& extra) {
            const bool is_value = extra.datum && extra.path.size() == 1 && extra.path.front().starts_with(prefix);
            const Attribute* attribute =
                is_value ? rules.attributes.find(extra.path.front().substr(prefix.size())) : nullptr;
            const bool wanted = attribute && attribute->held_by(holder) && !record.find(attribute->id);
            const auto value = wanted ? attribute->fit(*extra.datum) : std::nullopt;
            if (value) {
                record.set(*attribute, value);
            }
            return value.has_value();
        });
    }
    for (Extra& extra : extras) {
        const Attribute* attribute = extra.path.size() == 1 ? rules.attributes.find(extra.path.front()) : nullptr;
        if (attribute && attribute->held_by(holder)) {
            do {
                extra.path.front().insert(0, set_aside);
            } while (std::ranges::count(extras, extra.path, &Extra::path) > 1);
        }
    }
}

/// Takes the ids of the entries that the rules know by another spelling or by their names, as a file's reader does.
void respell(Record& record, const Ruleset& rules) {
    for (OwedTest& owed : record.owes) {
        owed.test = rules.tests.id_meant(owed.test);
    }
}

void respell(Character& character, const Ruleset& rules) {
    respell(character.record, rules);
    character.race = rules.races.id_meant(character.race);
    character.skills = rules.skills.ids_meant(character.skills);
    character.items = rules.items.ids_meant(character.items);
}

void respell(Unit& unit, const Ruleset& rules) {
    respell(unit.record, rules);
    unit.type = rules.types.id_meant(unit.type);
    unit.race = rules.races.id_meant(unit.race);
    unit.formation = rules.formations.id_meant(unit.formation);
    unit.gun = rules.gun_states.id_meant(unit.gun);
    unit.weapons = rules.weapons.ids_meant(unit.weapons);
    for (HeldOrder& held : unit.orders) {
        held.order = rules.orders.id_meant(held.order);
        held.formation = rules.formations.id_meant(held.formation);
    }
    for (OwedMove& owed : unit.owed_moves) {
        owed.move = rules.compulsory_moves.id_meant(owed.move);
    }
}

void refit(Character& character, const Ruleset& /*old_rules*/, const Ruleset& rules) {
    refit(character.record, character.extras, Holder::Character, rules);
    respell(character, rules);
}

void refit(Unit& unit, const Ruleset& old_rules, const Ruleset& rules) {
    refit(unit.record, unit.extras, Holder::Unit, rules);
    if (const TroopType* was = old_rules.types.find(unit.type); was && !unit.base && !rules.types.match(unit.type)) {
        unit.base = was->base;
    }
    respell(unit, rules);
    if (unit.loose()) {
        unit.count = loose_count(rules, unit);
    }
}

/// Makes of the pieces what reading them from a file under the new rules would. Those that fit stay shared.
void refit(Forces& forces, const Step& step, const Ruleset& rules) {
    const auto refit_each = [&](auto& pieces) {
        for (auto& shared : pieces) {
            auto piece = *shared;
            refit(piece, step.ruleset, rules);
            if (piece != *shared) {
                shared = std::move(piece);
            }
        }
    };
    refit_each(forces.units);
    refit_each(forces.characters);
    count_joiners(rules, step.battle, forces);
}

void hold_record_to_rules(Record& record, Extras& extras, Holder holder, const Ruleset& rules) {
    const auto fits = [&](const auto& value) {
        const Attribute* attribute = rules.attributes.find(value.first);
        return attribute && attribute->held_by(holder) && attribute->fit(value.second);
    };
    if (!std::ranges::all_of(record.values, fits)) {
        refit(record, extras, holder, rules);
    }
    std::erase_if(record.owes, [&](const OwedTest& owed) {
        return !rules.tests.find(owed.test) || rules.tests.find(owed.test)->of != holder;
    });
    std::erase_if(record.picks, [&](const OwedPick& pick) {
        const ChoiceRule* choice = rules.choices.find(pick.id);
        return pick.is_card ? !rules.decks.find(pick.id) : !choice || choice->of != holder;
    });
}

/// How many orders, compulsory moves and tests a piece or side has yet to carry out.
std::size_t pending_for(const Battle& battle, Subject subject) {
    const Unit* unit = subject.holder == Holder::Unit ? &*battle.units[subject.index] : nullptr;
    const Record& record = battle.record_of(subject);
    return record.owes.size() + record.picks.size() + (unit ? unit->orders.size() + unit->owed_moves.size() : 0);
}

/// It does not say which, as an order may still be secret.
void report_dropped(Step& step, const Battle& before) {
    for (const Holder holder : {Holder::Unit, Holder::Character, Holder::Side, Holder::Battle}) {
        for (const Subject subject : before.subjects(holder)) {
            if (pending_for(step.battle, subject) < pending_for(before, subject)) {
                step.log(messages::dropped_with_rules(before.name_of(subject)), {before.id_of(subject)});
            }
        }
    }
}

void find_stage(Step& step, const Ruleset& rules) {
    std::optional<Stage>& stage = step.battle.stage;
    if (const std::vector<Stage> stages = stages_of(rules, step.battle);
        stage && std::ranges::count(stages, *stage) == 0) {
        stage = stages.empty() ? std::nullopt : std::optional(stages.front());
        step.log(stage ? messages::phase_lost(rules.phases.name_of(stage->phase)) : messages::phases_lost());
    }
}

} // namespace

void hold_to_rules(Unit& unit, const Ruleset& rules) {
    respell(unit, rules);
    hold_record_to_rules(unit.record, unit.extras, Holder::Unit, rules);
    std::erase_if(unit.orders, [&](const HeldOrder& held) {
        return !rules.orders.find(held.order) || lacks(rules.formations, held.formation);
    });
    std::erase_if(unit.owed_moves, [&](const OwedMove& owed) { return !rules.compulsory_moves.find(owed.move); });
    unit.orphaned = lacks(rules.types, unit.type) || lacks(rules.formations, unit.formation) ||
                    lacks(rules.races, unit.race) || lacks(rules.gun_states, unit.gun);
}

void hold_to_rules(Character& character, const Ruleset& rules) {
    respell(character, rules);
    hold_record_to_rules(character.record, character.extras, Holder::Character, rules);
    character.orphaned = lacks(rules.races, character.race);
}

void hold_to_rules(Side& side, const Ruleset& rules) {
    respell(side.record, rules);
    hold_record_to_rules(side.record, side.extras, Holder::Side, rules);
}

void hold_to_rules(Terrain& terrain, const Ruleset& rules) {
    terrain.type = rules.terrain.id_meant(terrain.type);
    terrain.orphaned = !rules.terrain.find(terrain.type);
}

void perform(Step& step, const act::ChangeRuleset& action) {
    const Ruleset& rules = *action.rules;
    Battle& battle = step.battle;
    const Battle before = battle;
    step.log(messages::rules_change(rules.name));
    refit(battle, step, rules);
    for (auto& unit : battle.units) {
        hold_to_rules(unit.edit(), rules);
    }
    for (auto& character : battle.characters) {
        hold_to_rules(character.edit(), rules);
    }
    for (Side& side : battle.sides) {
        refit(side.record, side.extras, Holder::Side, rules);
        hold_to_rules(side, rules);
    }
    refit(battle.record, battle.record_extras, Holder::Battle, rules);
    respell(battle.record, rules);
    hold_record_to_rules(battle.record, battle.record_extras, Holder::Battle, rules);
    for (Terrain& terrain : battle.terrain.edit()) {
        hold_to_rules(terrain, rules);
    }
    // Plans and past turns keep the orders and tests that the new rules lack, as nothing plays them.
    for (Plan& plan : battle.plans.edit()) {
        refit(plan, step, rules);
    }
    for (auto& shared : battle.past_turns) {
        TurnRecord& turn = shared.edit();
        refit(turn, step, rules);
        for (auto& [id, side] : turn.sides) {
            refit(side.record, side.extras, Holder::Side, rules);
            respell(side.record, rules);
        }
    }
    report_dropped(step, before);
    find_stage(step, rules);
    if (!action.reference.empty()) {
        battle.ruleset = action.reference;
    }
    step.new_ruleset = action.rules;
}

Game under_ruleset(const Game& game, const std::shared_ptr<const Ruleset>& ruleset) {
    return {ruleset, std::get<Applied>(rules::apply(*game.ruleset, game.battle, {act::ChangeRuleset{ruleset}})).battle};
}

} // namespace sandtable::rules
