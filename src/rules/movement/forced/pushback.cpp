#include "pushback.hpp"

#include "sandtable/rules/apply.hpp"

namespace sandtable::rules {
namespace {

bool follows_up(const Step& step, const Unit& unit, const Motion& motion) {
    if (unit.this_turn.may_follow <= 0) {
        return false;
    }
    const Footprint& from = step.arrangement(unit).footprint;
    const double slack = tolerance_of(step.ruleset, step.battle).length;
    return within(furthest_travel(from, motion), unit.this_turn.may_follow + slack) &&
           std::ranges::any_of(step.world().enemies_touching(unit.side, from.moved(motion)),
                               [&](Subject enemy) { return has(unit.opponents, step.battle.id_of(enemy)); });
}

} // namespace

void invite_follow_up(Step& step, Subject unit, const Movement& move) {
    Unit& own = step.battle.units[unit.index].edit();
    const bool is_following = own.this_turn.may_follow > 0 && own.owed_moves.empty();
    own.this_turn.may_follow = 0;
    if (is_following || !step.battle.stage) {
        return;
    }
    const double distance = furthest_travel(step.arrangement(own).footprint, move.motion);
    for (const std::string& id : own.opponents) {
        if (!has(move.together, id)) {
            step.unit(id).this_turn.may_follow = distance;
        }
    }
}

const CompulsoryMove* follow_up_of(Step& step, const Movement& move) {
    const auto pushback = std::ranges::find_if(step.ruleset.compulsory_moves, &CompulsoryMove::whole_fight);
    if (pushback == step.ruleset.compulsory_moves.end()) {
        return nullptr;
    }
    bool any = false;
    for (const std::string& id : move.together) {
        if (const Unit* unit = step.battle.unit(id)) {
            if (!follows_up(step, *unit, move.motion)) {
                return nullptr;
            }
            any = true;
        }
    }
    return any ? &*pushback : nullptr;
}

} // namespace sandtable::rules
