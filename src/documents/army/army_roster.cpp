#include "piece_entry.hpp"
#include "sandtable/rules/check.hpp"

#include <QPainter>

namespace sandtable::documents {
namespace {

constexpr double side_band = 40;
constexpr double group_band = 30;
constexpr double row_margin = 6;
constexpr double picture_width = 128;
constexpr double boxes_width = 146;
constexpr double lowest_row = 58;
constexpr double tallest_row = 108;

/// A name at the left of a line, and its points at the right.
void write_with_points(QPainter& painter, const QRectF& line, const QString& name, const QString& points) {
    write_in(painter, line, points, Qt::AlignRight);
    write_in(painter,
             line.adjusted(0, 0, -12 - QFontMetricsF(painter.font(), painter.device()).horizontalAdvance(points), 0),
             name);
}

std::vector<Paragraph> roster_lines(const PieceEntry& entry) {
    constexpr qsizetype longest_notes = 400;
    return {{entry.name, page_font(13, true)},
            {entry.troops},
            {entry.formation},
            {entry.numbers, page_font(10, true)},
            {entry.notes.size() > longest_notes ? entry.notes.first(longest_notes) + "…" : entry.notes, page_font(9),
             quiet_ink}};
}

QRectF text_column(const QRectF& row) {
    return row.adjusted(picture_width + 12, row_margin, -boxes_width - 12, 0);
}

double height_needed(const PieceEntry& entry, QSizeF page) {
    double text = 0;
    for (const Paragraph& line : roster_lines(entry)) {
        text += line.height(text_column({{}, page}).width());
    }
    return std::clamp(std::max(text, 20 + entry.boxes_height(boxes_width)) + 2 * row_margin, lowest_row,
                      page.height() / 2);
}

void paint_roster_row(QPainter& painter, const QRectF& row, const PieceEntry& entry) {
    entry.paint_picture(painter, QRectF(row.left(), row.top() + row_margin, picture_width,
                                        std::min(tallest_row, row.height()) - 2 * row_margin));
    QRectF rest = text_column(row);
    for (const Paragraph& line : roster_lines(entry)) {
        rest.setTop(rest.top() + line.paint(painter, rest));
    }
    const QRectF right(row.right() - boxes_width, row.top() + row_margin, boxes_width, 16);
    painter.setPen(render::colours::ink);
    painter.setFont(page_font(11, true));
    write_in(painter, right, entry.points, Qt::AlignRight);
    entry.paint_boxes(painter, right.translated(0, 20));
    painter.setPen(QPen(faint_rule, 0.6));
    painter.drawLine(row.bottomLeft(), row.bottomRight());
}

/// The rows of a small army grow, as far as that leaves it on one page.
double least_row_height(const std::vector<PieceGroup>& groups, QSizeF page) {
    std::vector<double> needed;
    for (const PieceGroup& group : groups) {
        std::ranges::transform(group.pieces, std::back_inserter(needed),
                               [&](const PieceEntry& entry) { return height_needed(entry, page); });
    }
    const auto fits = [&](double least) {
        double height = side_band + group_band * static_cast<double>(groups.size() + 1);
        std::ranges::for_each(needed, [&](double each) { height += std::max(least, each); });
        return height <= page.height();
    };
    double least = tallest_row;
    while (least > lowest_row && !fits(least)) {
        least -= 2;
    }
    return fits(least) ? least : (lowest_row + tallest_row) / 2;
}

void add_side_band(PageFlow& pages, const Game& game, const Side& side, const rules::Price& price) {
    QString points = points_of(price);
    if (side.points_limit && price.points) {
        const QString limit = render::one_line(format_number(*side.points_limit));
        points = (within(*price.points, *side.points_limit) ? Documents::tr("%1 of %2")
                                                            : Documents::tr("%1, over the limit of %2"))
                     .arg(points, limit);
    }
    pages.add_lead(side_band,
                   [name = render::one_line(side.label()), points,
                    colour = render::side_colour(game.battle, side.id)](QPainter& painter, const QRectF& area) {
                       const QRectF band = area.adjusted(0, 4, 0, -2);
                       painter.setPen(Qt::NoPen);
                       painter.setBrush(colour);
                       painter.drawRoundedRect(band, 4, 4);
                       painter.setPen(render::legible_on(colour));
                       painter.setFont(page_font(16, true));
                       write_with_points(painter, band.adjusted(12, 0, -12, 0), name, points);
                   });
}

void add_group_band(PageFlow& pages, const PieceGroup& group) {
    pages.add_lead(group_band,
                   [title = group.title, points = points_of(group.price),
                    colour = group.pieces.front().colour.darker(120)](QPainter& painter, const QRectF& area) {
                       painter.setPen(QPen(colour, 1.2));
                       painter.setFont(page_font(12, true));
                       write_with_points(painter, area.adjusted(0, 9, 0, -2), title, points);
                       painter.drawLine(area.bottomLeft(), area.bottomRight());
                   });
}

/// Lines to write on take up the rest of the page.
void add_note_lines(PageFlow& pages) {
    constexpr double spacing = 30;
    const int lines = static_cast<int>(pages.room() / spacing) - 1;
    if (lines >= 2) {
        pages.add_heading(Documents::tr("Notes"), quiet_ink);
    }
    for (int line = 0; lines >= 2 && line < lines; ++line) {
        pages.add(spacing, [](QPainter& painter, const QRectF& area) {
            painter.setPen(QPen(faint_rule, 0.6));
            painter.drawLine(area.bottomLeft(), area.bottomRight());
        });
    }
}

} // namespace

Booklet army_roster(const rules::Handout& handout, const PrintOptions& options) {
    const Game shown = only_side(handout);
    const Report report = rules::check(*shown.ruleset, shown.battle);
    PageFlow pages(blank_booklet(handout, options, Documents::tr("Roster")));
    for (const Side& side : shown.battle.sides) {
        const std::vector<PieceGroup> groups = groups_of(shown, report, side.id, options.unit);
        if (groups.empty()) {
            continue;
        }
        const rules::Price price = rules::price_of(*shown.ruleset, shown.battle.of_side(side.id));
        const double least = least_row_height(groups, pages.page_size());
        pages.end_page();
        add_side_band(pages, shown, side, price);
        for (const PieceGroup& group : groups) {
            add_group_band(pages, group);
            for (const PieceEntry& entry : group.pieces) {
                pages.add(std::max(least, height_needed(entry, pages.page_size())),
                          [entry](QPainter& painter, const QRectF& row) { paint_roster_row(painter, row, entry); });
            }
        }
        if (price.points && !price.unpriced.empty()) {
            pages.add_line(Documents::tr("+ Not priced: %1.").arg(render::one_line(listed(price.unpriced))), quiet_ink);
        }
        add_note_lines(pages);
    }
    return pages.finish();
}

} // namespace sandtable::documents
