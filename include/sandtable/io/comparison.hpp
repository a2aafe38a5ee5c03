#pragma once

#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/rules/difference.hpp"

// What a change of ruleset changes. docs/cli.md describes the result.
namespace sandtable::io {

/// A key whose substance differs between two flattened rulesets.
struct RuleChange {
    std::string path; ///< `command.brigade.unit_distance`
    /// As JSON on one line, or empty where the key is not there. Of reordered entries, the list of their ids.
    std::string before;
    std::string after;
    bool reordered = false;
};
/// Names, wording, colours, notes, origins and examples are not of substance, nor is the way that a length is written.
[[nodiscard]] std::vector<RuleChange> changed_rules(const Ruleset& before, const Ruleset& after);

/// A rule that a change bears on, and that a comparison does not try.
struct Untried {
    std::string path;
    bool reads = false; ///< It is itself as it was, but reads a value that has changed.
    bool operator==(const Untried&) const = default;
};
/// Tests are tried in any case; with a battle, so are findings, facts, control, allowances and events.
[[nodiscard]] std::vector<Untried> untried_rules(const Ruleset& after, const std::vector<RuleChange>& changes,
                                                 bool with_battle);

struct Comparison {
    struct InBattle {
        std::string file;
        std::vector<rules::RuleEffects> effects;
        Message note; ///< What was left untried, if anything.
    };

    std::shared_ptr<const Ruleset> before;
    std::shared_ptr<const Ruleset> after;
    std::vector<RuleChange> rules; ///< If there are none, nothing else differs either.
    std::vector<ExampleResult> overturned;
    std::vector<InBattle> battles;
    std::vector<Message> samples; ///< How the odds of sample troops change.
    std::vector<Untried> untried;
};

/// Each ruleset is an id or a path. Every battle is judged by both, whatever its own rules. Throws FileError.
[[nodiscard]] Comparison compare_rulesets(const QString& before, const QString& after, const QStringList& battles);
[[nodiscard]] std::string comparison_json(const Comparison& comparison);

} // namespace sandtable::io
