#pragma once

#include "archive.hpp"
#include "sheet.hpp"

// Workbooks, read as the value that each cell had when it was saved. Each reader throws FileError.
namespace sandtable::io::roster {

struct Sheet {
    std::string name;
    bool hidden = false;
    std::vector<Row> rows; ///< Those that have something of their own, in order.
};
/// The sheets that have anything on them.
using Workbook = std::vector<Sheet>;

/// Either kind of zipped workbook.
[[nodiscard]] Workbook read_workbook(Archive& archive, const std::string& file);
[[nodiscard]] Workbook read_xlsx(Archive& archive, const std::string& file);
/// `xml` is the `part` content.xml of an `.ods` or, with no part named, a whole `.fods`.
[[nodiscard]] Workbook read_ods(const QByteArray& xml, const QString& part, const std::string& file);

/// A block of cells. Rows count from 1 and columns from 0.
struct CellRange {
    long long row = 1;
    long long column = 0;
    long long rows = 1;
    long long columns = 1;
};

/// Collects a workbook's cells, and throws FileError before they pass a limit.
class WorkbookBuilder {
public:
    explicit WorkbookBuilder(std::string file) : file_(std::move(file)) {}

    /// Puts the cell in each place of the range, unless it is empty.
    void fill(const CellRange& range, Cell cell);
    /// The first cell's value is to hold down the first column, and the other columns are to be empty.
    void merge(const CellRange& range);
    /// Makes a sheet of all that was filled and merged since the last.
    void end_sheet(const QString& name, bool hidden);
    [[nodiscard]] Workbook take() { return std::move(sheets_); }

private:
    /// What is left under one limit.
    struct Allowance {
        long long left = 0;
        const char* refusal = nullptr;
    };

    void spend(Allowance& allowance, long long amount) const;
    void put(Row& row, long long column, const Cell& cell);
    void empty_covered_cells(const CellRange& range);
    void continue_down(const CellRange& range);

    std::string file_;
    Workbook sheets_;
    std::map<long long, Row> rows_;
    std::vector<CellRange> merges_;
    Allowance sheets_left_{1'000, "there are more sheets than the limit of 1,000"};
    Allowance cells_left_{limits::list_values, "there are more cells than the limit of 1,000,000"};
    Allowance merged_left_{limits::list_values, "more cells are merged than the limit of 1,000,000"};
    Allowance text_left_{10'000'000, "its cells hold more text than the limit of 10,000,000 characters"};
};

} // namespace sandtable::io::roster
