#pragma once

#include "sandtable/rules/open_values.hpp"

// A ruleset's open values, laid out as the profile sheets of a rulebook would be.
namespace sandtable::planning {

struct ProfileGrid {
    struct Row {
        std::string name;
        std::vector<std::optional<rules::OpenValue>> cells; ///< One for each column; unset where none is needed.
    };

    std::string heading;
    std::string axis; ///< What its columns are, where their names are only numbers.
    Ids columns;      ///< Their names. A list of single values has one, with no name.
    std::vector<Row> rows;
};

struct ProfileSheet {
    std::string name;
    std::vector<ProfileGrid> grids;
};

/// A sheet for each race of the battle or, in a game whose tables do not go by race, each troop type; and then one for
/// the whole game. A table is left out if the book gives all that the troops need of it. The `wanted` cells are there
/// even if no unit of the battle is known to need them.
[[nodiscard]] std::vector<ProfileSheet> profile_sheets(const Ruleset& ruleset, const Battle& battle,
                                                       const Report& report, const Blanks& wanted = {});

} // namespace sandtable::planning
