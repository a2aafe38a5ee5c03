#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QStringList>

// A ruleset's rules and their values, in words that a player can search and read.
namespace sandtable::gui {

struct RuleValue {
    enum class Kind { Flag, Choice, Number, Length, Dice, Formula };

    Kind kind = Kind::Number;
    QString part; ///< The heading that it stands under, if any: "Modifier: charging".
    QString part_note;
    QString label;
    QString help;
    QString text;        ///< As it is written, without quotation marks; empty where it is not given.
    QString otherwise;   ///< What holds while it is not given.
    QString inherited;   ///< What the parent ruleset has, where that is something else.
    QString words;       ///< Of a formula, with a gap for each of its numbers.
    QStringList choices; ///< Of a choice.
    bool quoted = false; ///< It is a JSON string.
    bool spare = false;  ///< It is not given, and is only offered to someone who asks for it.

    /// Where it is written. A list can only be replaced whole, so for a value in one this is the list's place, and
    /// `before` and `after` hold the rest of the list's text.
    QStringList path;
    QString before;
    QString after;

    QString found_by; ///< See `searchable`.
};

struct IndexedRule {
    QStringList path;
    QString section;
    QString name;
    QString about; ///< Its origin and its note.
    QString found_by;
    std::vector<RuleValue> values;
};

/// `inherited` may be null.
[[nodiscard]] std::vector<IndexedRule> index_of_rules(const Ruleset& ruleset, const Ruleset* inherited);

} // namespace sandtable::gui
