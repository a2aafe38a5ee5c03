#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/position.hpp"

namespace sandtable::play {

/// A list of actions that is being drawn up, with the position that they lead to so far.
class Draft {
public:
    explicit Draft(rules::Position start) : position_(std::move(start)) {}

    [[nodiscard]] const rules::Position& position() const { return position_; }
    [[nodiscard]] const Battle& battle() const { return position_.battle(); }
    [[nodiscard]] const Actions& actions() const { return actions_; }

    /// Adds all of the actions or, if the rules refuse one, none.
    std::optional<Refusal> add(const Actions& more) {
        Outcome outcome = more.size() == 1
                              ? rules::apply(position_.ruleset(), battle(), more.front(), &position_.report())
                              : rules::apply_all(position_.ruleset(), battle(), more);
        if (auto* refusal = std::get_if<Refusal>(&outcome)) {
            return std::move(*refusal);
        }
        position_ = rules::Position({position_.game().ruleset, std::get<Applied>(std::move(outcome)).battle});
        actions_.insert(actions_.end(), more.begin(), more.end());
        return std::nullopt;
    }

private:
    rules::Position position_;
    Actions actions_;
};

} // namespace sandtable::play
