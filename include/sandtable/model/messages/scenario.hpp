#pragma once

#include "sandtable/model/message.hpp"

// Places, and what a scenario says of them.
namespace sandtable::messages {

inline constexpr auto north_edge = wording("rules", "the north edge").with();
inline constexpr auto east_edge = wording("rules", "the east edge").with();
inline constexpr auto south_edge = wording("rules", "the south edge").with();
inline constexpr auto west_edge = wording("rules", "the west edge").with();
inline constexpr auto own_edge = wording("rules", "their own edge").with();
inline constexpr auto enemy_edge = wording("rules", "the enemy's edge").with();
inline constexpr auto own_half = wording("rules", "their own half").with();
inline constexpr auto enemy_half = wording("rules", "the enemy's half").with();
inline constexpr auto own_zone = wording("rules", "their own deployment zone").with();
inline constexpr auto enemy_zone = wording("rules", "the enemy's deployment zone").with();
inline constexpr auto table_centre = wording("rules", "the centre of the table").with();
inline constexpr auto objective_word = wording("rules", "objective").with();
inline constexpr auto any_of_kind = wording("rules", "any {kind}").with("kind");
inline constexpr auto unnamed_terrain = wording("rules", "the {type} \"{id}\"").with("type", "id");
inline constexpr auto in_place = wording("rules", "in {place}").with("place");
inline constexpr auto at_place = wording("rules", "at {place}").with("place");
inline constexpr auto by_place = wording("rules", "by {place}").with("place");
inline constexpr auto road_at_edge = wording("rules", "{place}, at {edge}").with("place", "edge");

inline constexpr auto scenario_length = plural_wording("rules", "The battle lasts {n} {n|turn|turns}.").with("n");
inline constexpr auto scenario_ends_by_rules = wording("rules", "The battle ends as the rules of the game say.").with();
inline constexpr auto scenario_has_no_end = wording("rules", "The battle has no set length.").with();
inline constexpr auto most_points_win = wording("rules", "The side with the most points then wins.").with();
inline constexpr auto rules_name_winner = wording("rules", "The rules of the game say who has won.").with();
inline constexpr auto otherwise_drawn = wording("rules", "Unless a side wins outright, it is a draw.").with();
inline constexpr auto nothing_names_winner =
    wording("rules", "There is no victory condition, so it will be a draw.").with();
inline constexpr auto objective_held_by =
    wording("rules", "{objective}: held by the greater strength within {distance}.").with("objective", "distance");
inline constexpr auto zone_of_size =
    wording("rules", "{zone}: a zone of {width} by {depth}.").with("zone", "width", "depth");
inline constexpr auto arrival_due =
    wording("rules", "Due in turn {turn} {way}: {pieces}.").with("turn", "way", "pieces");

inline constexpr auto any_side = wording("rules", "either side").with();
inline constexpr auto any_of_many_sides = wording("rules", "any side").with();
inline constexpr auto one_point = wording("rules", "1 point").with();
inline constexpr auto some_points = wording("rules", "{points} points").with("points");
inline constexpr auto points_to = wording("rules", "{points} to {side} for {feat}.").with("points", "side", "feat");
inline constexpr auto points_for = wording("rules", "{points} for {feat}").with("points", "feat");
inline constexpr auto points_so_far = wording("rules", "{points} scored as turns ended").with("points");
inline constexpr auto outright_to = wording("rules", "Outright victory to {side} for {feat}.").with("side", "feat");
inline constexpr auto at_the_end = wording("rules", "{feat} at the end").with("feat");
inline constexpr auto as_each_turn_ends = wording("rules", "{feat} as each turn ends").with("feat");
inline constexpr auto side_has_points = wording("rules", "{side}: {points}.").with("side", "points");
inline constexpr auto points_in_parts = wording("rules", "{points} ({reasons})").with("points", "reasons");
inline constexpr auto final_score = wording("rules", "The score: {scores}.").with("scores");
inline constexpr auto score_of_side = wording("rules", "{side} {points}").with("side", "points");

inline constexpr auto each_held = wording("rules", "each {kind} held").with("kind");
inline constexpr auto each_unit_there = wording("rules", "each unit {where}").with("where");
inline constexpr auto each_unit_leaving = wording("rules", "each unit that leaves by {edge}").with("edge");
inline constexpr auto each_unit_destroyed = wording("rules", "each enemy unit destroyed").with();
inline constexpr auto each_point_destroyed = wording("rules", "each army point of enemy units destroyed").with();
inline constexpr auto feat_holding = wording("rules", "holding {place}").with("place");
inline constexpr auto feat_units_there =
    plural_wording("rules", "having {n} {n|unit|units} {where}").with("n", "where");
inline constexpr auto feat_leaving =
    plural_wording("rules", "getting {n} {n|unit|units} off by {edge}").with("n", "edge");
inline constexpr auto feat_units_destroyed = plural_wording("rules", "destroying {n} enemy {n|unit|units}").with("n");
inline constexpr auto feat_points_destroyed =
    wording("rules", "destroying enemy units worth {points} army points").with("points");
inline constexpr auto feat_breaking =
    wording("rules", "breaking the enemy, with {share}% of their units lost or routing").with("share");
inline constexpr auto feat_lasting = wording("rules", "lasting to the end").with();

inline constexpr auto not_due_yet =
    wording("rules", "It is too soon for {piece}: not due until turn {turn}.").with("piece", "turn");
inline constexpr auto not_their_turn_to_arrive =
    wording("rules", "{piece} can come on only in the turn of {side}.").with("piece", "side");
inline constexpr auto wrong_entrance = wording("rules", "{piece} must come on {way}.").with("piece", "way");
inline constexpr auto still_to_arrive =
    wording("rules", "{piece} must come on {way}, or wait for a turn.").with("piece", "way");
inline constexpr auto arrival_waits =
    wording("rules", "{piece} will wait off the table until the next turn.").with("piece");
inline constexpr auto leaves_by = wording("rules", "{unit} leave the table by {edge}.").with("unit", "edge");
inline constexpr auto task_arrive = wording("rules", "come on {way}").with("way");
inline constexpr auto title_arrivals = wording("rules", "Reinforcements").with();
inline constexpr auto from_the_west =
    wording("rules", "Centred {distance} from the west end of {edge}.").with("edge", "distance");
inline constexpr auto from_the_north =
    wording("rules", "Centred {distance} from the north end of {edge}.").with("edge", "distance");
inline constexpr auto from_two_edges =
    wording("rules", "With the front {west} from the west edge and {north} from the north edge.").with("west", "north");
inline constexpr auto no_room_to_arrive = wording("rules", "There is no room to come on in this turn.").with();

inline constexpr auto scenario_lacks = wording("rules", "The scenario names an {problem}").with("problem");
inline constexpr auto rules_name_unknown =
    wording("rules", "For this battle, the rules name an {problem}").with("problem");
inline constexpr auto battle_lacks = wording("rules", "this battle has no place or side called \"{id}\"").with("id");
inline constexpr auto none_of_kind =
    wording("rules", "The scenario names {place}, but the battle has none.").with("place");
inline constexpr auto too_few_to_hold =
    wording("rules", "The scenario gives a victory for {feat}, but there are not so many.").with("feat");
inline constexpr auto place_off_table = wording("rules", "{place} is off the table.").with("place");
inline constexpr auto not_an_edge =
    wording("rules", "Units can leave only by an edge, and not by {place}.").with("place");
inline constexpr auto road_misses_edge =
    wording("rules", "Reinforcements cannot come by {place} at {edge}, as it is no road that runs there.")
        .with("place", "edge");
inline constexpr auto deployed_too_soon =
    wording("rules", "{piece} should be in reserve until turn {turn}.").with("piece", "turn");

} // namespace sandtable::messages
