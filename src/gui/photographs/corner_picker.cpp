#include "gui/photographs/corner_picker.hpp"

#include "sandtable/render/map.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <Qt>

namespace sandtable::gui {
namespace {

constexpr double magnifier_side = 180;
constexpr double magnification = 8;
/// A drag moves a corner this much slower than the pointer, for the precision that the magnifier shows.
constexpr double drag_gearing = 4;

void paint_cross(QPainter& painter, QPointF at, double reach) {
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(render::colours::gold, 2)}) {
        painter.setPen(pen);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
            painter.drawLine(at + way * 4, at + way * reach);
        }
    }
}

} // namespace

CornerPicker::CornerPicker(QImage photo, std::function<void()> changed)
    : photo_(std::move(photo)), changed_(std::move(changed)) {
    setObjectName("corners");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(480, 320);
}

QRectF CornerPicker::shown_area() const {
    QRectF area({}, QSizeF(photo_.size()).scaled(size(), Qt::KeepAspectRatio));
    area.moveCenter(QRectF(rect()).center());
    return area;
}

QPointF CornerPicker::to_widget(Vec pixel) const {
    return shown_area().topLeft() + QPointF(pixel.x, pixel.y) * (shown_area().width() / photo_.width());
}

Vec CornerPicker::to_photo(QPointF point) const {
    const QPointF pixel = (point - shown_area().topLeft()) * (photo_.width() / shown_area().width());
    return {pixel.x(), pixel.y()};
}

void CornerPicker::paint_magnifier(QPainter& painter) const {
    const bool on_left = to_widget(*looking_at_).x() > width() / 2.0;
    const QRectF glass(on_left ? 8 : width() - 8 - magnifier_side, (height() - magnifier_side) / 2, magnifier_side,
                       magnifier_side);
    const double zoom = magnification * shown_area().width() / photo_.width();
    painter.save();
    painter.setClipRect(glass);
    painter.fillRect(glass, Qt::darkGray);
    painter.translate(glass.center());
    painter.scale(zoom, zoom);
    painter.drawImage(QPointF(-looking_at_->x, -looking_at_->y), photo_);
    painter.restore();
    paint_cross(painter, glass.center(), 30);
    painter.drawRect(glass);
}

void CornerPicker::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.fillRect(rect(), QColor(0x30, 0x30, 0x30));
    if (const QSize pixels = (shown_area().size() * devicePixelRatioF()).toSize(); fitted_.size() != pixels) {
        fitted_ = photo_.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    painter.drawImage(shown_area(), fitted_);
    QPolygonF outline;
    for (const Vec corner : corners_) {
        outline << to_widget(corner);
    }
    painter.setPen(QPen(render::colours::gold, 1, Qt::DashLine));
    outline.size() == 4 ? painter.drawPolygon(outline) : painter.drawPolyline(outline);
    for (int i = 0; i < outline.size(); ++i) {
        paint_cross(painter, outline[i], 12);
        render::paint_tag(painter, {.size = size()}, outline[i] + QPointF(20, -18), QString::number(i + 1));
    }
    if (looking_at_) {
        painter.setBrush(Qt::NoBrush);
        paint_magnifier(painter);
    }
}

void CornerPicker::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    const Vec at = to_photo(event->position());
    const auto nearest = std::ranges::min_element(corners_, {}, [&](Vec corner) { return norm(corner - at); });
    current_ = nearest - corners_.begin();
    if (nearest == corners_.end() || (to_widget(*nearest) - event->position()).manhattanLength() > 16) {
        current_ = corners_.size() < 4 ? corners_.size() : current_;
        corners_.resize(std::max(corners_.size(), current_ + 1));
        corners_[current_] = at;
    }
    held_at_ = at;
    mouseMoveEvent(event);
}

void CornerPicker::mouseMoveEvent(QMouseEvent* event) {
    looking_at_ = to_photo(event->position());
    if (held_at_) {
        corners_[current_] = corners_[current_] + (*looking_at_ - *held_at_) * (1 / drag_gearing);
        held_at_ = std::exchange(looking_at_, corners_[current_]);
        changed_();
    }
    update();
}

void CornerPicker::mouseReleaseEvent(QMouseEvent* /*event*/) {
    held_at_.reset();
}

void CornerPicker::keyPressEvent(QKeyEvent* event) {
    const auto sign = [&](Qt::Key less, Qt::Key more) {
        return event->key() == more ? 0.5 : event->key() == less ? -0.5 : 0.0;
    };
    const Vec nudge{sign(Qt::Key_Left, Qt::Key_Right), sign(Qt::Key_Up, Qt::Key_Down)};
    if (corners_.empty() || held_at_ || (nudge == Vec{} && event->key() != Qt::Key_Backspace)) {
        event->ignore();
        return;
    }
    if (event->key() == Qt::Key_Backspace) {
        corners_.pop_back();
        current_ = corners_.empty() ? 0 : corners_.size() - 1;
    } else {
        looking_at_ = corners_[current_] = corners_[current_] + nudge;
    }
    changed_();
    update();
}

} // namespace sandtable::gui
