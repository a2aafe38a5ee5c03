#pragma once

#include "sandtable/io/roster.hpp"

#include <QStringList>

// The cells of a spreadsheet, from whatever kind of file they came.
namespace sandtable::io::roster {

inline constexpr std::size_t most_sheet_rows = 40'000; ///< That have something in them.

struct Cell {
    enum class Kind : std::uint8_t {
        Typed, ///< From CSV or the grid, where only the column can tell what it means.
        Text,
        Number,
        Truth,
        Date,
        Error,
        Uncalculated, ///< A formula that was saved without a value.
        OpenQuote     ///< It begins with a quotation mark that nothing closes.
    };

    QString text;
    Kind kind = Kind::Typed;
    double number = 0;              ///< Of a `Number`, whose text is only for showing.
    std::optional<LengthUnit> unit; ///< That a `Number` is shown with.
    bool continued = false;         ///< It is merged with the cell above.
    int quoted_on = 0;              ///< The line of a text file on which its quotation opens.

    /// `suffix` is what the sheet shows after the digits, such as "%" or "cm".
    [[nodiscard]] static Cell of_number(double value, const QString& suffix);
    [[nodiscard]] static Cell of_truth(bool value) { return {value ? "TRUE" : "FALSE", Kind::Truth}; }
    [[nodiscard]] bool lacks_value() const { return kind == Kind::Error || kind == Kind::Uncalculated; }
    [[nodiscard]] std::optional<int> whole() const;
    /// What a person would have to type to mean the same.
    [[nodiscard]] QString as_typed() const;
};

struct Row {
    int number = 0;          ///< As a spreadsheet counts them, from 1.
    std::vector<Cell> cells; ///< Up to the last that is not empty.

    [[nodiscard]] qsizetype size() const { return std::ssize(cells); }
    /// Empty outside the row.
    [[nodiscard]] const Cell& cell(qsizetype index) const;
    [[nodiscard]] const QString& text(qsizetype index) const { return cell(index).text; }
    [[nodiscard]] QStringList texts() const;
    void drop_empty_end();
};

/// The first `most` rows of CSV that are not blank, with their cells trimmed. Throws FileError past the limit of cells.
[[nodiscard]] std::vector<Row> split_rows(const QString& text, QChar separator, std::size_t most,
                                          const std::string& file);

} // namespace sandtable::io::roster
