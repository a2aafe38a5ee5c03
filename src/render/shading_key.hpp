#pragma once

#include "sandtable/render/map.hpp"

#include <QPainter>

namespace sandtable::render {

inline const QColor reach_colour(0x1f, 0x5f, 0xc4);
inline const QColor charge_colour(0xd9, 0x62, 0x00);
inline const QColor range_colour(0x8e, 0x1b, 0x7c);

/// Names what is shaded, along the top of the table.
class ShadingKey {
public:
    ShadingKey(QPainter& painter, const Map& map) : painter_(painter), view_(map.view) {}

    void name(bool drawn, const QString& text, const QColor& colour) {
        if (!drawn) {
            return;
        }
        const double width = painter_.fontMetrics().horizontalAdvance(text) + 28;
        if (next_.x() + width > view_.size.width()) {
            next_ = {first.x(), next_.y() + 22};
        }
        paint_tag(painter_, view_, next_ + QPointF(width / 2, 0), text, colour);
        next_.rx() += width;
    }

private:
    static constexpr QPointF first{ruler_width + 8, ruler_width + 14};

    QPainter& painter_;
    const Viewport& view_;
    QPointF next_ = first;
};

} // namespace sandtable::render
