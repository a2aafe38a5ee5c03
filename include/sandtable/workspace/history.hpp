#pragma once

#include "sandtable/model/battle.hpp"

#include <QString>

namespace sandtable::workspace {

/// Every state that a battle has been in, and a cursor. States share whatever did not change between them.
class History {
public:
    explicit History(Game first = {}) : states_{{std::move(first), {}, 0}} {}

    [[nodiscard]] const Game& game() const { return states_[cursor_].game; }
    /// Adds a state after the present one, in place of any that were undone.
    void push(Game game, QString step) {
        states_.resize(++cursor_);
        states_.push_back({std::move(game), std::move(step), ++last_serial_});
    }
    [[nodiscard]] bool can_undo() const { return cursor_ > 0; }
    [[nodiscard]] bool can_redo() const { return cursor_ + 1 < states_.size(); }
    [[nodiscard]] QString undo_name() const { return states_[cursor_].step; }
    [[nodiscard]] QString redo_name() const { return can_redo() ? states_[cursor_ + 1].step : QString(); }
    void undo() { cursor_ -= can_undo() ? 1 : 0; }
    void redo() { cursor_ += can_redo() ? 1 : 0; }
    /// Tells the present state from every other that this history has held.
    [[nodiscard]] std::size_t serial() const { return states_[cursor_].serial; }

private:
    struct State {
        Game game;
        QString step; ///< The name of the step that led here.
        std::size_t serial = 0;
    };
    std::vector<State> states_;
    std::size_t cursor_ = 0;
    std::size_t last_serial_ = 0;
};

} // namespace sandtable::workspace
