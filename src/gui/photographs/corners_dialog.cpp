#include "gui/photographs/corners_dialog.hpp"

#include "gui/photographs/photo_view.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/vision/picture.hpp"

#include <QFileInfo>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

namespace sandtable::gui {
namespace {

constexpr double magnifier_side = 180;
constexpr double magnification = 8;
/// A drag moves a corner this much slower than the pointer, for the precision that the magnifier shows.
constexpr double drag_gearing = 4;

void paint_cross(QPainter& painter, QPointF at, double reach) {
    for (const QPen& pen : {QPen(render::colours::ink, 4), QPen(render::colours::gold, 2)}) {
        painter.setPen(pen);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
            painter.drawLine(at + way * 4, at + way * reach);
        }
    }
}

/// Four corners are clicked on a photograph, and can then be dragged or nudged under a magnifier. The view's
/// coordinates are the photograph's pixels.
class CornersDialog final : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(CornersDialog)

public:
    CornersDialog(MainWindow& window, QImage photo)
        : FormDialog(window, "photograph_dialog", tr("Photograph of the Table"), tr("&Lay It Under the Table")),
          editor_(window.editor()), photo_(std::move(photo)) {
        set_view(view_);
        view_->overlay = [this](QPainter& painter, const render::Viewport& view) { paint_corners(painter, view); };
        view_->pressed = [this](Vec at) { return press(at); };
        view_->dragged = [this](Vec to, Qt::KeyboardModifiers /*keys*/) {
            corners_[current_] = corners_[current_] + (to - pointer_) * (1 / drag_gearing);
            pointer_ = to;
        };
        view_->setCursor(Qt::CrossCursor);
        view_->setFocus();
        show_corners();
    }

    /// The table from above, once the dialog has been accepted.
    [[nodiscard]] const QImage& rectified() const { return rectified_; }

private:
    bool apply() override {
        if (corners_.size() == 4) {
            rectified_ =
                vision::rectified(photo_, {{corners_[0], corners_[1], corners_[2], corners_[3]}},
                                  Bounds::of({*x_->value(), *y_->value()}, {*width_->value(), *depth_->value()}),
                                  editor_.battle().table_bounds());
        }
        say(rectified_.isNull() ? tr("The four corners must go clockwise round a rectangle.") : QString(), Look::Bad);
        return !rectified_.isNull();
    }

    bool press(Vec at) {
        const render::Viewport view = view_->viewport();
        const auto nearest = std::ranges::min_element(corners_, {}, [&](Vec corner) { return norm(corner - at); });
        current_ = nearest - corners_.begin();
        if (nearest == corners_.end() || (view.to_screen(*nearest) - view.to_screen(at)).manhattanLength() > 16) {
            current_ = corners_.size() < 4 ? corners_.size() : current_;
            corners_.resize(std::max(corners_.size(), current_ + 1));
            corners_[current_] = at;
        }
        pointer_ = at;
        show_corners();
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override {
        const auto sign = [&](Qt::Key less, Qt::Key more) {
            return event->key() == more ? 0.5 : event->key() == less ? -0.5 : 0.0;
        };
        const Vec nudge{sign(Qt::Key_Left, Qt::Key_Right), sign(Qt::Key_Up, Qt::Key_Down)};
        if (corners_.empty() || QGuiApplication::mouseButtons() != Qt::NoButton ||
            (nudge == Vec{} && event->key() != Qt::Key_Backspace)) {
            FormDialog::keyPressEvent(event);
        } else if (event->key() == Qt::Key_Backspace) {
            corners_.pop_back();
            current_ = corners_.empty() ? 0 : corners_.size() - 1;
        } else {
            corners_[current_] = corners_[current_] + nudge;
        }
        show_corners();
    }

    void show_corners() {
        const std::array names{tr("top left"), tr("top right"), tr("bottom right"), tr("bottom left")};
        prompt_->setText(
            corners_.size() < names.size()
                ? tr("Click the corner of the table, or of any rectangle of known size, that is to be its %1.")
                      .arg(names.at(corners_.size()))
                : tr("Drag a corner or use the arrow keys to set it exactly. Backspace takes the last one back."));
        confirm_button().setEnabled(corners_.size() == names.size());
        view_->update();
    }

    void paint_corners(QPainter& painter, const render::Viewport& view) const {
        QPolygonF outline;
        for (const Vec corner : corners_) {
            outline << view.to_screen(corner);
        }
        painter.setPen(QPen(render::colours::gold, 1, Qt::DashLine));
        outline.size() == 4 ? painter.drawPolygon(outline) : painter.drawPolyline(outline);
        for (int i = 0; i < outline.size(); ++i) {
            paint_cross(painter, outline[i], 12);
            render::paint_tag(painter, view, outline[i] + QPointF(20, -18), QString::number(i + 1));
        }
        if (corners_.empty()) {
            return;
        }
        QRectF glass(0, 0, magnifier_side, magnifier_side);
        glass.moveCenter(QRectF(view_->rect()).center());
        const double reach = magnifier_side / 2 / magnification / view.scale;
        const QRectF seen(corners_[current_].x - reach, corners_[current_].y - reach, 2 * reach, 2 * reach);
        glass.moveLeft(outline[current_].x() > view_->width() / 2.0 ? 8 : view_->width() - 8 - magnifier_side);
        painter.fillRect(glass, palette().window());
        painter.drawImage(glass, photo_, seen);
        paint_cross(painter, glass.center(), 30);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(glass);
    }

    NumberEdit* add_length(const QString& name, const QString& caption, double value, double least) {
        return add(name, caption, length_edit(editor_.unit(), value, least));
    }

    const Editor& editor_;
    QImage photo_;
    QImage rectified_;
    std::vector<Vec> corners_;
    std::size_t current_ = 0;
    Vec pointer_; ///< Where it last was in a drag.
    PhotoView* view_ = new PhotoView(photo_, Bounds::of({}, {1.0 * photo_.width(), 1.0 * photo_.height()}));
    QLabel* prompt_ = add("prompt", {}, label({}, Look::Strong));
    NumberEdit* width_ = add_length("width", tr("Rectangle's &width:"), editor_.battle().table.width, 1);
    NumberEdit* depth_ = add_length("depth", tr("&Depth:"), editor_.battle().table.depth, 1);
    NumberEdit* x_ = add_length("x", tr("&From the left edge:"), 0, -limits::table_side);
    NumberEdit* y_ = add_length("y", tr("From the &top edge:"), 0, -limits::table_side);
};

} // namespace

void lay_photograph(MainWindow& window, const QString& path) {
    Editor& editor = window.editor();
    if (CornersDialog dialog(window, vision::load_picture(path)); dialog.exec() == QDialog::Accepted) {
        const Picture picture =
            vision::turn_photograph(editor.battle(), dialog.rectified(), QFileInfo(path).fileName().toStdString());
        editor.perform(MainWindow::tr("Lay a Photograph"), {{act::Put{.pictures = {picture}}}});
    }
}

} // namespace sandtable::gui
