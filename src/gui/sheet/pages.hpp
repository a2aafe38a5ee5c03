#pragma once

#include "gui/sheet/turn_sheet.hpp"

// The pages of the turn sheet.
namespace sandtable::gui {

// For the referee's decisions.
void fill_decision(SheetPage& page, const play::Decision& decision);
void fill_tests(SheetPage& page, const play::Decision& decision);
void fill_moves(SheetPage& page, const play::Decision& decision);
/// For a choice, or for a card to be drawn.
void fill_pick(SheetPage& page, const play::Decision& decision);
/// For all who may be given orders now, and the selected.
void fill_orders(SheetPage& page, bool is_request);
[[nodiscard]] Ids units_needing_orders(const Editor& editor);
/// Those that may be given an order now, other than the computer's.
[[nodiscard]] std::vector<std::size_t> units_for_people_to_order(const Editor& editor);

// For what the umpire asks. The last three are about the one selected piece.
void fill_matching(SheetPage& page);
void fill_warnings(SheetPage& page, const QString& step, const Actions& going_on);
void fill_happenings(SheetPage& page);
void fill_charge(SheetPage& page);
void fill_losses(SheetPage& page);
void fill_reform(SheetPage& page);

/// A button for a choice or deck that a piece, a side or the whole battle turns to unasked.
[[nodiscard]] QWidget* pick_button(SheetPage& page, Subject subject, const Entry& entry);
/// Who needs the umpire's eye in this turn.
void add_turn_lists(SheetPage& page);
/// A card of one line, which a click takes in hand.
Card& add_waiting(SheetPage& page, const QString& name, const QString& what, play::InHand in_hand);

} // namespace sandtable::gui
