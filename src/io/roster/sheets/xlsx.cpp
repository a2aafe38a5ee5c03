// Excel's workbooks, in the transitional and the strict form of Office Open XML.
#include "number_formats.hpp"
#include "workbook.hpp"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace sandtable::io::roster {
namespace {

/// Excel writes a character that XML cannot hold as `_x000D_`.
QString without_excel_escapes(const QString& text) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    if (!text.contains(u"_x")) {
        return text;
    }
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        plain += QStringView(text).sliced(done, match.capturedStart() - done);
        plain += QChar(match.capturedView(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return QString::fromUtf8((plain + text.sliced(done)).toUtf8()).remove(QChar(0));
}

/// A string with its runs joined, and without the phonetic guides that go with Japanese.
QString read_rich_text(XmlPart& xml) {
    QString text;
    while (xml.next_child()) {
        if (xml.name() == u"t") {
            text += without_excel_escapes(xml.text());
        } else if (xml.name() == u"r") {
            text += read_rich_text(xml);
        } else {
            xml.skip();
        }
    }
    return text;
}

/// The place of a cell such as "C7".
CellRange place_of_cell(const QString& reference, const XmlPart& xml) {
    static const QRegularExpression form(R"(^\$?([A-Za-z]{1,3})\$?([1-9][0-9]{0,7})$)");
    const auto match = form.match(reference);
    if (!match.hasMatch()) {
        xml.fail(QString("\"%1\" names no cell").arg(reference.left(40)));
    }
    long long column = 0;
    for (const QChar letter : match.capturedView(1)) {
        column = 26 * column + (letter.toUpper().unicode() - 'A' + 1);
    }
    return {match.capturedView(2).toInt(), column - 1};
}

class XlsxReader {
public:
    XlsxReader(Archive& archive, const std::string& file) : archive_(archive), file_(file), book_(file) {}

    Workbook read() {
        const QString usual = "xl/workbook.xml";
        const QString main = archive_.has(usual) ? usual : part_of_kind(relations_of({}), "officeDocument");
        XmlPart workbook = open(main.isEmpty() ? usual : main);
        if (workbook.name() != u"workbook") {
            throw FileError(file_, "this document is no spreadsheet; copy the list in it, and paste that");
        }
        const std::vector<Tab> tabs = read_tabs(workbook);
        const Relations relations = relations_of(main);
        if (const QString part = part_of_kind(relations, "sharedStrings"); archive_.has(part)) {
            read_strings(open(part));
        }
        if (const QString part = part_of_kind(relations, "styles"); archive_.has(part)) {
            XmlPart styles = open(part);
            formats_.read(styles);
        }
        for (const Tab& tab : tabs) {
            if (!relations.contains(tab.relation)) {
                workbook.fail(QString("nothing says where the sheet \"%1\" is").arg(tab.name.left(40)));
            }
            if (const Relation& relation = relations.at(tab.relation); relation.kind == "worksheet") {
                read_sheet(open(relation.part));
                book_.end_sheet(tab.name, tab.hidden);
            }
        }
        return book_.take();
    }

private:
    struct Relation {
        QString kind;
        QString part;
    };
    using Relations = std::map<QString, Relation>;
    struct Tab {
        QString name;
        QString relation;
        bool hidden = false;
    };

    XmlPart open(const QString& part) { return {archive_.unpack(part), part, file_}; }

    /// The parts that one refers to or, with none named, that the whole package does.
    Relations relations_of(const QString& part) {
        const QString folder = part.left(part.lastIndexOf('/') + 1);
        Relations relations;
        for (XmlPart xml = open(folder + "_rels/" + part.sliced(folder.size()) + ".rels");
             xml.next_child(u"Relationship"); xml.skip()) {
            const QString target = QUrl::fromPercentEncoding(xml.attribute(u"Target").toUtf8()).replace('\\', '/');
            relations[xml.attribute(u"Id")] = {
                xml.attribute(u"Type").section('/', -1),
                QDir::cleanPath(target.startsWith('/') ? target.sliced(1) : folder + target)};
        }
        return relations;
    }

    static QString part_of_kind(const Relations& relations, const QString& kind) {
        const auto found = std::ranges::find_if(relations, [&](const auto& each) { return each.second.kind == kind; });
        return found == relations.end() ? QString() : found->second.part;
    }

    std::vector<Tab> read_tabs(XmlPart& xml) {
        const auto is_set = [&](QStringView name) {
            return xml.has_attribute(name, u"1") || xml.has_attribute(name, u"true");
        };
        std::vector<Tab> tabs;
        while (xml.next_child()) {
            if (xml.name() == u"sheets") {
                for (; xml.next_child(u"sheet"); xml.skip()) {
                    tabs.push_back({without_excel_escapes(xml.attribute(u"name")), xml.attribute(u"id"),
                                    xml.attribute(u"state").endsWith("hidden", Qt::CaseInsensitive)});
                }
                continue;
            }
            if (is_set(u"date1904")) {
                formats_.count_days_from_1904();
            }
            wants_calculating_ = wants_calculating_ || is_set(u"fullCalcOnLoad");
            xml.skip();
        }
        return tabs;
    }

    void read_strings(XmlPart xml) {
        while (xml.next_child(u"si")) {
            if (std::cmp_greater_equal(strings_.size(), limits::list_values)) {
                throw FileError(file_, "there are more cells than the limit of 1,000,000");
            }
            strings_.append(read_rich_text(xml));
        }
    }

    void read_sheet(XmlPart xml) {
        while (xml.next_child()) {
            if (xml.name() == u"sheetData") {
                read_rows(xml);
            } else if (xml.name() == u"mergeCells") {
                read_merges(xml);
            } else {
                xml.skip();
            }
        }
    }

    // A row or cell that does not give its place follows the one before.
    void read_rows(XmlPart& xml) {
        CellRange place{.row = 0};
        while (xml.next_child(u"row")) {
            place = {.row = xml.attribute(u"r").isEmpty() ? place.row + 1 : xml.count(u"r", 1)};
            for (; xml.next_child(u"c"); ++place.column) {
                if (const QString reference = xml.attribute(u"r"); !reference.isEmpty()) {
                    place = place_of_cell(reference, xml);
                }
                book_.fill(place, read_cell(xml));
            }
        }
    }

    void read_merges(XmlPart& xml) {
        for (; xml.next_child(u"mergeCell"); xml.skip()) {
            const QString corners = xml.attribute(u"ref");
            const CellRange a = place_of_cell(corners.section(':', 0, 0), xml);
            const CellRange b = place_of_cell(corners.section(':', -1), xml);
            book_.merge({std::min(a.row, b.row), std::min(a.column, b.column), std::abs(a.row - b.row) + 1,
                         std::abs(a.column - b.column) + 1});
        }
    }

    Cell read_cell(XmlPart& xml) {
        const QString type = xml.attribute(u"t");
        const int style = xml.attribute(u"s").toInt();
        std::optional<QString> formula;
        std::optional<QString> value;
        std::optional<QString> own_text;
        while (xml.next_child()) {
            if (xml.name() == u"f") {
                formula = xml.text();
            } else if (xml.name() == u"v") {
                value = xml.text();
            } else if (xml.name() == u"is") {
                own_text = read_rich_text(xml);
            } else {
                xml.skip();
            }
        }
        if (own_text) {
            return {*own_text, Cell::Kind::Text};
        }
        // A script that cannot calculate stores nothing, or else 0 with a request that all be calculated.
        if (formula && (!value || (value->isEmpty() && type != "str") || (*value == "0" && wants_calculating_))) {
            return {'=' + *formula, Cell::Kind::Uncalculated};
        }
        wants_calculating_ = wants_calculating_ && !formula; // Whatever stored a true value can calculate.
        return value && !value->trimmed().isEmpty() ? stored_cell(*value, type, style, xml) : Cell();
    }

    [[nodiscard]] Cell stored_cell(const QString& value, const QString& type, int style, const XmlPart& xml) const {
        if (type == "s") {
            bool ok = false;
            const int index = value.toInt(&ok);
            if (!ok || index < 0 || index >= strings_.size()) {
                xml.fail("the text that a cell refers to is missing");
            }
            return {strings_[index], Cell::Kind::Text};
        }
        if (type == "str" || type == "inlineStr") {
            return {without_excel_escapes(value), Cell::Kind::Text};
        }
        if (type == "b") {
            return Cell::of_truth(value.trimmed() == "1" || value.trimmed().toLower() == "true");
        }
        if (type == "e" || type == "d") {
            return {value, type == "e" ? Cell::Kind::Error : Cell::Kind::Date};
        }
        return formats_.cell_of(xml.number(value), style);
    }

    Archive& archive_;
    const std::string& file_;
    WorkbookBuilder book_;
    QStringList strings_;
    NumberFormats formats_;
    bool wants_calculating_ = false;
};

} // namespace

Workbook read_xlsx(Archive& archive, const std::string& file) {
    return XlsxReader(archive, file).read();
}

} // namespace sandtable::io::roster
