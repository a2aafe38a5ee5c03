// Cutting CSV into cells. People type quotation marks for ditto and for inches too.
#include "sandtable/model/limits.hpp"
#include "sheet.hpp"

namespace sandtable::io::roster {
namespace {

class CsvSplitter {
public:
    CsvSplitter(const QString& text, QChar separator) : text_(text), separator_(separator) {}

    std::vector<Row> split(std::size_t most, const std::string& file) {
        std::vector<Row> rows;
        std::size_t cells = 0;
        for (int number = 1; at_ < text_.size() && rows.size() < most; ++number, ++line_) {
            Row row{number};
            for (bool more = true; more; ++at_) {
                row.cells.push_back(next_cell());
                more = !ends_line(at_);
                if (cells + row.cells.size() > limits::list_values) {
                    throw FileError({{file, number, 1, {}, "there are more cells than the limit of 1,000,000"}});
                }
            }
            if (at_ < text_.size() && text_[at_ - 1] == '\r' && text_[at_] == '\n') {
                ++at_;
            }
            row.drop_empty_end();
            if (!row.cells.empty()) {
                cells += row.cells.size();
                row.cells.shrink_to_fit();
                rows.push_back(std::move(row));
            }
        }
        return rows;
    }

private:
    [[nodiscard]] bool ends_line(qsizetype at) const {
        return at >= text_.size() || text_[at] == '\n' || text_[at] == '\r';
    }
    [[nodiscard]] bool ends_cell(qsizetype at) const { return ends_line(at) || text_[at] == separator_; }

    [[nodiscard]] qsizetype after_spaces(qsizetype at) const {
        while (at < text_.size() && text_[at] == ' ') {
            ++at;
        }
        return at;
    }

    /// Whether the quotation mark here is a whole cell, and opens no quotation.
    [[nodiscard]] bool is_lone_mark() const {
        const qsizetype after = after_spaces(at_ + 1);
        if (ends_line(after) || text_[after] != separator_) {
            return ends_line(after);
        }
        // A quoted cell may begin with a comma, if it is closed on the same line by what is no ditto or inch mark.
        qsizetype next = after;
        while (!ends_line(next) && text_[next] != '"') {
            ++next;
        }
        return separator_ == '\t' || ends_line(next) || text_[next - 1] == separator_ || text_[next - 1].isDigit();
    }

    /// Where the quotation that opens here is closed; below 0 if nowhere.
    [[nodiscard]] qsizetype closing_mark() const {
        qsizetype mark = text_.indexOf('"', at_ + 1);
        while (mark >= 0 && mark + 1 < text_.size() && text_[mark + 1] == '"') {
            mark = text_.indexOf('"', mark + 2);
        }
        return mark;
    }

    void read_quotation(Cell& cell) {
        cell.quoted_on = line_;
        const qsizetype close = closing_mark();
        if (close < 0) {
            cell.kind = Cell::Kind::OpenQuote;
            return;
        }
        QString inner = text_.sliced(at_ + 1, close - at_ - 1).replace("\r\n", "\n").replace('\r', '\n');
        if (ends_cell(after_spaces(close + 1))) {
            line_ += static_cast<int>(inner.count('\n'));
            cell.text = inner.replace("\"\"", "\"");
        } else if (inner.contains('\n')) { // That mark belongs to a cell of a later row.
            cell.kind = Cell::Kind::OpenQuote;
            return;
        } else { // Quotation marks round only the start of a cell are part of what it says.
            cell.text = text_.sliced(at_, close + 1 - at_);
        }
        at_ = close + 1;
    }

    Cell next_cell() {
        Cell cell;
        at_ = after_spaces(at_);
        if (at_ < text_.size() && text_[at_] == '"' && !is_lone_mark()) {
            read_quotation(cell);
        }
        for (; !ends_cell(at_); ++at_) {
            cell.text += text_[at_];
        }
        cell.text = cell.text.trimmed();
        return cell;
    }

    const QString& text_;
    QChar separator_;
    qsizetype at_ = 0;
    int line_ = 1;
};

} // namespace

std::vector<Row> split_rows(const QString& text, QChar separator, std::size_t most, const std::string& file) {
    return CsvSplitter(text, separator).split(most, file);
}

} // namespace sandtable::io::roster
