#include "gui/tools/stand_tool.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/stand_overlays.hpp"
#include "gui/table/table_view.hpp"

#include <QCoreApplication>

namespace sandtable::gui {
namespace {

class StandTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(StandTool)

public:
    StandTool(Editor& editor, TableView& view, std::string id) : view_(view), editor_(editor), id_(std::move(id)) {
        QObject::connect(&editor, &Editor::selection_changed, &listener_, [this] {
            if (view_.tool() == this && editor_.selection() != Ids{id_}) {
                view_.set_tool(nullptr);
            }
        });
    }

    [[nodiscard]] QString status_text() const override {
        return stand() ? tr("Drag the stand, or its round handle to turn it. Arrows nudge it, comma and full "
                            "stop turn it, Delete removes it as a loss. Esc ends.")
                       : tr("Drag each stand to where it really lies. Esc ends.");
    }
    [[nodiscard]] Qt::CursorShape cursor() const override { return Qt::ArrowCursor; }

    void mouse_pressed(const Pointer& pointer) override {
        const double scale = view_.viewport().scale;
        turning_ = stand() && norm(handle(*stand(), scale) - pointer.table) * scale < 9;
        if (!turning_) {
            chosen_.reset();
            double least = 5 / scale;
            for (std::size_t i = 0; unit() && i < entry().stands.size(); ++i) {
                if (const double off = norm(entry().stands[i].box().nearest(pointer.table) - pointer.table);
                    off < least) {
                    least = off;
                    chosen_ = i;
                }
            }
        }
        held_ = stand() ? std::optional(*stand()) : std::nullopt;
        from_ = pointer;
    }
    void mouse_moved(const Pointer& pointer) override {
        if (held_ && (editor_.previewing() || (pointer.screen - from_.screen).manhattanLength() > 2)) {
            editor_.preview({{act::Shift{id_, *chosen_, dragged(pointer)}}});
        }
    }
    void mouse_released(const Pointer& pointer) override {
        if (held_ && editor_.previewing()) {
            const Pose to = dragged(pointer);
            held_.reset();
            shift(to);
        }
        held_.reset();
    }
    [[nodiscard]] bool overrides_shortcut(const QKeyEvent& event) const override {
        constexpr std::array keys{Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Left,  Qt::Key_Right,
                                  Qt::Key_Up,     Qt::Key_Down,      Qt::Key_Comma, Qt::Key_Period};
        return std::ranges::count(keys, static_cast<Qt::Key>(event.key())) > 0;
    }

    bool key_pressed(const QKeyEvent& event) override {
        if (!unit() || held_) {
            return false;
        }
        if (event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab) {
            const std::size_t count = entry().stands.size();
            chosen_ = chosen_ ? (*chosen_ + (event.key() == Qt::Key_Tab ? 1 : count - 1)) % count : 0;
            return true;
        }
        if (!stand()) {
            return false;
        }
        if (event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace) {
            editor_.perform(tr("Lose a Stand"),
                            {{act::Lose{.id = id_, .stand = std::exchange(chosen_, std::nullopt)}}});
            return true;
        }
        const auto sign = [&](Qt::Key less, Qt::Key more) {
            if (event.key() == less) {
                return -1.0;
            }
            return event.key() == more ? 1.0 : 0.0;
        };
        const Motion motion{{sign(Qt::Key_Left, Qt::Key_Right), sign(Qt::Key_Up, Qt::Key_Down)},
                            stand()->box().centre,
                            sign(Qt::Key_Comma, Qt::Key_Period)};
        if (motion.shift == Vec{} && motion.degrees == 0) {
            return false;
        }
        shift(motion(stand()->pose));
        return true;
    }
    bool cancel() override {
        if (!held_) {
            return false;
        }
        held_.reset();
        editor_.end_preview();
        return true;
    }
    [[nodiscard]] QList<QLineF> keep_off() const override {
        if (!unit()) {
            return {};
        }
        const render::Viewport& view = view_.viewport();
        const QPointF tag = place_of_stands_verdict(view, entry());
        const QPointF knob = stand() ? view.to_screen(handle(*stand(), view.scale)) : tag;
        return {{tag + QPointF(-45, -5), tag + QPointF(45, -5)},
                {tag + QPointF(-45, 5), tag + QPointF(45, 5)},
                {knob, knob}};
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        if (!unit()) {
            return;
        }
        paint_stands_verdict(painter, map, *unit());
        if (const Stand* own = stand()) {
            outline_stand(painter, map, own->box());
            const QPointF knob = map.view.to_screen(handle(*own, map.view.scale));
            painter.setPen(QPen(render::colours::ink, 1.5));
            painter.setBrush(render::colours::gold);
            painter.drawLine(map.view.to_screen(own->pose.position), knob);
            painter.drawEllipse(knob, 5.5, 5.5);
        }
    }

private:
    /// Unset once the unit is gone, or is no longer loose.
    [[nodiscard]] std::optional<std::size_t> unit() const {
        const auto index = editor_.battle().unit_index(id_);
        return index && editor_.battle().units[*index]->loose() ? index : std::nullopt;
    }
    [[nodiscard]] const UnitReport& entry() const { return editor_.report().units[*unit()]; }
    [[nodiscard]] const Stand* stand() const {
        return unit() && chosen_ && *chosen_ < entry().stands.size() ? &entry().stands[*chosen_] : nullptr;
    }
    [[nodiscard]] static Vec handle(const Stand& stand, double scale) {
        return stand.pose.position + ahead_of(stand.pose.facing) * (stand_handle_pixels / scale);
    }
    [[nodiscard]] Pose dragged(const Pointer& pointer) const {
        const Vec centre = held_->box().centre;
        const double turn = turn_between(facing_of(from_.table - centre), facing_of(pointer.table - centre));
        return (turning_ ? Motion{{}, centre, turn} : Motion{pointer.table - from_.table})(held_->pose);
    }
    void shift(Pose to) { editor_.perform(tr("Set a Stand"), {{act::Shift{id_, *chosen_, to}}}); }

    TableView& view_;
    Editor& editor_;
    std::string id_;
    std::optional<std::size_t> chosen_;
    std::optional<Stand> held_; ///< As it was when the drag began.
    Pointer from_;
    bool turning_ = false;
    QObject listener_;
};

} // namespace

std::shared_ptr<Tool> stand_tool(Editor& editor, TableView& view, const std::string& id) {
    return std::make_shared<StandTool>(editor, view, id);
}

} // namespace sandtable::gui
