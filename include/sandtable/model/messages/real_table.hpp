#pragma once

#include "sandtable/model/message.hpp"

// The real table: what to do with its miniatures, and what its dice show.
namespace sandtable::messages {

inline constexpr auto matched_to_table = wording("rules", "Set to match the real table: {piece}.").with("piece");
inline constexpr auto cannot_match =
    wording("rules", "Only an action that places, moves, turns or forms pieces can match the table.").with();

inline constexpr auto order_fired_at = wording("rules", "{order} at {target}").with("order", "target");
inline constexpr auto order_and_shot = wording("rules", "{order}, and shoot at {target}").with("order", "target");

inline constexpr auto chore_remove = wording("rules", "Take {pieces} off the table").with("pieces");
inline constexpr auto chore_add = wording("rules", "Put {pieces} on the table").with("pieces");
inline constexpr auto chore_lose = wording("rules", "Take {bases} from {unit}").with("bases", "unit");
inline constexpr auto chore_lose_left =
    wording("rules", "Take {bases} from {unit}, at the left end").with("bases", "unit");
inline constexpr auto chore_lose_right =
    wording("rules", "Take {bases} from {unit}, at the right end").with("bases", "unit");
inline constexpr auto chore_restore = wording("rules", "Give {bases} back to {unit}").with("bases", "unit");
inline constexpr auto chore_crew = wording("rules", "{n} of the crew").with("n");
inline constexpr auto chore_form = wording("rules", "Form {unit} as {formation}").with("unit", "formation");
inline constexpr auto chore_gun = wording("rules", "Show {unit} as {state}").with("unit", "state");
inline constexpr auto chore_join = wording("rules", "Put {character} with {unit}").with("character", "unit");
inline constexpr auto chore_mark = wording("rules", "Mark {pieces}: {state}").with("pieces", "state");
inline constexpr auto chore_unmark = wording("rules", "Unmark {pieces}: no longer {state}").with("pieces", "state");
inline constexpr auto chore_move = wording("rules", "Move {pieces} {way}").with("pieces", "way");
inline constexpr auto chore_wheel = wording("rules", "Wheel {pieces} {way}").with("pieces", "way");
inline constexpr auto chore_turn = wording("rules", "Turn {pieces} {way}").with("pieces", "way");
inline constexpr auto way_about = wording("rules", "about").with();
inline constexpr auto way_turn_left = wording("rules", "{degrees}° left").with("degrees");
inline constexpr auto way_turn_right = wording("rules", "{degrees}° right").with("degrees");
inline constexpr auto way_forward = wording("rules", "forward {length}").with("length");
inline constexpr auto way_back = wording("rules", "back {length}").with("length");
inline constexpr auto way_left = wording("rules", "left {length}").with("length");
inline constexpr auto way_right = wording("rules", "right {length}").with("length");
inline constexpr auto way_then = wording("rules", "{first}, then {second}").with("first", "second");
inline constexpr auto way_into_contact = wording("rules", "{way}, to touch {enemies}").with("way", "enemies");

inline constexpr auto throw_none = wording("rules", "no dice needed").with();
inline constexpr auto throw_unknown = wording("rules", "as your book says").with();
inline constexpr auto throw_pool = plural_wording("rules", "{n} {n|die|dice}, {score}+").with("n", "score");
inline constexpr auto throw_to_score = wording("rules", "{dice}, {score}+").with("dice", "score");
inline constexpr auto needs_at_least = wording("rules", "{result} on {least}+").with("result", "least");
inline constexpr auto needs_at_most = wording("rules", "{result} on {most} or less").with("result", "most");
inline constexpr auto needs_before_adding =
    wording("rules", "{needs} (the dice alone, before the {added})").with("needs", "added");

inline constexpr auto type_what = wording("rules", "Type a number, or what each die shows with spaces between.").with();
inline constexpr auto type_count = wording("rules", "Type the number of {things}.").with("things");
inline constexpr auto type_sum = wording("rules", "Type what the dice come to.").with();
inline constexpr auto type_each_die =
    wording("rules", "These rules look at each die. Type them with spaces between.").with();
inline constexpr auto type_outcome = wording("rules", "Choose the result that your book gives.").with();
inline constexpr auto type_more = wording("rules", "Type more of the result's name, or click it.").with();
inline constexpr auto type_total =
    wording("rules", "A modifier is not known. Type = and the final total, as in =7.").with();
inline constexpr auto cannot_show = wording("rules", "{dice} cannot come to {typed}.").with("dice", "typed");
inline constexpr auto more_than_dice =
    wording("rules", "Type from 0 to {most}, as that is how many dice there are.").with("most");
inline constexpr auto more_than_target =
    wording("rules", "That is more than the {count} in {unit}. If you mean it, type ={typed}.")
        .with("count", "unit", "typed");
inline constexpr auto throw_in_stage = wording("rules", "{stage}, {dice}").with("stage", "dice");
inline constexpr auto throw_again = wording("rules", "{faces} again").with("faces");
inline constexpr auto keep_best = wording("rules", "keep the best {count}").with("count");
inline constexpr auto keep_worst = wording("rules", "keep the worst {count}").with("count");
inline constexpr auto type_rerolls =
    plural_wording("rules", "{n} of those {n|is|are} rolled again. Type the new {n|face|faces} after the others.")
        .with("n");

} // namespace sandtable::messages
