#pragma once

#include "rules/actions/step.hpp"
#include "sandtable/rules/alternatives.hpp"

// Decks and bags. What one holds is worked out from the battle, less what has been drawn.
namespace sandtable::rules {

[[nodiscard]] Alternatives cards_in(const World& world, const Deck& deck);
[[nodiscard]] int cards_left(const World& world, const Deck& deck);
/// Takes a card out of its deck, and does what it says.
void draw_card(Step& step, const Deck& deck, const Alternative& card, Subject drawer,
               std::optional<Subject> target = {});
void refill(Step& step, const Deck& deck);
/// Those that refill at that moment, or at the end of that phase.
void refill_decks(Step& step, std::string_view moment);

} // namespace sandtable::rules
