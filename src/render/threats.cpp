#include "sandtable/render/threats.hpp"

#include "sandtable/render/export.hpp"
#include "shading_key.hpp"

#include <QCoreApplication>
#include <QPainter>

namespace sandtable::render {
namespace {

using ThreatKind = planning::Threat::Kind;

/// The union of the areas as an opaque shape on a clear ground.
QImage mask_of(const Viewport& view, const std::vector<planning::Area>& areas, double pixel_ratio) {
    QImage mask((view.size * pixel_ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
    mask.setDevicePixelRatio(pixel_ratio);
    mask.fill(Qt::transparent);
    QPainter onto(&mask);
    onto.setPen(Qt::NoPen);
    onto.setBrush(Qt::black);
    for (const planning::Area& area : areas) {
        QPolygonF polygon;
        std::ranges::for_each(area, [&](Vec point) { polygon << view.to_screen(point); });
        onto.drawPolygon(polygon, Qt::WindingFill);
    }
    return mask;
}

/// Paints the shape of a mask with a brush, less the shape of another.
void paint_through(QPainter& painter, QImage mask, const QBrush& brush, const QImage& except = {}, QPointF shift = {}) {
    QPainter onto(&mask);
    onto.setCompositionMode(QPainter::CompositionMode_SourceIn);
    onto.fillRect(QRectF({}, mask.deviceIndependentSize()), brush);
    onto.setCompositionMode(QPainter::CompositionMode_DestinationOut);
    onto.drawImage(shift, except);
    onto.end();
    painter.drawImage(0, 0, mask);
}

void paint_edge(QPainter& painter, const QImage& mask, const QColor& colour) {
    for (const QPointF shift : {QPointF(1, 1), QPointF(-1, 1), QPointF(1, -1), QPointF(-1, -1)}) {
        paint_through(painter, mask, colour, mask, shift);
    }
}

QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

/// Slanting lines or, with a longer `step` between their pixels, dots.
QImage hatching(const QColor& colour, int step) {
    constexpr int side = 8;
    QImage tile(side, side, QImage::Format_ARGB32_Premultiplied);
    tile.fill(Qt::transparent);
    for (int i = 0; i < side; i += step) {
        tile.setPixelColor(i, side - 1 - i, colour);
    }
    return tile;
}

} // namespace

void paint_danger(QPainter& painter, const Map& map, const planning::DangerousGround& ground) {
    const auto areas = [&](ThreatKind kind) -> const auto& { return ground.areas.at(static_cast<std::size_t>(kind)); };
    const auto mask = [&](ThreatKind kind) {
        return mask_of(map.view, areas(kind), painter.device()->devicePixelRatio());
    };
    const QImage shots = mask(ThreatKind::Shot);
    const QImage charges = mask(ThreatKind::Charge);
    painter.save();
    painter.setClipRect(map.view.to_screen(map.battle.table_bounds()));
    paint_through(painter, mask(ThreatKind::ShotAfterAdvance), hatching(range_colour, 4), shots);
    paint_through(painter, shots, hatching(faded(range_colour, 190), 1));
    paint_through(painter, charges, faded(charge_colour, 80));
    paint_edge(painter, shots, faded(range_colour, 170));
    paint_edge(painter, charges, charge_colour);
    painter.setClipping(false);
    painter.setRenderHint(QPainter::Antialiasing);
    const Side* side = map.battle.side(ground.side);
    ShadingKey key(painter, map);
    key.name(side != nullptr,
             QCoreApplication::translate("Map", "Threats to %1").arg(one_line(side ? side->label() : "").left(30)),
             colours::ink);
    key.name(!areas(ThreatKind::Charge).empty(), QCoreApplication::translate("Map", "in reach of a charge"),
             charge_colour);
    key.name(!areas(ThreatKind::Shot).empty(),
             areas(ThreatKind::ShotAfterAdvance).empty()
                 ? QCoreApplication::translate("Map", "shot at")
                 : QCoreApplication::translate("Map", "shot at (dotted: only after an advance)"),
             range_colour);
    painter.restore();
}

void paint_threats(QPainter& painter, const Map& map, std::vector<planning::Threat> threats, Subject piece) {
    constexpr std::size_t most_drawn = 16;
    const auto line_of = [&](const planning::Threat& threat) {
        const auto ground = [&](Subject each) -> const Footprint& {
            return each.holder == Holder::Unit ? map.report.units[each.index].footprint
                                               : map.report.characters[each.index].footprint;
        };
        const Vec from = ground(threat.from).hull().front();
        return Segment{from, ground(threat.to).nearest(from)};
    };
    std::erase_if(threats, std::mem_fn(&planning::Threat::thwarted));
    std::ranges::sort(threats, {},
                      [&](const planning::Threat& each) { return std::pair(each.kind, line_of(each).length()); });
    threats.resize(std::min(threats.size(), most_drawn));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const planning::Threat& threat : threats) {
        const QColor colour = threat.from == piece                ? reach_colour
                              : threat.kind == ThreatKind::Charge ? charge_colour.darker(115)
                                                                  : range_colour;
        const QLineF line(map.view.to_screen(line_of(threat).from), map.view.to_screen(line_of(threat).to));
        const bool is_charge = threat.kind == ThreatKind::Charge;
        painter.setPen(QPen(colour, is_charge ? 2.5 : 1, is_charge ? Qt::SolidLine : Qt::DashLine));
        painter.drawLine(line);
        const auto barb = [&](double degrees) {
            return QLineF::fromPolar(10, line.angle() + degrees).p2() + line.p2();
        };
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF({line.p2(), barb(157), barb(-157)}));
    }
    painter.restore();
}

} // namespace sandtable::render
