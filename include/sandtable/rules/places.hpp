#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// The places that a scenario or a ruleset's expressions can name, and who holds them.
namespace sandtable::rules {

/// An edge, an objective, a zone or some terrain, as it lies for one side.
struct Place {
    enum class Kind { Edge, Objective, Area };

    std::string id;
    Message name;
    Kind kind = Kind::Area;
    /// An edge is a strip with no width. An objective is a strip with no length, as wide as its reach.
    std::vector<Region> regions;
    std::optional<TableEdge> edge;
    std::string each; ///< What one of its regions is called, if it stands for all of a kind.
};

/// The built-in places come first, then the scenario's own and then terrain, by id or by name, and last a terrain type.
[[nodiscard]] std::optional<Place> find_place(const Ruleset& ruleset, const Battle& battle, std::string_view id,
                                              std::string_view side);
/// The id of every place that the battle has.
[[nodiscard]] Ids place_ids(const Ruleset& ruleset, const Battle& battle);
[[nodiscard]] Ids built_in_place_ids();
/// The ids of the places that are edges.
[[nodiscard]] Ids edge_ids();
/// The edge that is meant, for a side.
[[nodiscard]] std::optional<TableEdge> edge_named(const Setting& setting, std::string_view id, std::string_view side);
[[nodiscard]] Message edge_name(TableEdge edge);
/// From its west or north end.
[[nodiscard]] Segment edge_line(const Setting& setting, TableEdge edge);
/// The facing that leads from the edge onto the table.
[[nodiscard]] double facing_inward(TableEdge edge);

[[nodiscard]] inline double reach_of(const Ruleset& ruleset, const Objective& objective) {
    return objective.within.value_or(ruleset.holding.within);
}
/// For each of the scenario's objectives, the side that holds it. It is empty where none does, or where that cannot
/// be worked out.
[[nodiscard]] Ids objective_holders(const Ruleset& ruleset, const Battle& battle, const Report& report);

} // namespace sandtable::rules
