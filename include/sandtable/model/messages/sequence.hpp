#pragma once

#include "sandtable/model/message.hpp"

// Turns, events and the umpire's lists.
namespace sandtable::messages {

inline constexpr auto formation_breaks = wording("rules", "The {formation} of {unit} breaks into {new_formation}.")
                                             .with("formation", "unit", "new_formation");
inline constexpr auto not_disordered = wording("rules", "{unit} cannot reform: they are not disordered.").with("unit");
inline constexpr auto reform_needs_total =
    wording("rules", "\"{result}\" does not say whether they reach {pass}; give the total as \"result\"")
        .with("result", "pass");
inline constexpr auto why_reform = wording("rules", "To reform, which takes {pass} or more.").with("pass");
inline constexpr auto why_again = wording("rules", "The first result calls for a second roll.").with();
inline constexpr auto why_phase = wording("rules", "The phase \"{phase}\" calls for it.").with("phase");
inline constexpr auto why_target = wording("rules", "They have a legal target.").with();
inline constexpr auto why_other_target =
    wording("rules", "Their order named {target}, but they must aim elsewhere.").with("target");
inline constexpr auto why_reorder = wording("rules", "They are being charged by {enemies}.").with("enemies");
inline constexpr auto reform_undone = wording("rules", "That undoes the reform of {unit}.").with("unit");
inline constexpr auto reformed = wording("rules", "{unit} have reformed.").with("unit");
inline constexpr auto event = wording("rules", "{unit} {event}.").with("unit", "event");
inline constexpr auto event_on = wording("rules", "{event} {target}").with("event", "target");
inline constexpr auto event_with =
    wording("rules", "{unit} {event} ({circumstances}).").with("unit", "event", "circumstances");
inline constexpr auto no_reforming = wording("rules", "{ruleset} has no rules for reforming.").with("ruleset");
inline constexpr auto reform_fails =
    wording("rules", "{unit} fail to reform; it takes {pass} or more.").with("unit", "pass");
inline constexpr auto reform_takes = wording("rules", "{unit} reform, which takes {time}.").with("unit", "time");
inline constexpr auto reform_with_takes =
    wording("rules", "{unit} reform ({circumstances}), which takes {time}.").with("unit", "circumstances", "time");

inline constexpr auto leave_for_good =
    wording("rules", "{unit} leave {commander's} brigade for good. {reason}").with("unit", "commander", "reason");
inline constexpr auto not_begun = wording("rules", "The battle has not begun: start it first.").with();
inline constexpr auto last_turn = wording("rules", "No battle lasts more turns than this.").with();
inline constexpr auto turn_begins = wording("rules", "Turn {turn} begins.").with("turn");
inline constexpr auto already_begun = wording("rules", "The battle has already begun.").with();
inline constexpr auto cannot_start =
    plural_wording("rules", "The battle cannot start with {n} {n|problem|problems} on the table. {first}")
        .with("n", "first");
inline constexpr auto movement_ends = wording("rules", "Movement ends.").with();
inline constexpr auto no_such_finding = wording("rules", "no finding has the key \"{key}\"").with("key");
inline constexpr auto umpire_accepts = wording("rules", "The umpire accepts: {finding}").with("finding");
inline constexpr auto umpire_withdraws = wording("rules", "The umpire no longer accepts: {finding}").with("finding");

inline constexpr auto disordered_from_start = wording("rules", "{unit}, from the start").with("unit");
inline constexpr auto disordered_since =
    wording("rules", "{unit}, most lately in turn {turn}: they {cause}").with("unit", "turn", "cause");
inline constexpr auto has_no_move = wording("rules", "{unit}: no move left").with("unit");
inline constexpr auto share_left = wording("rules", "{unit}: {percent}% of a move left").with("unit", "percent");
inline constexpr auto moved_of =
    wording("rules", "{unit}: {distance} of {allowance}").with("unit", "distance", "allowance");
inline constexpr auto moved_with_share =
    wording("rules", "{unit}: {distance}, with {percent}% of a move").with("unit", "distance", "percent");
inline constexpr auto moved = wording("rules", "{unit}: {distance}").with("unit", "distance");
inline constexpr auto no_such_troops = wording("rules", "{ruleset} has no such formation or troops.").with("ruleset");
inline constexpr auto may_stand = wording("rules", "{unit} may stand as {layout}.").with("unit", "layout");
inline constexpr auto will_follow =
    wording("rules", "{unit} will follow {character} in a brigade.").with("unit", "character");
inline constexpr auto accept_control =
    wording("rules", "{unit} accept the direct control of {character}.").with("unit", "character");

inline constexpr auto endless_effects = wording("rules", "the ruleset's effects set each other off without end").with();
inline constexpr auto units_now = wording("rules", "{unit} are {state}.").with("unit", "state");
inline constexpr auto one_now = wording("rules", "{subject} is {state}.").with("subject", "state");
inline constexpr auto units_no_longer = wording("rules", "{unit} are no longer {state}.").with("unit", "state");
inline constexpr auto one_no_longer = wording("rules", "{subject} is no longer {state}.").with("subject", "state");
inline constexpr auto value_now = wording("rules", "{subject}, {name}: now {value}.").with("subject", "name", "value");
inline constexpr auto value_cleared = wording("rules", "{subject}, {name}: cleared.").with("subject", "name");
inline constexpr auto units_next_turn =
    wording("rules", "{unit} will be {state} from the next turn.").with("unit", "state");
inline constexpr auto value_next_turn =
    wording("rules", "{subject}: {name} will be {value} from the next turn.").with("subject", "name", "value");
inline constexpr auto units_owe = wording("rules", "{unit} must test: {test}.").with("unit", "test");
inline constexpr auto one_owes = wording("rules", "{subject} must test: {test}.").with("subject", "test");
inline constexpr auto event_is_for =
    wording("rules", "\"{event}\" happens only to a {holder}, not to {subject}").with("event", "holder", "subject");
inline constexpr auto character_unaffected =
    wording("rules", "{character} is a character, and is not affected.").with("character");
inline constexpr auto no_forming_in_phase =
    wording("rules", "The phase \"{phase}\" does not allow a change of formation.").with("phase");
inline constexpr auto not_in_phase =
    wording("rules", "The phase \"{phase}\" does not allow \"{action}\".").with("phase", "action");
inline constexpr auto test_not_due =
    wording("rules", "The phase \"{phase}\" calls for no such test from {subject} now.").with("subject", "phase");
inline constexpr auto not_their_go =
    wording("rules", "It is for {side} to act, not {subject}.").with("side", "subject");
inline constexpr auto phase_begins = wording("rules", "Phase: {phase}.").with("phase");
inline constexpr auto phase_of_side_begins = wording("rules", "Phase: {phase}, for {side}.").with("phase", "side");
inline constexpr auto no_sequence = wording("rules", "This battle is in free play, and has no phases.").with();
inline constexpr auto phases_left =
    wording("rules", "The turn is not over: this is the phase \"{phase}\".").with("phase");
inline constexpr auto still_owes =
    wording("rules", "A test is still owed by {subject}: {test}.").with("subject", "test");
inline constexpr auto still_owes_move =
    wording("rules", "{unit} have yet to make a move: {move}.").with("unit", "move");
inline constexpr auto owes_move = wording("rules", "{unit} must move: {move}.").with("unit", "move");
inline constexpr auto owes_nothing = wording("rules", "{subject}: no such thing is owed.").with("subject");
inline constexpr auto let_off =
    wording("rules", "The umpire skips this for {subject}: {what}.").with("subject", "what");
inline constexpr auto not_now =
    wording("rules", "The phase \"{phase}\" gives {piece} nothing to do.").with("phase", "piece");
inline constexpr auto side_wins = wording("rules", "The battle is over, and the victory goes to {side}.").with("side");
inline constexpr auto battle_is_over =
    wording("rules", "{result} Only the umpire can play on, by free play.").with("result");
inline constexpr auto free_play_begins = wording("rules", "The battle goes on in free play.").with();
inline constexpr auto drawn = wording("rules", "The battle is over, and it is a draw.").with();
inline constexpr auto no_such_value = wording("rules", "{subject} can have no {name}").with("subject", "name");
inline constexpr auto bad_value = wording("rules", "{name} must be {wanted}").with("name", "wanted");

inline constexpr auto disordered_in_turn = wording("rules", "{unit}, most lately in turn {turn}").with("unit", "turn");

} // namespace sandtable::messages
