#pragma once

#include "sandtable/model/progress.hpp"
#include "sandtable/play/decisions.hpp"
#include "sandtable/play/dice.hpp"

// What happens by itself between one person's answer and the next question.
namespace sandtable::play {

/// What the umpire is in the middle of, and so should be asked about before anything else.
struct InHand {
    std::string piece; ///< Or side.
    std::string test;
    bool operator==(const InHand&) const = default;
};

/// Which of the decisions to settle now. Of a choice, or where units wait for their go, it is one piece's part.
[[nodiscard]] Decision next_decision(const Battle& battle, const std::vector<Decision>& decisions,
                                     const InHand& in_hand);

/// What the computer's sides owe of a decision. If it has every side, what the whole battle owes is its own too.
[[nodiscard]] Decision computers_part(const Battle& battle, Decision decision);
/// Whether no person's side acts in the present phase.
[[nodiscard]] bool is_computers_stage(const Battle& battle);

/// How much is done unasked, besides the tests that need no dice, the computer's own dice, cards and moves, and the
/// ending of a phase that has nothing left in it and calls for no warning.
struct Automation {
    bool rolls = false;        ///< Every test that Sandtable can roll, and every card.
    bool moves = true;         ///< Orders are carried out, and compulsory moves made, where their distances are known.
    bool chooses = false;      ///< Units that act one at a time are taken as they come.
    bool one_phase = false;    ///< It rolls and chooses only in the phase in which it begins.
    bool rolls_hidden = false; ///< The tests of hidden pieces, which real dice would give away.
    Ids rolls_for;             ///< The tests of these sides.
    Ids rolls_in_phase_for;    ///< The same, until the phase ends.
    InHand in_hand;
    Seed seed = 0;
};

/// Whether Sandtable would roll a person's test without being asked.
[[nodiscard]] bool rolls_unasked(const Position& position, const rules::Owed& test, const Automation& automation);

/// The `first` actions and all that then needs nobody, up to the end of the turn. If `first` is refused, that alone.
[[nodiscard]] Actions with_what_follows(
    const Position& position, const Actions& first, Automation automation, const Progress& progress = [](double) {});

} // namespace sandtable::play
