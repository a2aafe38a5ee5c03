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

/// A spreadsheet cut into cells, with its row of headings found.
struct Sheet {
    std::vector<Row> above;
    Row header;
    std::vector<Row> rows;
};

/// Takes the separator and the row under which most headings are recognised. Throws FileError if there are no rows.
[[nodiscard]] Sheet find_table(QString text, const std::string& file, const HeadingIndex& known,
                               const RosterChoices& choices);
/// The unit in a heading such as "Base (cm)".
[[nodiscard]] std::optional<LengthUnit> unit_in_heading(const QString& heading);

} // namespace sandtable::io::roster
