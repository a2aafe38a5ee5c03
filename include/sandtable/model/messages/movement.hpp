#pragma once

#include "sandtable/model/message.hpp"

// What moves are logged as, and why they are refused.
namespace sandtable::messages {

inline constexpr auto wheels_left =
    wording("rules", "{unit} wheel left {degrees}°, moving {distance}.").with("unit", "degrees", "distance");
inline constexpr auto wheels_right =
    wording("rules", "{unit} wheel right {degrees}°, moving {distance}.").with("unit", "degrees", "distance");
inline constexpr auto turns_left =
    wording("rules", "{unit} turn left {degrees}°, moving {distance}.").with("unit", "degrees", "distance");
inline constexpr auto turns_right =
    wording("rules", "{unit} turn right {degrees}°, moving {distance}.").with("unit", "degrees", "distance");
inline constexpr auto unit_in_reserve = wording("rules", "{unit} are in reserve, not on the table.").with("unit");
inline constexpr auto character_in_reserve =
    wording("rules", "{character} is in reserve, not on the table.").with("character");
inline constexpr auto wheels_only =
    wording("rules", "{unit} are at {state} and may turn only by wheeling.").with("unit", "state");
inline constexpr auto may_only_aim = wording("rules", "{unit} are {state} and cannot move; they may only re-aim, each "
                                                      "unit by itself and by {degrees} degrees in a turn.")
                                         .with("unit", "state", "degrees");
inline constexpr auto cannot_move_in =
    wording("rules", "{unit} cannot move in {formation}; they must change formation first.").with("unit", "formation");
inline constexpr auto cannot_move =
    wording("rules", "{unit} cannot move; they must change formation first.").with("unit");
inline constexpr auto no_move_left = wording("rules", "{unit} have no move left this turn.").with("unit");
inline constexpr auto past_allowance =
    wording("rules", "{unit} would move {distance} this turn; their allowance is {allowance}.")
        .with("unit", "distance", "allowance");
inline constexpr auto moves_because =
    wording("rules", "{unit} move {distance} ({reason}).").with("unit", "distance", "reason");
inline constexpr auto moves = wording("rules", "{unit} move {distance}.").with("unit", "distance");
inline constexpr auto faces_about = wording("rules", "{unit} face about, moving {distance}.").with("unit", "distance");
inline constexpr auto character_turns = wording("rules", "{character} turns.").with("character");
inline constexpr auto character_moves = wording("rules", "{character} moves {distance}.").with("character", "distance");
inline constexpr auto no_piece_named = wording("rules", "no piece is named").with();
inline constexpr auto unit_arrives = wording("rules", "{unit} come onto the table.").with("unit");
inline constexpr auto unit_departs = wording("rules", "{unit} leave the table.").with("unit");
inline constexpr auto wheel_backward =
    wording("rules", "{piece} cannot wheel backward: in battle a wheel goes forward.").with("piece");
inline constexpr auto character_arrives = wording("rules", "{character} takes a place on the table.").with("character");
inline constexpr auto character_departs = wording("rules", "{character} leaves the table.").with("character");

inline constexpr auto no_allowance =
    wording("rules", "{unit} cannot move: their allowance comes to nothing.").with("unit");

} // namespace sandtable::messages
