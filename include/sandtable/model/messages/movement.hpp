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
inline constexpr auto cannot_move = wording("rules", "{unit} cannot move by order.").with("unit");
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

inline constexpr auto past_allowance_in =
    wording("rules", "{unit} would spend {distance} this turn, slowed by {terrain}; their allowance is {allowance}.")
        .with("unit", "distance", "terrain", "allowance");
inline constexpr auto character_past_allowance =
    wording("rules", "{character} would spend {distance} this turn; the allowance is {allowance}.")
        .with("character", "distance", "allowance");
inline constexpr auto going_costs = wording("rules", "Through {terrain} that costs {cost}.").with("terrain", "cost");
inline constexpr auto faces_about_on_the_spot = wording("rules", "{unit} face about.").with("unit");
inline constexpr auto ahead_only =
    wording("rules", "{unit} are at {state} and may move only straight ahead or by wheeling.").with("unit", "state");
inline constexpr auto battery_creeps =
    wording("rules", "{unit} are {state} and would end {distance} from where they took post; the limit is {limit}.")
        .with("unit", "state", "distance", "limit");
inline constexpr auto through_unit = wording("rules", "{piece} cannot pass through {other}.").with("piece", "other");
inline constexpr auto only_back_out =
    wording("rules", "{piece} may only back straight out of {other}.").with("piece", "other");
inline constexpr auto impassable = wording("rules", "{piece} cannot enter {terrain}.").with("piece", "terrain");
inline constexpr auto wades =
    wording("rules", "{unit} have entered the {terrain} away from any crossing.").with("unit", "terrain");
inline constexpr auto stopped_by = wording("rules", "stopped by {obstacle}").with("obstacle");
inline constexpr auto allowance_spent = wording("rules", "the allowance is spent").with();
inline constexpr auto keeps_its_post = wording("rules", "the battery must keep to its post").with();
inline constexpr auto leaves_combat =
    wording("rules", "{unit} are in close combat, and may move only to end in contact with an opponent.").with("unit");
inline constexpr auto fight_ends =
    wording("rules", "{unit} have no opponent left, and are out of the fight.").with("unit");
inline constexpr auto left_for_good =
    wording("rules", "{piece} left the table, which in battle is for good.").with("piece");
inline constexpr auto joins_reserve =
    wording("rules", "{character} cannot join {unit}, who are not on the table.").with("character", "unit");
inline constexpr auto flee = wording("rules", "{unit} flee the field, and are lost.").with("unit");
inline constexpr auto commander_left =
    wording("rules", "{unit} have no brigade, as {commander} has left the table.").with("unit", "commander");
inline constexpr auto left_with_brigade =
    wording("rules", "{unit} have left the table, and so {commander's} brigade.").with("unit", "commander");
inline constexpr auto table_shows_breach =
    wording("rules", "The table shows a move against the rules: {reason}").with("reason");
inline constexpr auto time_to_close_up =
    wording("rules", "Losses opened this gap, so it is not final until turn {turn} ends.").with("turn");
inline constexpr auto left_by_rules =
    wording("rules", "The rules brought this about, so it is no error until there has been a chance to move.").with();
inline constexpr auto contact_needs_charge =
    wording("rules", "{unit} would touch {enemy}; only a charge, a pushback or a pursuit makes contact.")
        .with("unit", "enemy");
inline constexpr auto passes_charger =
    wording("rules", "{unit} cannot go past {charger}, who are charging them.").with("unit", "charger");
inline constexpr auto level_with = wording("rules", "level with {enemy}").with("enemy");
inline constexpr auto character_flees =
    wording("rules", "{character} flees the field with {unit}, and is lost.").with("character", "unit");
inline constexpr auto no_allowance =
    wording("rules", "{unit} cannot move: their allowance comes to nothing.").with("unit");

inline constexpr auto past_allowance_at_pace =
    wording("rules", "At that pace {unit} would spend {distance} this turn; their allowance is {allowance}.")
        .with("unit", "distance", "allowance");
inline constexpr auto past_allowance_after_pivot =
    wording("rules", "{unit} would spend {distance} this turn, as their last pivot is free only if it ends the move; "
                     "their allowance is {allowance}.")
        .with("unit", "distance", "allowance");
inline constexpr auto pace_costs = wording("rules", "At that pace it costs {cost}.").with("cost");
inline constexpr auto costs_in_all = wording("rules", "With the free pivots reckoned, it costs {cost}.").with("cost");
inline constexpr auto costs_nothing = wording("rules", "That costs nothing.").with();
inline constexpr auto not_that_way = wording("rules", "{unit} cannot move in that direction.").with("unit");
inline constexpr auto rider_spent = wording("rules", "{character} can go no further").with("character");
inline constexpr auto no_halting = wording("rules", "no halting in {terrain}").with("terrain");
inline constexpr auto could_not_get_clear =
    wording("rules", "{piece} may not halt in {terrain}, and would have too little move left to get clear.")
        .with("piece", "terrain");
inline constexpr auto must_move_on =
    wording("rules", "{piece} may not halt in {terrain}, and must move clear.").with("piece", "terrain");
inline constexpr auto room_for_only =
    wording("rules", "{piece} have room for only {distance} ({reason}).").with("piece", "distance", "reason");
inline constexpr auto pushed_along =
    wording("rules", "{unit} are pushed {distance} by their friends ({reason}).").with("unit", "distance", "reason");

} // namespace sandtable::messages
