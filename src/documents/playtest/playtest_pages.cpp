// A playtest's report as plain text and as a web page.
#include "documents/page.hpp"
#include "sandtable/documents/playtest_report.hpp"

namespace sandtable::documents {
namespace {

constexpr int chart_width = 800;
constexpr const char* playtest_style = R"(
body { font: 15px/1.5 Inter, system-ui, sans-serif; color: #222529; background: #f4f2ec; overflow-wrap: anywhere;
  max-width: 858px; margin: 2.5em auto; padding: 0 1em }
h1 { font-size: 2.1em; line-height: 1.15; margin: .1em 0 .3em } p { margin: .35em 0 }
h2, .kind { font-size: .8em; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; color: #2f6f62; margin: 0 }
section, aside { background: #fff; border: 1px solid #dedad0; border-radius: 10px; padding: 22px 28px; margin: 18px 0 }
aside { background: #fdf3dc; border-color: #e3c88a; padding: 12px 28px }
.verdict { font-size: 1.15em; font-weight: 600 } header p, .note { color: #5c6168 } .note { font-size: .9em }
figure { margin: 12px 0 8px; overflow-x: auto } svg { display: block; width: 100%; min-width: 560px; height: auto }
@media print { body { background: none } section { break-inside: avoid } }
)";

QString paragraphs(const QStringList& lines, const QString& kind = {}) {
    QString html;
    for (const QString& line : lines) {
        if (!line.isEmpty()) {
            html += QString("<p%1>%2</p>\n").arg(kind.isEmpty() ? "" : " class=\"" + kind + '"', line.toHtmlEscaped());
        }
    }
    return html;
}

QStringList table_lines(const render::FigureTable& table) {
    std::vector<QStringList> rows{{""}};
    rows.reserve(table.rows.size() + 1);
    std::ranges::transform(table.columns, std::back_inserter(rows.front()), &render::FigureColumn::title);
    for (const render::FigureRow& row : table.rows) {
        rows.push_back({QString(2 * static_cast<qsizetype>(row.level), ' ') + row.label});
        std::ranges::transform(row.figures, std::back_inserter(rows.back()), &render::Figure::text);
    }
    constexpr qsizetype widest = 60;
    QList<qsizetype> widths(rows.front().size());
    for (const QStringList& row : rows) {
        for (qsizetype i = 0; i < row.size(); ++i) {
            widths[i] = std::min(widest, std::max(widths[i], row[i].size()));
        }
    }
    QStringList lines;
    for (const QStringList& row : rows) {
        QString line = row.size() == 1 ? row.front() : row.front().leftJustified(widths.front());
        for (qsizetype i = 1; i < row.size(); ++i) {
            line += "  " + row[i].rightJustified(widths[i]);
        }
        lines << line;
    }
    return lines;
}

} // namespace

QString report_as_text(const PlaytestReport& report) {
    QStringList lines = QStringList(report.title) + report.about + report.warnings;
    for (const PlaytestSection& section : report.sections) {
        QStringList own = QStringList(section.verdict) + table_lines(section.table) + section.notes;
        own.removeAll(QString());
        lines << "" << section.title;
        for (const QString& line : own) {
            lines << "  " + line;
        }
    }
    return lines.join('\n');
}

QByteArray report_as_html(const PlaytestReport& report) {
    QString html = QString("<!DOCTYPE html>\n<html lang=\"%1\">\n<head>\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n<title>%2</title>\n"
                           "<style>%3</style>\n</head>\n<body>\n<header>\n<div class=\"kind\">%4</div>\n<h1>%2</h1>\n"
                           "%5</header>\n")
                       .arg(Documents::tr("en").toHtmlEscaped(), report.title.toHtmlEscaped(), playtest_style,
                            Documents::tr("Playtest").toHtmlEscaped(), paragraphs(report.about));
    if (!report.warnings.empty()) {
        html += "<aside>\n" + paragraphs(report.warnings) + "</aside>\n";
    }
    render::SvgLayers written;
    for (const PlaytestSection& section : report.sections) {
        html +=
            "<section>\n<h2>" + section.title.toHtmlEscaped() + "</h2>\n" + paragraphs({section.verdict}, "verdict");
        if (section.chart) {
            html +=
                "<figure>" + render::chart_as_svg(section.chart, chart_width, section.title, written) + "</figure>\n";
        }
        html += paragraphs(section.notes, section.chart ? "note" : "") + "</section>\n";
    }
    return (html + "</body>\n</html>\n").toUtf8();
}

} // namespace sandtable::documents
