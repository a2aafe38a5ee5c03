#pragma once

#include "sandtable/model/action.hpp"

#include <QString>

namespace sandtable::workspace {

/// Every state that a battle has been in, and a cursor. States share whatever did not change between them.
class History {
public:
    explicit History(Game first = {}) : states_{{std::move(first), {}, 0}} {}

    [[nodiscard]] const Game& game() const { return states_[cursor_].game; }
    /// Adds a state after the present one, in place of any that were undone. `actions` are those that led to it.
    void push(Game game, QString step, const Actions& actions = {});
    /// Makes the present state a sequel: it is undone and redone together with the step before it.
    void mark_sequel() { states_[cursor_].is_sequel = true; }
    [[nodiscard]] bool is_sequel() const { return states_[cursor_].is_sequel; }
    [[nodiscard]] bool has_sequel() const { return can_redo() && states_[cursor_ + 1].is_sequel; }
    /// The same actions, in which each test that was taken before and undone says what it gave then.
    [[nodiscard]] Actions with_undone_rolls(Actions actions) const;
    [[nodiscard]] bool can_undo() const { return cursor_ > 0; }
    [[nodiscard]] bool can_redo() const { return cursor_ + 1 < states_.size(); }
    [[nodiscard]] QString undo_name() const { return states_[cursor_].step; }
    [[nodiscard]] QString redo_name() const { return can_redo() ? states_[cursor_ + 1].step : QString(); }
    void undo() { cursor_ -= can_undo() ? 1 : 0; }
    void redo() { cursor_ += can_redo() ? 1 : 0; }
    /// Tells the present state from every other that this history has held.
    [[nodiscard]] std::size_t serial() const { return states_[cursor_].serial; }

private:
    /// The turn, the phase with its side, who rolled and in which test.
    using RollKey = std::tuple<int, std::string, std::string, std::string, std::string>;
    using Rolls = std::map<RollKey, std::vector<Message>>;

    struct State {
        Game game;
        QString step; ///< The name of the step that led here.
        std::size_t serial = 0;
        Rolls rolls; ///< Made in that step.
        bool is_sequel = false;
    };

    /// Unset for an action that holds no roll.
    [[nodiscard]] std::optional<RollKey> key_of(const Action& action) const;
    /// Those that are waiting to be made again, in the order in which they were made.
    [[nodiscard]] Rolls undone_rolls() const;

    std::vector<State> states_;
    Rolls dropped_rolls_; ///< Of steps that were undone and can no longer be redone.
    std::size_t cursor_ = 0;
    std::size_t last_serial_ = 0;
};

} // namespace sandtable::workspace
