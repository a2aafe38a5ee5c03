#pragma once

#include "sandtable/play/dice.hpp"
#include "sandtable/rules/judge.hpp"
#include "sandtable/workspace/history.hpp"

#include <QObject>

namespace sandtable::workspace {

/// The one way to change a battle, for the window and the command line alike: it performs actions, keeps the history
/// and announces each change. It needs no event loop.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(Game game = {});

    [[nodiscard]] bool is_open() const { return game().ruleset != nullptr; }
    [[nodiscard]] const Game& game() const { return history_.game(); }
    [[nodiscard]] const History& history() const { return history_; }

    /// What the actions would do, changing nothing. Try them `forced` to learn every rule that they break.
    [[nodiscard]] Outcome try_out(const Actions& actions) const;
    /// The game as an outcome of `try_out` leaves it.
    [[nodiscard]] Game game_after(const Applied& applied) const {
        return {applied.ruleset ? applied.ruleset : game().ruleset, applied.battle};
    }
    /// Applies all of the actions as one step of that name, or none of them. Actions that change nothing make no step.
    Outcome perform(const QString& step, const Actions& actions);
    /// The same for what the computer does by itself, which is undone and redone together with the step that it
    /// answers. It takes that step's name, if there is one.
    Outcome perform_sequel(const QString& step, const Actions& actions);
    void undo();
    void redo();

    /// What the next dice are rolled from. It is drawn afresh with each change and not before, so that a roll cannot be
    /// tried again without a step in the history.
    [[nodiscard]] play::Seed seed() const { return fixed_seed_.value_or(seed_); }
    /// Keeps one seed from now on, so that a game repeats.
    void fix_seed(play::Seed seed) { fixed_seed_ = seed; }

signals:
    void changed();
    /// Follows `changed` when that came from `perform`, with what the actions did.
    void performed(const sandtable::Log& log);

protected:
    /// For what is no action, such as reading a file. The caller announces the change.
    [[nodiscard]] History& edit_history() { return history_; }

private:
    Outcome add_step(const QString& step, const Actions& actions, bool is_sequel);

    History history_;
    play::Seed seed_ = play::fresh_seed();
    std::optional<play::Seed> fixed_seed_;
    mutable rules::Judge judge_;
};

} // namespace sandtable::workspace
