#pragma once

#include "sandtable/io/rule_texts.hpp"

#include <QStringList>

namespace sandtable::documents {

/// The entry's name at the start of a cell, with a star if it is assumed.
[[nodiscard]] QString marked_title(const Entry& entry);
[[nodiscard]] Ids joined(Ids keys, const Ids& more);

/// Puts a ruleset's expressions into words for a sheet, and remembers the names that the sheet must then explain.
class ReferenceWords {
public:
    ReferenceWords(const Ruleset& ruleset, LengthUnit unit) : ruleset_(ruleset), texts_(ruleset), unit_(unit) {}

    /// The value at these keys, or "?". With `signs` it is a modifier.
    QString at(const Ids& keys, bool signs = false);
    /// The same, but empty where the rules do not write it out.
    QString if_given(const Ids& keys);
    /// The dice at these keys, which may have gaps and cases.
    QString dice(const Ids& keys);
    [[nodiscard]] bool has_rules_under(const Ids& keys) const;
    [[nodiscard]] bool has_named(const std::string& id) const { return has(named_, id); }
    /// Each value, fact and trait that has been named, or that one of those names, with what it is.
    [[nodiscard]] std::vector<QStringList> terms();

private:
    QString expression(const QString& text, bool signs = false);
    [[nodiscard]] QString fact_words(const Fact& fact);
    [[nodiscard]] QStringList trait_row(const std::string& name);

    const Ruleset& ruleset_;
    io::RuleTexts texts_;
    LengthUnit unit_;
    Ids named_;
};

} // namespace sandtable::documents
