#pragma once

#include "sandtable/model/message.hpp"

// What a fix would do, and why a piece was left out of a plan.
namespace sandtable::messages {

inline constexpr auto no_ground =
    wording("rules", "The zone has no clear ground {width} wide and {depth} deep.").with("width", "depth");
inline constexpr auto no_ground_by_brigade =
    wording("rules", "The zone has no clear ground {width} wide and {depth} deep next to their brigade.")
        .with("width", "depth");
inline constexpr auto no_legal_place = wording("rules", "No legal place was found. {reason}").with("reason");
inline constexpr auto with_reserve = wording("rules", "With {unit}, in reserve.").with("unit");
inline constexpr auto no_ground_for_base = wording("rules", "The zone has no clear ground for the base.").with();

inline constexpr auto two_fixes = wording("rules", "{first}. {second}").with("first", "second");
inline constexpr auto fix_move = wording("rules", "Move {piece} by {distance}").with("piece", "distance");
inline constexpr auto fix_move_brigade =
    wording("rules", "Move {piece} and their brigade by {distance}").with("piece", "distance");
inline constexpr auto fix_form = wording("rules", "Form {unit} as {layout}").with("unit", "layout");
inline constexpr auto fix_assign = wording("rules", "Put {units} in {commander's} brigade").with("units", "commander");
inline constexpr auto fix_detach = wording("rules", "Take {units} out of the brigade").with("units");
inline constexpr auto fix_join =
    wording("rules", "Put {character} in the front rank of {unit}").with("character", "unit");

inline constexpr auto would_follow = wording("rules", "Then {fault}").with("fault");

inline constexpr auto brigade_pinned = wording("rules", "{commander's} brigade is pinned").with("commander");
inline constexpr auto no_fellows =
    wording("rules", "Their side has no other troops that may share a brigade with them.").with();
inline constexpr auto reasons_and_more = wording("rules", "{reasons}; nor can any other take them.").with("reasons");
inline constexpr auto reasons = wording("rules", "{reasons}.").with("reasons");
inline constexpr auto no_character = wording("rules", "Their side has no character.").with();
inline constexpr auto no_leader = wording("rules", "No character may lead them. {reason}").with("reason");
inline constexpr auto leader_elsewhere =
    wording("rules", "They can only be under direct control, and {characters} cannot be spared for that.")
        .with("characters");
inline constexpr auto width_changed =
    wording("rules", "The front of {unit} goes from {before} to {now} files.").with("unit", "before", "now");
inline constexpr auto formation_changed =
    wording("rules", "The formation of {unit} goes from {before} to {now}.").with("unit", "before", "now");
inline constexpr auto terrain_left_over = wording("rules", "There is no room for {pieces}.").with("pieces");
inline constexpr auto crossing_added =
    wording("rules", "A {crossing} that is not among your pieces is added, so that the river can be crossed.")
        .with("crossing");
inline constexpr auto search_stopped =
    wording("rules", "the search was stopped before it tried {character}").with("character");
inline constexpr auto may_not_mix =
    wording("rules", "they may not mix with the troops of {character}").with("character");
inline constexpr auto no_fellows_under =
    wording("rules", "{character} has no other troops to brigade them with").with("character");

inline constexpr auto capacity_too_low =
    wording("rules", "{character} cannot lead a brigade with {capacity}").with("character", "capacity");
inline constexpr auto brigade_full =
    wording("rules", "{commander's} brigade is full, with {capacity}").with("commander", "capacity");

inline constexpr auto numbered_plan = wording("rules", "Plan {number}").with("number");
inline constexpr auto no_such_plan =
    wording("rules", "There is no plan called {name} for {side}.").with("side", "name");
inline constexpr auto plan_after_start =
    wording("rules", "The battle has started, so the pieces cannot be deployed again.").with();
inline constexpr auto too_many_plans =
    wording("rules", "A battle can keep {most} plans; forget one first.").with("most");
inline constexpr auto too_many_sketches = wording("rules", "A battle can hold {most} arrows and notes.").with("most");

} // namespace sandtable::messages
