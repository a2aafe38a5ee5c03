#include "survivors.hpp"

namespace sandtable::rules {
namespace {

Footprint base_at(Pose pose, Size size) {
    return {std::array{Box::at({}, size)}, pose};
}

/// The ground of the pieces that stay.
std::vector<Footprint> taken_ground(const Step& step, const IdSet& gone) {
    std::vector<Footprint> taken;
    for (const auto& unit : step.battle.units) {
        if (unit->on_table() && !gone.contains(unit->id)) {
            taken.push_back(step.arrangement(*unit).footprint);
        }
    }
    for (const auto& character : step.battle.characters) {
        if (character->at && !gone.contains(character->id)) {
            taken.push_back(base_at(*character->at, base_of(step.ruleset, *character)));
        }
    }
    return taken;
}

/// Tries rings of places ever further out, each from the rear round to the front. With none free he stays.
Pose nearest_free_place(const Step& step, Pose from, Size base, const std::vector<Footprint>& taken) {
    constexpr int rings = 60;
    const double tolerance = tolerance_of(step.ruleset, step.battle).length;
    const auto is_free = [&](Pose pose) {
        const Footprint own = base_at(pose, base);
        return within(step.battle.table_bounds().overhang(own.bounds()), tolerance) &&
               std::ranges::none_of(taken, [&](const Footprint& other) {
                   return own.bounds().meets(other.bounds()) && overlap(own, other, tolerance);
               });
    };
    for (int ring = 0; ring <= rings; ++ring) {
        for (const int turn : {180, 135, -135, 90, -90, 45, -45, 0}) {
            const Pose pose{from.position + ahead_of(from.facing + turn) * (ring * base.width / 4), from.facing};
            if (is_free(pose)) {
                return pose;
            }
        }
    }
    return from;
}

} // namespace

void release_characters(Step& step, const IdSet& gone) {
    // Where each stands depends on who else has joined his unit, so all are found before any leaves.
    std::vector<std::pair<std::size_t, Pose>> stranded;
    for (std::size_t i = 0; i < step.battle.characters.size(); ++i) {
        const Character& character = *step.battle.characters[i];
        if (character.joined() && gone.contains(character.leads) && !gone.contains(character.id)) {
            if (const auto stand = step.stand_of(character)) {
                stranded.emplace_back(i, stand->pose);
            }
        }
    }
    std::vector<Footprint> taken;
    if (!stranded.empty()) {
        taken = taken_ground(step, gone);
    }
    for (const auto& [index, pose] : stranded) {
        Character& character = step.battle.characters[index].edit();
        const Size base = base_of(step.ruleset, character);
        character.at = character.trail.left_table ? pose : nearest_free_place(step, pose, base, taken);
        taken.push_back(base_at(*character.at, base));
    }
    for (auto& character : step.battle.characters) {
        if (gone.contains(character->leads)) {
            character.edit().leads.clear();
        }
    }
}

} // namespace sandtable::rules
