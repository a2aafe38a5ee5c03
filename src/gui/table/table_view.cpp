#include "gui/table/table_view.hpp"

#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/render/threats.hpp"
#include "sandtable/rules/check.hpp"

#include "sandtable/rules/remarks.hpp"
#include <QApplication>
#include <QHelpEvent>
#include <QInputDevice>
#include <QMouseEvent>
#include <QNativeGestureEvent>
#include <QPainter>
#include <QToolTip>

namespace sandtable::gui {
namespace {

constexpr double fit_margin = 14;
constexpr double closest_zoom = 40;
constexpr double pick_pixels = 4;
constexpr int still_after_ms = 120;

} // namespace

TableView::TableView(Editor& editor, QWidget* parent) : QWidget(parent), editor_(editor) {
    setObjectName("table");
    setAccessibleName(tr("Table"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 160);
    moving_.setSingleShot(true);
    connect(&moving_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    for (const auto signal : {&Editor::changed, &Editor::selection_changed}) {
        connect(&editor, signal, this, [this] {
            picture_.forget_pieces();
            update();
        });
    }
    connect(&editor, &Editor::selection_changed, this, [this] { show_tool_state(); });
    connect(&editor, &Editor::settled, this, [this] {
        if (fitted_) {
            zoom_to_table();
        }
    });
    connect(&editor.document(), &workspace::Document::changed, this, [this] {
        if (const std::shared_ptr<Tool> kept = tool_) {
            kept->battle_changed();
        }
    });
    connect(&editor.document(), &workspace::Document::opened, this, [this] {
        set_tool(nullptr);
        zoom_to_table();
    });
}

void TableView::set_viewport(render::Viewport view) {
    // Some of the table always stays in sight.
    const Vec half = Vec{view.size.width(), view.size.height()} * (0.5 / view.scale);
    const Size table = editor_.battle().table;
    view.origin = {std::clamp(view.origin.x, -1.8 * half.x, table.width - 0.2 * half.x),
                   std::clamp(view.origin.y, -1.8 * half.y, table.depth - 0.2 * half.y)};
    view_ = view;
    fitted_ = false;
    moving_.start(still_after_ms);
    update();
}

void TableView::zoom_by(double factor, std::optional<QPointF> about) {
    const QPointF fixed = about.value_or(QRectF(rect()).center());
    const double widest = std::min(
        closest_zoom, render::Viewport::fitting(editor_.battle().table_bounds(), size(), fit_margin).scale / 4);
    const double scale = std::clamp(view_.scale * factor, widest, closest_zoom);
    set_viewport({view_.to_table(fixed) - Vec{fixed.x(), fixed.y()} * (1 / scale), scale, size()});
}

void TableView::jump_to(const render::Viewport& view) {
    view_ = view;
    fitted_ = false;
    moving_.stop();
    update();
}

void TableView::zoom_to_table() {
    jump_to(render::Viewport::fitting(editor_.battle().table_bounds(), size(), fit_margin));
    fitted_ = true;
}

void TableView::zoom_to(const Bounds& area) {
    if (!area.empty()) {
        jump_to(render::Viewport::fitting(area.grown(60), size(), fit_margin));
    }
}

void TableView::reveal(const Bounds& area) {
    if (area.empty() || view_.visible().overhang(area) <= 0) {
        return;
    }
    const double scale = std::min(view_.scale, render::Viewport::fitting(area, size(), 4 * fit_margin).scale);
    // It moves no further than it must, so that the rest of the table stays in sight.
    const Vec extent = Vec{1.0 * width(), 1.0 * height()} * (1 / scale);
    const Bounds wanted = area.grown(3 * fit_margin / scale);
    jump_to({{std::min(std::max(view_.origin.x, wanted.high.x - extent.x), wanted.low.x),
              std::min(std::max(view_.origin.y, wanted.high.y - extent.y), wanted.low.y)},
             scale,
             size()});
}

void TableView::pan_by(QPointF pixels) {
    set_viewport({view_.to_table(-pixels), view_.scale, size()});
}

void TableView::show_moves_from(std::optional<Forces> before) {
    moves_from_ = std::move(before);
    update();
}

void TableView::show_names(bool shown) {
    names_ = shown;
    update();
}

void TableView::show_outlook(bool reach, bool sight) {
    reach_ = reach;
    sight_ = sight;
    update();
}

std::string TableView::piece_at(QPointF screen) const {
    const Vec point = view_.to_table(screen);
    const Battle& battle = editor_.battle();
    std::string best;
    double least = pick_pixels / view_.scale;
    const auto consider = [&](const std::string& id, double distance) {
        if (distance <= least) {
            least = distance;
            best = id;
        }
    };
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        // The gaps between a unit's bases pick it too, unless something else stands there.
        const Footprint& footprint = editor_.report().units[i].footprint;
        if (footprint.bounds().grown(least).meets({point, point})) {
            const double to_body = norm(editor_.report().units[i].body().nearest(point) - point);
            consider(battle.units[i]->id,
                     std::min(norm(footprint.nearest(point) - point), to_body + 0.9 * pick_pixels / view_.scale));
        }
    }
    least += noise;
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        consider(battle.characters[i]->id, norm(editor_.report().characters[i].footprint.nearest(point) - point));
    }
    return best;
}

void TableView::set_default_tool(std::shared_ptr<Tool> tool) {
    default_tool_ = std::move(tool);
    set_tool(nullptr);
}

void TableView::set_tool(std::shared_ptr<Tool> tool) {
    const std::shared_ptr<Tool> last = std::exchange(tool_, tool ? std::move(tool) : default_tool_);
    if (last) {
        last->cancel();
    }
    setFocus();
    show_tool_state();
    emit tool_changed();
}

void TableView::cancel_gesture() {
    use_tool([](Tool& tool) { tool.cancel(); });
}

void TableView::use_tool(const std::function<void(Tool&)>& use) {
    // A tool may replace itself, so it is kept alive until it returns.
    if (const std::shared_ptr<Tool> kept = tool_; kept && editor_.is_open()) {
        use(*kept);
        show_tool_state();
    }
}

void TableView::show_tool_state() {
    if (tool_ && editor_.is_open()) {
        setCursor(space_down_ ? Qt::OpenHandCursor : tool_->cursor());
        emit status_text_changed(tool_->status_text());
        update();
    }
}

Pointer TableView::pointer_of(const QMouseEvent& event) const {
    return {event.position(), view_.to_table(event.position()), event.modifiers(),
            event.buttons().testFlag(Qt::LeftButton)};
}

void TableView::show_tooltip(QPoint at) {
    // With another tool, a tip would cover the very place that is being aimed at.
    const std::string id = editor_.is_open() && tool_ == default_tool_ ? piece_at(at) : std::string();
    QStringList lines{isolated_name(editor_.battle().label_of(id))};
    if (const auto unit = editor_.battle().unit_index(id)) {
        lines << qs(rules::describe_formation(editor_.ruleset(), *editor_.battle().units[*unit],
                                              editor_.report().units[*unit]));
    }
    for (const Finding& finding : editor_.report().findings) {
        if (has(finding.subjects, id) && lines.size() < 6) {
            lines << editor_.text(finding.message);
        }
    }
    QToolTip::showText(mapToGlobal(at), plain_tip(lines.join('\n')), this);
}

bool TableView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        show_tooltip(static_cast<QHelpEvent*>(event)->pos());
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoom_by(1 + gesture->value(), gesture->position());
        } else if (gesture->gestureType() == Qt::PanNativeGesture) {
            pan_by(gesture->delta());
        }
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride && tool_ &&
        tool_->overrides_shortcut(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::KeyPress) {
        // Tab goes through the pieces here, so it is offered to the tool before it can move the focus.
        auto* key = static_cast<QKeyEvent*>(event);
        if (key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab) {
            keyPressEvent(key);
            if (key->isAccepted()) {
                return true;
            }
        }
    }
    return QWidget::event(event);
}

void TableView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!editor_.is_open()) {
        painter.fillRect(rect(), palette().window());
        return;
    }
    const Battle& battle = editor_.battle();
    const render::MapOptions options{.unit = editor_.unit(),
                                     .names = names_,
                                     .rulers = tool_ && tool_->wants_rulers(),
                                     .surround = palette().window().color().darker(theme_is_dark() ? 135 : 108)};
    const render::Map map{editor_.ruleset(), battle, editor_.report(), view_, options};
    const std::shared_ptr<const planning::Outlook> outlook = editor_.outlook();
    const auto paint_apart = [&](const Overlay& overlay) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        overlay(painter, map);
        painter.restore();
    };
    const auto paint_arrows = [&] {
        if (moves_from_) {
            render::paint_moves(painter, map, *moves_from_);
        } else if (editor_.read_only() && !battle.past_turns.empty()) {
            render::paint_moves(painter, map, *battle.past_turns.back());
        }
        for (const Subject piece : editor_.threats().watched()) {
            render::paint_threats(painter, map, editor_.threats().around(piece), piece);
        }
        std::ranges::for_each(underlays_, paint_apart);
    };
    picture_.paint(
        painter, map, editor_, moving(),
        {outlook, reach_, sight_ || (reach_ && outlook && outlook->shooting), true, editor_.threats().danger()},
        tool_ ? tool_->keep_off() : QList<QLineF>(), paint_arrows);
    std::ranges::for_each(overlays_, paint_apart);
    if (tool_) {
        paint_apart([this](QPainter& with, const render::Map& over) { tool_->paint(with, over); });
    }
    render::paint_rulers(painter, map);
}

void TableView::resizeEvent(QResizeEvent* /*event*/) {
    view_.size = size();
    if (fitted_) {
        zoom_to_table();
    }
}

void TableView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !space_down_) {
        use_tool([&](Tool& tool) { tool.mouse_pressed(pointer_of(*event)); });
    } else {
        pan_from_ = event->position();
        panned_ = false;
    }
}

void TableView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !space_down_) {
        use_tool([&](Tool& tool) { tool.mouse_double_clicked(pointer_of(*event)); });
    } else {
        mousePressEvent(event);
    }
}

void TableView::mouseMoveEvent(QMouseEvent* event) {
    if (!pan_from_) {
        use_tool([&](Tool& tool) { tool.mouse_moved(pointer_of(*event)); });
    } else if (panned_ ||
               (event->position() - *pan_from_).manhattanLength() > QApplication::startDragDistance() / 2.0) {
        panned_ = true;
        setCursor(Qt::ClosedHandCursor);
        pan_by(event->position() - *std::exchange(pan_from_, event->position()));
    }
}

void TableView::mouseReleaseEvent(QMouseEvent* event) {
    const bool was_panning = std::exchange(pan_from_, std::nullopt).has_value();
    use_tool([&](Tool& tool) {
        if (event->button() == Qt::LeftButton) {
            tool.mouse_released(pointer_of(*event));
        }
    });
    if (was_panning && !panned_ && event->button() == Qt::RightButton && event->buttons() == Qt::NoButton) {
        if (const std::string id = piece_at(event->position()); !id.empty() && !has(editor_.selection(), id)) {
            editor_.select({id});
        }
        emit menu_requested(event->globalPosition().toPoint());
    }
}

void TableView::wheelEvent(QWheelEvent* event) {
    const bool trackpad =
        event->device()->type() == QInputDevice::DeviceType::TouchPad || event->phase() != Qt::NoScrollPhase;
    if (trackpad && !event->modifiers().testFlag(Qt::ControlModifier)) {
        pan_by(event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 2 : QPointF(event->pixelDelta()));
    } else {
        zoom_by(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
    }
}

void TableView::keyPressEvent(QKeyEvent* event) {
    bool used = true;
    use_tool([&](Tool& tool) {
        if (event->key() == Qt::Key_Space) {
            space_down_ = true;
        } else if (event->key() == Qt::Key_Menu) {
            emit menu_requested(mapToGlobal(rect().center()));
        } else if (event->key() != Qt::Key_Escape) {
            used = tool.key_pressed(*event);
        } else if (!tool.cancel()) {
            if (tool_ == default_tool_) {
                editor_.select({});
            } else {
                set_tool(nullptr);
            }
        }
    });
    event->setAccepted(used);
}

void TableView::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        space_down_ = false;
        show_tool_state();
    }
}

void TableView::focusOutEvent(QFocusEvent* /*event*/) {
    space_down_ = false;
    if (const std::shared_ptr<Tool> kept = tool_) {
        kept->focus_lost();
    }
}

} // namespace sandtable::gui
