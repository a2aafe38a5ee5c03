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
    std::erase_if(record.owes, [&](const OwedTest& owed) {
        return !rules.tests.find(owed.test) || rules.tests.find(owed.test)->of != holder;
    });
}

} // namespace

void perform(Step& step, const act::ChangeRuleset& action) {
    const Ruleset& rules = *action.rules;
    const auto mark = [](auto& piece, bool orphaned) {
        if (piece->orphaned != orphaned) {
            piece.edit().orphaned = orphaned;
        }
    };
    for (Side& side : step.battle.sides) {
        refit(side.record, side.extras, Holder::Side, rules);
    }
    if (const std::vector<Stage> stages = stages_of(rules, step.battle);
        step.battle.stage && std::ranges::count(stages, *step.battle.stage) == 0) {
        step.battle.stage = stages.empty() ? std::nullopt : std::optional(stages.front());
    }
    for (auto& unit : step.battle.units) {
        refit(unit.edit().record, unit.edit().extras, Holder::Unit, rules);
        std::erase_if(unit.edit().orders, [&](const HeldOrder& held) {
            return !rules.orders.find(held.order) || lacks(rules.formations, held.formation);
        });
        std::erase_if(unit.edit().owed_moves,
                      [&](const OwedMove& owed) { return !rules.compulsory_moves.find(owed.move); });
        if (const TroopType* was = step.ruleset.types.find(unit->type);
            was && !unit->base && lacks(rules.types, unit->type)) {
            unit.edit().base = was->base;
        }
        mark(unit, lacks(rules.types, unit->type) || lacks(rules.formations, unit->formation) ||
                       lacks(rules.races, unit->race) || lacks(rules.gun_states, unit->gun));
    }
    for (auto& character : step.battle.characters) {
        refit(character.edit().record, character.edit().extras, Holder::Character, rules);
        mark(character, lacks(rules.races, character->race));
    }
    for (Terrain& terrain : step.battle.terrain.edit()) {
        terrain.orphaned = !rules.terrain.find(terrain.type);
    }
    if (!action.reference.empty()) {
        step.battle.ruleset = action.reference;
    }
    step.log(messages::rules_change(rules.name));
    step.new_ruleset = action.rules;
}

Game under_ruleset(const Game& game, const std::shared_ptr<const Ruleset>& ruleset) {
    return {ruleset, std::get<Applied>(rules::apply(*game.ruleset, game.battle, {act::ChangeRuleset{ruleset}})).battle};
}

} // namespace sandtable::rules
