#include "gui/tools/corner_tool.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/stand_overlays.hpp"
#include "gui/table/table_view.hpp"
#include "sandtable/rules/check.hpp"

#include <QCoreApplication>

namespace sandtable::gui {
namespace {

/// Fades what is drawn in an area, so that the corners in the photograph beneath can be seen and clicked.
void show_picture_through(QPainter& painter, const render::Map& map, const Bounds& area) {
    const QRect pixels = map.view.to_screen(area).toAlignedRect() & QRectF({}, map.view.size).toRect();
    if (map.battle.pictures.empty() || pixels.isEmpty()) {
        return;
    }
    render::Map part = map;
    part.view = {map.view.to_table(pixels.topLeft()), map.view.scale, pixels.size()};
    QImage ground(pixels.size(), QImage::Format_RGB32);
    QPainter onto(&ground);
    render::paint_ground(onto, part);
    onto.end();
    painter.setOpacity(0.75);
    painter.drawImage(pixels.topLeft(), ground);
    painter.setOpacity(1);
}

class CornerTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(CornerTool)

public:
    CornerTool(Editor& editor, TableView& view, std::string id, bool each_stand)
        : view_(view), editor_(editor), id_(std::move(id)), each_stand_(each_stand) {}

    [[nodiscard]] QString status_text() const override {
        const Stand* own = stand();
        if (!own) {
            return (left_ ? tr("Now click the right front corner of %1.")
                          : tr("Click the left front corner of %1, as the troops see it. Esc ends."))
                .arg(editor_.name_of({id_}));
        }
        const QString which = (own->role == Role::Gun ? tr("Stand %1 of %2, a gun.") : tr("Stand %1 of %2."))
                                  .arg(next_ + 1)
                                  .arg(stands().size());
        return which + ' ' +
               (left_ ? tr("Now click its right front corner.")
                      : tr("Click its left front corner, as the troops see it. Esc ends."));
    }
    void mouse_pressed(const Pointer& pointer) override {
        if (!left_) {
            left_ = pointer.table;
            return;
        }
        if (norm(pointer.table - *left_) < 1) {
            return;
        }
        const Actions actions = placing(pointer);
        left_.reset();
        if (editor_.perform(tr("Place %1").arg(editor_.name_of({id_})), actions) &&
            (!each_stand_ || ++next_ >= stands().size())) {
            view_.set_tool(nullptr);
        }
    }
    void mouse_moved(const Pointer& pointer) override {
        right_ = pointer.table;
        if (left_ && norm(right_ - *left_) >= 1) {
            editor_.preview(placing(pointer));
        }
    }
    bool cancel() override {
        if (!std::exchange(left_, std::nullopt)) {
            return false;
        }
        editor_.end_preview();
        return true;
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        if (const Footprint* footprint = rules::footprint_of(map.battle, map.report, id_);
            footprint && !footprint->empty()) {
            show_picture_through(painter, map, footprint->bounds());
        }
        if (const Stand* own = stand()) {
            outline_stand(painter, map, own->box());
            paint_stands_verdict(painter, map, *map.battle.unit_index(id_));
        }
        if (left_) {
            render::paint_measure_line(painter, map.view, {*left_, right_}, render::colours::ink);
            painter.setBrush(render::colours::gold);
            painter.drawEllipse(map.view.to_screen(*left_), 3.5, 3.5);
        }
    }

private:
    [[nodiscard]] std::span<const Stand> stands() const {
        const auto index = editor_.battle().unit_index(id_);
        return each_stand_ && index && editor_.battle().units[*index]->loose() ? editor_.report().units[*index].stands
                                                                               : std::span<const Stand>();
    }
    [[nodiscard]] const Stand* stand() const { return next_ < stands().size() ? &stands()[next_] : nullptr; }
    [[nodiscard]] Actions placing(const Pointer& pointer) const {
        const Pose pose = pose_from_corners(*left_, pointer.table);
        const Unit* unit = editor_.document().game().battle.unit(id_);
        Actions actions;
        if (!each_stand_ || !unit || !unit->on_table()) {
            actions.push_back({act::Place{.id = id_, .at = pose, .traced = true}});
        }
        if (each_stand_) {
            actions.push_back({act::Loosen{id_}});
            actions.push_back({act::Shift{id_, next_, pose}});
        }
        return actions;
    }

    TableView& view_;
    Editor& editor_;
    std::string id_;
    bool each_stand_;
    std::size_t next_ = 0;
    std::optional<Vec> left_;
    Vec right_;
};

} // namespace

std::shared_ptr<Tool> corner_tool(Editor& editor, TableView& view, const std::string& id, bool each_stand) {
    return std::make_shared<CornerTool>(editor, view, id, each_stand);
}

} // namespace sandtable::gui
