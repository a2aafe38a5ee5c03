#pragma once

#include "cells.hpp"

#include <QHash>

namespace sandtable::io::roster {

/// The headings that mean something under a ruleset.
class HeadingIndex {
public:
    explicit HeadingIndex(const Ruleset& ruleset);

    [[nodiscard]] std::optional<ColumnMeaning> find(const QString& heading) const;
    /// What the column at `index` holds, by the user's choice or else by its heading.
    [[nodiscard]] std::optional<ColumnMeaning> find(const QString& heading, qsizetype index,
                                                    const RosterChoices& choices) const;
    /// See ColumnName::word.
    [[nodiscard]] std::string word_for(const ColumnMeaning& meaning) const;

private:
    void add(const QString& heading, const ColumnMeaning& meaning);

    std::vector<ColumnName> names_;
    QHash<QString, ColumnMeaning> known_;
};

/// Whether a heading such as "Sabres" may be over some of a unit's men.
[[nodiscard]] bool is_part_of_strength(const QString& heading);
/// The unit in a heading such as "Base (cm)".
[[nodiscard]] std::optional<LengthUnit> unit_in_heading(const QString& heading);

} // namespace sandtable::io::roster
