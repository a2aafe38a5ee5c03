#pragma once

#include "rules/expressions/scope.hpp"

// The names of expressions that are about places and sides.
namespace sandtable::rules {

[[nodiscard]] inline bool is_about_places(Query query) {
    return query >= Query::Side && query <= Query::LeftBy;
}

/// The answer is unknown if the battle has no such place or side.
[[nodiscard]] expr::Value place_query(const PieceScope& scope, const QueryOf& question);
[[nodiscard]] expr::Value objectives_held(const PieceScope& scope);
[[nodiscard]] expr::Value objective_count(const PieceScope& scope);

} // namespace sandtable::rules
