#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/planning/review.hpp"
#include "sandtable/play/decisions.hpp"
#include "sandtable/play/dice.hpp"
#include "sandtable/server/http.hpp"

#include <mutex>
#include <set>

// What one key's holder may know, and every answer that is made from it. Nothing here sees the real battle, so nothing
// here can give a secret away. Each function may be called on any thread, and may throw Rejection.
namespace sandtable::server {

/// Photographs that the umpire has sent, and has yet to accept or discard.
struct PendingPhotographs {
    int number = 0; ///< Tells it from every other that this server has had.
    std::size_t count = 0;
    Game before;
    Report earlier;
    Observation observation;
    planning::Review review;
};

struct View {
    std::string side; ///< Empty for the umpire.
    Game game;
    std::set<std::string> ready; ///< Sides.
    std::shared_ptr<const PendingPhotographs> photographs;
    int revision = 0; ///< Counts the changes that its holder has been able to see.

    /// The battle as a side may know it, or as it is for the umpire.
    [[nodiscard]] static View of(const Game& real, const std::string& side, const std::set<std::string>& ready,
                                 std::shared_ptr<const PendingPhotographs> photographs = {});
    [[nodiscard]] bool shows_the_same_as(const View& other) const;
    /// With only the findings that concern the side's own pieces: those on others may rest on what it cannot see.
    [[nodiscard]] const Report& report() const { return position().report(); }
    [[nodiscard]] const play::Position& position() const;
    [[nodiscard]] bool is_umpire() const { return side.empty(); }
    [[nodiscard]] QString text(const Message& message) const {
        return QString::fromStdString(message.display(game.ruleset->unit));
    }

    struct Checked {
        std::once_flag once;
        std::optional<play::Position> position;
    };
    std::shared_ptr<Checked> checked = std::make_shared<Checked>();
};

/// Names the turn and phase. A change that was composed at another moment is refused.
[[nodiscard]] QString moment_of(const Battle& battle);

/// The answer to a GET of `/api/view`, `/api/piece`, `/api/measure` or `/api/picture`.
[[nodiscard]] Response look_at(const View& view, const Request& request);
/// The actions that a request comes to. They must be orders that the holder may give or, from the umpire, `proceed`.
[[nodiscard]] Actions actions_in(const View& view, const QJsonObject& body, play::Seed seed);

/// The sides that may give orders in this phase, and have not said that they are ready.
[[nodiscard]] Ids sides_awaited(const View& umpire);

/// What the umpire's one button does.
struct NextStep {
    QString label;
    QString warning; ///< What would be skipped or lost; empty if nothing.
    Actions actions;
};
[[nodiscard]] NextStep next_step(const View& umpire);

} // namespace sandtable::server
