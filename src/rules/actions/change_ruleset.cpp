#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/apply.hpp"
#include "step.hpp"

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
    const std::string set_aside = "old_";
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
    for (OwedTest& owed : record.owes) {
        owed.test = rules.tests.id_meant(owed.test);
    }
}

void refit(Character& character, const Ruleset& /*old_rules*/, const Ruleset& rules) {
    refit(character.record, character.extras, Holder::Character, rules);
    character.race = rules.races.id_meant(character.race);
    character.skills = rules.skills.ids_meant(character.skills);
    character.items = rules.items.ids_meant(character.items);
}

void refit(Unit& unit, const Ruleset& old_rules, const Ruleset& rules) {
    refit(unit.record, unit.extras, Holder::Unit, rules);
    if (const TroopType* was = old_rules.types.find(unit.type); was && !unit.base && !rules.types.match(unit.type)) {
        unit.base = was->base;
    }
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

/// What the rules lack cannot be played, so it is no longer owed. Past turns keep it, as it did happen.
void drop_unplayable(Battle& battle, const Ruleset& rules) {
    for (const Holder holder : {Holder::Unit, Holder::Character, Holder::Side}) {
        for (const Subject subject : battle.subjects(holder)) {
            std::erase_if(battle.edit_record(subject).owes, [&](const OwedTest& owed) {
                return !rules.tests.find(owed.test) || rules.tests.find(owed.test)->of != holder;
            });
        }
    }
    for (auto& unit : battle.units) {
        std::erase_if(unit.edit().orders, [&](const HeldOrder& held) {
            return !rules.orders.find(held.order) || lacks(rules.formations, held.formation);
        });
        std::erase_if(unit.edit().owed_moves,
                      [&](const OwedMove& owed) { return !rules.compulsory_moves.find(owed.move); });
    }
    if (const std::vector<Stage> stages = stages_of(rules, battle);
        battle.stage && std::ranges::count(stages, *battle.stage) == 0) {
        battle.stage = stages.empty() ? std::nullopt : std::optional(stages.front());
    }
}

void mark_orphans(Battle& battle, const Ruleset& rules) {
    for (auto& unit : battle.units) {
        unit.edit().orphaned = lacks(rules.types, unit->type) || lacks(rules.formations, unit->formation) ||
                               lacks(rules.races, unit->race) || lacks(rules.gun_states, unit->gun);
    }
    for (auto& character : battle.characters) {
        character.edit().orphaned = lacks(rules.races, character->race);
    }
    for (Terrain& terrain : battle.terrain.edit()) {
        terrain.orphaned = !rules.terrain.find(terrain.type);
    }
}

} // namespace

void perform(Step& step, const act::ChangeRuleset& action) {
    const Ruleset& rules = *action.rules;
    Battle& battle = step.battle;
    refit(battle, step, rules);
    for (Side& side : battle.sides) {
        refit(side.record, side.extras, Holder::Side, rules);
    }
    for (Terrain& terrain : battle.terrain.edit()) {
        terrain.type = rules.terrain.id_meant(terrain.type);
    }
    for (Plan& plan : battle.plans.edit()) {
        refit(plan, step, rules);
    }
    for (auto& shared : battle.past_turns) {
        TurnRecord& turn = shared.edit();
        refit(turn, step, rules);
        for (auto& [id, side] : turn.sides) {
            refit(side.record, side.extras, Holder::Side, rules);
        }
    }
    drop_unplayable(battle, rules);
    mark_orphans(battle, rules);
    if (!action.reference.empty()) {
        battle.ruleset = action.reference;
    }
    step.log(messages::rules_change(rules.name));
    step.new_ruleset = action.rules;
}

Game under_ruleset(const Game& game, const std::shared_ptr<const Ruleset>& ruleset) {
    return {ruleset, std::get<Applied>(rules::apply(*game.ruleset, game.battle, {act::ChangeRuleset{ruleset}})).battle};
}

} // namespace sandtable::rules
