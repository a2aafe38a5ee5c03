#pragma once

#include "sandtable/model/message.hpp"

// What a change of ruleset does to tests and events, and the totals by rule.
namespace sandtable::messages {

inline constexpr auto finding_topic = wording("rules", "finding \"{code}\"").with("code");
inline constexpr auto test_topic = wording("rules", "test \"{test}\"").with("test");
inline constexpr auto event_topic = wording("rules", "event \"{event}\"").with("event");
inline constexpr auto event_topic_with =
    wording("rules", "event \"{event}\" ({circumstance})").with("event", "circumstance");
inline constexpr auto now_an_error = wording("rules", "This is now an error.").with();
inline constexpr auto now_a_warning = wording("rules", "This is now a warning.").with();
inline constexpr auto outcome_changes =
    wording("rules", "{subject}, {rule}: {now}. Before: {before}.").with("subject", "rule", "now", "before");

inline constexpr auto nothing_follows = wording("rules", "nothing follows").with();
inline constexpr auto outcome_forbidden = wording("rules", "not allowed").with();
inline constexpr auto outcome_unknown = wording("rules", "cannot be worked out").with();
inline constexpr auto outcome_destroyed = wording("rules", "destroyed").with();
inline constexpr auto outcome_ends = wording("rules", "no longer {state}").with("state");
inline constexpr auto outcome_cleared = wording("rules", "{state} cleared").with("state");
inline constexpr auto outcome_next_turn = wording("rules", "{state} next turn").with("state");
inline constexpr auto outcome_losses = wording("rules", "{n} lost").with("n");
inline constexpr auto outcome_moved = wording("rules", "moved {distance}").with("distance");
inline constexpr auto outcome_formation = wording("rules", "in {formation}").with("formation");
inline constexpr auto outcome_for_other = wording("rules", "for {subject}, {outcome}").with("subject", "outcome");

inline constexpr auto odds_throw = wording("rules", "{dice} {added}").with("dice", "added");
inline constexpr auto odds_pool = wording("rules", "{dice} needing {score}").with("dice", "score");
inline constexpr auto odds_stage = wording("rules", "{stage} {odds}").with("stage", "odds");
inline constexpr auto odds_no_dice = wording("rules", "no dice").with();
inline constexpr auto odds_average = wording("rules", "{average} {what} on average").with("average", "what");
inline constexpr auto odds_in_all = wording("rules", "in all").with();
inline constexpr auto odds_in_contact = wording("rules", "in contact with {target}, {odds}").with("target", "odds");
inline constexpr auto odds_at_distance =
    wording("rules", "{distance} from {target}, {odds}").with("distance", "target", "odds");
inline constexpr auto sample_taker = wording("rules", "A {holder}").with("holder");
inline constexpr auto sample_of_race = wording("rules", "{race} {type}").with("race", "type");
inline constexpr auto sample_with_weapon = wording("rules", "{troops} with {weapon}").with("troops", "weapon");
inline constexpr auto odds_some_dice = wording("rules", "the dice").with();
inline constexpr auto odds_result = wording("rules", "{result} {percent}%").with("result", "percent");

inline constexpr auto side_unchanged = wording("rules", "{side}: no change").with("side");
inline constexpr auto side_changes = plural_wording("rules", "{side}: {n} {n|change|changes}").with("side", "n");
inline constexpr auto side_gains =
    plural_wording("rules", "{side}: {n} {n|change|changes}, {gain} in all").with("side", "n", "gain");
inline constexpr auto rule_totals = wording("rules", "{rule} ({totals})").with("rule", "totals");
inline constexpr auto some_untried =
    wording("rules", "Tests and events were tried on only the first {n} units and characters.").with("n");

} // namespace sandtable::messages
