#include "counters.hpp"

#include "scales.hpp"

#include <QPainter>

namespace sandtable::render {
namespace {

constexpr double counter_height = 15;
constexpr double widest_counter_text = 110;

} // namespace

QSizeF counter_size(const QString& text) {
    constexpr qsizetype most_plain_letters = 3;
    if (text.size() <= most_plain_letters && std::ranges::all_of(text, [](QChar c) { return c.unicode() < 0x80; })) {
        return {7 + 8 * static_cast<double>(text.size()), counter_height};
    }
    const double width = QFontMetricsF(map_font(10, true)).horizontalAdvance(text);
    return {std::min(width, widest_counter_text) + 10, counter_height};
}

QRectF paint_counter(QPainter& painter, QPointF centre, const QString& text, const QColor& fill,
                     const QColor& text_colour) {
    QRectF area({}, counter_size(text));
    area.moveCenter(centre);
    painter.setPen(QPen(text_colour, 1));
    painter.setBrush(fill);
    painter.drawRoundedRect(area, counter_height / 2, counter_height / 2);
    painter.setFont(map_font(10, true));
    const bool fits = area.width() < widest_counter_text;
    painter.drawText(area, Qt::AlignCenter,
                     fits ? text : QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, widest_counter_text));
    return area;
}

} // namespace sandtable::render
