#pragma once

#include "sandtable/expr/expression.hpp"
#include "sandtable/model/names.hpp"

#include <variant>

// The names that a ruleset's expressions and sentences may use. docs/rulesets.md explains each.
namespace sandtable {

enum class Variable {
    Count,
    Formed,
    Skirmishers,
    Files,
    Ranks,
    FullRanks,
    ShortestFile,
    Front,
    Frontage,
    Depth,
    Open,
    Crewed,
    Move,
    Hidden,
    Disordered,
    Routing,
    Engaged,
    Turn,
    DisorderTurn,
    Moved,
    ChangedFormation,
    Reformed,
    Rallied,
    Strength,
    Lost,
    Controlled,
    Directed,
    LeaderMf,
    NearestEnemy
};
constexpr auto spellings(Variable /*unused*/) {
    return words("count", "formed", "skirmishers", "files", "ranks", "full_ranks", "shortest_file", "front", "frontage",
                 "depth", "open", "crewed", "move", "hidden", "disordered", "routing", "engaged", "turn",
                 "disorder_turn", "moved", "changed_formation", "reformed", "rallied", "strength", "lost", "controlled",
                 "directed", "leader_mf", "nearest_enemy");
}

/// A name that takes an id: `weapon('pike')`.
enum class Query { Type, Race, Formation, Gun, Weapon, Trait, With, On, MovedIn, GunMoved };
constexpr auto spellings(Query /*unused*/) {
    return words("type", "race", "formation", "gun", "weapon", "trait", "with", "on", "moved_in", "gun_moved");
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

using Meaning = std::variant<Variable, QueryOf, ValueIndex, FactIndex>;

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
    std::vector<std::variant<std::string, Word, Number>> parts;
};

} // namespace sandtable
