#pragma once

#include "rules/expressions/world.hpp"
#include "sandtable/rules/difference.hpp"
#include "sandtable/rules/encounter.hpp"

namespace sandtable::rules {

/// Something that a ruleset says of a piece or side, in a form that can be held against another ruleset's.
struct Statement {
    Difference::Topic topic = Difference::Topic::Fact;
    std::string id;
    Message name;
    Message value;
    std::string substance; ///< The value in ids and numbers, so that a new name is no difference.
    double number = 0;     ///< What it adds to its side's total.
};

/// Its layout, control, allowance and facts.
[[nodiscard]] std::vector<Statement> statements_on(const World& world, Subject subject);
/// The odds of a test for two units on an empty table. Unset where the rules would not allow it.
[[nodiscard]] std::optional<Statement> encounter_statement(const Ruleset& ruleset, const Test& test,
                                                           const Encounter& encounter);
/// The odds of those of its tests that have few dice. A unit takes one that has a target against its nearest enemy,
/// as if they had met on an empty table.
[[nodiscard]] std::vector<Statement> test_statements(const World& world, Subject subject);
/// What would follow if the event happened to it now, with its nearest enemy as the target. The phase and its order
/// are left out of account. The substance is empty if nothing follows, as where the ruleset lacks the event.
[[nodiscard]] Statement event_statement(const World& world, Subject subject, const std::string& event, const Ids& with);

} // namespace sandtable::rules
