#pragma once

#include "sandtable/io/ruleset_file.hpp"

#include <QStringList>

namespace sandtable::io {

/// How one of a ruleset's `examples` came out.
struct ExampleResult {
    std::string name;
    Problem place;                 ///< Where it is written.
    std::vector<Problem> failures; ///< Each at the expectation that was not met.

    [[nodiscard]] bool passed() const { return failures.empty(); }
};

/// All that a designer should know about a ruleset's text.
struct RulesetReview {
    std::shared_ptr<const Ruleset> ruleset; ///< Null if there is an error outside the examples.
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
    std::vector<ExampleResult> examples;
    std::shared_ptr<const Ruleset> inherited; ///< The one that it extends, if that is sound by itself.
    std::vector<ExampleResult> overturned;    ///< The inherited examples that no longer hold.
    QStringList files;                        ///< The file and those that it extends, as far as they could be followed.

    [[nodiscard]] std::size_t failed_examples() const;
};

/// Reads text that stands in for the file at `path`, tries its rules out and runs its examples. Stricter than
/// loading it, and throws nothing.
[[nodiscard]] RulesetReview review_ruleset(const std::string& text, const QString& path);

/// The examples of a ruleset's file, and of those that it extends, that hold under it but not under `rules`. Throws
/// FileError.
[[nodiscard]] std::vector<ExampleResult> overturned_examples(const QString& old_path,
                                                             const std::shared_ptr<const Ruleset>& rules);

/// Whether two rulesets say the same, apart from their layout as text.
[[nodiscard]] inline bool same_rules(const Ruleset& one, const Ruleset& other) {
    return one.source == other.source;
}

} // namespace sandtable::io
