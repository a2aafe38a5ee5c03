#pragma once

#include "sandtable/cards/words.hpp"
#include "sandtable/planning/review.hpp"
#include "sandtable/server/http.hpp"
#include "sandtable/server/table_state.hpp"

#include <mutex>

// What one key's holder may know, and every answer that is made from it. Nothing here sees the real battle, so nothing
// here can give a secret away. Each function may be called on any thread, and may throw Rejection.
namespace sandtable::server {

class TableImages;

/// Photographs that the umpire has sent, and has yet to accept or discard.
struct PendingPhotographs {
    int number = 0; ///< Tells it from every other that this server has had.
    std::size_t count = 0;
    Game before;
    Report earlier;
    Observation observation;
    planning::Review review;
};

/// Something for a seat to do with the miniatures.
struct ToDoLine {
    std::size_t number = 0; ///< Tells it from the seat's others.
    QString text;
    bool done = false;
    QString when; ///< The turn and phase that it comes from.
    bool operator==(const ToDoLine&) const = default;
};

/// The battle as a side may know it, with no past turns; or for the umpire all of it but the computer's secrets.
[[nodiscard]] Game known_to_seat(const Game& real, const std::string& side);

struct View {
    std::string side; ///< Empty for the umpire.
    Game game;
    TableState table;
    play::Decision asked;
    std::vector<play::Decision> waiting; ///< All that the battle waits for. Only the umpire is told.
    std::vector<ToDoLine> to_do;
    bool computer_is_paused = false;
    std::shared_ptr<const PendingPhotographs> photographs;
    int revision = 0;                    ///< Counts the changes that its holder has been able to see.
    std::shared_ptr<TableImages> images; ///< A seat hands these on from one view to the next.

    /// `all` is what the real battle waits for.
    [[nodiscard]] static View of(Game known, const std::string& side, const play::Position& real,
                                 const std::vector<play::Decision>& all, const TableState& table);
    /// At a table where nothing has been said.
    [[nodiscard]] static View of(const Game& real, const std::string& side);
    [[nodiscard]] bool shows_the_same_as(const View& other) const;
    /// With only the findings that concern the side's own pieces: those on others may rest on what it cannot see.
    [[nodiscard]] const Report& report() const { return position().report(); }
    [[nodiscard]] const play::Position& position() const;
    [[nodiscard]] bool is_umpire() const { return side.empty(); }
    /// Whether the holder gives that side its orders.
    [[nodiscard]] bool acts_for(const std::string& other) const;
    [[nodiscard]] bool owns(const std::string& piece) const;
    [[nodiscard]] QString text(const Message& message) const { return cards::text_of(message, game.ruleset->unit); }
    /// The same, with a capital.
    [[nodiscard]] QString sentence(const Message& message) const {
        return cards::title_of(text(message).toStdString());
    }

    struct Checked {
        std::once_flag once;
        std::optional<play::Position> position;
    };
    std::shared_ptr<Checked> checked = std::make_shared<Checked>();
};

/// Names the turn and phase. A change that was composed at another moment is refused.
[[nodiscard]] QString moment_of(const Battle& battle);

/// The answer to a GET of `/api/view`, `/api/page`, `/api/piece`, `/api/measure` or `/api/picture`.
[[nodiscard]] Response look_at(const View& view, const Request& request);
/// The actions that a request comes to. They must be orders that the holder may give or, from the umpire, `proceed`.
[[nodiscard]] Actions actions_in(const View& view, const QJsonObject& body, play::Seed seed);

/// The sides that may give orders in this phase, and have not said that they are ready.
[[nodiscard]] Ids sides_awaited(const View& umpire);

/// Going on, with all that is still owed skipped.
struct NextStep {
    QString label;
    QString warning; ///< What would be skipped or lost; empty if nothing.
    Actions actions;
};
[[nodiscard]] NextStep next_step(const View& umpire);

} // namespace sandtable::server
