#pragma once

#include "sandtable/model/ruleset.hpp"
#include "sandtable/model/shared.hpp"

// Units and characters as a battle file holds them. An empty id means "none"; an unset optional, "the default".
namespace sandtable {

/// A key that this version does not know, kept so that saving does not lose it.
struct Extra {
    /// Goes before the key of a value that other rules gave, where the present rules use that key.
    static constexpr std::string_view set_aside = "old_";

    std::vector<std::string> path; ///< From its owner down to the key; a list's items by their number.
    std::string json;
    std::string hint;           ///< The known key that it resembles.
    std::optional<Datum> datum; ///< Its value, if another ruleset could take it as a stat or state.
    bool operator==(const Extra& other) const {
        return path == other.path && (datum ? datum == other.datum : json == other.json);
    }
};
using Extras = std::vector<Extra>;

enum class Role { Troop, Standard, Musician, Gun, Crew };
constexpr auto spellings(Role /*unused*/) {
    return words("troop", "standard", "musician", "gun", "crew");
}

/// One base as it really stands.
struct LooseStand {
    Pose pose;
    std::optional<Role> role;
    bool operator==(const LooseStand&) const = default;
};

enum class RankPlace { Middle, Left, Right };
constexpr auto spellings(RankPlace /*unused*/) {
    return words("middle", "left", "right");
}

/// The pivots that have cost a unit nothing in the present turn.
struct FreePivots {
    int made = 0;
    double degrees = 0; ///< Of the last, if the unit has made no other move since.
    double unpaid = 0;  ///< What the last will cost if the unit moves on, and it is not the end of the move after all.
    bool operator==(const FreePivots&) const = default;
};

/// What a unit has done in the present turn; forgotten when the turn ends.
struct TurnState {
    bool moved = false;  ///< By order.
    double distance = 0; ///< Of its furthest-moving corner, by order.
    double going = 0;    ///< What terrain and a slow pace have cost it on top of that.
    double aimed = 0;    ///< Degrees turned while unable to move.
    double move_left = 1;
    FreePivots free_pivots;
    std::optional<double> enemy_at_start; ///< How far off the nearest enemy was as it began to move.
    Ids moved_in;                         ///< The formations in which it has moved by order.
    Ids gun_moved;                        ///< The same for the states of its guns.
    Ids crossed;                          ///< The terrain types that any of its moves have swept over.
    Ids kept_to;                          ///< Those that none of its moves by order has left.
    bool changed_formation = false;
    bool reformed = false; ///< It was ordered to, and passed any test.
    bool tried_reform = false;

    std::optional<Moment> reform_completes;

    Ids notes; ///< The ruleset's move notes that it has set off.
    Ids waded; ///< The terrain types that it has entered away from the crossing that they need.
    std::map<std::string, bool> as_move_began; ///< The ruleset's values that stay as they then were.
    std::map<std::string, Ids> under_way;      ///< The events that last the turn, with their circumstances so far.
    bool met_enemy = false;                    ///< It has touched one, or been engaged.
    std::string charges;                       ///< The target of its charge.
    double wheeled = 0;                        ///< Degrees, under an order that limits them.
    double may_follow = 0;                     ///< How far an opponent has been pushed out of contact with it.
    bool acted = false;                        ///< In this phase: it has done what it was to do, or been let off.
    bool may_reorder = false;                  ///< It is to be asked for a new order, whatever the phase.
    std::string reordered_in;                  ///< The phase in which it was, and in which it may add to that order.

    [[nodiscard]] double spent() const { return distance + going; }
    bool operator==(const TurnState&) const = default;
};

/// Time to mend a gap or closeness that is no fault of the player's.
struct Reprieve {
    int until_turn = 0;
    double excess = 0; ///< How far past its limit it was left. A worse one is not excused.
    bool operator==(const Reprieve&) const = default;
};

/// What a piece's place on the table does not show of how it came there.
struct Trail {
    bool left_table = false;
    /// For each unit that it has run onto, the facing that leads back out.
    std::map<std::string, double> ways_out;
    std::optional<Reprieve> closing_up;
    std::map<std::string, Reprieve, std::less<>>
        excused; ///< By code: the findings on it that the rules' own moves left.
    /// How far any corner may be from where a photograph put it, 19 times in 20. Zero for a place that was typed.
    double error = 0;
    bool operator==(const Trail&) const = default;
};

/// The bytes of a JPEG file that shows a piece's miniatures.
using Portrait = std::optional<Shared<std::string>>;

/// What units and characters have in common.
struct Piece {
    std::string id;
    std::string side;
    std::string name;
    std::string race;
    std::string mount; ///< What it rides.
    std::string notes;
    Portrait portrait;
    std::optional<double> points;
    std::optional<Size> base;
    std::optional<double> move;
    std::optional<Pose> at;
    Trail trail;
    bool hidden = false;
    /// A change of ruleset took away an id that it uses: a finding, where otherwise the file would be refused.
    bool orphaned = false;
    Record record;
    Extras extras;

    [[nodiscard]] const std::string& label() const { return name.empty() ? id : name; }
    bool operator==(const Piece&) const = default;
};

/// What a unit is: the line that an army list gives it.
struct Profile {
    std::string type;
    std::string kind;

    int count = 1;
    Ids weapons;
    std::optional<Size> open_base;
    int per_base = 1;
    int standards = 0;
    int musicians = 0;
    std::optional<int> crew; ///< Stands to each gun.
    std::optional<Size> gun_base;

    bool operator==(const Profile&) const = default;
};

/// How a unit stands.
struct Stance {
    std::string formation;
    std::optional<int> files;
    std::optional<int> ranks; ///< Gives the width where `files` does not.
    bool open = false;
    std::optional<double> spacing;
    std::optional<double> radius;
    int skirmishers = 0;
    RankPlace standard_place = RankPlace::Middle;
    std::string gun;                ///< The state of its guns.
    std::vector<LooseStand> stands; ///< If any, they stand in for `at`, `files` and `count`.

    [[nodiscard]] bool loose() const { return !stands.empty(); }
    bool operator==(const Stance&) const = default;
};

/// One of the ruleset's orders as it was given to a unit.
struct HeldOrder {
    std::string order;
    std::string target;
    std::optional<double> distance; ///< Unset for as far as it can go.
    double degrees = 0;             ///< Of a wheel; negative to the left.
    std::string formation;
    bool revealed = false;
    Message reason; ///< Why a computer player gave it. It is no part of the order.

    bool operator==(const HeldOrder& other) const {
        return order == other.order && target == other.target && distance == other.distance &&
               degrees == other.degrees && formation == other.formation && revealed == other.revealed;
    }
};
using HeldOrders = std::vector<HeldOrder>;

/// A compulsory move that a unit has yet to make.
struct OwedMove {
    std::string move;
    std::string target; ///< The piece that caused it, if one did.
    bool operator==(const OwedMove&) const = default;
};

/// What has happened to a unit in this battle.
struct UnitStatus {
    HeldOrders orders; ///< To be carried out one after another.
    std::vector<OwedMove> owed_moves;
    bool depleted = false;
    int losses = 0;                      ///< From `count`, in the whole battle.
    std::optional<RankPlace> loses_from; ///< The end that its owner has chosen to give up; the middle means both.
    int crew_lost = 0;
    int lost_since_check = 0; ///< In bases, crew included.
    Ids opponents;
    std::optional<Vec> emplaced; ///< Where a battery's middle was before orders moved it, in this state of its guns.
    TurnState this_turn;

    [[nodiscard]] bool holds(std::string_view order) const {
        return std::ranges::count(orders, order, &HeldOrder::order) > 0;
    }
    bool operator==(const UnitStatus&) const = default;
};

struct Unit : Piece, Profile, Stance, UnitStatus {
    std::string brigade; ///< Its commander's id.
    int joiners = 0;     ///< The characters who take up room in it. `count_joiners` keeps this, and no file holds it.

    /// The places in its formation that characters fill. Loose stands and a single model make no room.
    [[nodiscard]] int character_places() const { return loose() || count < 2 ? 0 : joiners; }

    [[nodiscard]] bool on_table() const { return at || loose(); }
    bool operator==(const Unit&) const = default;
};

struct Character : Piece {
    Ids skills;
    Ids items;
    std::string leads;
    double move_spent = 0;    ///< In the present turn.
    bool moved_alone = false; ///< Some of that was a move of his own.

    /// He goes with the unit that he leads, and has no place of his own.
    [[nodiscard]] bool joined() const { return !at && !leads.empty(); }
    bool operator==(const Character&) const = default;
};

[[nodiscard]] inline bool is_disordered(const Ruleset& ruleset, const Unit& unit) {
    return ruleset.state_meaning(StateMeaning::Disorder, unit.record) != nullptr;
}
[[nodiscard]] inline bool is_routing(const Ruleset& ruleset, const Unit& unit) {
    return ruleset.state_meaning(StateMeaning::Rout, unit.record) != nullptr;
}
[[nodiscard]] inline bool is_engaged(const Ruleset& ruleset, const Unit& unit) {
    return ruleset.state_meaning(StateMeaning::Combat, unit.record) != nullptr;
}
/// The latest cause of its disorder, and when; empty where the scenario began so.
[[nodiscard]] Since disordered_since(const Ruleset& ruleset, const Unit& unit);
/// What caused a state, to follow "they": "charged through a ford".
[[nodiscard]] std::string cause_text(const Ruleset& ruleset, const Since& since);

/// The size of one of its bases (a crew stand, for artillery), given or the ruleset's default.
[[nodiscard]] Size base_of(const Ruleset& ruleset, const Unit& unit);
[[nodiscard]] Size base_of(const Ruleset& ruleset, const Character& character);
[[nodiscard]] BattleRole role_of(const Ruleset& ruleset, const Unit& unit);
/// The bases that a unit puts on the table, crew included.
[[nodiscard]] long long bases_of(const Ruleset& ruleset, const Unit& unit);
/// The `count` that a unit's loose stands make: its figures, or its guns.
[[nodiscard]] int loose_count(const Ruleset& ruleset, const Unit& unit);

} // namespace sandtable
