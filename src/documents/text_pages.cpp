#include "text_pages.hpp"

#include <QAbstractTextDocumentLayout>
#include <QTextTable>

namespace sandtable::documents {
namespace {

constexpr int body_dots = 10;

QTextCharFormat in_font(const QFont& font) {
    QTextCharFormat format;
    format.setFont(font);
    format.setForeground(render::colours::ink);
    return format;
}

} // namespace

TextPages::TextPages(Booklet booklet, double cell_padding) : booklet_(std::move(booklet)), cell_padding_(cell_padding) {
    text_->setUndoRedoEnabled(false);
    text_->setUseDesignMetrics(true);
    text_->setDocumentMargin(0);
    text_->setDefaultFont(page_font(2));
    cursor_.beginEditBlock(); // It is laid out once, at the end.
}

void TextPages::add_block(const QString& text, const QFont& font, const QTextBlockFormat& format) {
    if (!cursor_.block().text().isEmpty()) {
        cursor_.insertBlock();
    }
    cursor_.setBlockFormat(format);
    cursor_.insertText(text, in_font(font));
}

/// Qt ignores the top margin of what follows a table directly, so a low line goes between.
void TextPages::leave_space_after_table() {
    if (!cursor_.atStart() && cursor_.block().text().isEmpty()) {
        add_block(" ", page_font(3), {});
    }
}

void TextPages::add_heading(const QString& text, bool on_new_page) {
    leave_space_after_table();
    QTextBlockFormat format;
    format.setTopMargin(10);
    format.setBottomMargin(3);
    format.setPageBreakPolicy(on_new_page ? QTextFormat::PageBreak_AlwaysBefore : QTextFormat::PageBreak_Auto);
    add_block(text, page_font(13, true), format);
}

void TextPages::add_line(const QString& text) {
    QTextBlockFormat format;
    format.setTopMargin(2);
    format.setBottomMargin(3);
    add_block(text, page_font(body_dots), format);
}

void TextPages::add_table(const std::vector<Column>& columns, const std::vector<QStringList>& rows) {
    std::vector<qsizetype> used;
    double whole = 0;
    for (qsizetype i = 0; i < std::ssize(columns); ++i) {
        if (std::ranges::any_of(rows, [&](const QStringList& row) { return !row.value(i).isEmpty(); })) {
            used.push_back(i);
            whole += columns[i].share;
        }
    }
    if (used.empty()) {
        return;
    }
    leave_space_after_table();
    QTextTableFormat format;
    format.setBorder(0.5);
    format.setBorderCollapse(true);
    format.setBorderBrush(Qt::lightGray);
    format.setCellPadding(cell_padding_);
    format.setCellSpacing(0);
    format.setHeaderRowCount(1);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    QList<QTextLength> widths;
    for (const qsizetype i : used) {
        widths.emplace_back(QTextLength::PercentageLength, 100 * columns[i].share / whole);
    }
    format.setColumnWidthConstraints(widths);
    const QTextTable* table =
        cursor_.insertTable(static_cast<int>(rows.size()) + 1, static_cast<int>(used.size()), format);
    for (int row = 0; row < table->rows(); ++row) {
        for (int column = 0; column < table->columns(); ++column) {
            const QString text = row == 0 ? columns[used[column]].heading : rows[row - 1].value(used[column]);
            table->cellAt(row, column).firstCursorPosition().insertText(text, in_font(page_font(body_dots, row == 0)));
        }
    }
    cursor_.movePosition(QTextCursor::End);
}

Booklet TextPages::finish() {
    const QRectF body = body_of(booklet_.layout);
    cursor_.endEditBlock();
    text_->setPageSize(body.size());
    for (int page = 0; page < text_->pageCount(); ++page) {
        booklet_.pages.emplace_back([text = text_, body, page](QPainter& painter) {
            const QRectF part(QPointF(0, page * body.height()), body.size());
            painter.translate(body.topLeft() - part.topLeft());
            text->drawContents(&painter, part);
        });
    }
    return std::move(booklet_);
}

} // namespace sandtable::documents
