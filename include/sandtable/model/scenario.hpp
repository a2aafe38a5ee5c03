#pragma once

#include "sandtable/geometry/box.hpp"
#include "sandtable/model/entry.hpp"

// What one battle is fought for. docs/scenarios.md describes it. A place is named by its id: see rules/places.hpp.
namespace sandtable {

/// North is the top of the table as it is drawn.
enum class TableEdge { North, East, South, West };
constexpr auto spellings(TableEdge /*unused*/) {
    return words("north-edge", "east-edge", "south-edge", "west-edge");
}
inline constexpr std::array table_edges{TableEdge::North, TableEdge::East, TableEdge::South, TableEdge::West};

/// The place that stands for all of a scenario's objectives.
inline constexpr std::string_view any_objective = "any-objective";

/// A marker that is held by the greatest strength near it.
struct Objective {
    std::string id;
    std::string name;
    Vec at;
    std::optional<double> within; ///< How near, if not as the ruleset says.

    [[nodiscard]] const std::string& label() const { return name.empty() ? id : name; }
    bool operator==(const Objective&) const = default;
};

struct Zone {
    std::string id;
    std::string name;
    Bounds area;

    [[nodiscard]] const std::string& label() const { return name.empty() ? id : name; }
    bool operator==(const Zone&) const = default;
};

/// Reinforcements.
struct Arrival {
    Ids pieces;
    int turn = 1;
    std::string by;                ///< A place.
    std::optional<TableEdge> edge; ///< Which end of a road; any, if unset.
    bool operator==(const Arrival&) const = default;
};

/// What a victory condition counts.
enum class Feat { Holding, UnitsIn, Leaving, UnitsDestroyed, PointsDestroyed, Breaking, Lasting };
constexpr auto spellings(Feat /*unused*/) {
    return words("holding", "units-in", "leaving", "units-destroyed", "points-destroyed", "breaking", "lasting");
}

/// A victory condition.
struct Goal {
    static constexpr int usual_share = 50;

    Feat feat = Feat::Holding;
    std::string side; ///< Empty for each side.
    std::string place;
    double points = 1;          ///< For each that it counts.
    std::optional<int> wins_at; ///< The count that wins outright.
    bool each_turn = false;     ///< The points are scored as every turn ends, and not once.
    int share = usual_share;    ///< The percentage of an army's units whose loss breaks it.

    [[nodiscard]] bool needs_place() const { return feat <= Feat::Leaving; }
    [[nodiscard]] bool can_recur() const { return feat <= Feat::UnitsIn; }
    bool operator==(const Goal&) const = default;
};

/// Points that a side scored as a turn ended.
struct Award {
    int turn = 0;
    std::string side;
    double points = 0;
    bool operator==(const Award&) const = default;
};

/// What has come of a scenario in play.
struct ScenarioRecord {
    std::vector<Award> awards;
    std::map<std::string, TableEdge> left_by; ///< The units that have left by an edge that counts.
    std::map<std::string, int> put_off;       ///< The last turn in which each piece was due and did not come on.
    Ids withdrawn;                            ///< Reinforcements that have come and gone.
    bool decided = false;                     ///< It has ended once, so free play may go on without end.
    bool operator==(const ScenarioRecord&) const = default;
};

struct Scenario {
    static constexpr std::size_t most_of_each = 100;

    std::optional<int> turns; ///< Takes the place of the ruleset's rule for when a battle ends.
    std::vector<Objective> objectives;
    std::vector<Zone> zones;
    std::vector<Arrival> arrivals;
    std::vector<Goal> goals; ///< If any, they take the place of the ruleset's score.
    ScenarioRecord so_far;

    /// Whether it has a say in how the battle ends.
    [[nodiscard]] bool decides() const { return turns || !goals.empty(); }
    [[nodiscard]] bool empty() const { return !decides() && objectives.empty() && zones.empty() && arrivals.empty(); }
    [[nodiscard]] const Arrival* arrival_of(std::string_view piece) const {
        const auto found = std::ranges::find_if(arrivals, [&](const Arrival& each) { return has(each.pieces, piece); });
        return found == arrivals.end() ? nullptr : &*found;
    }
    bool operator==(const Scenario&) const = default;
};

} // namespace sandtable
