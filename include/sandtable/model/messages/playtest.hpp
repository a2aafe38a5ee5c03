#pragma once

#include "sandtable/model/message.hpp"

// Why a playtest cannot be played, or two results cannot be merged.
namespace sandtable::messages {

inline constexpr auto playtest_is_over = wording("rules", "The battle is over.").with();
inline constexpr auto playtest_needs_phases =
    wording("rules", "{rules} has no sequence of play, so the computer cannot play it.").with("rules");
inline constexpr auto playtest_needs_sides = wording("rules", "A game needs units of two sides.").with();
inline constexpr auto playtest_cannot_start = wording("rules", "The battle cannot start. {reason}").with("reason");
inline constexpr auto playtest_endless =
    wording("rules", "Nothing had ended the battle after turn {turn}. Give its scenario a number of turns.")
        .with("turn");
inline constexpr auto playtest_as_it_stands = wording("rules", "As it stands").with();
inline constexpr auto duel_title = wording("rules", "{first} against {second}").with("first", "second");
inline constexpr auto duel_side = wording("rules", "{unit} ({which})").with("unit", "which");

inline constexpr auto merge_other_release =
    wording("rules", "it was made by Sandtable {this}, and not {that}").with("this", "that");
inline constexpr auto merge_other_rules = wording("rules", "it was played by other rules").with();
inline constexpr auto merge_other_battle = wording("rules", "it is of another battle").with();
inline constexpr auto merge_other_players = wording("rules", "it has other players").with();
inline constexpr auto merge_other_seed = wording("rules", "its seed is {this}, and not {that}").with("this", "that");
inline constexpr auto merge_other_comparison = wording("rules", "it compares other rules or plans").with();
inline constexpr auto merge_overlap = wording("rules", "game {number} would be counted twice").with("number");

} // namespace sandtable::messages
