#pragma once

#include "sandtable/model/message.hpp"

// What the referee calls things, and why it cannot go on.
namespace sandtable::messages {

inline constexpr auto heading_deployment = wording("play", "Deployment").with();
inline constexpr auto heading_turn = wording("play", "Turn {turn}").with("turn");
inline constexpr auto heading_free_play = wording("play", "Free play").with();
inline constexpr auto heading_won = wording("play", "Over: victory to {side}").with("side");
inline constexpr auto heading_drawn = wording("play", "Over: a draw").with();
inline constexpr auto heading_for_side = wording("play", "{title}: {side}").with("title", "side");
inline constexpr auto heading_in_turn_of = wording("play", "{phase}, in the turn of {side}").with("phase", "side");
inline constexpr auto heading_in_parts = wording("play", "{turn} · {phase}").with("turn", "phase");

inline constexpr auto title_orders = wording("play", "Give orders").with();
inline constexpr auto title_carry_out = wording("play", "Carry out orders").with();
inline constexpr auto title_compulsory = wording("play", "Compulsory moves").with();
inline constexpr auto title_start = wording("play", "Start the battle").with();
inline constexpr auto title_reveal = wording("play", "Reveal the orders").with();
inline constexpr auto title_next_phase = wording("play", "Next phase").with();
inline constexpr auto title_end_turn = wording("play", "End the turn").with();
inline constexpr auto title_wait = wording("play", "Nothing is asked of {side} now").with("side");
inline constexpr auto title_stuck = wording("play", "The rules cannot say what is owed: {reason}.").with("reason");

inline constexpr auto must_choose =
    wording("play", "The battle waits for the orders of {sides}. Give them, or name a \"player\" to choose them.")
        .with("sides");
inline constexpr auto cannot_roll =
    wording("play", "Sandtable cannot roll the test \"{test}\" of {name}: {reason}. Enter the values from your "
                    "rulebook, or the test's outcome.")
        .with("test", "name", "reason");
inline constexpr auto dice_not_known = wording("play", "its dice are not known").with();
inline constexpr auto cannot_propose =
    wording("play", "Sandtable cannot propose the move of {unit} ({task}). {reason}").with("unit", "task", "reason");
inline constexpr auto values_lacking = wording("play", "The rules lack {values}.").with("values");
inline constexpr auto value_about = wording("play", "{name} ({about})").with("name", "about");
inline constexpr auto not_finished = wording("play", "The battle has not ended after {steps} steps.").with("steps");

inline constexpr auto would_leave_brigade =
    wording("play", "{unit} will leave the brigade of {commander} for good.").with("unit", "commander");
inline constexpr auto stays_wrong = wording("play", "This is still wrong as the turn ends: {finding}").with("finding");

inline constexpr auto roll_total = wording("play", "a total of {total}").with("total");
inline constexpr auto roll_then = wording("play", "{first}, and then {second}").with("first", "second");

} // namespace sandtable::messages
