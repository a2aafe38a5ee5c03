#pragma once

#include "sandtable/model/message.hpp"

// Stand-in values, and the form in which the owner of a book replaces them.
namespace sandtable::messages {

inline constexpr auto stand_ins_in_use =
    wording("rules", "Stand-in values are in use. They are not the book's.").with();

inline constexpr auto whole_game = wording("rules", "The whole game").with();
inline constexpr auto any_key = wording("rules", "any other {what}").with("what");
inline constexpr auto by_keys = wording("rules", "By {keys}").with("keys");
inline constexpr auto key_of_target = wording("rules", "enemy's {what}").with("what");
inline constexpr auto against_keys = wording("rules", "against {keys}").with("keys");
inline constexpr auto general_values = wording("rules", "General").with();

} // namespace sandtable::messages
