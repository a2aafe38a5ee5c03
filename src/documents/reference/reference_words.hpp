#pragma once

#include "sandtable/io/rule_texts.hpp"

#include <QStringList>

#include <functional>
#include <set>

namespace sandtable::documents {

/// The entry's name at the start of a cell, with a star if it is assumed.
[[nodiscard]] QString marked_title(const Entry& entry);
[[nodiscard]] Ids joined(Ids keys, const Ids& more);
/// "lose 1, if in square", or just the text where there is no condition.
[[nodiscard]] QString with_condition(const QString& text, const QString& condition);
/// Whether only the program keeps a state, so that the players never see it.
[[nodiscard]] bool is_working(const Attribute& state);

/// Puts a ruleset's expressions into words for a sheet, and remembers the names that the sheet must then explain.
class ReferenceWords {
public:
    ReferenceWords(const Ruleset& ruleset, LengthUnit unit) : ruleset_(ruleset), texts_(ruleset), unit_(unit) {}

    /// The value at these keys, or "?". With `signs` it is a modifier.
    QString at(const Ids& keys, bool signs = false);
    /// The same, but empty where the rules do not write it out.
    QString if_given(const Ids& keys);
    /// The same, without a last case that only says that the value is otherwise unknown.
    QString where_known(const Ids& keys);
    /// The text of the condition at these keys; empty if it always holds.
    [[nodiscard]] std::string written(const expr::Expression& rule, const Ids& keys) const;
    /// What several written conditions ask together, less the program's own bookkeeping. It may come to nothing.
    QString all_of(const Ids& conditions);
    QString condition(const expr::Expression& rule, const Ids& keys) { return all_of({written(rule, keys)}); }
    /// Whether a condition cannot hold in play by the sequence.
    [[nodiscard]] bool never(const expr::Expression& rule, const Ids& keys) const;
    /// Whether what is written at or under these keys reads or changes such a state.
    [[nodiscard]] bool uses_state(const Ids& keys, const std::function<bool(const Attribute&)>& wanted) const;
    /// The dice at these keys, which may have gaps and cases.
    QString dice(const Ids& keys);
    [[nodiscard]] bool has_rules_under(const Ids& keys) const;
    [[nodiscard]] bool has_named(const std::string& id) const { return has(named_, id); }
    /// Remembers, by its section and id, an event or a move that the sheet has named.
    void note_rule(const Ids& keys) { noted_rules_.insert(keys); }
    [[nodiscard]] const std::set<Ids>& noted_rules() const { return noted_rules_; }
    /// Each value, fact and trait that has been named, or that one of those names, with what it is.
    [[nodiscard]] std::vector<QStringList> terms();

private:
    QString expression(const QString& text, bool signs = false);
    [[nodiscard]] bool is_bookkeeping(const QString& clause) const;
    [[nodiscard]] QString fact_words(const Fact& fact);
    [[nodiscard]] QStringList trait_row(const std::string& name);

    const Ruleset& ruleset_;
    io::RuleTexts texts_;
    LengthUnit unit_;
    Ids named_;
    std::set<Ids> noted_rules_;
};

} // namespace sandtable::documents
