#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// What a change of ruleset does to a battle.
namespace sandtable::rules {

/// One way in which a battle is judged differently.
struct Difference {
    enum class Kind { Appears, Vanishes, Changes };
    enum class Topic { Finding, Layout, Control, Allowance, Fact, Test, Event };

    Kind kind = Kind::Changes;
    Topic topic = Topic::Finding;
    std::string code; ///< A finding's code; the id of a fact, test or event; or else the topic's spelling.
    Message rule;     ///< The same in words.
    Ids subjects;
    std::string side; ///< Of the first subject, if it has one.
    Message message;
    double gain = 0; ///< Of a fact that is a number.
};
constexpr auto spellings(Difference::Kind /*unused*/) {
    return words("appears", "vanishes", "changes");
}
constexpr auto spellings(Difference::Topic /*unused*/) {
    return words("finding", "layout", "control", "allowance", "fact", "test", "event");
}

/// Findings first; then the layout, control, allowance and facts of each piece and side; then the odds of each test
/// and what follows from each event, which are tried on no more than `most_tried` units, and as many characters.
/// Findings are matched by their key, all else by id. The battles must have the same pieces and sides.
[[nodiscard]] std::vector<Difference> differences(const Game& before, const Game& after,
                                                  std::size_t most_tried = limits::pieces_tried);

/// A sentence for each way in which a test's odds differ for sample troops of each type and race, or against them.
[[nodiscard]] std::vector<Message> sample_differences(const Ruleset& before, const Ruleset& after);

/// The differences that one rule makes.
struct RuleEffects {
    struct Total {
        std::string side;
        int changes = 0;
        double gain = 0;
    };

    std::vector<Difference> differences; ///< At least one, all with the same topic and code.
    std::vector<Total> totals;           ///< For each side.
    Message summary;                     ///< "rank bonus (Red: 2 changes, -3 in all; Blue: no change)"
};
[[nodiscard]] std::vector<RuleEffects> by_rule(const std::vector<Difference>& differences, const Setting& setting);

/// A sentence that says so, if the battle has more pieces than are tried.
[[nodiscard]] Message untried_note(const Battle& battle, std::size_t most_tried = limits::pieces_tried);

} // namespace sandtable::rules
