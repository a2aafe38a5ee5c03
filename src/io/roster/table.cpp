#include "table.hpp"

#include "builders/list_words.hpp"
#include "row_reader.hpp"

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

constexpr std::size_t rows_searched_for_headings = 40;
constexpr qsizetype most_headings = 1000;

bool is_strength(const ColumnMeaning& column) {
    return column == Column::Count || column == Column::Men || column == Column::Guns;
}

/// Whether it has short headings over rows of like width. Sentences with commas in them have neither.
bool is_tabular(const ListTable& table) {
    constexpr qsizetype most_words = 5;
    const auto is_short = [](const Cell& cell) { return cell.text.count(' ') < most_words; };
    const auto fits = [&](const Row& row) {
        const bool counts = std::ranges::any_of(row.cells, [](const Cell& cell) { return cell.whole().has_value(); });
        return row.size() > 1 &&
               (counts || (row.size() == table.header.size() && std::ranges::all_of(row.cells, is_short)));
    };
    return table.header.size() > 1 && !table.rows.empty() &&
           4 * std::ranges::count_if(table.header.cells, is_short) > 3 * table.header.size() &&
           2 * std::ranges::count_if(table.rows, fits) >= std::ssize(table.rows);
}

FileError open_quotation(const std::string& file, const Row& row, qsizetype index, const QString& heading) {
    const Cell& cell = row.cell(index);
    const std::string reach =
        cell.kind == Cell::Kind::OpenQuote
            ? ""
            : fmt::format(", so the cell runs on to a later mark on line {}", cell.quoted_on + cell.text.count('\n'));
    Problem problem = problem_at(
        file, row.number, index, heading.toStdString(),
        fmt::format("the quotation mark that opens this cell on line {} is never closed{}; close or remove it",
                    cell.quoted_on, reach));
    problem.line = cell.quoted_on;
    return FileError({problem});
}

/// Tells a line of CSV that gives a piece from a line of somebody's notes.
struct PieceLineTest {
    const Ruleset& ruleset;
    QChar separator;
    qsizetype width = 0;
    qsizetype type = -1;
    std::vector<qsizetype> strengths;

    bool operator()(const QString& line) const {
        if (!line.contains(separator)) {
            return false;
        }
        const QStringList cells = line.split(separator);
        const auto at = [&](qsizetype index) { return cells.value(index).trimmed(); };
        const bool counted = std::ranges::any_of(strengths, [&](qsizetype i) { return whole_in(at(i)).has_value(); });
        if (!counted) {
            return means_character(at(type)) &&
                   std::ranges::all_of(strengths, [&](qsizetype i) { return is_blank(at(i)); });
        }
        return (cells.size() >= width && !whole_in(at(type))) || RowReader::entry_named(at(type), ruleset.types) ||
               emblem_in(at(type)) || means_character(at(type));
    }
};

} // namespace

TableFinder::Header TableFinder::header_among(const std::vector<Row>& rows) const {
    Header best;
    for (std::size_t i = 0; i < std::min(rows.size(), rows_searched_for_headings); ++i) {
        Header header{i};
        for (qsizetype column = 0; column < std::min(rows[i].size(), most_headings); ++column) {
            if (const QString& text = rows[i].text(column); !text.isEmpty()) {
                header.columns.insert(known_.find(text, -1, choices_).value_or(Column::Ignored));
            }
        }
        header.columns.erase(Column::Ignored);
        // If hardly any heading is recognised, the headings are the first row of several cells.
        const std::size_t found = header.columns.size();
        header.score = {found > 1 ? found : 0, found > 1 ? 0 : std::min<qsizetype>(rows[i].size(), 3)};
        if (header.score > best.score) {
            best = std::move(header);
        }
    }
    return best;
}

TableFinder::Header TableFinder::header_in(const QString& text) const {
    Header best;
    for (const QChar separator : QString("\t;,|")) {
        Header header = header_among(split_rows(text.left(1 << 20), separator, rows_searched_for_headings, file_));
        header.separator = separator;
        if (header.score > best.score) {
            best = std::move(header);
        }
    }
    return best;
}

bool TableFinder::has_headings(const std::vector<Row>& rows) const {
    return header_among(rows).columns.size() > 1;
}

bool TableFinder::is_spreadsheet(const QString& text) const {
    const std::set<ColumnMeaning> columns = header_in(text).columns;
    return (columns.contains(Column::Name) || columns.contains(Column::Type)) &&
           std::ranges::any_of(columns, is_strength);
}

ListTable TableFinder::cut_at(std::vector<Row> rows, std::size_t header) const {
    if (rows.empty()) {
        throw FileError(file_, "there is nothing in it");
    }
    header = std::min(header, rows.size() - 1);
    if (rows.size() > most_sheet_rows || rows[header].size() > most_headings) {
        throw FileError(file_, "it is past the limit of 40,000 rows or 1,000 columns");
    }
    for (std::size_t row = header + 2; row < rows.size(); ++row) {
        for (qsizetype i = 0; i < rows[row].size(); ++i) {
            if (is_ditto(rows[row].text(i))) {
                rows[row].cells[i] = rows[row - 1].cell(i);
                rows[row].cells[i].continued = false;
                rows[row].cells[i].quoted_on = 0;
            }
        }
    }
    const auto at = rows.begin() + static_cast<std::ptrdiff_t>(header);
    return {{rows.begin(), at}, *at, {std::make_move_iterator(at + 1), std::make_move_iterator(rows.end())}};
}

/// Headings may be two rows high, with some merged over both and others split, as Base is into Width and Depth.
void TableFinder::join_merged_headings(ListTable& table) const {
    const auto heads_a_column = [&](const Cell& cell) {
        return cell.continued && known_.find(cell.text, -1, choices_);
    };
    if (!table.rows.empty() && std::ranges::any_of(table.rows.front().cells, heads_a_column)) {
        table.above.push_back(std::exchange(table.header, table.rows.front()));
        table.rows.erase(table.rows.begin());
    } else if (table.above.empty() || std::ranges::none_of(table.header.cells, heads_a_column)) {
        return;
    }
    const Row& upper = table.above.back();
    table.header.cells.resize(std::max(upper.size(), table.header.size()));
    for (qsizetype i = 0; i < table.header.size(); ++i) {
        Cell& lower = table.header.cells[i];
        const QString both = (upper.text(i) + ' ' + lower.text).trimmed();
        if (!lower.continued && (lower.text.isEmpty() || known_.find(both))) {
            lower.text = both;
        }
    }
    table.above.pop_back();
}

ListTable TableFinder::in_sheet(std::vector<Row> rows) const {
    const std::size_t header = header_among(rows).index;
    ListTable table = cut_at(std::move(rows), header);
    join_merged_headings(table);
    // Unlike CSV, a sheet cannot have slipped sideways, so what stands beside the table is just a column with no
    // heading.
    qsizetype width = table.header.size();
    for (const Row& row : table.rows) {
        width = std::max(width, row.size());
    }
    table.header.cells.resize(std::min(width, most_headings));
    return table;
}

/// A quotation that is left open may seem to be closed by an inch or ditto mark, and then holds the rows between.
void TableFinder::refuse_open_quotations(const ListTable& table, QChar separator) const {
    PieceLineTest gives_piece{ruleset_, separator, table.header.size()};
    for (qsizetype i = 0; i < table.header.size(); ++i) {
        const ColumnMeaning column = known_.find(table.header.text(i), i, choices_).value_or(Column::Ignored);
        if (column == Column::Type && gives_piece.type < 0) {
            gives_piece.type = i;
        } else if (is_strength(column) || (column == Column::Ignored && is_part_of_strength(table.header.text(i)))) {
            gives_piece.strengths.push_back(i);
        }
    }
    const auto check = [&](const Row& row) {
        for (qsizetype i = 0; i < row.size(); ++i) {
            const Cell& cell = row.cell(i);
            const QStringList lines = cell.quoted_on > 0 ? cell.text.split('\n') : QStringList();
            const bool holds_rows = std::ranges::any_of(lines.mid(row.size() == 1 ? 0 : 1), gives_piece);
            if (cell.kind == Cell::Kind::OpenQuote || holds_rows) {
                throw open_quotation(file_, row, i, &row == &table.header ? QString() : table.header.text(i));
            }
        }
    };
    check(table.header);
    std::ranges::for_each(table.rows, check);
}

ListTable TableFinder::in_text(QString text) const {
    // Some programs leave a second byte-order mark, or an end-of-file mark.
    text.remove(QChar(0xFEFF)).remove(QChar(0x1A));
    const Header header = header_in(text);
    std::vector<Row> rows = split_rows(text, header.separator, most_sheet_rows + 1, file_);
    // A quotation that is left open in a title may hold the headings.
    if (header.columns.size() < 2) {
        for (std::size_t i = 0; i < std::min(rows.size(), rows_searched_for_headings); ++i) {
            if (rows[i].text(0).contains('\n') && is_spreadsheet(rows[i].text(0))) {
                throw open_quotation(file_, rows[i], 0, {});
            }
        }
    }
    ListTable table = cut_at(std::move(rows), header.index);
    if (std::cmp_less(header.columns.size(), std::min<qsizetype>(table.header.size(), 2)) && !is_tabular(table)) {
        throw FileError(file_, "this text is no army list that Sandtable knows: it is neither a table of units nor a "
                               "list from an army builder");
    }
    refuse_open_quotations(table, header.separator);
    return table;
}

} // namespace sandtable::io::roster
