#include "sandtable/render/export.hpp"
#include "sandtable/render/map.hpp"

#include <QPainter>

#include <unordered_map>

namespace sandtable::render {
namespace {

/// A point that moves as the unit does.
std::optional<Vec> landmark_of(const Unit& unit) {
    if (!unit.loose()) {
        return unit.at ? std::optional(unit.at->position) : std::nullopt;
    }
    Vec sum;
    for (const LooseStand& stand : unit.stands) {
        sum = sum + stand.pose.position;
    }
    return sum * (1.0 / static_cast<double>(unit.stands.size()));
}

void paint_move_arrow(QPainter& painter, const QLineF& line, const QColor& colour) {
    constexpr double head = 8;
    if (line.length() < head) {
        return;
    }
    const QPointF back = (line.p1() - line.p2()) * (head / line.length());
    const QPointF aside(-back.y() / 2, back.x() / 2);
    const QPolygonF tip{line.p2(), line.p2() + back + aside, line.p2() + back - aside};
    for (const auto& [ink, width] : {std::pair(colours::paper, 4.0), std::pair(colour, 2.0)}) {
        painter.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(ink);
        painter.drawLine(line.p1(), line.p2() + back);
        painter.drawPolygon(tip);
    }
}

} // namespace

void paint_moves(QPainter& painter, const Map& map, const Forces& before) {
    std::unordered_map<std::string_view, Vec> origins;
    for (const auto& unit : before.units) {
        if (const auto from = landmark_of(*unit)) {
            origins.emplace(unit->id, *from);
        }
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& unit : map.battle.units) {
        const auto from = origins.find(unit->id);
        if (const auto to = landmark_of(*unit); to && from != origins.end()) {
            paint_move_arrow(painter, {map.view.to_screen(from->second), map.view.to_screen(*to)},
                             side_colour(map.battle, unit->side));
        }
    }
    painter.restore();
}

QList<QLineF> paint_sketches(QPainter& painter, const Map& map, std::string_view side) {
    constexpr qsizetype longest_note = 80;
    const QColor colour = side_colour(map.battle, side).darker(120);
    QList<QLineF> lines;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Sketch& sketch : map.battle.sketches) {
        if (sketch.side != side) {
            continue;
        }
        const QLineF line(map.view.to_screen(sketch.from), map.view.to_screen(sketch.to.value_or(sketch.from)));
        lines << line;
        paint_move_arrow(painter, line, colour);
        if (!sketch.text.empty() && QRectF({}, map.view.size).contains(line.center())) {
            paint_tag(painter, map.view, line.center(), one_line(sketch.text).left(longest_note), colour);
            const QPointF half_tag(
                4.0 * static_cast<double>(std::min(std::ssize(sketch.text), std::ptrdiff_t{longest_note})), 0);
            lines << QLineF(line.center() - half_tag, line.center() + half_tag);
        }
    }
    painter.restore();
    return lines;
}

} // namespace sandtable::render
