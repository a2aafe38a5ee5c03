#pragma once

#include "page.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/play/throws.hpp"

// The phones' pages. What their cards say comes from the module `cards`, as the window's does.
namespace sandtable::server {

// The turn sheet, for each kind of decision.
void fill_sheet(Page& page);
void fill_orders(Page& page);
void fill_tests(Page& page);
void fill_moves(Page& page);
void fill_arrivals(Page& page);
void fill_pick(Page& page);
/// The cards and buttons for one choice or draw.
void add_pick(Page& page, const rules::Owed& owed);
void fill_photographs(Page& page);
/// The buttons that end the phase, or say that a side is ready, and a card of what should be known first.
void add_going_on(Page& page);
/// Those that have Sandtable roll.
void add_rolling(Page& page);

// Pages that open over it.
void fill_warnings(Page& page);
void fill_group_orders(Page& page);
void fill_arrival(Page& page);
void fill_piece(Page& page);
void fill_drag(Page& page);
void fill_losses(Page& page);
void fill_happenings(Page& page);
void fill_event(Page& page);
void fill_free_test(Page& page);
void fill_free_pick(Page& page);
void fill_players(Page& page);
void fill_findings(Page& page);
void fill_log(Page& page);
void fill_quick_check(Page& page);

// The other tabs.
void fill_to_do(Page& page);
void fill_more(Page& page);

/// The units that the holder may give orders to now.
[[nodiscard]] Ids units_to_order(const View& view);
/// In free play nothing carries an order out, so a drag there is a move.
[[nodiscard]] bool drags_give_orders(const View& view);
/// Those of them that go with a piece that is dragged: itself, or its commander's brigade.
[[nodiscard]] Ids units_dragged(const Battle& battle, const Ids& orderable, const std::string& piece);
/// Whether the holder may try moving the piece by hand now.
[[nodiscard]] bool may_handle(const View& view, const Piece& piece);
/// A card of the orders that some units of one side may be given.
void add_order_card(Page& page, const Ids& units);
/// A button that gives orders. Those who may not have theirs are left as they were, and the holder is told why.
[[nodiscard]] Press giving_orders(Page& page, const std::string& side, std::function<play::OrdersByUnit()> orders);
[[nodiscard]] Parts photograph_buttons();
/// Lets its owner say from which end a unit loses bases.
void add_loss_end(Page& page, Card& card, const Unit& unit);
void add_score(Page& page);
/// The things to do on the real table, if there are any.
void add_to_do(Page& page);
/// Unset for a side that has an umpire to ask.
[[nodiscard]] std::optional<Part> undo_button(Page& page);
/// A card for a side's wish to undo, if one has been made.
void add_undo_request(Page& page);
/// Whether the holder may have a unit attack by this test, although nothing calls for it.
[[nodiscard]] bool may_take_unasked(const View& view, Subject piece, const Test& test);
[[nodiscard]] bool may_reform(const View& view, Subject piece);

/// One piece's throw on a card, with the fields and chips for it.
class ThrowLine {
public:
    /// `with` holds the circumstances of a reform.
    ThrowLine(Page& page, std::string key, act::Test test, Ids with = {});

    [[nodiscard]] const play::Throw& thrown() const { return thrown_; }
    /// Without `is_open`, it only says what is thrown. `button` takes what is typed.
    void add_to(Card& card, bool is_open, const QString& button) const;
    /// What has been entered, or unset for nothing at all. Throws Rejection if it will not do.
    [[nodiscard]] std::optional<act::Roll> roll(const Pressing& pressing, const std::string& real_target) const;

private:
    [[nodiscard]] act::Test as_entered(act::Test test) const;
    [[nodiscard]] Parts modifier_chips() const;

    Page& page_;
    std::string key_;
    act::Test test_;
    Ids with_;
    play::Throw thrown_;
};

/// A list to choose a target from, if there are several. Answers the chosen one, or else `usual`, or else the first.
std::string add_target(Page& page, Card& card, const std::string& name, play::Choices targets,
                       const std::string& usual);

} // namespace sandtable::server
