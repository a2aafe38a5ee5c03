#pragma once

#include "sandtable/model/report.hpp"

#include <span>

// Who may lead whom, apart from any distance.
namespace sandtable::rules {

/// A character's stat, given or by default; 0 if the ruleset has no such stat or it is not known.
[[nodiscard]] int stat_of(const Ruleset& ruleset, const Character& character, std::string_view stat);
/// How many units he can control.
[[nodiscard]] inline int capacity_of(const Ruleset& ruleset, const Character& character) {
    return stat_of(ruleset, character, ruleset.capacity);
}
/// "CF 3", saying so if that is assumed.
[[nodiscard]] Message capacity_phrase(const Ruleset& ruleset, const Character& character);

/// Why the unit may not be in his brigade, whatever else is in it.
[[nodiscard]] std::optional<Finding> brigade_objection(const Ruleset& ruleset, const Character& character,
                                                       const Unit& unit);
/// Why the unit does not accept his direct control, his capacity apart.
[[nodiscard]] std::optional<Finding> direct_objection(const Ruleset& ruleset, const Character& character,
                                                      const Unit& unit);
/// Whether only a character with a skill for them may take direct control of these troops.
[[nodiscard]] inline bool needs_handler(const Ruleset& ruleset, const Unit& unit) {
    const TroopType* type = ruleset.types.find(unit.type);
    return type && !type->handling.direct_skill.empty();
}
/// What is wrong with a brigade of exactly these units, each of which he may lead: its size, his capacity, its mix.
[[nodiscard]] std::vector<Finding> composition_faults(const Ruleset& ruleset, const Character& character,
                                                      std::span<const Unit* const> members);

} // namespace sandtable::rules
