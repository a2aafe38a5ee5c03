#pragma once

#include "cells.hpp"

namespace sandtable::io::roster {

/// A spreadsheet cut into cells, with its row of headings found.
struct Sheet {
    std::vector<Row> above;
    Row header;
    std::vector<Row> rows;
};

/// Takes the separator and the row under which most headings are recognised. Throws FileError if there are no rows.
[[nodiscard]] Sheet find_table(QString text, const std::string& file, const RosterChoices& choices);
/// What the column at `index` holds, by the user's choice or else by its heading.
[[nodiscard]] std::optional<Column> column_for(const QString& heading, qsizetype index, const RosterChoices& choices);
/// The unit in a heading such as "Base (cm)".
[[nodiscard]] std::optional<LengthUnit> unit_in_heading(const QString& heading);

} // namespace sandtable::io::roster
