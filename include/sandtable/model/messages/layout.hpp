#pragma once

#include "sandtable/model/message.hpp"

// Findings about formations.
namespace sandtable::messages {

inline constexpr auto wrong_spacing =
    wording("rules", "{unit} stand {spacing} base widths apart; {formation} needs {needed}.")
        .with("unit", "spacing", "formation", "needed");
inline constexpr auto spacing_out_of_range =
    wording("rules", "{unit} stand {spacing} base widths apart; {formation} needs {least} to {most}.")
        .with("unit", "spacing", "formation", "least", "most");
inline constexpr auto too_many_skirmishers =
    wording("rules", "{unit} send out {skirmishers} of {count} as skirmishers; at least one must stay formed, or the "
                     "whole unit takes {formation}.")
        .with("unit", "skirmishers", "count", "formation");

inline constexpr auto type_has_no_formation =
    wording("rules", "{unit} may not form {formation}: as {type} they may use no formation.")
        .with("unit", "formation", "type");
inline constexpr auto type_may_not_form =
    wording("rules", "{unit} may not form {formation}: as {type} they may use only {others}.")
        .with("unit", "formation", "type", "others");
inline constexpr auto number_range = wording("rules", "{first} to {last}").with("first", "last");
inline constexpr auto guns = plural_wording("rules", "{n} {n|gun|guns}").with("n");
inline constexpr auto needs_close_order =
    wording("rules", "{unit} may not use open order in {formation}; it needs close order.").with("unit", "formation");
inline constexpr auto may_not_skirmish =
    wording("rules", "{unit} may not skirmish, so they cannot send skirmishers ahead.").with("unit");
inline constexpr auto too_few_bases =
    wording("rules", "{unit} have {bases}; it takes at least {least} to form {formation}.")
        .with("unit", "bases", "least", "formation");
inline constexpr auto makes_other_formation =
    wording("rules", "{unit} are {files} wide and {ranks} deep, which is {other}, not {formation}.")
        .with("unit", "files", "ranks", "other", "formation");
inline constexpr auto no_legal_width = wording("rules", "No width makes one with {bases}.").with("bases");
inline constexpr auto legal_widths =
    wording("rules", "With {bases} it is legal {widths} wide.").with("bases", "widths");
inline constexpr auto depleted =
    wording("rules",
            "Losses have left {unit} short of a true {formation}; they count as one until they next change formation.")
        .with("unit", "formation");

inline constexpr auto too_many_crew =
    plural_wording("rules", "{unit} have {n} crew {n|stand|stands} to a gun; {state}, each must touch its gun, and "
                            "there is room for {room}.")
        .with("unit", "n", "state", "room");

inline constexpr auto flawed_formation =
    wording("rules", "{unit} are not in {formation}: {flaws}.").with("unit", "formation", "flaws");
inline constexpr auto nearest_formation =
    wording("rules", "{unit} make no formation. The nearest is {formation}: {flaws}.")
        .with("unit", "formation", "flaws");
inline constexpr auto in_open_order = wording("rules", "{formation} in open order").with("formation");
inline constexpr auto more_flaws = plural_wording("rules", "and {n} more").with("n");
inline constexpr auto not_in_formation = wording("rules", "{unit} are not in {formation}.").with("unit", "formation");
inline constexpr auto crews_in_other_state =
    wording("rules", "The guns are {state}; the crews stand as for {other}.").with("state", "other");
inline constexpr auto stands_in_forbidden =
    wording("rules", "{unit} stand in {formation}, which {type} may not use.").with("unit", "formation", "type");
inline constexpr auto stands_in_other =
    wording("rules", "{unit} stand in {made}, not in {named}.").with("unit", "made", "named");
inline constexpr auto no_usable_formation =
    wording("rules", "{unit} make no formation that they may use.").with("unit");
inline constexpr auto nearer_to = wording("rules", "That is nearer to {formation}.").with("formation");
inline constexpr auto own_stands_overlap =
    wording("rules", "Stands of {unit} overlap each other by {depth}; the tolerance is {tolerance}.")
        .with("unit", "depth", "tolerance");

} // namespace sandtable::messages
