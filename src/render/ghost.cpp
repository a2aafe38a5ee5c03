#include "sandtable/render/export.hpp"
#include "sandtable/render/map.hpp"
#include "scales.hpp"

#include <QPainter>

namespace sandtable::render {

void paint_ghost(QPainter& painter, const Map& map) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QFont font = map_font(10);
    painter.setFont(font);
    const auto outline = [&](const Piece& piece, const Box& body) {
        const QColor colour = side_colour(map.battle, piece.side);
        const QPolygonF shape = map.view.to_screen(body);
        painter.setPen(QPen(colour, 1.5, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 150));
        painter.drawPolygon(shape);
        painter.setPen(QPen(colour, 2.5));
        painter.drawLine(shape[0], shape[1]);
        const QRectF room = shape.boundingRect().adjusted(1, 0, -1, 0);
        painter.setPen(colour.darker(130));
        painter.drawText(room, Qt::AlignCenter,
                         QFontMetricsF(font).elidedText(one_line(piece.label()), Qt::ElideRight, room.width()));
    };
    for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
        if (map.shows_unit(i)) {
            outline(*map.battle.units[i], map.report.units[i].body());
        }
    }
    for (std::size_t i = 0; i < map.battle.characters.size(); ++i) {
        if (map.shows_character(i) && map.battle.characters[i]->at) {
            outline(*map.battle.characters[i], map.report.characters[i].stand->box());
        }
    }
    painter.restore();
}

} // namespace sandtable::render
