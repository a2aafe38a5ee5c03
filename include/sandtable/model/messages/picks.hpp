#pragma once

#include "sandtable/model/message.hpp"

// Choices, cards, and who acts next.
namespace sandtable::messages {

inline constexpr auto must_pick =
    wording("rules", "A choice is still to be made for {subject}: {choice}.").with("subject", "choice");
inline constexpr auto may_pick = wording("rules", "A choice is open to {subject}: {choice}.").with("subject", "choice");
inline constexpr auto must_draw = wording("rules", "A card is still to be drawn: {deck}.").with("deck");
inline constexpr auto chooses = wording("rules", "{subject}, {choice}: {option}.").with("subject", "choice", "option");
inline constexpr auto passes = wording("rules", "{subject}, {choice}: pass.").with("subject", "choice");
inline constexpr auto option_at = wording("rules", "{option}: {target}").with("option", "target");
inline constexpr auto card_drawn = wording("rules", "{deck}: {card}.").with("deck", "card");
inline constexpr auto card_drawn_by = wording("rules", "{subject}, {deck}: {card}.").with("subject", "deck", "card");
inline constexpr auto deck_refilled = wording("rules", "{deck}: all are put back.").with("deck");
inline constexpr auto no_choice_put = wording("rules", "No such choice is put to {subject} now.").with("subject");
inline constexpr auto name_the_choice =
    wording("rules", "no choice is put to {subject}; name the \"choice\"").with("subject");
inline constexpr auto option_not_open =
    wording("rules", "\"{option}\" is not open to {subject} now.").with("option", "subject");
inline constexpr auto option_needs_target =
    wording("rules", "the option \"{option}\" needs a \"target\"").with("option");
inline constexpr auto no_card_due = wording("rules", "No card is to be drawn from {deck} now.").with("deck");
inline constexpr auto name_the_deck = wording("rules", "no card is to be drawn; name the \"deck\"").with();
inline constexpr auto name_the_card =
    wording("rules", "say which card of {deck} it is, by \"card\" or by whom it is \"for\"").with("deck");
inline constexpr auto card_not_there = wording("rules", "That card is not in {deck} now.").with("deck");
inline constexpr auto units_act = wording("rules", "{unit} act now.").with("unit");
inline constexpr auto one_acts = wording("rules", "{subject} acts now.").with("subject");
inline constexpr auto not_drawn = wording("rules", "It is not the turn of {piece} to act.").with("piece");
inline constexpr auto had_their_go = wording("rules", "The turn of {piece} to act is over.").with("piece");
inline constexpr auto finish_first = wording("rules", "This comes first. {owed}").with("owed");
inline constexpr auto goes_first = wording("rules", "{side} will go first.").with("side");
inline constexpr auto goes_first_next_turn = wording("rules", "{side} will go first from the next turn.").with("side");
inline constexpr auto phase_ends_early = wording("rules", "The phase ends.").with();
inline constexpr auto side_turn_ends_early = wording("rules", "The turn of {side} ends.").with("side");
inline constexpr auto turn_ends_early = wording("rules", "The turn ends.").with();
inline constexpr auto being_ended = wording("rules", "Nobody may begin anything more before play goes on.").with();
inline constexpr auto regains = wording("rules", "{unit} regain {bases}.").with("unit", "bases");
inline constexpr auto cannot_form_so = wording("rules", "{unit} stay as they are. {reason}").with("unit", "reason");
inline constexpr auto turn_left_by_rule =
    wording("rules", "{unit} turn {degrees}° to the left.").with("unit", "degrees");
inline constexpr auto turn_right_by_rule =
    wording("rules", "{unit} turn {degrees}° to the right.").with("unit", "degrees");
inline constexpr auto target_is_gone =
    wording("rules", "{subject}, {test}: no longer against {target}.").with("subject", "test", "target");
inline constexpr auto battle_owes = wording("rules", "There is a roll to make: {test}.").with("test");
inline constexpr auto battle_value = wording("rules", "{name}: {value}.").with("name", "value");
inline constexpr auto no_room_for_more = wording("rules", "{unit} have no room for more.").with("unit");
inline constexpr auto no_room_to_form = wording("rules", "There is no room.").with();

} // namespace sandtable::messages
