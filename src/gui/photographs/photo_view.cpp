#include "gui/photographs/photo_view.hpp"

#include "sandtable/vision/picture.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QWheelEvent>

namespace sandtable::gui {

PhotoView::PhotoView(QImage above, const Bounds& area) : above_(std::move(above)), area_(area), shown_(area) {
    setObjectName("photo");
    setMinimumSize(300, 240);
    setFocusPolicy(Qt::ClickFocus);
}

render::Viewport PhotoView::viewport() const {
    return render::Viewport::fitting(shown_, size(), 4);
}

void PhotoView::show_area(const Bounds& area) {
    shown_ = area;
    update();
}

void PhotoView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), vision::unseen_ground);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.drawImage(viewport().to_screen(area_), above_);
    overlay(painter, viewport());
}

void PhotoView::mousePressEvent(QMouseEvent* event) {
    if (!held_at_) {
        held_at_ = event->position();
        moved_ = false;
        taken_ = event->button() == Qt::LeftButton && pressed(viewport().to_table(event->position()));
        update();
    }
}

void PhotoView::mouseMoveEvent(QMouseEvent* event) {
    if (!held_at_ || (!moved_ && (event->position() - *held_at_).manhattanLength() < 4)) {
        return;
    }
    moved_ = true;
    const Vec to = viewport().to_table(event->position());
    if (taken_) {
        dragged(to, event->modifiers());
    } else {
        const Vec shift = viewport().to_table(*held_at_) - to;
        shown_ = {shown_.low + shift, shown_.high + shift};
    }
    held_at_ = event->position();
    update();
}

void PhotoView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const bool was_held = held_at_.has_value();
    held_at_.reset();
    if (was_held && taken_) {
        released(!moved_);
        update();
    }
}

void PhotoView::wheelEvent(QWheelEvent* event) {
    const double width = shown_.size().width;
    const double factor =
        std::clamp(width * std::pow(0.998, event->angleDelta().y()), 20.0, 20 + 2 * area_.size().width) / width;
    const Vec about = viewport().to_table(event->position());
    show_area({about + (shown_.low - about) * factor, about + (shown_.high - about) * factor});
}

} // namespace sandtable::gui
