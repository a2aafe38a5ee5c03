#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// One way in which two reports differ.
struct Difference {
    enum class Kind { Appears, Vanishes, Changes };

    Kind kind = Kind::Changes;
    std::string code; ///< A finding's code, a fact's id, `control` or `layout`.
    Ids subjects;
    Message message;
};

/// How the verdict on a battle differs between two rulesets: findings first, then each unit's layout, control and
/// facts. Findings are matched by their key, units and facts by their id.
[[nodiscard]] std::vector<Difference> differences(const Game& before, const Game& after);

} // namespace sandtable::rules
