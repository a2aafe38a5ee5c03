#pragma once

#include "sandtable/cards/words.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/rules/alternatives.hpp"
#include "sandtable/rules/score.hpp"

// What the cards for moves, choices and the score say.
namespace sandtable::cards {

/// "Knights: charge Border Riders"
[[nodiscard]] QString move_heading(const Battle& battle, const play::ProposedMove& move, LengthUnit unit);
/// "Knights: choose, or pass"
[[nodiscard]] QString pick_heading(const Battle& battle, const rules::Owed& owed);
/// The range to an alternative's target among the pieces `around` the chooser, or how many of a card there are.
[[nodiscard]] QString pick_detail(const rules::Alternative& alternative, const play::Choices& around, LengthUnit unit);
/// The pieces that are in the middle of a go, which picking the next one ends.
[[nodiscard]] Ids pieces_acting(const Game& game);
/// The states of a side or of the whole battle, such as the weather. Empty if it has none.
[[nodiscard]] QString states_line(const Game& game, Subject subject);
/// A side's points. Empty unless they say more than how many of its units stand.
[[nodiscard]] QString points_text(const rules::Score& whole, const rules::SideScore& side);

/// What may be said to have happened to a piece, a side or the whole battle.
struct Happenings {
    std::vector<const Entry*> events;
    std::vector<const Entry*> compulsory_moves;
    std::vector<const Entry*> tests;
    std::vector<const Entry*> picks; ///< Choices and decks.
};
[[nodiscard]] Happenings happenings_of(const Ruleset& ruleset, const Report& report, Subject subject);

} // namespace sandtable::cards
