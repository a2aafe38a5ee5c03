#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/apply.hpp"
#include "step.hpp"

namespace sandtable::rules {
namespace {

template <class T>
bool lacks(const Catalogue<T>& known, const std::string& id) {
    return !id.empty() && !known.empty() && !known.find(id);
}

} // namespace

void perform(Step& step, const act::ChangeRuleset& action) {
    const Ruleset& rules = *action.rules;
    const auto mark = [](auto& piece, bool orphaned) {
        if (piece->orphaned != orphaned) {
            piece.edit().orphaned = orphaned;
        }
    };
    for (auto& unit : step.battle.units) {
        if (const TroopType* was = step.ruleset.types.find(unit->type);
            was && !unit->base && lacks(rules.types, unit->type)) {
            unit.edit().base = was->base;
        }
        mark(unit, lacks(rules.types, unit->type) || lacks(rules.formations, unit->formation) ||
                       lacks(rules.races, unit->race) || lacks(rules.gun_states, unit->gun));
    }
    for (auto& character : step.battle.characters) {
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
