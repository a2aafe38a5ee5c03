#pragma once

#include "page.hpp"

namespace sandtable::documents {

inline const QColor quiet_ink(0x5f, 0x63, 0x68);
inline const QColor faint_rule(0xd4, 0xd2, 0xca);

/// Plain text that wraps.
struct Paragraph {
    QString text;
    QFont font = page_font(10);
    QColor colour = render::colours::ink;

    /// Nothing for an empty text.
    [[nodiscard]] double height(double width) const;
    /// Writes as many whole lines as the area holds, and answers their height.
    double paint(QPainter& painter, const QRectF& area) const;
};

/// Headings, tables and other blocks, one under another over as many pages as they need.
class PageFlow {
public:
    struct Column {
        QString heading;
        double share; ///< Of the width, against the other columns'.
    };
    using Paint = std::function<void(QPainter&, const QRectF&)>;

    explicit PageFlow(Booklet booklet, double cell_padding = 3);

    [[nodiscard]] QSizeF page_size() const { return body_.size(); }
    /// The height that is left on the present page.
    [[nodiscard]] double room() const { return body_.height() - used_; }

    /// Whether all that `write` adds would go on one empty page.
    [[nodiscard]] bool fits_a_page(const std::function<void(PageFlow&)>& write) const;

    /// What comes next starts a page.
    void end_page() { used_ = body_.height(); }
    /// A block of the page's width, which is never divided.
    void add(double height, Paint paint);
    /// A block that goes onto the same page as the next.
    void add_lead(double height, Paint paint);
    void add_heading(const QString& text, const QColor& colour = render::colours::ink);
    void add_line(const QString& text, const QColor& colour = render::colours::ink);
    /// Leaves out a column that is empty in every row. The headings are repeated on each page.
    void add_table(std::vector<Column> columns, std::vector<QStringList> rows);

    [[nodiscard]] Booklet finish();

private:
    struct Block {
        double height = 0;
        Paint paint;
    };

    [[nodiscard]] Block row_block(const std::vector<Column>& columns, const QStringList& cells, bool is_head) const;
    void add_row(const std::vector<Column>& columns, const QStringList& cells, const Block& head, bool is_first);
    [[nodiscard]] double lead_height() const;

    Booklet booklet_;
    double cell_padding_;
    QRectF body_ = body_of(booklet_.layout);
    double used_ = body_.height();
    std::vector<Block> leads_;
    std::vector<std::vector<std::pair<QRectF, Paint>>> pages_;
};

} // namespace sandtable::documents
