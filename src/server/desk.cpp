// Following the battle, and moving it on.
#include "desk.hpp"

#include "sandtable/model/messages/real_table.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::server {
namespace {

std::map<std::string, HeldOrders> orders_of(const Battle& battle, const std::string& side) {
    std::map<std::string, HeldOrders> orders;
    for (const auto& unit : battle.units) {
        if (unit->side == side) {
            orders[unit->id] = unit->orders;
        }
    }
    return orders;
}

/// Whether a step within one turn has logged a line of this pattern.
bool has_logged(const Battle& before, const Battle& after, std::string_view pattern) {
    return after.turn == before.turn && after.log->size() > before.log->size() &&
           std::ranges::any_of(std::span(*after.log).subspan(before.log->size()),
                               [&](const LogEntry& entry) { return entry.message.pattern() == pattern; });
}

/// The same phase may be played again at once.
bool is_new_phase(const Battle& before, const Battle& after) {
    return moment_of(before) != moment_of(after) || has_logged(before, after, messages::phase_begins.pattern) ||
           has_logged(before, after, messages::phase_of_side_begins.pattern);
}

} // namespace

Desk::Desk(workspace::Document& document, Host host, std::optional<TableFile> file, const KeptTable& kept)
    : document_(document), host_(std::move(host)),
      opponent_(host_.opponent ? host_.opponent : new workspace::Opponent(document, this)), file_(std::move(file)),
      port_(kept.port), state_(kept.state), real_(game()), serial_(document.real().serial()) {
    later_.setSingleShot(true);
    connect(&later_, &QTimer::timeout, this, &Desk::go_on_later);
    connect(&document, &workspace::Document::changed, this, &Desk::follow_battle);
    connect(&document, &workspace::Document::saved, this, [this] { later_.start(0); }); // It may have a new name.
    connect(opponent_, &workspace::Opponent::state_changed, this, [this] { later_.start(0); });
    follow_sides();
    for (Seat& seat : seats_) {
        if (kept.seats.contains(seat.side())) {
            seat.resume(kept.seats.at(seat.side()));
        }
        seat.follow(real_, serial_, false);
    }
    opponent_->follow_battle();
    show_seats();
    keep(false);
    later_.start(0);
}

void Desk::follow_battle() {
    if (!document_.is_open() || (serial_ == document_.real().serial() && real_.battle() == game().battle)) {
        return;
    }
    const Game before = real_.game();
    const Battle& battle = game().battle;
    if (is_new_phase(before.battle, battle)) {
        state_.ready.clear();
        state_.in_hand = {};
    }
    if (is_new_phase(before.battle, battle) || document_.real().serial() < serial_) {
        state_.rolled_in_phase_for.clear();
    }
    if (before.battle.turn != battle.turn) {
        photographs_.discard();
    }
    // A side is ready with the orders that it had, and not with what an undo or the umpire makes of them.
    std::erase_if(state_.ready,
                  [&](const std::string& side) { return orders_of(before.battle, side) != orders_of(battle, side); });
    // Nor has it agreed to a deployment that has changed since, or to the undoing of a later step.
    const bool has_agreed = !state_.asking_undo.empty() || (battle.turn == 0 && !state_.ready.empty());
    if (has_agreed && rules::view_for(*before.ruleset, before.battle) != rules::view_for(*game().ruleset, battle)) {
        state_.asking_undo.clear();
        if (battle.turn == 0) {
            state_.ready.clear();
        }
    }
    state_.moves.clear();
    serial_ = document_.real().serial();
    if (before.ruleset == game().ruleset) {
        real_.become(battle);
    } else {
        real_ = play::Position(game());
    }
    follow_sides();
    const bool matched = has_logged(before.battle, battle, messages::matched_to_table.pattern);
    for (Seat& seat : seats_) {
        seat.follow(real_, serial_, matched);
    }
    if (!committing_) {
        show_seats();
        later_.start(0);
    }
}

void Desk::follow_sides() {
    Ids sides{""};
    std::ranges::transform(game().battle.sides, std::back_inserter(sides), &Side::id);
    for (Seat& seat : seats_) {
        if (!has(sides, seat.side())) {
            seat.change_key();
        }
    }
    std::erase_if(seats_, [&](const Seat& seat) { return !has(sides, seat.side()); });
    for (const std::string& side : sides) {
        if (std::ranges::count(seats_, side, &Seat::side) == 0) {
            seats_.emplace_back(side, workers_);
        }
    }
}

void Desk::show_seats() {
    const std::vector<play::Decision> all = play::decisions(real_);
    for (Seat& seat : seats_) {
        View view = View::of(seat.known(), seat.side(), real_, all, state_);
        view.photographs = view.is_umpire() ? photographs_.pending() : nullptr;
        view.computer_is_paused = opponent_->state() == workspace::Opponent::State::Paused;
        seat.show(std::move(view));
    }
    emit seats_changed();
}

bool Desk::go_on() {
    if (opponent_->state() == workspace::Opponent::State::Thinking && !document_.in_trial()) {
        return true; // This is tried again when it has finished.
    }
    const Actions due = state_.actions_due(real_, document_.seed());
    return due.empty() || std::holds_alternative<Applied>(document_.perform_for_real(tr("Going On"), due));
}

/// After a change that no phone made, such as the computer's go. What has just been undone is not done again.
void Desk::go_on_later() {
    if (!document_.is_open()) {
        return;
    }
    try {
        if (!host_.may_change()) {
            later_.start(std::chrono::milliseconds(50));
            return;
        }
        const std::size_t before = serial_;
        if (!document_.real().can_redo()) {
            go_on();
        }
        show_seats();
        // A host with a computer player of its own saves that player's steps too.
        keep(serial_ != before || (!host_.opponent && document_.modified()));
    } catch (const io::FileError& error) {
        qWarning("%s", error.what());
    } catch (const expr::Error&) {
        return; // The next decision says which rule fails.
    }
}

KeptTable Desk::table_to_keep() const {
    KeptTable table{port_, state_};
    for (const Seat& seat : seats_) {
        table.seats[seat.side()] = seat.kept();
    }
    return table;
}

/// Whichever file is written first, a kill between the two leaves a table that suits the battle.
void Desk::keep(bool with_battle) {
    const bool table_first = file_ && !file_->is_at_last_point();
    if (table_first) {
        file_->write(table_to_keep());
    }
    if (with_battle) {
        host_.keep();
    }
    if (file_ && !table_first) {
        file_->write(table_to_keep());
    }
}

void Desk::edit_state(const std::function<void(TableState&)>& edit) {
    edit(state_);
    show_seats();
    keep(false);
    later_.start(0);
}

void Desk::change_key(const std::string& side) {
    seat_of(side).change_key();
    edit_state([&](TableState& state) { state.joined.erase(side); });
}

void Desk::forget() {
    if (file_) {
        file_->forget();
        file_.reset();
    }
}

} // namespace sandtable::server
