#include "workbook.hpp"

namespace sandtable::io::roster {

Workbook read_workbook(Archive& archive, const std::string& file) {
    if (archive.has("META-INF/manifest.xml") && archive.unpack("META-INF/manifest.xml").contains("encryption-data")) {
        throw FileError(file, "the workbook is locked with a password; save a copy without one");
    }
    if (archive.has("content.xml")) {
        return read_ods(archive.unpack("content.xml"), "content.xml", file);
    }
    if (archive.has("xl/workbook.bin") || archive.has("Index/Document.iwa")) {
        throw FileError(file, ".xlsb and .numbers files are not read; save or export it as .xlsx, .ods or CSV");
    }
    if (archive.has("xl/workbook.xml") || archive.has("_rels/.rels")) {
        return read_xlsx(archive, file);
    }
    throw FileError(file, "the archive holds no .ros file, and is no .xlsx or .ods workbook");
}

void WorkbookBuilder::spend(Allowance& allowance, long long amount) const {
    allowance.left -= amount;
    if (allowance.left < 0) {
        throw FileError(file_, allowance.refusal);
    }
}

void WorkbookBuilder::put(Row& row, long long column, const Cell& cell) {
    spend(cells_left_, std::max(1LL, column + 1 - row.size()));
    spend(text_left_, cell.text.size());
    row.cells.resize(std::max<long long>(row.size(), column + 1));
    row.cells[column] = cell;
}

void WorkbookBuilder::fill(const CellRange& range, Cell cell) {
    constexpr long long last_row = 1 << 24;
    const qsizetype untrimmed = cell.text.size();
    cell.text = cell.text.trimmed().replace("\r\n", "\n").replace('\r', '\n');
    spend(text_left_, untrimmed - cell.text.size());
    if (cell.text.isEmpty()) {
        return;
    }
    for (long long number = range.row; number < range.row + range.rows; ++number) {
        if (number > last_row) {
            throw FileError(file_, "a cell lies below the limit of row 16,777,216");
        }
        Row& row = rows_[number];
        row.number = static_cast<int>(number);
        if (rows_.size() > most_sheet_rows) {
            throw FileError(file_, "a sheet has more rows than the limit of 40,000");
        }
        for (long long column = range.column; column < range.column + range.columns; ++column) {
            put(row, column, cell);
        }
    }
}

void WorkbookBuilder::merge(const CellRange& range) {
    spend(merged_left_, 1);
    merges_.push_back(range);
}

// A covered cell may still store what it held before the merge.
void WorkbookBuilder::empty_covered_cells(const CellRange& range) {
    auto each = rows_.lower_bound(range.row);
    while (each != rows_.end() && each->first < range.row + range.rows) {
        Row& row = each->second;
        const long long first = range.column + (each->first == range.row ? 1 : 0);
        const long long end = std::min<long long>(row.size(), range.column + range.columns);
        spend(merged_left_, std::max(1LL, end - first));
        for (long long column = first; column < end; ++column) {
            row.cells[column] = {};
        }
        row.drop_empty_end();
        each = row.cells.empty() ? rows_.erase(each) : std::next(each);
    }
}

// A row with nothing of its own stays empty: it only makes the row above it taller.
void WorkbookBuilder::continue_down(const CellRange& range) {
    const auto top = rows_.find(range.row);
    if (top == rows_.end() || top->second.text(range.column).isEmpty()) {
        return;
    }
    Cell cell = top->second.cell(range.column);
    cell.continued = true;
    for (auto each = std::next(top); each != rows_.end() && each->first < range.row + range.rows; ++each) {
        put(each->second, range.column, cell);
    }
}

void WorkbookBuilder::end_sheet(const QString& name, bool hidden) {
    spend(sheets_left_, 1);
    for (const CellRange& range : merges_) {
        empty_covered_cells(range);
    }
    for (const CellRange& range : merges_) {
        continue_down(range);
    }
    if (!rows_.empty()) {
        Sheet& sheet = sheets_.emplace_back(Sheet{name.toStdString(), hidden});
        for (auto& [number, row] : rows_) {
            sheet.rows.push_back(std::move(row));
        }
    }
    rows_.clear();
    merges_.clear();
}

} // namespace sandtable::io::roster
