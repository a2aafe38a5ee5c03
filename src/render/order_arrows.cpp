#include "sandtable/render/order_arrows.hpp"

#include <QPainter>

namespace sandtable::render {

void paint_order_path(QPainter& painter, const Map& map, const play::OrderPath& path) {
    constexpr double head = 11;
    QPolygonF line;
    for (const Vec point : path.points) {
        const QPointF at = map.view.to_screen(point);
        if (line.isEmpty() || QLineF(line.back(), at).length() > 0.5) {
            line << at;
        }
    }
    if (line.size() < 2) {
        return;
    }
    const QPointF tip = line.back();
    const QLineF last(tip, line[line.size() - 2]);
    const QPointF back = (last.p2() - tip) * (head / last.length());
    const QPointF aside(-back.y() / 2, back.x() / 2);
    line.back() = tip + back * std::min(1.0, last.length() / head);
    const QColor colour = path.kind == play::OrderPath::Kind::Attack ? colours::gold : QColor(Qt::white);
    const Qt::PenStyle style = path.kind == play::OrderPath::Kind::Shot ? Qt::DotLine : Qt::SolidLine;
    painter.setPen(QPen(QColor(30, 30, 20, 70), 5, Qt::SolidLine, Qt::FlatCap));
    painter.drawPolyline(line);
    painter.setPen(QPen(colour, 3, style, Qt::FlatCap));
    painter.drawPolyline(line);
    painter.setPen(QPen(QColor(30, 30, 20, 70), 1));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, tip + back + aside, tip + back - aside});
}

} // namespace sandtable::render
