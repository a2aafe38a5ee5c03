#pragma once

#include "sandtable/model/message.hpp"

// Phrases that many sentences use, and descriptions of a unit.
namespace sandtable::messages {

inline constexpr auto two_sentences = wording("rules", "{first} {second}").with("first", "second");
inline constexpr auto two_clauses = wording("rules", "{first}; {second}").with("first", "second");
inline constexpr auto two_items = wording("rules", "{first}, {second}").with("first", "second");
inline constexpr auto one_and_other = wording("rules", "{first} and {second}").with("first", "second");
inline constexpr auto one_or_other = wording("rules", "{first} or {second}").with("first", "second");
inline constexpr auto origin_book = wording("rules", "book").with();
inline constexpr auto origin_ruling = wording("rules", "ruling").with();
inline constexpr auto origin_assumed = wording("rules", "assumed").with();
inline constexpr auto origin_house = wording("rules", "house rule").with();

inline constexpr auto legal = wording("rules", "Legal").with();
inline constexpr auto legal_with_warnings = plural_wording("rules", "Legal, with {n} {n|warning|warnings}").with("n");
inline constexpr auto problems = plural_wording("rules", "{n} {n|problem|problems}").with("n");
inline constexpr auto problems_and_warnings =
    plural_wording("rules", "{problems} and {n} {n|warning|warnings}").with("problems", "n");

inline constexpr auto in_reserve = wording("rules", "in reserve").with();
inline constexpr auto in_brigade = wording("rules", "in {commander's} brigade").with("commander");
inline constexpr auto led_by = wording("rules", "led by {character}").with("character");
inline constexpr auto commanded_by = wording("rules", "commanded by {character}").with("character");
inline constexpr auto uncontrolled = wording("rules", "under no control").with();
inline constexpr auto reforming = wording("rules", "reforming").with();
inline constexpr auto hidden = wording("rules", "hidden").with();
inline constexpr auto bases_in_formation = wording("rules", "{bases} in {formation}").with("bases", "formation");
inline constexpr auto bases_in_no_formation = wording("rules", "{bases} in no known formation").with("bases");
inline constexpr auto wide_and_deep = wording("rules", "{files} wide and {ranks} deep").with("files", "ranks");
inline constexpr auto open_order = wording("rules", "open order").with();
inline constexpr auto skirmishing_ahead = plural_wording("rules", "{n} skirmishing ahead").with("n");

inline constexpr auto rule_failed =
    wording("rules", "The ruleset cannot judge {unit}: {problem}").with("unit", "problem");

inline constexpr auto nobody = wording("rules", "nobody").with();
inline constexpr auto blank_in_table =
    wording("rules", "the table \"{table}\" has no value for this case").with("table");
inline constexpr auto value_not_given = wording("rules", "no value is given for {name}").with("name");
inline constexpr auto state_because = wording("rules", "{state} ({cause})").with("state", "cause");
inline constexpr auto named_value = wording("rules", "{name} {value}").with("name", "value");
inline constexpr auto named_choice = wording("rules", "{name}: {value}").with("name", "value");
inline constexpr auto holds_order = wording("rules", "ordered: {order}").with("order");
inline constexpr auto owes_test = wording("rules", "owes: {test}").with("test");
inline constexpr auto assumed_value = wording("rules", "{value} (assumed)").with("value");

inline constexpr auto in_ranks = plural_wording("rules", "{n} {n|rank|ranks} deep").with("n");

inline constexpr auto other_key = wording("rules", "other {what}").with("what");
inline constexpr auto no_key = wording("rules", "no {what}").with("what");
inline constexpr auto keys_against = wording("rules", "{own} against {theirs}").with("own", "theirs");

} // namespace sandtable::messages
