#include "sandtable/play/free_phases.hpp"

namespace sandtable::play {

bool lists_attack(const Ruleset& ruleset, const Ids& allows) {
    return std::ranges::any_of(allows, [&](const std::string& id) {
        const Test* test = ruleset.tests.find(id);
        return test && is_attack(*test);
    });
}

bool moves_freely(const Ruleset& ruleset, const Phase& phase) {
    return has(phase.allows, spelling(Activity::Move)) &&
           std::ranges::all_of(ruleset.phases, [](const Phase& each) { return each.carries_out.empty(); });
}

bool is_free_to_act(const Game& game, const Unit& unit) {
    const Phase* phase = present_phase(game);
    if (!phase || !phase->allows_more || unit.this_turn.acted || !unit.on_table()) {
        return false;
    }
    const std::string& acting = game.battle.stage->acting;
    const bool waits = phase->one_at_a_time && (phase->strict || !phase->draws.empty()) && !unit.record.active;
    return (acting.empty() || acting == unit.side) && !waits &&
           (moves_freely(*game.ruleset, *phase) || lists_attack(*game.ruleset, phase->allows));
}

std::vector<Decision> free_decisions(const Game& game, const std::vector<Decision>& waiting) {
    const Phase* phase = present_phase(game);
    if (!phase || (!moves_freely(*game.ruleset, *phase) && !lists_attack(*game.ruleset, phase->allows))) {
        return {};
    }
    const Decision::Kind next = waiting.front().kind;
    const bool ends_a_go = has_open_go(game) && (next == Decision::Kind::Draw || next == Decision::Kind::Choice);
    std::vector<Decision> all;
    for (const Side& side : game.battle.sides) {
        const auto may_act = [&](const Shared<Unit>& unit) {
            return unit->side == side.id && is_free_to_act(game, *unit);
        };
        if ((ends_a_go || waiting.back().kind == Decision::Kind::GoOn) &&
            std::ranges::any_of(game.battle.units, may_act)) {
            all.push_back({Decision::Kind::GoOn, Message::plain(phase->name), {}, {side.id}});
        }
    }
    return all;
}

} // namespace sandtable::play
