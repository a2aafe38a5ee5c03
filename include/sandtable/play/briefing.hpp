#pragma once

#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/rules/legal_choices.hpp"

namespace sandtable::play {

struct UnitOrders {
    std::string unit;
    std::vector<OrderChoice> orders;
    std::map<std::string, Message> forecasts; ///< Of a charge, by the id of its target.
};

struct AimedCard : TestCard {
    Message why;     ///< It is taken.
    Choices targets; ///< If the test takes one.
};

/// A choice or a draw.
struct Pick {
    std::string id; ///< Of whoever owes it.
    rules::Owed owed;
    rules::Alternatives alternatives;
};

struct NamedBudget {
    std::string holder;
    std::string name;
    double left = 0;
};

/// A decision with all that it takes to answer it. Only the lists that suit its kind are filled.
struct Briefing {
    /// So that a briefing is quick however large the armies, it covers this many units, and this many targets for each.
    static constexpr std::size_t most_items = 200;
    static constexpr std::size_t most_targets = 12;

    Decision decision;
    std::size_t unlisted = 0; ///< What is owed beyond `most_items`.
    std::vector<UnitOrders> units;
    std::vector<NamedBudget> budgets;
    std::vector<AimedCard> tests;
    std::vector<ProposedMove> moves;
    std::vector<Pick> picks;
    std::vector<Warning> warnings;
    Message refusal; ///< Why the battle may not go on, although nothing is owed.
};

/// For the umpire or, given its id, for a side, from its view alone. Pointers lead into the position's ruleset.
[[nodiscard]] std::vector<Briefing> briefings(const Position& position, const std::string& side = {});

} // namespace sandtable::play
