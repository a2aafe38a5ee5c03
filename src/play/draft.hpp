#pragma once

#include "sandtable/play/players.hpp"

namespace sandtable::play {

/// A list of actions that is being drawn up, with the position that they lead to so far. Each is applied once.
class Draft {
public:
    /// A point to go back to.
    struct Mark {
        Position::Mark position;
        std::size_t actions = 0;
        std::size_t uses = 0;
    };

    explicit Draft(Position start) : position_(std::move(start)) {}

    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const Game& game() const { return position_.game(); }
    [[nodiscard]] const Ruleset& ruleset() const { return position_.ruleset(); }
    [[nodiscard]] const Battle& battle() const { return position_.battle(); }
    [[nodiscard]] const Actions& actions() const { return actions_; }
    [[nodiscard]] const RuleUses& uses() const { return uses_; }
    /// What the position waits for. The list lasts until the next change.
    [[nodiscard]] const std::vector<Decision>& decisions();
    [[nodiscard]] std::vector<Finding> findings_on_moves() { return position_.findings_on_moves(); }

    /// Adds all of the actions or, if the rules refuse one, none.
    std::optional<Refusal> add(const Actions& more);
    std::optional<Refusal> add(Action action);

    [[nodiscard]] Mark mark() const { return {position_.mark(), actions_.size(), uses_.size()}; }
    void go_back(Mark mark);
    /// Begins a new list from the position that has been reached.
    void begin_again();

private:
    Position position_;
    Actions actions_;
    RuleUses uses_;
    std::vector<Decision> decisions_; ///< Empty until they are asked for.
};

/// Adds what `actions_for` answers. After a refusal the draft may hold a part of that. The decision must not be the
/// draft's own copy, which the first action voids.
[[nodiscard]] std::optional<Refusal> settle(Draft& draft, const Decision& decision, const Answer& answer, Seed seed);

/// Adds what `proceed` answers.
[[nodiscard]] std::optional<Refusal> take_step(Draft& draft, const Players& players, Seed seed, const Manner& manner);
/// Adds what `going_on` answers.
[[nodiscard]] std::optional<Refusal> go_on(Draft& draft);
/// Adds the actions of `propose_moves`.
std::vector<ProposedMove> make_moves(
    Draft& draft, const std::vector<rules::Owed>& owed, const Adjustments& adjustments,
    const Progress& progress = [](double) {});

} // namespace sandtable::play
