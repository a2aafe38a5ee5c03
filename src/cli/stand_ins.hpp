#pragma once

#include "sandtable/rules/apply.hpp"

// What the commands say about stand-in values.
namespace sandtable::cli {

/// Prints a line while any stand-in is in use.
void print_if_standing_in(const Game& game);
/// How to get stand-ins for these rules; empty if they have them, or there are none.
[[nodiscard]] std::string stand_in_advice(const Ruleset& ruleset, std::string_view command = "play");
/// Gives that advice on standard error, if the refusal names a value that the rules lack.
void advise_if_lacking(const Game& game, const Refusal& refusal, std::string_view command = "play");

} // namespace sandtable::cli
