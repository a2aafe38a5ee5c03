#pragma once

#include "sandtable/play/players.hpp"

namespace sandtable::play {

/// Looks ahead. It starts from the novice's scheme, and for one party after another tries what else that party might
/// do, by playing its own view on for a turn or two, with novices on all sides and dice of its own. Every option is
/// tried on the same dice. It does a fixed amount of work, counted in actions, so a seed repeats on any machine.
class Veteran final : public Player {
public:
    [[nodiscard]] Answer answer(const Position& view, const Decision& decision, Dice& dice,
                                const Manner& manner) const override;
};

} // namespace sandtable::play
