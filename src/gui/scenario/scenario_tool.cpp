#include "gui/scenario/scenario_tool.hpp"

#include "gui/scenario/scenario_edits.hpp"

#include <QCoreApplication>

namespace sandtable::gui {
namespace {

/// Round the area, so that each is opposite the next but one.
std::array<Vec, 4> corners_of(const Bounds& area) {
    return {area.low, {area.high.x, area.low.y}, area.high, {area.low.x, area.high.y}};
}

class ScenarioTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ScenarioTool)

public:
    ScenarioTool(Editor& editor, TableView& view) : editor_(editor), view_(view) {}

    [[nodiscard]] QString status_text() const override {
        switch (grip_.kind) {
        case Grip::Kind::Objective:
            return tr("Drag to move the objective. Double-click to name it.");
        case Grip::Kind::Corner:
            return tr("Drag to resize the zone.");
        case Grip::Kind::Zone:
            return tr("Drag to move the zone. Double-click to name it.");
        case Grip::Kind::Ground:
            break;
        }
        return tr("Double-click to put down an objective. Drag to mark out a zone. Esc ends.");
    }
    [[nodiscard]] Qt::CursorShape cursor() const override {
        return grip_.kind == Grip::Kind::Ground ? Qt::CrossCursor : Qt::SizeAllCursor;
    }

    void mouse_pressed(const Pointer& pointer) override {
        grip_ = grip_at(pointer.table);
        from_ = pointer.table;
    }
    void mouse_moved(const Pointer& pointer) override {
        if (!from_) {
            grip_ = grip_at(pointer.table);
        } else if (dragged_ || norm(pointer.table - *from_) * view_.viewport().scale > least_drag) {
            dragged_ = dragged_to(pointer.table);
            editor_.preview(setting_scenario(editor_, *dragged_));
        }
    }
    void mouse_released(const Pointer& /*pointer*/) override {
        const std::optional<Scenario> dragged = dragged_;
        cancel();
        if (dragged) {
            const QString step = grip_.kind == Grip::Kind::Objective ? tr("Move an Objective") : tr("Set a Zone");
            editor_.perform(step, setting_scenario(editor_, *dragged));
        }
    }
    void mouse_double_clicked(const Pointer& pointer) override {
        cancel();
        const Grip grip = grip_at(pointer.table);
        Scenario scenario = present_scenario(editor_);
        if (grip.kind == Grip::Kind::Objective) {
            edit_objective(editor_, view_, grip.index);
        } else if (grip.kind != Grip::Kind::Ground) {
            edit_zone(editor_, view_, grip.index);
        } else if (scenario.objectives.size() < Scenario::most_of_each) {
            scenario.objectives.push_back(new_objective(scenario, on_table(pointer.table)));
            editor_.perform(tr("Set an Objective"), setting_scenario(editor_, scenario));
        }
    }
    bool cancel() override {
        if (std::exchange(dragged_, std::nullopt)) {
            editor_.end_preview();
        }
        return std::exchange(from_, std::nullopt).has_value();
    }

    void paint(QPainter& painter, const render::Map& map) const override {
        painter.setPen(QPen(render::colours::ink, 1));
        painter.setBrush(Qt::white);
        for (const Zone& zone : map.battle.scenario.zones) {
            for (const Vec corner : corners_of(zone.area)) {
                painter.drawRect(QRectF(map.view.to_screen(corner) - QPointF(3.5, 3.5), QSizeF(7, 7)));
            }
        }
    }

private:
    static constexpr double least_drag = 5; ///< In pixels, as is `grip_reach`.
    static constexpr double grip_reach = 12;
    static constexpr double least_zone = 10;

    /// What is under the pointer.
    struct Grip {
        enum class Kind { Ground, Objective, Corner, Zone };
        Kind kind = Kind::Ground;
        std::size_t index = 0;
        Vec fixed; ///< The corner opposite the one that is held.
    };

    [[nodiscard]] Grip grip_at(Vec point) const {
        const Scenario scenario = editor_.present().battle.scenario;
        const double reach = grip_reach / view_.viewport().scale;
        for (std::size_t i = 0; i < scenario.objectives.size(); ++i) {
            const Vec pole = scenario.objectives[i].at;
            if (std::min(norm(point - pole), norm(point - pole - Vec{reach / 2, -1.3 * reach})) <= reach) {
                return {Grip::Kind::Objective, i};
            }
        }
        Grip found;
        for (std::size_t i = 0; i < scenario.zones.size(); ++i) {
            const auto corners = corners_of(scenario.zones[i].area);
            const auto* held = std::ranges::find_if(corners, [&](Vec each) { return norm(each - point) <= reach; });
            if (held != corners.end()) {
                return {Grip::Kind::Corner, i, corners.at((held - corners.begin() + 2) % corners.size())};
            }
            if (scenario.zones[i].area.meets({point, point})) {
                found = {Grip::Kind::Zone, i};
            }
        }
        return found;
    }

    /// The nearest point of the table that a tape measure would find: to half an inch, or to a centimetre.
    [[nodiscard]] Vec on_table(Vec point) const {
        const bool in_inches = editor_.unit() == LengthUnit::Inch || editor_.unit() == LengthUnit::Foot;
        const double step = in_inches ? millimetres_in(LengthUnit::Inch) / 2 : millimetres_in(LengthUnit::Centimetre);
        const auto rounded = [step](double at, double most) {
            return std::clamp(std::round(std::round(at / step) * step * 100) / 100, 0.0, most);
        };
        return {rounded(point.x, editor_.battle().table.width), rounded(point.y, editor_.battle().table.depth)};
    }

    [[nodiscard]] Bounds area_between(Vec one, Vec other) const {
        Bounds area;
        area.add(on_table(one));
        area.add(on_table(other));
        area.add(area.low + Vec{least_zone, least_zone});
        return area;
    }

    [[nodiscard]] Scenario dragged_to(Vec point) const {
        Scenario scenario = present_scenario(editor_);
        const Vec shift = point - *from_;
        if (grip_.kind == Grip::Kind::Objective) {
            Vec& at = scenario.objectives.at(grip_.index).at;
            at = on_table(at + shift);
        } else if (grip_.kind == Grip::Kind::Corner) {
            scenario.zones.at(grip_.index).area = area_between(grip_.fixed, point);
        } else if (grip_.kind == Grip::Kind::Zone) {
            Bounds& area = scenario.zones.at(grip_.index).area;
            const Vec extent = area.high - area.low;
            area = Bounds::of(on_table(on_table(area.high + shift) - extent), area.size());
        } else if (scenario.zones.size() < Scenario::most_of_each) {
            scenario.zones.push_back(new_zone(scenario, area_between(*from_, point)));
        }
        return scenario;
    }

    Editor& editor_;
    TableView& view_;
    Grip grip_;
    std::optional<Vec> from_;
    std::optional<Scenario> dragged_;
};

} // namespace

std::shared_ptr<Tool> scenario_tool(Editor& editor, TableView& view) {
    return std::make_shared<ScenarioTool>(editor, view);
}

} // namespace sandtable::gui
