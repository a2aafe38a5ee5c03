#pragma once

#include "sandtable/model/message.hpp"

// Findings about places and ids, and the differences between two reports.
namespace sandtable::messages {

inline constexpr auto rule_assumed = wording("rules", "This rule is assumed.").with();

inline constexpr auto over_points =
    wording("rules", "The army of {side} costs {points} points, which is {excess} over its limit of {limit}.")
        .with("side", "points", "excess", "limit");
inline constexpr auto over_points_at_least =
    wording("rules", "The army of {side} costs at least {points} points, which is {excess} over its limit of {limit}.")
        .with("side", "points", "excess", "limit");

inline constexpr auto finding_changes = wording("rules", "{now} Before: {before}").with("now", "before");
inline constexpr auto no_control = wording("rules", "none").with();
inline constexpr auto direct_under = wording("rules", "direct under {character}").with("character");
inline constexpr auto brigade_under = wording("rules", "brigade under {character}").with("character");
inline constexpr auto layout_noun = wording("rules", "layout").with();
inline constexpr auto layout_and_size =
    wording("rules", "{layout} ({width} by {depth})").with("layout", "width", "depth");
inline constexpr auto control_noun = wording("rules", "control").with();
inline constexpr auto allowance_noun = wording("rules", "move allowance").with();
inline constexpr auto not_a_number = wording("rules", "not a number").with();
inline constexpr auto yes = wording("rules", "yes").with();
inline constexpr auto no = wording("rules", "no").with();
inline constexpr auto value_appears = wording("rules", "{unit}: {name} is {value}.").with("unit", "name", "value");
inline constexpr auto value_changes =
    wording("rules", "{unit}: {name} goes from {before} to {now}.").with("unit", "name", "before", "now");
inline constexpr auto value_vanishes = wording("rules", "{unit}: {name} was {value}.").with("unit", "name", "value");

inline constexpr auto lacks_race =
    wording("rules", "{ruleset} has no race \"{id}\"; choose another for {piece}.").with("ruleset", "id", "piece");
inline constexpr auto lacks_terrain =
    wording("rules", "{ruleset} has no terrain type \"{id}\"; choose another for {piece}.")
        .with("ruleset", "id", "piece");
inline constexpr auto lacks_type = wording("rules", "{ruleset} has no troop type \"{id}\"; choose another for {piece}.")
                                       .with("ruleset", "id", "piece");
inline constexpr auto lacks_formation =
    wording("rules", "{ruleset} has no formation \"{id}\"; choose another for {piece}.").with("ruleset", "id", "piece");
inline constexpr auto lacks_gun_state =
    wording("rules", "{ruleset} has no gun state \"{id}\"; choose another for {piece}.").with("ruleset", "id", "piece");
inline constexpr auto unknown_key =
    wording("rules", "The key \"{key}\" of {owner} is unknown; it is kept and has no effect.").with("key", "owner");
inline constexpr auto did_you_mean = wording("rules", "Did you mean \"{guess}\"?").with("guess");
inline constexpr auto no_race =
    wording("rules", "No race is given for {piece}, so who will follow whom is not judged.").with("piece");
inline constexpr auto the_battle = wording("rules", "the battle").with();
inline constexpr auto picture_by_id = wording("rules", "picture {id}").with("id");
inline constexpr auto marker_by_tag = wording("rules", "marker {tag}").with("tag");
inline constexpr auto terrain_by_id = wording("rules", "terrain {id}").with("id");

inline constexpr auto unit_outside_zone =
    wording("rules", "{unit} reach {distance} outside the deployment zone of {side}; the tolerance is {tolerance}.")
        .with("unit", "distance", "side", "tolerance");
inline constexpr auto character_outside_zone =
    wording("rules",
            "{character} reaches {distance} outside the deployment zone of {side}; the tolerance is {tolerance}.")
        .with("character", "distance", "side", "tolerance");
inline constexpr auto unit_off_table =
    wording("rules", "{unit} reach {distance} past the table's edge; the tolerance is {tolerance}.")
        .with("unit", "distance", "tolerance");
inline constexpr auto character_off_table =
    wording("rules", "{character} reaches {distance} past the table's edge; the tolerance is {tolerance}.")
        .with("character", "distance", "tolerance");
inline constexpr auto length_assumed = wording("rules", "{length} (assumed)").with("length");
inline constexpr auto pieces_overlap =
    wording("rules", "{first} and {second} overlap by {depth}; the tolerance is {tolerance}.")
        .with("first", "second", "depth", "tolerance");
inline constexpr auto units_too_close =
    wording("rules", "{first} and {second} are {gap} apart; units must keep {limit} between them.")
        .with("first", "second", "gap", "limit");

inline constexpr auto base_assumed = wording("rules", "The base size of {pieces} is assumed.").with("pieces");
inline constexpr auto base_usual =
    wording("rules", "No base size is given for {pieces}, so the usual one is taken.").with("pieces");

inline constexpr auto stat_assumed =
    wording("rules", "No {stat} is given for {character}, so {value} is assumed.").with("stat", "character", "value");

} // namespace sandtable::messages
