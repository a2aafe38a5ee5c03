#pragma once

#include "sandtable/geometry/pose.hpp"
#include "sandtable/model/entry.hpp"

// What an army may be made of: troop types, races and equipment.
namespace sandtable {

/// The sign drawn on a base.
enum class Emblem { Foot, Horse, Gun, Claw, Paw, Wheel };
constexpr auto spellings(Emblem /*unused*/) {
    return words("foot", "horse", "gun", "claw", "paw", "wheel");
}

/// What troops are for, which decides where they are deployed. The order is from the centre of the line outward.
enum class BattleRole { Line, Shock, Shooters, Artillery, Fast };
constexpr auto spellings(BattleRole /*unused*/) {
    return words("main", "shock", "shooters", "engines", "fast");
}

/// Whether a unit of the type is told by one of the ruleset's races, by a free kind, or neither.
enum class Identity { None, Race, Kind };
constexpr auto spellings(Identity /*unused*/) {
    return words("none", "race", "kind");
}

/// What a character needs in order to lead a troop type.
struct Handling {
    std::string brigade_item;
    std::string direct_skill; ///< Held as is, or as `skill:kind`.
    Citation citation;
};

struct GunTeam {
    int crew = 1;
    Size gun_base;
};

struct TroopType : Entry {
    Emblem emblem = Emblem::Foot;
    BattleRole role = BattleRole::Line;
    Identity identity = Identity::None;
    Size base;
    int usual_count = 1;
    std::optional<GunTeam> guns;
    Handling handling;
    Traits traits;
};

struct Race : Entry {
    Ids follows;                    ///< The races of the characters that it accepts.
    std::optional<Size> least_base; ///< For its troops and characters whose base is not given.
    Traits traits;
};

/// Something that a piece carries.
struct Equipment : Entry {
    std::optional<double> points; ///< For each figure.
};

struct Weapon : Equipment {
    std::optional<BattleRole> role; ///< Of troops that would otherwise stand in the line.
    Traits traits;
};

} // namespace sandtable
