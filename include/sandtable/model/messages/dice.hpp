#pragma once

#include "sandtable/model/message.hpp"

// Tests and their dice.
namespace sandtable::messages {

inline constexpr auto no_test = wording("rules", "{ruleset} has no test to take").with("ruleset");
inline constexpr auto needs_result_or_dice =
    wording("rules", "this takes a {test}: give its total as \"result\", or what each die shows as \"dice\"")
        .with("test");
inline constexpr auto needs_result =
    wording(
        "rules",
        "this takes a {test}: give its total as \"result\", or its dice as \"throw\" and what they show as \"dice\"")
        .with("test");
inline constexpr auto test_with_dice = wording("rules", "{test} (dice {faces})").with("test", "faces");
inline constexpr auto test_with_modifiers = wording("rules", "{test} ({modifiers})").with("test", "modifiers");
inline constexpr auto test_with_both =
    wording("rules", "{test} (dice {faces}; {modifiers})").with("test", "faces", "modifiers");
inline constexpr auto other_modifiers = wording("rules", "other").with();
inline constexpr auto modifier_up = wording("rules", "{modifier} +{value}").with("modifier", "value");
inline constexpr auto modifier_down = wording("rules", "{modifier} -{value}").with("modifier", "value");
inline constexpr auto test_result =
    wording("rules", "{unit} score {total} in the {test}: {result}.").with("unit", "total", "test", "result");
inline constexpr auto test_total =
    wording("rules", "{unit} score {total} in the {test}.").with("unit", "total", "test");
inline constexpr auto face_is_spent =
    wording("rules", "The face of {unit} that looks toward {target} has no more to do in this phase.")
        .with("unit", "target");
inline constexpr auto wrong_dice = wording("rules", "{dice} cannot show {faces}").with("dice", "faces");
inline constexpr auto wrong_count_of_dice =
    plural_wording("rules", "this test throws {n} {n|die|dice} ({dice}), not {given}").with("n", "dice", "given");
inline constexpr auto one_result =
    wording("rules", "{subject} scores {total} in the {test}: {result}.").with("subject", "total", "test", "result");
inline constexpr auto one_total =
    wording("rules", "{subject} scores {total} in the {test}.").with("subject", "total", "test");
inline constexpr auto test_outcome = wording("rules", "{subject}, {test}: {result}.").with("subject", "test", "result");
inline constexpr auto test_counts =
    wording("rules", "{subject}, {test}: {what} {total}.").with("subject", "test", "what", "total");
inline constexpr auto rolls_again = wording("rules", "{subject} must roll again.").with("subject");
inline constexpr auto test_against = wording("rules", "{test} against {target}").with("test", "target");
inline constexpr auto test_is_for =
    wording("rules", "only a {holder} takes the {test}, not {subject}").with("test", "holder", "subject");
inline constexpr auto needs_target = wording("rules", "the {test} needs a \"target\"").with("test");
inline constexpr auto not_an_enemy =
    wording("rules", "The target must be an enemy of {subject}, not {target}.").with("target", "subject");
inline constexpr auto not_a_friend =
    wording("rules", "The target must be a friend of {subject}, not {target}.").with("target", "subject");
inline constexpr auto too_many_dice = wording("rules", "a test may throw {most} dice at most").with("most");
inline constexpr auto no_such_dice =
    wording("rules", "its dice come to \"{dice}\", which cannot be thrown").with("dice");
inline constexpr auto faces_and_again = wording("rules", "{faces}, and again {more}").with("faces", "more");
inline constexpr auto stage_total = wording("rules", "{subject}, {stage}: {total}.").with("subject", "stage", "total");
inline constexpr auto stage_is_left = wording("rules", "Still to throw: {stage}.").with("stage");
inline constexpr auto dice_to_spare = wording("rules", "the test is over before these dice: {faces}").with("faces");
inline constexpr auto needs_rerolls =
    plural_wording("rules", "{n} of these dice {n|is|are} rolled again; give the new {n|face|faces} after the others")
        .with("n");
inline constexpr auto wrong_count_in_stage =
    plural_wording("rules", "the stage \"{stage}\" throws {n} {n|die|dice} ({dice}), not {given}")
        .with("stage", "n", "dice", "given");
inline constexpr auto begun_against =
    wording("rules", "The {test} has been begun against {target}.").with("test", "target");
inline constexpr auto faces_not_given =
    wording("rules", "The dice themselves are not given, so nothing follows from what each one shows.").with();
inline constexpr auto too_many_successes = wording("rules", "there can be at most {most} \"successes\"").with("most");
inline constexpr auto no_successes =
    wording("rules", "the {test} does not count \"successes\" now; give its \"dice\" or its \"result\"").with("test");
inline constexpr auto successes_and_total =
    plural_wording("rules", "{n} {n|success|successes}, for a total of {total}").with("n", "total");

} // namespace sandtable::messages
