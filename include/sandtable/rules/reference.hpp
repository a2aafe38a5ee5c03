#pragma once

#include "sandtable/model/ruleset.hpp"

namespace sandtable::rules {

/// What an expression comes to for troops of a type with nothing else given. Unset if that is not known.
[[nodiscard]] std::optional<double> usual_value(const Ruleset& ruleset, const expr::Expression& expression,
                                                const TroopType& type, const Ids& weapons = {},
                                                const std::string& race = {});

} // namespace sandtable::rules
