#pragma once

#include "sandtable/expr/expression.hpp"
#include "sandtable/model/names.hpp"

#include <variant>

// The names that a ruleset's expressions and sentences may use. docs/expressions.md explains each.
namespace sandtable {

enum class Variable {
    Unknown,
    Count,
    Formed,
    Skirmishers,
    Files,
    Ranks,
    FullRanks,
    ShortestFile,
    Front,
    Outside,
    Rank,
    Frontage,
    Depth,
    Open,
    Crewed,
    Move,
    Hidden,
    Points,
    Mounted,
    Skills,
    OnTable,
    DisorderTurn,
    Moved,
    DistanceMoved,
    ChangedFormation,
    Reformed,
    Reforming,
    TriedReform,
    Ordered,
    Strength,
    Lost,
    Losses,
    UnitsLost,
    PointsLost,
    CanMove,
    MoveLeft,
    Charging,
    // From here on they need the battle around the piece.
    Turn,
    Acting,
    Active,
    Activated,
    IsGeneral,
    Controlled,
    Directed,
    NearestEnemy,
    BadGoing,
    Sequence,
    InNameOnly,
    MetEnemy,
    Cover,
    Height,
    ObjectivesHeld,
    ObjectiveCount,
    Distance,
    Visible,
    Touching,
    SameFacing,
    InRange,
    TouchedBy,
    FoughtBy,
    FacedBy,
    LinedUp,
    Total,
    Added,
    Roll,
    Doubles,
    Successes,
    Previous,
    Face,
    Missed,
    Again,
    Moving,
    First,
    AsGroup
};
constexpr auto spellings(Variable /*unused*/) {
    return words("unknown", "count", "formed", "skirmishers", "files", "ranks", "full_ranks", "shortest_file", "front",
                 "outside", "rank", "frontage", "depth", "open", "crewed", "move", "hidden", "points", "mounted",
                 "skills", "on_table", "disorder_turn", "moved", "distance_moved", "changed_formation", "reformed",
                 "reforming", "tried_reform", "ordered", "strength", "lost", "losses", "units_lost", "points_lost",
                 "can_move", "move_left", "charging", "turn", "acting", "active", "activated", "is_general",
                 "controlled", "directed", "nearest_enemy", "bad_going", "sequence", "in_name_only", "met_enemy",
                 "cover", "height", "objectives_held", "objective_count", "distance", "visible", "touching",
                 "same_facing", "in_range", "touched_by", "fought_by", "faced_by", "lined_up", "total", "added", "roll",
                 "doubles", "successes", "previous", "face", "missed", "again", "moving", "first", "as_group");
}

/// A name that takes an id: `weapon('pike')`.
enum class Query {
    Type,
    Race,
    Kind,
    Formation,
    Gun,
    Weapon,
    Skill,
    Item,
    Mount,
    Trait,
    Order,
    Owes,
    Since,
    MovedIn,
    GunMoved,
    Crossed,
    KeptTo,
    // From here on they need the battle around the piece.
    With,
    On,
    StandsIn,
    AngleTo,
    Phase,
    Side,
    Inside,
    WhollyInside,
    DistanceTo,
    Holds,
    LeftBy,
    Contact,
    Arc,
    Showing,
    Stage,
    Cards
};
constexpr auto spellings(Query /*unused*/) {
    return words("type", "race", "kind", "formation", "gun", "weapon", "skill", "item", "mount", "trait", "order",
                 "owes", "since", "moved_in", "gun_moved", "crossed", "kept_to", "with", "on", "stands_in", "angle_to",
                 "phase", "side", "inside", "wholly_inside", "distance_to", "holds", "left_by", "contact", "arc",
                 "showing", "stage", "cards");
}

/// Another piece or a side: `commander.cf`.
enum class Relation { Self, Commander, Leader, General, Target, Side, Enemy };
constexpr auto spellings(Relation /*unused*/) {
    return words("self", "commander", "leader", "general", "target", "side", "enemy");
}

/// Several pieces: `count(friends within 6 in)`.
enum class Group {
    Friends,
    Enemies,
    Characters,
    EnemyCharacters,
    Units,
    Sides,
    Opponents,
    Brigade,
    Army,
    InContact,
    Comrades
};
constexpr auto spellings(Group /*unused*/) {
    return words("friends", "enemies", "characters", "enemy_characters", "units", "sides", "opponents", "brigade",
                 "army", "group", "comrades");
}

struct QueryOf {
    Query query = Query::Type;
    std::string id;
    bool operator==(const QueryOf&) const = default;
};

/// One of the ruleset's own `values`, by its place among them.
struct ValueIndex {
    std::size_t index = 0;
    bool operator==(const ValueIndex&) const = default;
};

/// One of the ruleset's `facts`, by its place among them.
struct FactIndex {
    std::size_t index = 0;
    bool operator==(const FactIndex&) const = default;
};

struct TableIndex {
    std::size_t index = 0;
    bool operator==(const TableIndex&) const = default;
};

/// A value that is written as "?", by its place among the ruleset's blanks.
struct BlankIndex {
    std::size_t index = 0;
    bool operator==(const BlankIndex&) const = default;
};

/// A stat or state, by its place among the ruleset's attributes.
struct AttributeIndex {
    std::size_t index = 0;
    bool operator==(const AttributeIndex&) const = default;
};

/// Whether a stat or state has a certain choice or text: `class('veteran')`.
struct ChoiceOf {
    std::size_t index = 0;
    std::string id;
    bool operator==(const ChoiceOf&) const = default;
};

using Meaning = std::variant<Variable, QueryOf, ValueIndex, FactIndex, TableIndex, AttributeIndex, ChoiceOf, Relation,
                             Group, BlankIndex>;

/// A name that stands for words in a sentence: `{name}`.
enum class Word { Name, Type, Race, Formation, Gun };
constexpr auto spellings(Word /*unused*/) {
    return words("name", "type", "race", "formation", "gun");
}

/// A sentence of the ruleset's, with gaps that are filled for a unit.
struct Sentence {
    struct Number {
        expr::Expression value;
        bool is_length = false;
    };
    std::vector<std::variant<std::string, Word, Number, Relation, AttributeIndex>> parts;
};

} // namespace sandtable
