#pragma once

#include "gui/ruleset_editor/forms/rule_index.hpp"

namespace sandtable::gui {

/// The text's words in lower case, each after a space.
[[nodiscard]] QString searchable(const QString& text);

/// What somebody is looking for. Each of its words must begin a word of the rule, whatever the ending of either.
class RuleSearch {
public:
    explicit RuleSearch(const QString& typed);

    [[nodiscard]] bool is_empty() const { return stems_.isEmpty(); }
    /// 0 if the rule is not found. It is higher where the words are in names than in notes and conditions,
    /// and where there is more to change.
    [[nodiscard]] int score(const IndexedRule& rule) const;
    /// The places of those of the rule's values that were asked for, with the others of their parts.
    [[nodiscard]] std::vector<std::size_t> values_in(const IndexedRule& rule) const;

private:
    [[nodiscard]] int found_in(const QString& words) const;
    [[nodiscard]] bool finds(const IndexedRule& rule, const RuleValue& value) const;

    QStringList stems_;
};

/// Words that find something in this ruleset's index, such as "infantry move".
[[nodiscard]] QString search_example(const Ruleset& ruleset, const std::vector<IndexedRule>& index);

} // namespace sandtable::gui
