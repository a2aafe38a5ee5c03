#pragma once

#include "sandtable/geometry/box.hpp"

#include <QImage>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QWidget>
#include <functional>
#include <vector>

namespace sandtable::gui {

/// A photograph on which four corners are clicked, under a magnifier, and can then be dragged or nudged.
class CornerPicker : public QWidget {
public:
    CornerPicker(QImage photo, std::function<void()> changed);

    /// In the photograph's pixels.
    [[nodiscard]] const std::vector<Vec>& corners() const { return corners_; }
    [[nodiscard]] QPointF to_widget(Vec pixel) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF shown_area() const;
    [[nodiscard]] Vec to_photo(QPointF point) const;
    void paint_magnifier(QPainter& painter) const;

    QImage photo_;
    QImage fitted_;
    std::function<void()> changed_;
    std::vector<Vec> corners_;
    std::size_t current_ = 0;
    std::optional<Vec> held_at_; ///< Where the pointer last was in a drag.
    std::optional<Vec> looking_at_;
};

} // namespace sandtable::gui
