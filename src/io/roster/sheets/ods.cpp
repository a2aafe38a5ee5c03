// OpenDocument spreadsheets.
#include "workbook.hpp"
#include "xml_part.hpp"

#include <QRegularExpression>
#include <QSet>

namespace sandtable::io::roster {
namespace {

class OdsReader {
public:
    OdsReader(const QByteArray& xml, const QString& part, const std::string& file)
        : xml_(xml, part, file), file_(file), book_(file) {}

    Workbook read() {
        bool is_spreadsheet = false;
        while (xml_.next_child()) {
            if (xml_.name() == u"automatic-styles") {
                read_styles();
            } else if (xml_.name() == u"body") {
                while (xml_.next_child(u"spreadsheet")) {
                    is_spreadsheet = true;
                    read_sheets();
                }
            } else {
                xml_.skip();
            }
        }
        if (!is_spreadsheet) {
            throw FileError(file_, "this document is no spreadsheet; copy the list in it, and paste that");
        }
        return book_.take();
    }

private:
    void read_styles() {
        while (xml_.next_child(u"style")) {
            const QString name = xml_.attribute(u"name");
            while (xml_.next_child(u"table-properties")) {
                if (xml_.has_attribute(u"display", u"false")) {
                    hidden_styles_.insert(name);
                }
                xml_.skip();
            }
        }
    }

    void read_sheets() {
        while (xml_.next_child(u"table")) {
            const QString name = xml_.attribute(u"name");
            const bool hidden = hidden_styles_.contains(xml_.attribute(u"style-name"));
            row_ = 1;
            read_rows();
            book_.end_sheet(name, hidden);
        }
    }

    void read_rows() {
        static const QStringList groups{"table-row-group", "table-header-rows", "table-rows"};
        while (xml_.next_child()) {
            if (xml_.name() == u"table-row") {
                read_row();
            } else if (groups.contains(xml_.name())) {
                read_rows();
            } else {
                xml_.skip();
            }
        }
    }

    void read_row() {
        CellRange range{.row = row_, .rows = xml_.count(u"number-rows-repeated", 1)};
        while (xml_.next_child()) {
            range.columns = xml_.count(u"number-columns-repeated", 1);
            if (xml_.name() == u"table-cell") {
                const CellRange span{range.row, range.column, xml_.count(u"number-rows-spanned", 1),
                                     xml_.count(u"number-columns-spanned", 1)};
                if (span.rows > 1 || span.columns > 1) {
                    book_.merge(span);
                }
                book_.fill(range, read_cell());
                range.column += range.columns;
            } else {
                range.column += xml_.name() == u"covered-table-cell" ? range.columns : 0;
                xml_.skip();
            }
        }
        row_ += range.rows;
    }

    void read_paragraph(QString& text) {
        static const QRegularExpression layout(R"([ \t\r\n]+)");
        static const QStringList spans{"span", "a", "ruby", "ruby-base", "meta", "sheet-name", "date", "title"};
        constexpr int most_spaces = 10; // A longer run means no more, and one element may ask for any number.
        QString piece;
        while (true) {
            const bool more = xml_.next_child_after(piece);
            text += piece.replace(layout, " ");
            if (!more) {
                return;
            }
            if (spans.contains(xml_.name())) {
                read_paragraph(text);
                continue;
            }
            if (xml_.name() == u"s") {
                text += QString(std::clamp(xml_.attribute(u"c").toInt(), 1, most_spaces), ' ');
            } else if (xml_.name() == u"tab") {
                text += '\t';
            } else if (xml_.name() == u"line-break") {
                text += '\n';
            }
            xml_.skip();
        }
    }

    /// The cell's paragraphs, without any comment or drawing that is tied to it; unset if it has none.
    std::optional<QString> read_shown() {
        std::optional<QString> shown;
        while (xml_.next_child()) {
            if (xml_.name() != u"p" && xml_.name() != u"h") {
                xml_.skip();
                continue;
            }
            if (shown) {
                *shown += '\n';
            } else {
                shown.emplace();
            }
            read_paragraph(*shown);
        }
        return shown;
    }

    Cell read_cell() {
        static const QHash<QString, QString> stored_in{
            {"float", "value"},           {"currency", "value"},  {"percentage", "value"}, {"string", "string-value"},
            {"boolean", "boolean-value"}, {"date", "date-value"}, {"time", "time-value"}};
        const bool is_error = xml_.has_attribute(u"value-type", u"error");
        const QString type = xml_.attribute(u"value-type");
        const QString place = stored_in.value(type);
        const QString stored = xml_.attribute(place);
        const QString formula = xml_.attribute(u"formula");
        const std::optional<QString> paragraphs = read_shown();
        const QString shown = paragraphs.value_or(QString());
        if (is_error) {
            return {shown.isEmpty() ? "#N/A" : shown, Cell::Kind::Error};
        }
        if (stored.isEmpty() && !paragraphs && !formula.isEmpty() && type != "string") {
            return {'=' + formula.section('=', 1), Cell::Kind::Uncalculated};
        }
        if (stored.isEmpty() || type == "string") {
            return {stored.isEmpty() ? shown : stored, Cell::Kind::Text};
        }
        if (place == "value") {
            const auto digit = std::find_if(shown.rbegin(), shown.rend(), [](QChar c) { return c.isDigit(); });
            return Cell::of_number(xml_.number(stored),
                                   type == "percentage" ? "%" : shown.last(digit - shown.rbegin()));
        }
        if (type == "boolean") {
            return Cell::of_truth(stored == "true" || stored == "1");
        }
        return {type == "time" && shown.contains(':') ? shown : stored, Cell::Kind::Date};
    }

    XmlPart xml_;
    const std::string& file_;
    WorkbookBuilder book_;
    QSet<QString> hidden_styles_;
    long long row_ = 1;
};

} // namespace

Workbook read_ods(const QByteArray& xml, const QString& part, const std::string& file) {
    return OdsReader(xml, part, file).read();
}

} // namespace sandtable::io::roster
