#include "scales.hpp"

#include "sandtable/render/fonts.hpp"

#include "sandtable/render/map.hpp"

#include <QPainter>

namespace sandtable::render {
namespace {

void paint_ruler(QPainter& painter, const Map& map, bool across) {
    const Viewport& view = map.view;
    const Bounds seen = view.visible();
    const double from = std::max(0.0, across ? seen.low.x : seen.low.y);
    const double to =
        across ? std::min(seen.high.x, map.battle.table.width) : std::min(seen.high.y, map.battle.table.depth);
    const double step = round_step(map.options.unit, 45 / view.scale);
    const auto at = [&](double length) { return (length - (across ? view.origin.x : view.origin.y)) * view.scale; };
    const auto tick = [&](double length, double size) {
        const QLineF line(at(length), ruler_width - size, at(length), ruler_width - 1);
        if (at(length) > ruler_width) {
            painter.drawLine(across ? line : QLineF(line.y1(), line.x1(), line.y2(), line.x2()));
        }
    };
    for (const double length : multiples(step / 2, from, to + noise)) {
        tick(length, 4);
    }
    for (const double length : multiples(step, from, to + noise)) {
        tick(length, 7);
        if (at(length) > ruler_width + 6) {
            painter.save();
            painter.translate(across ? QPointF(at(length), 0) : QPointF(0, at(length)));
            painter.rotate(across ? 0 : -90);
            painter.drawText(QRectF(-30, 0, 60, ruler_width - 7), Qt::AlignCenter,
                             QString::fromStdString(format_number(length / millimetres_in(map.options.unit))));
            painter.restore();
        }
    }
}

void paint_scale_bar(QPainter& painter, const Map& map) {
    const double length = round_step(map.options.unit, 60 / map.view.scale);
    const QString text = QString::fromStdString(format_exact_length(length, map.options.unit));
    const QRectF bar(ruler_width + 14, map.view.size.height() - 16, length * map.view.scale, 5);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(251, 247, 234, 215));
    painter.drawRoundedRect(bar.adjusted(-7, -7, painter.fontMetrics().horizontalAdvance(text) + 14, 7), 4, 4);
    painter.setPen(QPen(colours::ink, 1));
    painter.setBrush(Qt::white);
    painter.drawRect(bar);
    painter.fillRect(bar.adjusted(0, 0, -bar.width() / 2, 0), colours::ink);
    painter.drawText(QPointF(bar.right() + 7, bar.bottom() + 1), text);
}

} // namespace

double round_step(LengthUnit unit, double least) {
    const double size = millimetres_in(unit);
    if (unit == LengthUnit::Inch) {
        for (const double inches : {0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 6.0, 12.0, 24.0, 48.0}) {
            if (inches * size >= least) {
                return inches * size;
            }
        }
    }
    const double decade = std::pow(10.0, std::floor(std::log10(least / size))) * size;
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= least) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

std::vector<double> multiples(double step, double from, double to) {
    std::vector<double> all;
    for (auto n = static_cast<long long>(std::ceil(from / step)); static_cast<double>(n) * step <= to; ++n) {
        all.push_back(static_cast<double>(n) * step);
    }
    return all;
}

QFont map_font(int pixels, QFont::Weight weight) {
    QFont font = house_font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void paint_rulers(QPainter& painter, const Map& map) {
    if (!map.options.rulers) {
        return;
    }
    const bool dark = surround_colour(map.options).lightness() < 128;
    const QColor band = dark ? QColor(0x36, 0x38, 0x3b) : QColor(0xf6, 0xf3, 0xea);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(QRectF(0, 0, map.view.size.width(), ruler_width), band);
    painter.fillRect(QRectF(0, 0, ruler_width, map.view.size.height()), band);
    painter.setPen(QPen(dark ? QColor(0xc8, 0xc6, 0xbe) : QColor(0x5a, 0x55, 0x48), 1));
    painter.setFont(map_font(10));
    paint_ruler(painter, map, true);
    paint_ruler(painter, map, false);
    painter.drawText(QRectF(0, 0, ruler_width, ruler_width), Qt::AlignCenter,
                     QString::fromStdString(std::string(symbol_of(map.options.unit))));
    paint_scale_bar(painter, map);
    painter.restore();
}

} // namespace sandtable::render
