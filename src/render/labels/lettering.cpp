#include "lettering.hpp"

#include "render/scales.hpp"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

namespace sandtable::render {
namespace {

constexpr double widest_counter_text = 110;

QFont counter_font() {
    return map_font(9, QFont::Bold);
}

QFont tag_font() {
    return map_font(12, QFont::DemiBold);
}

} // namespace

QColor legible_on(const QColor& colour) {
    return qGray(colour.rgb()) > 165 ? colours::ink : Qt::white;
}

void write_with_halo(QPainter& painter, QPointF baseline, const QString& text, const QColor& colour) {
    if (painter.paintEngine()->type() == QPaintEngine::SVG) {
        painter.setPen(halo_colour); // Outlines of letters would swell the file, and might not fit the reader's font.
        painter.drawText(baseline, text);
    } else {
        QPainterPath letters;
        letters.addText(baseline, painter.font(), text);
        painter.strokePath(letters, QPen(halo_colour, halo_width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
    painter.setPen(colour);
    painter.drawText(baseline, text);
}

QSizeF counter_size(const QString& text) {
    const double width = std::min(QFontMetricsF(counter_font()).horizontalAdvance(text), widest_counter_text);
    return {text.size() == 1 ? counter_height : std::ceil(width) + 7, counter_height};
}

void paint_counter(QPainter& painter, QPointF corner, const QString& text, const QColor& fill, double rounding) {
    const QRectF area(corner, counter_size(text));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(area, rounding, rounding);
    painter.setPen(legible_on(fill));
    painter.setFont(counter_font());
    painter.drawText(area, Qt::AlignCenter,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, widest_counter_text));
}

QRectF tag_area(const QPainter& painter, const Viewport& view, QPointF centre, const QString& text) {
    QRectF area(0, 0, QFontMetricsF(tag_font(), painter.device()).horizontalAdvance(text) + 18, 20);
    area.moveCenter(centre);
    area.moveLeft(std::max(ruler_width + 2, std::min(area.left(), view.size.width() - area.width() - 2)));
    area.moveTop(std::max(ruler_width + 2, std::min(area.top(), view.size.height() - area.height() - 2)));
    return area;
}

void paint_tag(QPainter& painter, const Viewport& view, QPointF centre, const QString& text, const QColor& colour) {
    const QRectF area = tag_area(painter, view, centre, text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
    painter.setPen(legible_on(colour));
    painter.setFont(tag_font());
    painter.drawText(area, Qt::AlignCenter, text);
}

} // namespace sandtable::render
