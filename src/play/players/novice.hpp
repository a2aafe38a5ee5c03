#pragma once

#include "sandtable/play/players.hpp"
#include "tactics.hpp"

namespace sandtable::play {

/// Answers at once, by rules of thumb.
class Novice final : public Player {
public:
    /// One that is `headlong` sends all its troops at the nearest enemy. The veteran allows for an opponent like that.
    explicit Novice(bool headlong = false) : headlong_(headlong) {}

    [[nodiscard]] Answer answer(const Position& view, const Decision& decision, Dice& dice,
                                const Manner& manner) const override;

private:
    bool headlong_;
};

/// The parties that a decision is about.
[[nodiscard]] std::vector<Party> parties_asked(const Field& field, const Decision& decision);
/// What the novice would have them do.
[[nodiscard]] Scheme novice_scheme(const Field& field, const std::vector<Party>& parties);

} // namespace sandtable::play
