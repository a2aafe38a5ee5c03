#pragma once

#include "field.hpp"
#include "sandtable/play/answers.hpp"

// What a party may set out to do, and the orders that do it.
namespace sandtable::play {

struct Intent {
    enum class Aim {
        Stand,    ///< And shoot, at the enemy if one is given, or reform.
        Attack,   ///< Charge the enemy if it can, and otherwise close with him.
        KeepPace, ///< Close with him no faster than the line does.
        Skirmish, ///< Shoot at him, or get where it can.
        StandOff, ///< Come as near as is safe from any charge.
        Outflank,
        Face,
        Retire,
        Occupy ///< Go to the place, and stay.
    };
    Aim aim = Aim::Stand;
    const Troops* enemy = nullptr;
    Vec place;
    double within = 0; ///< Of the place.
    Message place_name;
};

/// An intent for each party.
using Scheme = std::vector<Intent>;

/// The answer that carries out a scheme, as far as the rules allow.
[[nodiscard]] Answer answer_for(const Field& field, const Decision& decision, const std::vector<Party>& parties,
                                const Scheme& scheme, bool explains);

} // namespace sandtable::play
