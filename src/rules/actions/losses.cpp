#include "losses.hpp"
#include "perform.hpp"
#include "rules/command/closing_up.hpp"
#include "rules/layout/formation_legality.hpp"
#include "rules/layout/loose_stands.hpp"
#include "rules/sequence/effects.hpp"
#include "rules/sequence/events.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {
namespace {

/// Every formed base is gone, and the skirmishers are the unit, where they stood.
void leave_skirmishers(const Step& step, Unit& unit, const Arrangement& was) {
    if (unit.at) {
        const Frame frame(*unit.at);
        unit.at = frame.to_table(Pose{{0, frame.to_local(was.stands.back().pose.position).y}, 0});
    }
    if (step.ruleset.skirmishers) {
        unit.formation = step.ruleset.skirmishers->formation;
    }
    unit.skirmishers = 0;
    unit.open = false;
    unit.files = unit.count;
}

/// A ring closes up as it thins, unless that would bring it down on a piece that it surrounds.
void keep_ring_wide(const Step& step, Unit& unit, const Arrangement& was) {
    const RingSize ring = ring_of(was);
    const auto unit_inside = [&](const Shared<Unit>& other) {
        return other->id != unit.id && other->on_table() &&
               norm(step.arrangement(*other).body().centre - ring.centre) < ring.radius;
    };
    const auto character_inside = [&](const Shared<Character>& other) {
        return other->at && norm(step.stand_of(*other)->box().centre - ring.centre) < ring.radius;
    };
    if (std::ranges::any_of(step.battle.units, unit_inside) ||
        std::ranges::any_of(step.battle.characters, character_inside)) {
        unit.radius = ring.radius;
        unit.at->position = unit.at->position + (ring.centre - ring_of(step.arrangement(unit)).centre);
    }
}

void thin_ranks(const Step& step, Unit& unit, const Arrangement& was, const act::Lose& loss) {
    const Measurements& measurements = was.measurements;
    // Lost crew are missing from the last guns first, so a gun that goes takes its share of them along.
    for (int guns = unit.count; guns > unit.count - loss.count; --guns) {
        unit.crew_lost -= (unit.crew_lost + guns - 1) / guns;
    }
    unit.count -= loss.count;
    unit.ranks.reset();
    if (unit.count <= measurements.skirmishers) {
        leave_skirmishers(step, unit, was);
        return;
    }
    if (measurements.files > 0) {
        unit.files = std::min(measurements.files, unit.count - measurements.skirmishers + unit.character_places());
    }
    if (unit.at && was.formation && was.formation->shape == Shape::Ring) {
        keep_ring_wide(step, unit, was);
    } else if (unit.at && measurements.ranks() == 1 && loss.from != act::LossFrom::Rear) {
        const double narrowing = measurements.size.width - step.arrangement(unit).measurements.size.width;
        unit.at = Frame(*unit.at).to_table(Pose{{(loss.from == act::LossFrom::Left ? 1 : -1) * narrowing / 2, 0}, 0});
    }
}

void take_loose_stands(const Step& step, Unit& unit, const Arrangement& was, const act::Lose& loss) {
    const int per_stand = gun_state_of(step.ruleset, unit) ? 1 : unit.per_base;
    if (loss.count % per_stand != 0) {
        Step::refuse(messages::lost_whole(unit, per_stand));
    }
    std::vector<std::size_t> lost =
        stands_lost(step.ruleset, unit, tolerance_of(step.ruleset, step.battle), loss, loss.count / per_stand);
    // What was worked out from the whole unit might be read differently from what is left of it.
    for (std::size_t i = 0; i < unit.stands.size(); ++i) {
        if (was.stands[i].role != Role::Troop) {
            unit.stands[i].role = was.stands[i].role;
        }
    }
    unit.open = was.measurements.open;
    unit.skirmishers = was.measurements.skirmishers;
    unit.count = was.measurements.count - (loss.crew ? 0 : loss.count);
    std::ranges::sort(lost, std::greater());
    for (const std::size_t index : lost) {
        unit.skirmishers -= was.stands[index].skirmisher ? per_stand : 0;
        unit.stands.erase(unit.stands.begin() + static_cast<std::ptrdiff_t>(index));
    }
    if (unit.skirmishers >= unit.count) {
        leave_skirmishers(step, unit, was);
    }
}

/// What is left takes the name of a formation that it makes or, failing that, is excused.
void settle_formation(Step& step, Unit& unit) {
    unit.depleted = false;
    const Arrangement now = step.arrangement(unit);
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

} // namespace

void make_room_for_characters(Step& step) {
    const Ruleset& ruleset = step.new_ruleset ? *step.new_ruleset : step.ruleset;
    if (!step.in_battle() || !step.battle.characters_take_room || step.new_ruleset) {
        count_joiners(ruleset, step.battle, step.battle);
        return;
    }
    const std::vector<Shared<Unit>> before = step.battle.units;
    count_joiners(ruleset, step.battle, step.battle);
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (before[i]->joiners != step.battle.units[i]->joiners && !step.arrangement(*before[i]).fault()) {
            settle_formation(step, step.battle.units[i].edit());
        }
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
            record.points_lost += step.battle.piece_at(piece)->points.value_or(0);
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
    const Arrangement was = step.arrangement(unit);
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
    const Gaps gaps = gaps_around(step, unit);
    if (loss.count >= there_are) {
        step.log(messages::destroyed(unit, bases(there_are)), {unit.id});
        destroy(step, subject);
        excuse_gaps(step, unit, gaps);
        return;
    }

    if (was.formation) {
        unit.formation = was.formation->id;
    }
    if (unit.loose()) {
        take_loose_stands(step, unit, was, loss);
    } else if (loss.crew) {
        unit.crew_lost += loss.count;
    } else {
        thin_ranks(step, unit, was, loss);
    }
    step.log(messages::losses(unit, bases(loss.count), there_are - loss.count), {unit.id});
    if (!was.fault()) {
        settle_formation(step, unit);
    }
    if (!step.in_battle()) {
        return;
    }
    excuse_gaps(step, unit, gaps);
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
