#include "losses.hpp"
#include "perform.hpp"
#include "rules/command/closing_up.hpp"
#include "rules/layout/formation_legality.hpp"
#include "rules/layout/thinning.hpp"
#include "rules/sequence/effects.hpp"
#include "rules/sequence/events.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/prices.hpp"

namespace sandtable::rules {
namespace {

/// What is left takes the name of a formation that it makes or, failing that, is excused.
void settle_formation(Step& step, Unit& unit) {
    unit.depleted = false;
    const Arrangement& now = step.arrangement(unit);
    if (!now.fault()) {
        return;
    }
    const auto made =
        std::ranges::find_if(now.matches, [&](const Formation* each) { return !is_chance_cloud(unit, *each); });
    if (made == now.matches.end()) {
        unit.depleted = true;
        return;
    }
    unit.formation = (*made)->id;
    step.log(messages::remainder_stands_in(unit, (*made)->name), {unit.id});
}

/// The gaps in some brigades, each known by the index of one of its units.
using BrigadeGaps = std::map<std::size_t, Gaps>;

/// Those of the unit's own brigade, and of any whose commander stands in it and so shifts as it thins.
BrigadeGaps gaps_at_stake(const Step& step, std::size_t unit) {
    const std::vector<Shared<Unit>>& units = step.battle.units;
    BrigadeGaps gaps{{unit, gaps_around(step, *units[unit])}};
    for (const auto& character : step.battle.characters) {
        if (!character->joined() || character->leads != units[unit]->id || character->id == units[unit]->brigade) {
            continue;
        }
        const auto member = std::ranges::find(units, character->id, [](const auto& each) { return each->brigade; });
        if (member != units.end()) {
            gaps.emplace(static_cast<std::size_t>(member - units.begin()), gaps_around(step, **member));
        }
    }
    return gaps;
}

void excuse_new_gaps(Step& step, const BrigadeGaps& before) {
    for (const auto& [member, gaps] : before) {
        excuse_gaps(step, step.battle.units[member].edit(), gaps);
    }
}

} // namespace

void make_room_for_characters(Step& step) {
    const Ruleset& ruleset = step.new_ruleset ? *step.new_ruleset : step.ruleset;
    if (!step.in_battle() || !step.battle.characters_take_room || step.new_ruleset) {
        count_joiners(ruleset, step.battle, step.battle);
        return;
    }
    Forces counted = step.battle;
    count_joiners(ruleset, step.battle, counted);
    for (std::size_t i = 0; i < counted.units.size(); ++i) {
        if (counted.units[i]->joiners == step.battle.units[i]->joiners) {
            continue;
        }
        const BrigadeGaps gaps = gaps_at_stake(step, i);
        Unit& unit = step.battle.units[i].edit();
        const bool was_sound = !step.arrangement(unit).fault();
        unit.joiners = counted.units[i]->joiners;
        if (was_sound) {
            settle_formation(step, unit);
        }
        excuse_new_gaps(step, gaps);
    }
}

void destroy(Step& step, Subject piece) {
    step.destroy(piece);
    if (!step.in_battle()) {
        return;
    }
    for (const Relation loser : {Relation::Side, Relation::Commander}) {
        if (const auto holder = piece.holder == Holder::Unit ? step.world().related(piece, loser) : std::nullopt) {
            Record& record = step.battle.edit_record(*holder);
            ++record.units_lost;
            record.points_lost += price_of(step.ruleset, *step.battle.units[piece.index]).points.value_or(0);
        }
    }
    take_effects(step, piece.holder == Holder::Unit ? step.ruleset.losses.destroyed : step.ruleset.losses.killed,
                 {piece});
}

void perform(Step& step, const act::Lose& action) {
    step.require_piece(action.id);
    lose_bases(step, step.subject(action.id), action);
}

void lose_bases(Step& step, Subject subject, act::Lose loss) {
    if (subject.holder == Holder::Character) {
        step.log(messages::killed(step.battle.name_of(subject)), {loss.id});
        destroy(step, subject);
        return;
    }
    Unit& unit = step.battle.units[subject.index].edit();
    const Arrangement& was = step.arrangement(unit);
    if (loss.stand) {
        if (*loss.stand >= unit.stands.size()) {
            Step::reject(messages::no_such_stand(unit));
        }
        loss.crew = was.stands[*loss.stand].role == Role::Crew;
        loss.count = gun_state_of(step.ruleset, unit) ? 1 : unit.per_base;
    }
    if (loss.crew && !gun_state_of(step.ruleset, unit)) {
        Step::reject(messages::no_crew(unit));
    }
    const long long strength = bases_of(step.ruleset, unit);
    const long long there_are = loss.crew ? strength - was.measurements.count : was.measurements.count;
    const auto bases = [&](long long count) {
        return loss.crew ? messages::crew_stands(count) : bases_phrase(step.ruleset, unit, count);
    };
    const BrigadeGaps gaps = gaps_at_stake(step, subject.index);
    if (loss.count >= there_are) {
        step.log(messages::destroyed(unit, bases(there_are)), {unit.id});
        destroy(step, subject);
        excuse_new_gaps(step, gaps);
        return;
    }

    step.rules_moved = true; // Those who are left close up.
    if (was.formation) {
        unit.formation = was.formation->id;
    }
    remove_bases(step, unit, was, loss);
    step.log(messages::losses(unit, bases(loss.count), there_are - loss.count), {unit.id});
    if (!was.fault()) {
        settle_formation(step, unit);
    }
    if (!step.in_battle()) {
        return;
    }
    excuse_new_gaps(step, gaps);
    if (unit.emplaced) {
        unit.emplaced = *unit.emplaced + (step.arrangement(unit).body().centre - was.body().centre);
    }
    unit.losses += loss.crew ? 0 : loss.count;
    unit.lost_since_check += static_cast<int>(strength - bases_of(step.ruleset, unit));
    if (const LossRules& rules = step.ruleset.losses; rules.when.holds(step.scope(subject))) {
        unit.lost_since_check = 0;
        raise_event(step, subject, rules.raises);
    }
}

} // namespace sandtable::rules
