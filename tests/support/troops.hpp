#pragma once

#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "support/catch.hpp"

namespace sandtable::fixtures {

inline const Ruleset& company() {
    static const auto ruleset = io::load_ruleset("john-company");
    return *ruleset;
}
inline const Ruleset& warlord() {
    static const auto ruleset = io::load_ruleset("fantasy-warlord");
    return *ruleset;
}

/// Red troops at (900, 600), on their type's usual bases.
inline Unit troops(std::string type, std::string formation, int count, std::optional<int> files = {}) {
    Unit unit;
    unit.id = "u1";
    unit.name = "Guards";
    unit.side = "red";
    unit.race = warlord().types.find(type) && type != "artillery" ? "human" : "";
    unit.type = std::move(type);
    unit.formation = std::move(formation);
    unit.count = count;
    unit.files = files;
    unit.at = Pose{{900, 600}, 0};
    return unit;
}

inline Battle battle_of(const std::vector<Unit>& units, const std::vector<Character>& characters = {}) {
    Battle battle;
    battle.sides = {{.id = "red"}, {.id = "blue"}};
    battle.units.assign(units.begin(), units.end());
    battle.characters.assign(characters.begin(), characters.end());
    return battle;
}

inline Battle after(const Ruleset& ruleset, const Battle& battle, const Actions& actions) {
    Outcome outcome = rules::apply_all(ruleset, battle, actions);
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        FAIL(refusal->message.text(LengthUnit::Millimetre));
    }
    return std::get<Applied>(std::move(outcome)).battle;
}

inline Unit loosened(const Ruleset& ruleset, const Unit& unit) {
    return *after(ruleset, battle_of({unit}), {{act::Loosen{unit.id}}}).units.front();
}

inline Arrangement judged(const Ruleset& ruleset, const Unit& unit) {
    return rules::arrange(ruleset, unit, ruleset.tolerance);
}

/// The first error in millimetres, or nothing.
inline std::string fault_of(const Ruleset& ruleset, const Unit& unit) {
    const Arrangement read = judged(ruleset, unit);
    return read.fault() ? read.fault()->message.text(LengthUnit::Millimetre) : "";
}

inline Unit nudged(Unit unit, std::size_t stand, Vec by, double turn = 0) {
    Pose& pose = unit.stands.at(stand).pose;
    pose = {pose.position + by, normal_angle(pose.facing + turn)};
    return unit;
}

} // namespace sandtable::fixtures
