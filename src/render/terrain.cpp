#include "terrain.hpp"

#include <QPainter>
#include <QPainterPath>

namespace sandtable::render {
namespace {

/// The time that Qt takes over a path grows faster than its length, so a longer line is drawn in stretches.
constexpr std::size_t most_in_stretch = 100;
constexpr std::size_t most_smoothed = 500;
/// How much darker than its fill the rim of a piece of terrain is, in percent.
constexpr int rim_shade = 110;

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
    painter.setPen(QPen(fill.darker(pattern == Pattern::Water ? 88 : 118), std::max(1.0, size / 14)));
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
void paint_pattern(QPainter& painter, const Viewport& view, const Region& region,
                   const std::vector<QPainterPath>& shapes, Pattern pattern, const QColor& fill) {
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
            const auto inside = [&](QPointF offset) {
                return std::ranges::any_of(
                    shapes, [&](const QPainterPath& shape) { return shape.contains(at + offset * (size * 0.8)); });
            };
            if (inside({-1, 0}) && inside({1, 0}) && inside({0, -1}) && inside({0, 1})) {
                paint_sign(painter, pattern, at, size, cell_jitter(column, row, 3), fill);
            }
        }
    }
}

QPainterPath line_through(const Viewport& view, std::span<const Vec> points) {
    QPainterPath path(view.to_screen(points.front()));
    for (const Vec point : points.subspan(1)) {
        path.lineTo(view.to_screen(point));
    }
    return path;
}

/// Each begins where the last ended.
std::vector<QPainterPath> stretches_of(const Viewport& view, std::span<const Vec> points) {
    std::vector<QPainterPath> stretches;
    for (std::size_t first = 0; first + 1 < points.size(); first += most_in_stretch) {
        stretches.push_back(
            line_through(view, points.subspan(first, std::min(most_in_stretch + 1, points.size() - first))));
    }
    return stretches;
}

QPen round_pen(const QColor& colour, double width) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

/// Paints a river or a road, and answers the shapes that it covers.
std::vector<QPainterPath> paint_strip(QPainter& painter, const Viewport& view, const Region& region,
                                      const QColor& fill) {
    const double width = *region.width * view.scale;
    std::vector<QPainterPath> shapes = stretches_of(view, region.points);
    // The edge goes first, and the fill then hides all but its rim. Over a picture the fill is too faint for that.
    const bool faint = painter.opacity() < 1;
    for (QPainterPath& shape : shapes) {
        if (!faint) {
            painter.strokePath(shape, round_pen(fill.darker(rim_shade), width + 2));
        }
        shape = QPainterPathStroker(round_pen(fill, width)).createStroke(shape);
        if (faint && shapes.size() == 1) {
            painter.strokePath(shape.simplified(), round_pen(fill.darker(rim_shade), 2));
        }
    }
    for (const QPainterPath& shape : shapes) {
        painter.fillPath(shape, fill);
    }
    return shapes;
}

QPainterPath paint_area(QPainter& painter, const Viewport& view, std::vector<Vec> outline, const QColor& fill) {
    outline.push_back(outline.front());
    for (const QPainterPath& stretch : stretches_of(view, outline)) {
        painter.strokePath(stretch, round_pen(fill.darker(rim_shade), 2));
    }
    QPainterPath shape = line_through(view, outline);
    shape.setFillRule(Qt::WindingFill); // As Region::contains judges an outline that crosses itself.
    painter.fillPath(shape, fill);
    return shape;
}

/// Smaller copies of the outline, where they fit inside it.
void paint_contours(QPainter& painter, const QPainterPath& shape, const QColor& fill) {
    const QPointF top = shape.boundingRect().center();
    const int stride = 1 + shape.elementCount() / static_cast<int>(most_in_stretch);
    painter.setPen(QPen(fill.darker(115), 1));
    for (const double share : {0.72, 0.44}) {
        QPolygonF ring;
        for (int i = 0; i < shape.elementCount(); i += stride) {
            ring << top + (QPointF(shape.elementAt(i)) - top) * share;
        }
        if (std::ranges::all_of(ring, [&](QPointF point) { return shape.contains(point); })) {
            painter.setBrush(fill.lighter(share > 0.5 ? 105 : 110));
            painter.drawPolygon(ring);
        }
    }
}

} // namespace

void paint_terrain(QPainter& painter, const Map& map, const Terrain& terrain) {
    const TerrainType* type = map.ruleset.terrain.find(terrain.type);
    const QColor fill =
        fill_colour(QString::fromStdString(type && !type->colour.empty() ? type->colour : "#a9a99a"), map.options);
    const Pattern pattern = type ? type->pattern : Pattern::Plain;
    const Region& region = terrain.region;
    painter.setOpacity(map.battle.pictures.empty() ? 1 : 0.55);
    // Smoothing the edges of so intricate a shape would take seconds.
    painter.setRenderHint(QPainter::Antialiasing, region.points.size() <= most_smoothed);
    const std::vector<QPainterPath> shapes = region.width
                                                 ? paint_strip(painter, map.view, region, fill)
                                                 : std::vector{paint_area(painter, map.view, region.points, fill)};
    painter.setRenderHint(QPainter::Antialiasing);
    if (pattern == Pattern::Contours && !region.width) {
        paint_contours(painter, shapes.front(), fill);
    } else if (pattern != Pattern::Plain) {
        paint_pattern(painter, map.view, region, shapes, pattern, fill);
    }
    painter.setOpacity(1);
}

} // namespace sandtable::render
