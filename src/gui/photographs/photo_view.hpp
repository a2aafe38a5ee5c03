#pragma once

#include "sandtable/render/viewport.hpp"

#include <QImage>
#include <QWidget>

#include <functional>
#include <optional>

namespace sandtable::gui {

/// A photograph, to be drawn over. The wheel zooms, and a drag that nothing takes pans.
class PhotoView : public QWidget {
public:
    PhotoView(QImage above, const Bounds& area);

    /// Draws over the photograph.
    std::function<void(QPainter&, const render::Viewport&)> overlay = [](QPainter&, const render::Viewport&) {};
    /// Is told where the left button goes down. If it answers true, `dragged` and `released` follow.
    std::function<bool(Vec)> pressed = [](Vec) { return false; };
    std::function<void(Vec, Qt::KeyboardModifiers)> dragged = [](Vec, Qt::KeyboardModifiers) {};
    /// Is told whether it was a click, and no drag.
    std::function<void(bool)> released = [](bool) {};

    [[nodiscard]] render::Viewport viewport() const;
    /// Fits an area to the widget, whatever size that comes to have.
    void show_area(const Bounds& area);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QImage above_;
    Bounds area_;
    Bounds shown_;
    std::optional<QPointF> held_at_;
    bool taken_ = false;
    bool moved_ = false;
};

} // namespace sandtable::gui
