#pragma once

#include "sandtable/play/referee.hpp"

#include <set>

namespace sandtable::support {

/// Follows a game step by step, and notes whatever no game may ever do. It keeps its own count of what each unit has
/// done, from the actions alone, so that it does not rest on the record that it checks.
class GameWatcher {
public:
    /// Saving and reopening takes far longer than a step, so a long run may do it only after one step in so many.
    explicit GameWatcher(int steps_to_a_reopening = 1) : steps_to_a_reopening_(steps_to_a_reopening) {}

    void watch(const play::Position& before, const Actions& actions, const play::Position& after);

    /// Each begins with its kind: "refused", "error", "twice", "too far" or "reopened".
    [[nodiscard]] const Ids& faults() const { return faults_; }
    [[nodiscard]] bool saw_a_fight() const { return saw_a_fight_; }

private:
    void try_each_order(const play::Position& position, const play::Decision& decision);
    void try_each_outcome(const play::Position& position, const play::Decision& decision);
    void try_action(const play::Position& position, const Action& action, const std::string& what);
    void look_for_errors(const play::Position& before, const play::Position& after);
    void count_attacks(const play::Position& before, const Actions& actions);
    void add_up_moves(const play::Position& before, const Actions& actions, const play::Position& after);
    void reopen(const play::Position& position);

    int steps_to_a_reopening_;
    int steps_ = 0;
    Ids faults_;
    bool saw_a_fight_ = false;
    std::set<std::string> done_in_phase_;
    std::map<std::string, double> moved_in_turn_;
    std::map<std::string, double> greatest_allowance_;
};

} // namespace sandtable::support
