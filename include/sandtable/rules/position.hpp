#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/rules/check.hpp"

#include <memory>

namespace sandtable::rules {

/// A game together with its report, which are never out of step. Each part of the report is worked out when it is first
/// asked for, and after a change only as far as the change requires. Copies share it until one of them changes, and may
/// be read by different threads.
///
/// A reference into the report lasts until this position changes.
class Position {
public:
    /// A battle to go back to. It does not hold the log, which would then have to be copied to be added to.
    struct Mark {
        Battle battle;
        std::size_t logged = 0;
    };

    explicit Position(Game game);
    /// For a caller that has just checked this very game.
    Position(Game game, Report report);

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Ruleset& ruleset() const { return *game_.ruleset; }
    [[nodiscard]] const Battle& battle() const { return game_.battle; }

    /// The report as far as it says where every piece stands.
    [[nodiscard]] const Report& layout() const;
    /// The same, and who controls whom.
    [[nodiscard]] const Report& command() const;
    [[nodiscard]] const Report& report() const;
    /// The errors, and the warnings that a move can set off. It is quicker than the whole report.
    [[nodiscard]] std::vector<Finding> findings_on_moves();

    /// Does what `rules::apply` does, and adds the rules that it used to `uses`. A refusal changes nothing.
    std::optional<Refusal> apply(const Action& action, RuleUses* uses = nullptr);
    /// Takes another battle under the same rules, such as an earlier one or a side's view.
    void become(Battle battle);
    [[nodiscard]] Mark mark() const;
    /// The position must have come from the mark by actions alone.
    void go_back(Mark mark);

private:
    enum class Depth { Nothing, Layout, Command, Whole };
    struct Workings;

    [[nodiscard]] const Report& worked_out(Depth depth) const;
    /// The workings, once they are shared with no copy and are marked as out of date.
    Workings& change_workings();

    Game game_;
    std::shared_ptr<Workings> workings_;
};

} // namespace sandtable::rules
