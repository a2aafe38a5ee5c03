#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QStringList>

// A ruleset's expressions for people who do not read them.
namespace sandtable::io {

/// Where a number or a length stands in the text of an expression.
struct WrittenNumber {
    qsizetype start = 0;
    qsizetype size = 0;
    std::optional<LengthUnit> unit; ///< Set for a length.
};
/// In the order in which they are written. The 0 of `> 0` is left out, since it only asks whether there is any.
[[nodiscard]] std::vector<WrittenNumber> numbers_in(const QString& expression);

struct WordStyle {
    LengthUnit unit = LengthUnit::Millimetre;
    bool signs = false; ///< It is a modifier, so that 2 reads "+2".
    bool gaps = false;  ///< Each of its `numbers_in` is left as its place among them, between two `gap_mark`.
    /// Is told the id of each value, fact or table that is named, and the `RuleTexts::trait_name` of each trait. It may
    /// answer something to write in place of the name.
    std::function<QString(const std::string& id)> instead;
};
inline constexpr QChar gap_mark(u'\x1f');

/// "20 if mounted troops, otherwise 10". Text that is no expression is answered as it is.
[[nodiscard]] QString in_words(const Ruleset& ruleset, const QString& expression, const WordStyle& style);

} // namespace sandtable::io
