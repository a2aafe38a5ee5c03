#pragma once

#include "sandtable/io/roster.hpp"

// Troop profiles: rows that the user keeps for one game, to add to any army.
namespace sandtable::gui {

[[nodiscard]] io::ArmyRows saved_profiles(const Ruleset& ruleset);
void save_profiles(const Ruleset& ruleset, const io::ArmyRows& profiles);
/// The profiles with each named row added, or put in place of its namesake, without what ties it to one army.
[[nodiscard]] io::ArmyRows with_profiles(io::ArmyRows profiles, const io::ArmyRows& rows);

} // namespace sandtable::gui
