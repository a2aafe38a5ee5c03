// A card for each piece, of the size that a playing card's sleeve takes.
#include "piece_entry.hpp"
#include "sandtable/rules/check.hpp"

#include <QPainter>

namespace sandtable::documents {
namespace {

constexpr QSizeF largest_card(63 * dots_per_millimetre, 88 * dots_per_millimetre);
constexpr double card_margin = 11;
constexpr double card_head = 42;

void paint_card_head(QPainter& painter, const QRectF& head, const PieceEntry& entry) {
    painter.fillRect(head, entry.colour);
    const QRectF line = head.adjusted(card_margin, 0, -card_margin, 0);
    painter.setPen(render::legible_on(entry.colour));
    painter.setFont(page_font(11, true));
    write_in(painter, line, entry.points, Qt::AlignRight);
    const double width =
        line.width() - 8 - QFontMetricsF(painter.font(), painter.device()).horizontalAdvance(entry.points);
    Paragraph name{entry.name, page_font(14, true), render::legible_on(entry.colour)};
    for (int size = 13; size >= 9 && name.height(width) > head.height() - 6; --size) {
        name.font = page_font(size, true);
    }
    const double height = std::min(name.height(width), head.height() - 2);
    name.paint(painter, {line.left(), head.center().y() - height / 2, width, height});
}

/// The picture takes the room that the words leave.
void paint_card(QPainter& painter, const QRectF& card, const PieceEntry& entry, const QString& group) {
    constexpr double lowest_picture = 60;
    constexpr double tallest_picture = 160;
    constexpr double between = 4;
    paint_card_head(painter, {card.topLeft(), QSizeF(card.width(), card_head)}, entry);
    QRectF rest = card.adjusted(card_margin, card_head + 8, -card_margin, -card_margin);
    const double boxes = entry.boxes_height(rest.width());
    entry.paint_boxes(painter, {rest.left(), rest.bottom() - boxes + 2, rest.width(), boxes});
    rest.setBottom(rest.bottom() - boxes - between);
    const std::vector<Paragraph> lines{{entry.troops, page_font(11, true)},  {entry.formation},
                                       {entry.numbers, page_font(10, true)}, {group},
                                       {entry.facts, page_font(9)},          {entry.notes, page_font(9), quiet_ink}};
    double picture = rest.height() - 8;
    for (const Paragraph& line : lines) {
        picture -= line.text.isEmpty() ? 0 : line.height(rest.width()) + between;
    }
    picture = std::clamp(picture, lowest_picture, entry.unit || entry.portrait ? tallest_picture : lowest_picture);
    entry.paint_picture(painter, {rest.topLeft(), QSizeF(rest.width(), picture)});
    rest.setTop(rest.top() + picture + 8);
    for (const Paragraph& line : lines) {
        rest.setTop(rest.top() + line.paint(painter, rest) + (line.text.isEmpty() ? 0 : between));
    }
    painter.setPen(QPen(Qt::gray, 0.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(card);
}

} // namespace

Booklet unit_cards(const rules::Handout& handout, const PrintOptions& options) {
    const Game shown = only_side(handout);
    const Report report = rules::check(*shown.ruleset, shown.battle);
    std::vector<std::pair<PieceEntry, QString>> cards;
    for (const Side& side : shown.battle.sides) {
        for (const PieceGroup& group : groups_of(shown, report, side.id, options.unit)) {
            const bool is_brigade = !group.pieces.front().unit && group.pieces.back().unit;
            for (const PieceEntry& entry : group.pieces) {
                cards.emplace_back(entry, is_brigade && entry.unit ? group.title : QString());
            }
        }
    }
    PageFlow pages(blank_booklet(handout, options, Documents::tr("Unit cards")));
    // A card gives up a few millimetres where that fits another onto the page.
    const auto share_of = [](double whole, double largest) {
        return std::min(largest, whole / std::floor(whole / (0.9 * largest)));
    };
    const QSizeF size(share_of(pages.page_size().width(), largest_card.width()),
                      share_of(pages.page_size().height(), largest_card.height()));
    const auto across = static_cast<std::size_t>((pages.page_size().width() + 1) / size.width());
    for (std::size_t first = 0; first < cards.size(); first += across) {
        const auto some = std::span(cards).subspan(first, std::min(across, cards.size() - first));
        pages.add(size.height(),
                  [row = std::vector(some.begin(), some.end()), size](QPainter& painter, const QRectF& area) {
                      QRectF place(area.topLeft(), size);
                      for (const auto& [entry, group] : row) {
                          paint_card(painter, place, entry, group);
                          place.translate(size.width(), 0);
                      }
                  });
    }
    return pages.finish();
}

} // namespace sandtable::documents
