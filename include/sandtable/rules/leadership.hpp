#pragma once

#include "sandtable/model/report.hpp"

#include <span>

// Who may lead whom, apart from any distance.
namespace sandtable::rules {

[[nodiscard]] inline int cf_of(const Ruleset& ruleset, const Character& character) {
    return character.cf.value_or(ruleset.characters.cf);
}
[[nodiscard]] inline int mf_of(const Ruleset& ruleset, const Character& character) {
    return character.mf.value_or(ruleset.characters.mf);
}

/// "CF 3", saying so if that is assumed.
[[nodiscard]] Message cf_phrase(const Ruleset& ruleset, const Character& character);

/// Why the unit may not be in his brigade, whatever else is in it.
[[nodiscard]] std::optional<Finding> brigade_objection(const Ruleset& ruleset, const Character& character,
                                                       const Unit& unit);
/// Why the unit does not accept his direct control, his CF apart.
[[nodiscard]] std::optional<Finding> direct_objection(const Ruleset& ruleset, const Character& character,
                                                      const Unit& unit);
/// What is wrong with a brigade of exactly these units, each of which he may lead: its size, his CF, its mix.
[[nodiscard]] std::vector<Finding> composition_faults(const Ruleset& ruleset, const Character& character,
                                                      std::span<const Unit* const> members);

} // namespace sandtable::rules
