#include "gui/tools/select_tool.hpp"

#include "gui/panels/order_of_battle.hpp"
#include "gui/panels/outlook_text.hpp"
#include "gui/sheet/pages.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/tools/order_gesture.hpp"
#include "gui/tools/piece_gestures.hpp"
#include "gui/tools/terrain_gestures.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/check.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace sandtable::gui {
namespace {

constexpr double handle_radius = 5;
constexpr double drag_threshold = 4;

class RubberBand final : public Gesture {
public:
    RubberBand(Editor& editor, const Pointer& from)
        : editor_(editor), from_(from.table),
          kept_(from.modifiers.testFlag(Qt::ShiftModifier) ? editor.selection() : Ids()) {
        status_text = tr("Release to select everything that the box touches.");
    }
    void drag(const Pointer& pointer) override {
        area_ = {from_, from_};
        area_.add(pointer.table);
    }
    void finish(const Pointer& /*pointer*/) override {
        const Footprint band(std::array{Box::of(area_)}, {});
        Ids ids = kept_;
        const auto take = [&](const auto& pieces, const auto& entries) {
            for (std::size_t i = 0; i < pieces.size(); ++i) {
                if (shortest_line(band, entries[i].footprint, 0) && !has(kept_, pieces[i]->id)) {
                    ids.push_back(pieces[i]->id);
                }
            }
        };
        take(editor_.battle().units, editor_.report().units);
        take(editor_.battle().characters, editor_.report().characters);
        editor_.select(std::move(ids));
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        painter.setPen(QPen(render::colours::ink, 1, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 60));
        painter.drawRect(map.view.to_screen(area_));
    }

private:
    Editor& editor_;
    Vec from_;
    Ids kept_;
    Bounds area_;
};

void paint_handle(QPainter& painter, const Handle& handle) {
    const double r = handle_radius;
    painter.setPen(QPen(render::colours::ink, 1.2));
    painter.setBrush(handle.look == Handle::Look::Faint ? QColor(255, 255, 255, 110) : QColor(Qt::white));
    switch (handle.look) {
    case Handle::Look::Round:
        painter.drawEllipse(handle.at, r, r);
        break;
    case Handle::Look::Faint:
        painter.drawEllipse(handle.at, r - 2, r - 2);
        break;
    case Handle::Look::Square:
        painter.drawRect(QRectF(handle.at - QPointF(r - 1, r - 1), handle.at + QPointF(r - 1, r - 1)));
        break;
    case Handle::Look::Diamond:
        painter.drawPolygon(QPolygonF({{0, -r - 1}, {r + 1, 0}, {0, r + 1}, {-r - 1, 0}}).translated(handle.at));
        break;
    }
}

void outline_selection(QPainter& painter, const render::Map& map, const Editor& editor) {
    render::paint_selection(painter, map, editor.selection());
    if (const Terrain* terrain = editor.selected_terrain()) {
        QPolygonF points;
        for (const Vec point : terrain->region.points) {
            points << map.view.to_screen(point);
        }
        QPainterPath outline;
        outline.addPolygon(points);
        if (!terrain->region.width) {
            outline.closeSubpath();
        }
        painter.strokePath(outline, QPen(render::colours::selection, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
}

} // namespace

SelectTool::SelectTool(MainWindow& window) : window_(window), editor_(window.editor()), view_(window.table()) {}

std::vector<Handle> SelectTool::handles() const {
    if (editor_.read_only() || (window_.panels().sheet->takes_orders() && !editor_.selected_terrain())) {
        return {};
    }
    return editor_.selected_terrain() ? terrain_handles(editor_, view_) : piece_handles(editor_, view_);
}

std::optional<Handle> SelectTool::handle_at(QPointF screen) const {
    const std::vector<Handle> all = handles();
    const auto distance = [&](const Handle& handle) { return QLineF(handle.at, screen).length(); };
    const auto nearest = std::ranges::min_element(all, {}, distance);
    return nearest != all.end() && distance(*nearest) <= handle_radius + 2 ? std::optional(*nearest) : std::nullopt;
}

const Terrain* SelectTool::terrain_at(Vec point) const {
    const auto& all = *editor_.battle().terrain;
    const auto found =
        std::find_if(all.rbegin(), all.rend(), [&](const Terrain& each) { return each.region.contains(point); });
    return found == all.rend() ? nullptr : &*found;
}

QString SelectTool::status_text() const {
    if (typed_.active()) {
        return typed_.status_text();
    }
    if (gesture_) {
        return refusals_.empty() ? gesture_->status_text : editor_.text(refusals_.front().message);
    }
    if (const auto handle = handle_at(pointer_.screen)) {
        return handle->status_text;
    }
    if (QString hint = window_.panels().sheet->hint(); !hint.isEmpty()) {
        return hint;
    }
    if (const Terrain* terrain = editor_.selected_terrain()) {
        return terrain->locked ? tr("This terrain is locked; unlock it on its card to change it.")
                               : tr("Drag the terrain to move it, a corner to reshape it, or the diamond to turn it.");
    }
    if (editor_.battle().units.empty() && editor_.battle().characters.empty()) {
        return tr("Begin with Add army, or with Add pieces (U).");
    }
    if (editor_.selection().empty()) {
        return tr("Click a piece or drag a box to select. Right-drag pans and the wheel zooms. F1 lists the keys.");
    }
    return editor_.selected_on_table().empty()
               ? tr("Drag from the order of battle onto the table, or press P.")
               : tr("Drag to move; round handles wheel, the diamond pivots, squares "
                    "change the width. Arrows nudge, a typed number advances, Q and E wheel.");
}

Qt::CursorShape SelectTool::cursor() const {
    if (gesture_) {
        return Qt::ClosedHandCursor;
    }
    return handle_at(pointer_.screen) ? Qt::PointingHandCursor : Qt::ArrowCursor;
}

void SelectTool::mouse_pressed(const Pointer& pointer) {
    cancel();
    pressed_ = pointer;
    const std::string id = view_.piece_at(pointer.screen);
    const Terrain* terrain = terrain_at(pointer.table);
    const bool was_selected = has(editor_.selection(), id);
    if (const auto handle = handle_at(pointer.screen)) {
        start_ = handle->start;
    } else if (!id.empty() && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        Ids ids = editor_.selection();
        if (std::erase(ids, id) == 0) {
            ids.push_back(id);
        }
        editor_.select(std::move(ids));
    } else if (!id.empty()) {
        editor_.select(was_selected ? editor_.selection() : Ids{id});
        on_click_ = [this, id] { editor_.select({id}); };
        if (!editor_.read_only()) {
            start_ = [this, id](const Pointer& from) {
                std::unique_ptr<Gesture> ordering =
                    window_.panels().sheet->takes_orders() ? order_by_drag(window_, id, from) : nullptr;
                return ordering ? std::move(ordering)
                                : move_pieces(editor_, view_, *window_.panels().order_of_battle, from);
            };
        }
    } else if (terrain && terrain == editor_.selected_terrain() && !terrain->locked && !editor_.read_only()) {
        start_ = [moved = *terrain](const Pointer& from) { return move_terrain(moved, from); };
    } else {
        start_ = [this](const Pointer& from) { return std::make_unique<RubberBand>(editor_, from); };
        if (!pointer.modifiers.testFlag(Qt::ShiftModifier)) {
            on_click_ = [this, under = terrain ? terrain->id : ""] { editor_.select_terrain(under); };
        }
    }
}

void SelectTool::mouse_moved(const Pointer& pointer) {
    pointer_ = pointer;
    if (!gesture_ && start_ && pointer.pressed && QLineF(pressed_->screen, pointer.screen).length() >= drag_threshold) {
        gesture_ = start_(*pressed_);
    }
    if (gesture_) {
        drag(pointer);
    }
}

void SelectTool::drag(const Pointer& pointer) {
    gesture_->drag(pointer);
    if (!gesture_->step.isEmpty()) {
        refusals_ = editor_.preview(gesture_->actions).refusals;
    }
}

void SelectTool::mouse_released(const Pointer& pointer) {
    const std::unique_ptr<Gesture> done = std::move(gesture_);
    const std::function<void()> clicked = on_click_;
    cancel();
    if (!done) {
        if (clicked) {
            clicked();
        }
        return;
    }
    done->finish(pointer);
    if (!done->step.isEmpty()) {
        editor_.perform(done->step, done->actions);
    }
}

void SelectTool::mouse_double_clicked(const Pointer& pointer) {
    const auto handle = handle_at(pointer.screen);
    const bool on_selection = has(editor_.selection(), view_.piece_at(pointer.screen)) ||
                              (editor_.selected_terrain() && editor_.selected_terrain() == terrain_at(pointer.table));
    if (handle && handle->double_click) {
        handle->double_click();
    } else if (!handle && on_selection && pointer.modifiers == Qt::NoModifier) {
        (window_.mode() == Mode::Prepare ? window_.commands().edit_pieces : window_.commands().show_card).trigger();
    } else {
        mouse_pressed(pointer);
    }
}

bool SelectTool::cancel() {
    const bool typing = typed_.cancel();
    const bool busy = std::exchange(gesture_, nullptr) != nullptr;
    start_ = nullptr;
    on_click_ = nullptr;
    refusals_.clear();
    if (busy) {
        editor_.end_preview();
    }
    return busy || typing;
}

void SelectTool::select_next(int direction) {
    const Ids unordered = window_.panels().sheet->takes_orders() ? units_needing_orders(editor_) : Ids();
    editor_.select_next(unordered.empty() ? editor_.battle().piece_ids() : unordered, direction);
    view_.reveal(editor_.bounds_of(editor_.selection()));
}

void SelectTool::step(const QString& name, Vec by) {
    if (const Ids ids = editor_.selected_on_table(); !ids.empty()) {
        editor_.perform(name.arg(editor_.name_of(ids)), planning::step_by(editor_.game(), editor_.report(), ids, by));
    } else if (const Terrain* terrain = editor_.selected_terrain(); terrain && !terrain->locked) {
        const auto shift = move_terrain(*terrain, {});
        shift->drag({.table = by});
        editor_.perform(shift->step, shift->actions);
    }
}

bool SelectTool::overrides_shortcut(const QKeyEvent& event) const {
    return gesture_ ? gesture_->takes(event.key()) : typed_.takes(event);
}

void SelectTool::focus_lost() {
    typed_.cancel();
}

bool SelectTool::key_pressed(const QKeyEvent& event) {
    const int key = event.key();
    if (gesture_ && (gesture_->takes(key) || key == Qt::Key_Shift)) {
        pointer_.modifiers.setFlag(Qt::ShiftModifier, key == Qt::Key_Shift || goes_past(pointer_));
        if (key != Qt::Key_Shift) {
            gesture_->press(key, pointer_);
        }
        drag(pointer_);
        return true;
    }
    if (!gesture_ && typed_.takes(event)) {
        typed_.press(event);
        return true;
    }
    if (gesture_ || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab) {
        typed_.finish();
        select_next(key == Qt::Key_Tab ? 1 : -1);
        return !editor_.selection().empty();
    }
    if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        typed_.finish();
        const Vec way = std::array<Vec, 4>{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}}.at(key - Qt::Key_Left);
        if (editor_.selection().empty() && !editor_.selected_terrain()) {
            const render::Viewport& view = view_.viewport();
            view_.set_viewport({view.origin + way * (60 / view.scale), view.scale, view.size});
        } else {
            step(tr("Nudge %1"), way * (event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1));
        }
        return true;
    }
    const bool enter = (key == Qt::Key_Return || key == Qt::Key_Enter) && !event.isAutoRepeat();
    if (enter && window_.panels().sheet->isVisible()) {
        window_.panels().sheet->press_enter();
    } else if (enter && !editor_.selection().empty()) {
        window_.commands().edit_pieces.trigger();
    }
    return enter;
}

void SelectTool::paint(QPainter& painter, const render::Map& map) const {
    outline_selection(painter, map, editor_);
    const auto tag = [&](QPointF at, const QString& label) {
        const bool refused = editor_.preview_refused();
        const QString cost = gesture_ && !gesture_->shows_cost ? QString() : running_cost(editor_);
        render::paint_tag(painter, map.view, at, refused ? tr("%1 – not allowed").arg(label) : label,
                          refused ? render::colours::error : render::colours::ink);
        if (!cost.isEmpty()) {
            render::paint_tag(painter, map.view, at + QPointF(0, 22), cost);
        }
    };
    if (gesture_) {
        gesture_->paint(painter, map);
        if (!gesture_->label.isEmpty()) {
            tag(pointer_.screen + QPointF(0, 52), gesture_->label);
        }
    } else if (const Ids ids = typed_.active() ? editor_.selected_on_table() : Ids(); !ids.empty()) {
        tag(map.view.to_screen(rules::pose_of(map.battle, map.report, ids.front())->position) + QPointF(0, 52),
            typed_.label());
    } else {
        std::ranges::for_each(handles(), [&](const Handle& handle) { paint_handle(painter, handle); });
    }
}

} // namespace sandtable::gui
