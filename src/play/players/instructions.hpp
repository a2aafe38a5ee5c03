#pragma once

#include "field.hpp"
#include "play/draft.hpp"

namespace sandtable::play {

/// Something for a unit to do, in terms that hold for any ruleset.
struct Instruction {
    OrderKind kind = OrderKind::Nothing;
    std::string target; ///< With OrderKind::Nothing, the enemy to shoot at.
    std::optional<double> distance;
    double degrees = 0;
    std::string formation;
    std::string gun; ///< The state that a battery is to take.
};

/// Draws up a side's answer, trying each instruction on its view. Where orders are asked for, an instruction becomes
/// the first order that does it and is legal. In a phase that leaves the players free, it becomes the move itself.
class Instructions {
public:
    Instructions(const Field& field, const Decision& decision);

    /// False if the rules do not let the units do it. `reason` goes with a unit's first order.
    bool give(const std::vector<const Troops*>& units, const Instruction& instruction, const Message& reason);
    [[nodiscard]] bool has_any(const Troops& troops) const { return has(instructed_, troops.unit->id); }
    /// In a free phase it ends with the attacks that the phase allows.
    [[nodiscard]] Answer finish();

private:
    [[nodiscard]] bool give_order(const Troops& troops, const Instruction& instruction, const Message& reason);
    [[nodiscard]] bool act(const Ids& units, const Instruction& instruction);
    void attack_freely(const Troops& troops);

    const Field& field_;
    const Decision& decision_;
    Draft draft_;
    Answer answer_;
    Ids instructed_;
};

} // namespace sandtable::play
