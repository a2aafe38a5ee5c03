#pragma once

#include "headings.hpp"
#include "sheets/sheet.hpp"

#include <set>

// Finding the list among the rows of a sheet.
namespace sandtable::io::roster {

/// A sheet with its row of headings found.
struct ListTable {
    std::vector<Row> above;
    Row header;
    std::vector<Row> rows;
};

/// Finds the row, and in text the separator, under which most headings are recognised.
class TableFinder {
public:
    TableFinder(const std::string& file, const Ruleset& ruleset, const RosterChoices& choices)
        : file_(file), ruleset_(ruleset), choices_(choices), known_(ruleset) {}

    /// Whether one of the first rows has several headings that are recognised.
    [[nodiscard]] bool has_headings(const std::vector<Row>& rows) const;
    /// Whether the text has headings both for what its pieces are and for their strength.
    [[nodiscard]] bool is_spreadsheet(const QString& text) const;
    /// Throws FileError past a limit.
    [[nodiscard]] ListTable in_sheet(std::vector<Row> rows) const;
    /// Throws FileError also where the text is no table, or leaves a quotation open.
    [[nodiscard]] ListTable in_text(QString text) const;

private:
    struct Header {
        std::size_t index = 0;
        std::set<ColumnMeaning> columns;
        std::pair<std::size_t, qsizetype> score;
        QChar separator = ',';
    };

    [[nodiscard]] Header header_among(const std::vector<Row>& rows) const;
    [[nodiscard]] Header header_in(const QString& text) const;
    [[nodiscard]] ListTable cut_at(std::vector<Row> rows, std::size_t header) const;
    void join_merged_headings(ListTable& table) const;
    void refuse_open_quotations(const ListTable& table, QChar separator) const;

    const std::string& file_;
    const Ruleset& ruleset_;
    const RosterChoices& choices_;
    HeadingIndex known_;
};

[[nodiscard]] Roster read_spreadsheet(const ListTable& table, const std::string& file, const Ruleset& ruleset,
                                      const RosterChoices& choices);

} // namespace sandtable::io::roster
