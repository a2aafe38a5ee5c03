#include "page_flow.hpp"

#include <QPainter>
#include <QTextLayout>

#include <numeric>

namespace sandtable::documents {
namespace {

constexpr double cell_margin = 4;

/// It is measured by the font's design, so it breaks alike on the screen and on any printer.
double lay_out_lines(QTextLayout& layout, double width, double most_height) {
    QTextOption option;
    option.setUseDesignMetrics(true);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    const double spacing = 1.25 * layout.font().pixelSize();
    double height = 0;
    layout.beginLayout();
    while (within(height + spacing, most_height)) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) {
            break;
        }
        line.setLineWidth(width);
        line.setPosition({0, height});
        height += spacing;
    }
    layout.endLayout();
    return height;
}

QString with_line_breaks(QString text) {
    return text.replace('\n', QChar::LineSeparator);
}

} // namespace

double Paragraph::height(double width) const {
    QTextLayout layout(with_line_breaks(text), font);
    return text.isEmpty() ? 0 : lay_out_lines(layout, width, unbounded);
}

double Paragraph::paint(QPainter& painter, const QRectF& area) const {
    QTextLayout layout(with_line_breaks(text), font);
    const double used = text.isEmpty() ? 0 : lay_out_lines(layout, area.width(), area.height());
    painter.setPen(colour);
    layout.draw(&painter, area.topLeft());
    return used;
}

PageFlow::PageFlow(Booklet booklet, double cell_padding) : booklet_(std::move(booklet)), cell_padding_(cell_padding) {}

bool PageFlow::fits_a_page(const std::function<void(PageFlow&)>& write) const {
    PageFlow trial(booklet_, cell_padding_);
    write(trial);
    return trial.pages_.size() <= 1;
}

double PageFlow::lead_height() const {
    return std::transform_reduce(leads_.begin(), leads_.end(), 0.0, std::plus(), std::mem_fn(&Block::height));
}

void PageFlow::add_lead(double height, Paint paint) {
    leads_.push_back({height, std::move(paint)});
}

void PageFlow::add(double height, Paint paint) {
    add_lead(height, std::move(paint));
    if (pages_.empty() || !within(lead_height(), room())) {
        pages_.emplace_back();
        used_ = 0;
    }
    for (Block& block : leads_) {
        pages_.back().emplace_back(QRectF(body_.left(), body_.top() + used_, body_.width(), block.height),
                                   std::move(block.paint));
        used_ += block.height;
    }
    leads_.clear();
}

void PageFlow::add_heading(const QString& text, const QColor& colour) {
    constexpr double height = 27;
    add_lead(height, [text, colour](QPainter& painter, const QRectF& area) {
        painter.setPen(colour);
        painter.setFont(page_font(13, true));
        write_in(painter, area.adjusted(0, 7, 0, -1), text);
    });
}

void PageFlow::add_line(const QString& text, const QColor& colour) {
    const Paragraph paragraph{text, page_font(10), colour};
    const double height = paragraph.height(body_.width());
    if (height > body_.height() / 2) {
        const qsizetype cut = std::max(text.lastIndexOf(' ', text.size() / 2), text.size() / 4);
        add_line(text.first(cut), colour);
        add_line(text.sliced(cut).trimmed(), colour);
        return;
    }
    add(height + 6,
        [paragraph](QPainter& painter, const QRectF& area) { paragraph.paint(painter, area.adjusted(0, 3, 0, 0)); });
}

PageFlow::Block PageFlow::row_block(const std::vector<Column>& columns, const QStringList& cells, bool is_head) const {
    std::vector<std::pair<Paragraph, QRectF>> parts;
    double left = 0;
    double height = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Paragraph cell{cells.value(static_cast<qsizetype>(i)), page_font(10, is_head)};
        const double width = columns[i].share * body_.width() - 2 * cell_margin;
        parts.emplace_back(cell, QRectF(left + cell_margin, cell_padding_, width, cell.height(width)));
        height = std::max(height, parts.back().second.height());
        left += columns[i].share * body_.width();
    }
    return {height + 2 * cell_padding_, [parts, is_head](QPainter& painter, const QRectF& area) {
                if (is_head) {
                    painter.fillRect(area, QColor(0xec, 0xe9, 0xe0));
                }
                for (const auto& [cell, place] : parts) {
                    cell.paint(painter, place.translated(area.topLeft()));
                }
                painter.setPen(QPen(faint_rule, 0.6));
                painter.drawLine(area.bottomLeft(), area.bottomRight());
            }};
}

/// A row that would take much of a page goes on in another.
void PageFlow::add_row(const std::vector<Column>& columns, const QStringList& cells, const Block& head, bool is_first) {
    constexpr qsizetype always_whole = 100;
    Block row = row_block(columns, cells, false);
    if (row.height > body_.height() / 2 && std::ranges::max(cells, {}, &QString::size).size() > always_whole) {
        QStringList first = cells;
        QStringList rest(cells.size());
        for (qsizetype i = 0; i < cells.size(); ++i) {
            if (const QString& text = cells[i]; text.size() > always_whole) {
                first[i] = text.first(std::max(text.lastIndexOf(' ', text.size() / 2), text.size() / 4));
                rest[i] = text.sliced(first[i].size()).trimmed();
            }
        }
        add_row(columns, first, head, is_first);
        add_row(columns, rest, head, false);
        return;
    }
    if (is_first || !within(row.height, room())) {
        leads_.push_back(head);
    }
    add(row.height, std::move(row.paint));
}

void PageFlow::add_table(std::vector<Column> columns, std::vector<QStringList> rows) {
    for (qsizetype i = std::ssize(columns) - 1; i >= 0; --i) {
        if (std::ranges::all_of(rows, [&](const QStringList& row) { return row.value(i).isEmpty(); })) {
            columns.erase(columns.begin() + i);
            for (QStringList& row : rows) {
                row = row.mid(0, i) + row.mid(i + 1);
            }
        }
    }
    const double whole =
        std::transform_reduce(columns.begin(), columns.end(), 0.0, std::plus(), std::mem_fn(&Column::share));
    QStringList headings;
    for (Column& column : columns) {
        column.share /= whole;
        headings << column.heading;
    }
    if (columns.empty()) {
        return;
    }
    if (leads_.empty()) {
        add_lead(6, [](QPainter& /*painter*/, const QRectF& /*area*/) {});
    }
    const Block head = row_block(columns, headings, true);
    for (const QStringList& row : rows) {
        add_row(columns, row, head, &row == &rows.front());
    }
}

Booklet PageFlow::finish() {
    pages_.resize(std::max<std::size_t>(pages_.size(), 1));
    for (auto& page : pages_) {
        booklet_.pages.emplace_back(
            [blocks = std::make_shared<decltype(pages_)::value_type>(std::move(page))](QPainter& painter) {
                for (const auto& [area, paint] : *blocks) {
                    painter.save();
                    paint(painter, area);
                    painter.restore();
                }
            });
    }
    return std::move(booklet_);
}

} // namespace sandtable::documents
