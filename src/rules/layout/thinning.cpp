// Which bases a unit loses, and where the rest then stand.
#include "thinning.hpp"

#include "formation_legality.hpp"
#include "loose_stands.hpp"
#include "rules/command/closing_up.hpp"
#include "rules/contact/contact.hpp"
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
    } else if (unit.at && measurements.rows.empty() && loss.from != act::LossFrom::Rear) {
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

void take_bases(const Step& step, Unit& unit, const Arrangement& was, const act::Lose& loss) {
    if (unit.loose()) {
        take_loose_stands(step, unit, was, loss);
    } else if (loss.crew) {
        unit.crew_lost += loss.count;
    } else {
        thin_ranks(step, unit, was, loss);
    }
}

/// The pieces that touch a unit. Both sides of a fight lose their bases in one action, so each is as it now stands.
struct Neighbours {
    std::vector<Footprint> all;
    std::vector<Footprint> enemy_units;
    std::vector<Footprint> own_characters;
};

Neighbours neighbours_of(const Step& step, const Unit& unit, const Arrangement& was) {
    const Bounds around = was.footprint.bounds().grown(tolerance_of(step.ruleset, step.battle).length + noise);
    Neighbours found;
    for (const Subject subject : step.world().near(around, Holder::Unit)) {
        const Unit& other = *step.battle.units[subject.index];
        if (other.id != unit.id && other.on_table() && !step.is_destroyed(subject)) {
            found.all.push_back(step.arrangement(other).footprint);
            if (other.side != unit.side) {
                found.enemy_units.push_back(found.all.back());
            }
        }
    }
    for (const Subject subject : step.world().near(around, Holder::Character)) {
        const Character& other = *step.battle.characters[subject.index];
        if (other.at && !step.is_destroyed(subject)) {
            found.all.emplace_back(std::array{Box::at({}, base_of(step.ruleset, other))}, *other.at);
            if (other.side == unit.side) {
                found.own_characters.push_back(found.all.back());
            }
        }
    }
    return found;
}

/// One way in which a unit could stand after its losses.
struct Remnant {
    Unit unit;
    bool is_usual = true;    ///< Ranks give up one end, so that no base shifts, and other shapes close up evenly.
    bool keeps_front = true; ///< Otherwise it is the rear edge that stays.
};

/// How well a remnant stands. Each member counts only where those before it are equal.
struct RemnantMerit {
    bool overlaps_nobody = false;
    int enemies_touched = 0;
    bool keeps_front = false;
    int minus_brigade_gaps = 0;
    int characters_touched = 0;
    bool is_usual = false;
    int bases_in_contact = 0;
    auto operator<=>(const RemnantMerit&) const = default;
};

/// The remnant must have been put in the step's battle.
RemnantMerit merit_of(const Step& step, const Remnant& remnant, const Neighbours& neighbours) {
    const Arrangement& laid = step.arrangement(remnant.unit);
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    const auto overlaps = [&](const Footprint& other) {
        return overlap(laid.footprint, other, tolerance.length).has_value();
    };
    RemnantMerit merit{.overlaps_nobody = std::ranges::none_of(neighbours.all, overlaps),
                       .keeps_front = remnant.keeps_front,
                       .minus_brigade_gaps = -static_cast<int>(gaps_around(step, remnant.unit).size()),
                       .is_usual = remnant.is_usual};
    for (const Footprint& enemy : neighbours.enemy_units) {
        const auto touching = std::ranges::count_if(laid.stands, [&](const Stand& stand) {
            return std::ranges::any_of(
                enemy.parts(), [&](const Box& part) { return shared_edge(stand.box(), part, tolerance).has_value(); });
        });
        merit.enemies_touched += touching > 0 ? 1 : 0;
        merit.bases_in_contact += static_cast<int>(touching);
    }
    for (const Footprint& character : neighbours.own_characters) {
        merit.characters_touched += shortest_line(character, laid.footprint, tolerance.length) ? 1 : 0;
    }
    return merit;
}

std::vector<Remnant> remnants_of(const Step& step, const Unit& unit, const Arrangement& was, act::Lose loss,
                                 const std::vector<act::LossFrom>& ends) {
    const bool in_files = was.measurements.files > 0;
    std::vector<Remnant> remnants;
    for (const act::LossFrom end : ends) {
        Remnant remnant{unit, in_files != (end == act::LossFrom::Rear)};
        loss.from = end;
        take_bases(step, remnant.unit, was, loss);
        if (std::ranges::count(remnants, remnant.unit, &Remnant::unit) > 0) {
            continue;
        }
        remnants.push_back(remnant);
        const double shortening = was.measurements.size.depth - step.arrangement(remnant.unit).measurements.size.depth;
        if (!unit.loose() && shortening > noise && remnant.unit.count > was.measurements.skirmishers) {
            remnant.unit.at = Frame(*remnant.unit.at).to_table(Pose{{0, shortening}, 0});
            remnant.keeps_front = false;
            remnants.push_back(std::move(remnant));
        }
    }
    return remnants;
}

std::optional<act::LossFrom> end_chosen(const Unit& unit, const act::Lose& loss) {
    if (loss.from != act::LossFrom::Rear) {
        return loss.from;
    }
    if (!unit.loses_from) {
        return std::nullopt;
    }
    constexpr std::array ends{act::LossFrom::Rear, act::LossFrom::Left, act::LossFrom::Right}; // In RankPlace's order.
    return ends.at(static_cast<std::size_t>(*unit.loses_from));
}

} // namespace

void remove_bases(Step& step, Unit& unit, const Arrangement& was, act::Lose loss) {
    const std::optional<act::LossFrom> chosen = end_chosen(unit, loss);
    if (!step.battle.stage || !was.at || loss.crew || loss.stand) {
        loss.from = chosen.value_or(act::LossFrom::Rear);
        take_bases(step, unit, was, loss);
        return;
    }
    std::vector ends{act::LossFrom::Right, act::LossFrom::Left, act::LossFrom::Rear};
    if (chosen) {
        ends = {*chosen};
    }
    const std::vector<Remnant> remnants = remnants_of(step, unit, was, loss, ends);
    const Remnant* best = &remnants.front();
    if (remnants.size() > 1) {
        const Neighbours neighbours = neighbours_of(step, unit, was);
        std::optional<RemnantMerit> most;
        for (const Remnant& remnant : remnants) {
            unit = remnant.unit;
            if (const RemnantMerit merit = merit_of(step, remnant, neighbours); !most || merit > *most) {
                most = merit;
                best = &remnant;
            }
        }
    }
    unit = best->unit;
}

} // namespace sandtable::rules
