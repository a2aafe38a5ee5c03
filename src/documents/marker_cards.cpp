#include "marker_cards.hpp"

#include "sandtable/model/observation.hpp"
#include "sandtable/rules/markers.hpp"
#include "sandtable/vision/tags.hpp"

#include <QPainterPath>

// Sizes here are in dots unless they belong to the model.
namespace sandtable::documents {
namespace {

const QColor cutting_line(0xb4, 0xb4, 0xb4);

/// One shape, so that no seam shows between its cells.
void paint_tag_pattern(QPainter& painter, const QRectF& card, int tag) {
    const vision::TagCells& cells = vision::tag_cells(tag);
    QPainterPath black;
    for (int row = 0; row < vision::card_cells; ++row) {
        for (int column = 0; column < vision::card_cells; ++column) {
            if (!cells.at(row).at(column)) {
                black.addRect(column, row, 1, 1);
            }
        }
    }
    const double cell = card.width() / vision::card_cells;
    painter.fillPath(QTransform(cell, 0, 0, cell, card.left(), card.top()).map(black.simplified()), Qt::black);
}

void paint_blank_card(QPainter& painter, QSizeF size) {
    painter.setPen(QPen(cutting_line, 0.5));
    painter.setBrush(Qt::white);
    painter.drawRect(QRectF({}, size));
}

void write_wrapped(QPainter& painter, const QRectF& area, const QString& text, int dots, bool bold = false) {
    constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap;
    const auto fits = [&] {
        const QSizeF needed = painter.boundingRect(area, flags, text).size();
        return needed.width() <= area.width() && needed.height() <= area.height();
    };
    painter.setPen(render::colours::ink);
    for (int size = dots; size >= 7; --size) {
        painter.setFont(page_font(size, bold));
        if (fits()) {
            painter.drawText(area, flags, text);
            return;
        }
    }
    write_in(painter, area, text, Qt::AlignHCenter);
}

/// The table, with a card's place on it and an arrow to its top edge.
void paint_place_on_table(QPainter& painter, const QRectF& area, Size table, const Marker& marker) {
    const render::Viewport view = render::Viewport::fitting(Bounds::of({}, table), area.size(), 2);
    const QRectF cloth = view.to_screen(Bounds::of({}, table)).translated(area.topLeft());
    painter.setPen(QPen(render::colours::ink, 1));
    painter.setBrush(QColor(0xe4, 0xe9, 0xd2));
    painter.drawRect(cloth);
    const QPointF tip(cloth.center().x(), cloth.center().y() - 13);
    painter.setPen(QPen(render::colours::ink, 2));
    painter.drawLine(tip, tip + QPointF(0, 26));
    painter.drawPolyline(QPolygonF({tip + QPointF(-6, 8), tip, tip + QPointF(6, 8)}));
    constexpr double mark = 11;
    const QPointF at = area.topLeft() + view.to_screen(Box::at(*marker.at, {marker.card(), marker.card()}).centre);
    painter.fillRect(QRectF(std::max(cloth.left(), std::min(at.x() - mark / 2, cloth.right() - mark)),
                            std::max(cloth.top(), std::min(at.y() - mark / 2, cloth.bottom() - mark)), mark, mark),
                     render::colours::error);
}

QString place_of_table_card(const Marker& marker, Size table, LengthUnit unit) {
    if (!marker.at) {
        return Documents::tr("Anywhere flat, such as halfway along an edge. Then leave it still.");
    }
    const Bounds card = Box::at(*marker.at, {marker.card(), marker.card()}).bounds();
    const bool left = std::abs(card.low.x) < noise;
    const bool top = std::abs(card.low.y) < noise;
    if (marker.at->facing == 0 && (left || std::abs(card.high.x - table.width) < noise) &&
        (top || std::abs(card.high.y - table.depth) < noise)) {
        const std::array corners{
            Documents::tr("Flush in the bottom right corner"), Documents::tr("Flush in the bottom left corner"),
            Documents::tr("Flush in the top right corner"), Documents::tr("Flush in the top left corner")};
        return corners.at((top ? 2 : 0) + (left ? 1 : 0));
    }
    const auto length = [unit](double value) { return QString::fromStdString(format_length(value, unit)); };
    return Documents::tr("Middle of its top edge %1 from the left and %2 from the top, turned %3°")
        .arg(length(marker.at->position.x), length(marker.at->position.y),
             QString::fromStdString(format_number(marker.at->facing, 1)));
}

/// A large card with words on a flap. The flap is toward the middle of the table, so that the card can lie flush.
CutOut labelled_card(const Marker& marker, const QString& title, const QString& use, Size table) {
    const double side = marker.card() * dots_per_millimetre;
    const double flap = marker.at ? 84 : 60;
    const bool flap_in_front = marker.at && marker.at->position.y > table.depth / 2;
    const QSizeF size(side, side + flap);
    return {.size = size,
            .paint =
                [=](QPainter& painter) {
                    paint_blank_card(painter, size);
                    paint_tag_pattern(painter, {0, flap_in_front ? flap : 0, side, side}, marker.tag);
                    QRectF words(4, flap_in_front ? 4 : side, side - 8, flap - 4);
                    if (marker.at) {
                        paint_place_on_table(painter, {words.topLeft(), QSizeF(words.width() * 0.45, words.height())},
                                             table, marker);
                        words.setLeft(words.left() + words.width() * 0.47);
                    }
                    write_wrapped(painter, {words.topLeft(), QSizeF(words.width(), 18)}, title, 13, true);
                    write_wrapped(painter, words.adjusted(0, 18, 0, 0), use, 12);
                },
            .names_itself = true,
            .upright = true};
}

} // namespace

CutOut piece_card(const Battle& battle, const Marker& marker) {
    constexpr double flap = 36;
    const Piece& piece = *battle.piece(marker.on);
    const double side = marker.card() * dots_per_millimetre;
    const QSizeF size(side, side + flap);
    return {.size = size,
            .paint =
                [=, name = render::one_line(piece.label()),
                 colour = render::side_colour(battle, piece.side)](QPainter& painter) {
                    paint_blank_card(painter, size);
                    paint_tag_pattern(painter, {0, 0, side, side}, marker.tag);
                    // The mark on the front edge is too fine for a camera to see.
                    painter.setPen(QPen(colour, 0.8, Qt::SolidLine, Qt::FlatCap));
                    painter.drawLine(QLineF(side / 2, 0, side / 2, side / vision::card_cells / 2));
                    painter.setPen(Qt::NoPen);
                    painter.setBrush(colour);
                    painter.drawPolygon(
                        QPolygonF({{side / 2, side}, {side / 2 + 5, side + 6}, {side / 2 - 5, side + 6}}));
                    painter.drawRect(QRectF(0, size.height() - 3, side, 3));
                    write_wrapped(painter, {2, side + 6, side - 4, flap - 9}, name, 12);
                    painter.setFont(page_font(6));
                    write_in(painter, {2, side, side - 4, 7}, QString::number(marker.tag), Qt::AlignRight);
                },
            .names_itself = true,
            .upright = true};
}

CutOut with_card(const CutOut& piece, QPointF rear, const CutOut& card) {
    const QRectF place(rear - QPointF(card.size.width() / 2, 0), card.size);
    const QRectF all = place | QRectF({}, piece.size);
    CutOut both = piece;
    both.size = all.size();
    both.paint = [=](QPainter& painter) {
        painter.translate(-all.topLeft());
        piece.paint(painter);
        painter.translate(place.topLeft());
        card.paint(painter);
    };
    std::erase_if(both.seams_across, [&](double x) { return x > place.left() && x < place.right(); });
    both.seams_across.insert(both.seams_across.end(), {place.left(), place.right()});
    std::ranges::for_each(both.seams_across, [&](double& x) { x -= all.left(); });
    return both;
}

Booklet marker_cards(const rules::Handout& handout, const PrintOptions& options) {
    PagePacker pages(blank_booklet(handout, options, Documents::tr("Markers")));
    const Battle& battle = handout.game.battle;
    for (const Marker& marker : *battle.markers) {
        if (marker.on.empty()) {
            pages.add(labelled_card(marker, Documents::tr("Table card %1").arg(marker.tag),
                                    place_of_table_card(marker, battle.table, options.unit), battle.table));
        }
    }
    if (std::ranges::count(*battle.markers, reference_card.tag, &Marker::tag) == 0) {
        pages.add(labelled_card(reference_card, Documents::tr("Reference card"),
                                Documents::tr("Lay it beside a unit for a close-up of its formation."), {}));
    }
    const QSizeF note_size(320, 110);
    const auto paint_note = [note_size](QPainter& painter) {
        write_wrapped(
            painter, {{}, note_size},
            Documents::tr("Cut along the grey lines. Lay each piece's card flat behind it, with the name at the back. "
                          "Its front edge goes against the rear rank, and the little mark at the middle."),
            13);
    };
    pages.add({.size = note_size, .paint = paint_note, .names_itself = true, .upright = true});
    for (const Marker& marker : rules::markers_of(*battle.markers, rules::pieces_for(battle, handout.audience))) {
        pages.add(piece_card(battle, marker));
    }
    return pages.finish();
}

} // namespace sandtable::documents
