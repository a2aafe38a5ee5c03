#pragma once

#include "sandtable/model/message.hpp"

// What the referee calls things, and why it cannot go on.
namespace sandtable::messages {

inline constexpr auto heading_deployment = wording("rules", "Deployment").with();
inline constexpr auto heading_turn = wording("rules", "Turn {turn}").with("turn");
inline constexpr auto heading_free_play = wording("rules", "Free play").with();
inline constexpr auto heading_won = wording("rules", "Over: victory to {side}").with("side");
inline constexpr auto heading_drawn = wording("rules", "Over: a draw").with();
inline constexpr auto heading_for_side = wording("rules", "{title}: {side}").with("title", "side");
inline constexpr auto heading_in_turn_of = wording("rules", "{phase}, in the turn of {side}").with("phase", "side");
inline constexpr auto heading_in_parts = wording("rules", "{turn} · {phase}").with("turn", "phase");

inline constexpr auto title_orders = wording("rules", "Give orders").with();
inline constexpr auto title_carry_out = wording("rules", "Carry out orders").with();
inline constexpr auto title_compulsory = wording("rules", "Compulsory moves").with();
inline constexpr auto title_start = wording("rules", "Start the battle").with();
inline constexpr auto title_reveal = wording("rules", "Reveal the orders").with();
inline constexpr auto title_next_phase = wording("rules", "Next phase").with();
inline constexpr auto title_end_turn = wording("rules", "End the turn").with();
inline constexpr auto title_wait = wording("rules", "Nothing is asked of {side} now").with("side");
inline constexpr auto title_stuck = wording("rules", "The rules cannot say what is owed: {reason}.").with("reason");

inline constexpr auto must_choose =
    wording("rules", "The battle waits for the orders of {sides}. Give them, or name a \"player\" to choose them.")
        .with("sides");
inline constexpr auto cannot_roll =
    wording("rules", "Sandtable cannot roll the test \"{test}\" of {name}: {reason}. Enter the values from your "
                     "rulebook, or the test's outcome.")
        .with("test", "name", "reason");
inline constexpr auto dice_not_known = wording("rules", "its dice are not known").with();
inline constexpr auto cannot_propose =
    wording("rules", "Sandtable cannot propose the move of {unit} ({task}). {reason}").with("unit", "task", "reason");
inline constexpr auto values_lacking = wording("rules", "The rules lack {values}.").with("values");
inline constexpr auto value_about = wording("rules", "{name} ({about})").with("name", "about");
inline constexpr auto not_finished = wording("rules", "The battle has not ended after {steps} steps.").with("steps");

inline constexpr auto would_leave_brigade =
    wording("rules", "{unit} will leave the brigade of {commander} for good.").with("unit", "commander");
inline constexpr auto stays_wrong = wording("rules", "This is still wrong as the turn ends: {finding}").with("finding");

inline constexpr auto roll_total = wording("rules", "a total of {total}").with("total");
inline constexpr auto roll_then = wording("rules", "{first}, and then {second}").with("first", "second");
inline constexpr auto must_make_choice =
    wording("rules", "{owed} Make it, or name a \"player\" to do so.").with("owed");

} // namespace sandtable::messages
