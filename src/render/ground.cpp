#include "sandtable/render/map.hpp"
#include "scales.hpp"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>

namespace sandtable::render {
namespace {

/// A number in [-0.5, 0.5) that is always the same for one cell.
double cell_jitter(int column, int row, unsigned salt) {
    unsigned hash =
        static_cast<unsigned>(column) * 73856093U ^ static_cast<unsigned>(row) * 19349663U ^ salt * 83492791U;
    hash = (hash ^ (hash >> 13U)) * 0x5bd1e995U;
    return static_cast<double>((hash ^ (hash >> 15U)) % 1000) / 1000 - 0.5;
}

void paint_sign(QPainter& painter, Pattern pattern, QPointF at, double size, double chance, const QColor& fill) {
    const auto line = [&](double x1, double y1, double x2, double y2) {
        painter.drawLine(at + QPointF(x1, y1) * size, at + QPointF(x2, y2) * size);
    };
    painter.setPen(QPen(fill.darker(pattern == Pattern::Water ? 82 : 135), std::max(1.0, size / 14)));
    switch (pattern) {
    case Pattern::Trees:
        painter.setBrush(fill.darker(112 + static_cast<int>(chance * 18)));
        painter.drawEllipse(at, size * (0.9 + chance / 3), size * (0.9 + chance / 3));
        break;
    case Pattern::Marsh:
        line(-0.7, 0, 0.7, 0);
        line(0, 0, 0, -0.7);
        line(-0.2, 0, -0.5, -0.5);
        line(0.2, 0, 0.5, -0.5);
        break;
    case Pattern::Stones:
        painter.setBrush(fill.darker(112));
        painter.drawEllipse(at, size * (0.32 + chance / 5), size * 0.22);
        break;
    case Pattern::Water:
        line(-0.6, 0, 0.6, 0);
        break;
    case Pattern::Buildings:
        painter.setBrush(fill.darker(122));
        painter.drawRect(QRectF(at - QPointF(0.7 + chance / 2, 0.6 - chance / 2) * size,
                                at + QPointF(0.7 + chance / 2, 0.6 - chance / 2) * size));
        break;
    case Pattern::Plain:
    case Pattern::Contours:
        break;
    }
}

/// Signs are placed one by one rather than clipped, as SVG output ignores clipping.
void paint_pattern(QPainter& painter, const Viewport& view, const Region& region, const QPainterPath& shape,
                   Pattern pattern, const QColor& fill) {
    double step = 30;
    while (step * view.scale < 13) {
        step *= 2;
    }
    const Bounds all = region.bounds();
    const Bounds seen = view.visible().grown(step);
    const auto cell = [step](double at) { return static_cast<int>(std::floor(at / step)); };
    const double size = 0.36 * step * view.scale;
    for (int row = cell(std::max(all.low.y, seen.low.y)); row <= cell(std::min(all.high.y, seen.high.y)); ++row) {
        for (int column = cell(std::max(all.low.x, seen.low.x)); column <= cell(std::min(all.high.x, seen.high.x));
             ++column) {
            const QPointF at = view.to_screen(Vec{column + 0.25 + 0.5 * (row & 1) + cell_jitter(column, row, 1) * 0.4,
                                                  row + 0.5 + cell_jitter(column, row, 2) * 0.4} *
                                              step);
            const auto inside = [&](QPointF offset) { return shape.contains(at + offset * (size * 0.8)); };
            if (inside({-1, 0}) && inside({1, 0}) && inside({0, -1}) && inside({0, 1})) {
                paint_sign(painter, pattern, at, size, cell_jitter(column, row, 3), fill);
            }
        }
    }
}

QPainterPath shape_of(const Viewport& view, const Region& region) {
    QPainterPath path(view.to_screen(region.points.front()));
    for (const Vec point : std::span(region.points).subspan(1)) {
        path.lineTo(view.to_screen(point));
    }
    if (!region.width) {
        path.closeSubpath();
        path.setFillRule(Qt::WindingFill); // As Region::contains judges an outline that crosses itself.

        return path;
    }
    return QPainterPathStroker(QPen(Qt::black, *region.width * view.scale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin))
        .createStroke(path);
}

void paint_terrain(QPainter& painter, const Map& map, const Terrain& terrain) {
    const TerrainType* type = map.ruleset.terrain.find(terrain.type);
    const QColor fill =
        fill_colour(QString::fromStdString(type && !type->colour.empty() ? type->colour : "#a9a99a"), map.options);
    const Pattern pattern = type ? type->pattern : Pattern::Plain;
    const QPainterPath shape = shape_of(map.view, terrain.region);
    // The edge goes first, so that the fill hides the seams inside a strip. Over a picture the fill is too faint for
    // that.
    painter.setOpacity(map.battle.pictures.empty() ? 1 : 0.55);
    painter.strokePath(map.battle.pictures.empty() ? shape : shape.simplified(),
                       QPen(fill.darker(128), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(shape, fill);
    if (pattern == Pattern::Contours && !terrain.region.width) {
        const QPointF top = shape.boundingRect().center();
        painter.setPen(QPen(fill.darker(115), 1));
        for (const double share : {0.72, 0.44}) {
            const QPainterPath ring =
                QTransform().translate(top.x(), top.y()).scale(share, share).translate(-top.x(), -top.y()).map(shape);
            painter.setBrush(fill.lighter(share > 0.5 ? 105 : 110));
            if (shape.contains(ring)) {
                painter.drawPath(ring);
            }
        }
    } else if (pattern != Pattern::Plain) {
        paint_pattern(painter, map.view, terrain.region, shape, pattern, fill);
    }
    painter.setOpacity(1);
}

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
    painter.setPen(QPen(QColor(0x6b, 0x55, 0x3a), 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(table.adjusted(-1.5, -1.5, 1.5, 1.5) & all.adjusted(-9, -9, 9, 9));
}

} // namespace

QColor fill_colour(const QColor& colour, const MapOptions& options) {
    return options.save_ink ? QColor::fromHslF(colour.hslHueF(), colour.hslSaturationF(), 0.92F) : colour;
}

QColor surround_colour(const MapOptions& options) {
    if (options.save_ink) {
        return Qt::white;
    }
    return options.dark ? QColor(0x2a, 0x2c, 0x2e) : QColor(0xe9, 0xe5, 0xda);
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
    paint_grid(painter, map);
    for (const Side& side : map.battle.sides) {
        if (side.zone && map.battle.turn == 0) {
            QColor colour = side_colour(map.battle, side.id);
            colour.setAlpha(130);
            painter.setPen(QPen(colour, 1, Qt::DashLine));
            colour.setAlpha(map.options.save_ink ? 0 : 14);
            painter.setBrush(colour);
            painter.drawRect(map.view.to_screen(*side.zone) & all.adjusted(-9, -9, 9, 9));
        }
    }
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
