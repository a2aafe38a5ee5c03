#pragma once

#include "sandtable/io/ruleset_file.hpp"

// Finding stand-in values for a ruleset's blanks.
namespace sandtable::io {

/// A shipped or installed file of stand-ins.
struct StandInOffer {
    QString id;
    QString game; ///< The file of the ruleset that it extends.
    std::string game_name;
};

/// The stand-ins that were written for the game that these rules are, or are a variant of, whether or not they have
/// them already. A battle's copy does not name its game, so that is told by its troop types and formations.
[[nodiscard]] std::optional<StandInOffer> stand_ins_for(const Ruleset& ruleset);

/// The same rules with a blank wherever a stand-in fills one, so that what they lack is what rests on stand-ins.
/// Throws FileError.
[[nodiscard]] std::shared_ptr<const Ruleset> without_stand_ins(const Ruleset& ruleset);

} // namespace sandtable::io
