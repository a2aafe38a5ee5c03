#pragma once

#include "sandtable/model/battle.hpp"

// A battle as someone may know it, or as it once was.
namespace sandtable::rules {

/// The battle without the hidden pieces, secret states, notes and unrevealed orders of other sides, or anything that
/// would give them away. With no side, it is what an onlooker may know.
[[nodiscard]] Battle view_for(const Ruleset& ruleset, const Battle& battle, std::string_view side = {});

/// The battle as one of its past turns left it, with that turn's log.
[[nodiscard]] Battle replayed(const Battle& battle, std::size_t past_turn);

/// Every piece that a side ever had, as the earliest turn that knew it has it.
[[nodiscard]] Forces first_versions(const Battle& battle);

} // namespace sandtable::rules
