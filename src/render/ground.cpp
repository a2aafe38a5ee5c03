#include "sandtable/render/map.hpp"
#include "scales.hpp"
#include "scenario.hpp"
#include "terrain.hpp"

#include <QCoreApplication>
#include <QPainter>

namespace sandtable::render {
namespace {

void paint_grid(QPainter& painter, const Map& map) {
    const Viewport& view = map.view;
    const double step = round_step(map.options.unit, 45 / view.scale);
    const Size table = map.battle.table;
    const Bounds seen = view.visible();
    QList<QLineF> lines;
    for (const double x : multiples(step, std::max(seen.low.x, step), std::min(seen.high.x, table.width))) {
        lines.append({view.to_screen(Vec{x, std::max(0.0, seen.low.y)}),
                      view.to_screen(Vec{x, std::min(table.depth, seen.high.y)})});
    }
    for (const double y : multiples(step, std::max(seen.low.y, step), std::min(seen.high.y, table.depth))) {
        lines.append({view.to_screen(Vec{std::max(0.0, seen.low.x), y}),
                      view.to_screen(Vec{std::min(table.width, seen.high.x), y})});
    }
    painter.setPen(QPen(QColor(40, 50, 20, 26), 1));
    painter.drawLines(lines);
}

void paint_surround(QPainter& painter, const Map& map) {
    const QRectF table = map.view.to_screen(map.battle.table_bounds());
    const QRectF all({}, map.view.size);
    const QColor colour = surround_colour(map.options);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRectF& strip : {QRectF(all.topLeft(), QPointF(all.right(), table.top())),
                                QRectF(QPointF(0, table.bottom()), all.bottomRight()),
                                QRectF(all.topLeft(), QPointF(table.left(), all.bottom())),
                                QRectF(QPointF(table.right(), 0), all.bottomRight())}) {
        if (strip.isValid()) {
            painter.fillRect(strip & all, colour);
        }
    }
    painter.setPen(QPen(QColor(0x7b, 0x68, 0x46), 4, Qt::SolidLine, Qt::SquareCap, Qt::BevelJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(table.adjusted(-2, -2, 2, 2) & all.adjusted(-9, -9, 9, 9));
}

} // namespace

QColor fill_colour(const QColor& colour, const MapOptions& options) {
    return options.save_ink ? QColor::fromHslF(colour.hslHueF(), colour.hslSaturationF(), 0.92F) : colour;
}

QColor surround_colour(const MapOptions& options) {
    return options.save_ink ? Qt::white : options.surround;
}

void paint_ground(QPainter& painter, const Map& map) {
    const QRectF all({}, map.view.size);
    painter.save();
    if (map.options.backdrop) {
        paint_backdrop(painter, map);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Terrain& terrain : *map.battle.terrain) {
        if (terrain.region.bounds().meets(map.view.visible())) {
            paint_terrain(painter, map, terrain);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (map.options.rulers) {
        paint_grid(painter, map);
    }
    for (const Side& side : map.battle.sides) {
        if (side.zone && map.battle.turn == 0) {
            QColor colour = side_colour(map.battle, side.id);
            colour.setAlpha(170);
            QPen dashes(colour, 1);
            dashes.setDashPattern({4, 6});
            painter.setPen(dashes);
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(map.view.to_screen(*side.zone).adjusted(-1, -1, 1, 1) & all.adjusted(-9, -9, 9, 9));
        }
    }
    paint_scenario_ground(painter, map);
    paint_surround(painter, map);
    for (const Picture& picture : map.battle.pictures) {
        if (map.options.save_ink || !pixels_of(picture, map.battle).isNull()) {
            continue;
        }
        paint_tag(painter, map.view, map.view.to_screen(picture.area.centre()),
                  QCoreApplication::translate(
                      "Map", "A picture must be a valid PNG or JPEG of up to 100 megapixels, and fit in memory"),
                  colours::error);
    }
    painter.restore();
}

} // namespace sandtable::render
