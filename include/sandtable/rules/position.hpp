#pragma once

#include "sandtable/rules/check.hpp"

namespace sandtable::rules {

/// A game together with its report. Most questions about a game need both, and a report is true of only one battle, so
/// they are made together and never change: the next state of the game is another Position. Copies share the report.
class Position {
public:
    explicit Position(Game game)
        : game_(std::move(game)), report_(std::make_shared<Report>(check(ruleset(), battle()))) {}
    /// For a caller that has just checked this very game.
    Position(Game game, Report report) : game_(std::move(game)), report_(std::make_shared<Report>(std::move(report))) {}

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Ruleset& ruleset() const { return *game_.ruleset; }
    [[nodiscard]] const Battle& battle() const { return game_.battle; }
    [[nodiscard]] const Report& report() const { return *report_; }

private:
    Game game_;
    std::shared_ptr<const Report> report_;
};

} // namespace sandtable::rules
