#include "gui/tools/piece_gestures.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/tools/piece_gesture.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/approach.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QPainter>

namespace sandtable::gui {
namespace {

class TurnGesture final : public PieceGesture {
public:
    enum class About { LeftCorner, RightCorner, Middle };

    TurnGesture(Editor& in, const Box& box, About about, const Pointer& from)
        : PieceGesture(in), about_(about),
          pivot_(about == About::Middle ? box.centre : box.corners().at(static_cast<std::size_t>(about))),
          facing_(facing_of(-box.back())), grip_(facing_of(from.table - pivot_)) {
        step = (about == About::Middle ? tr("Pivot %1") : tr("Wheel %1")).arg(editor.name_of(ids));
        status_text = game.battle.turn > 0 ? tr("Hold Ctrl for any angle, and Shift to go past a limit. Esc cancels.")
                                           : tr("Hold Ctrl for any angle. Esc cancels.");
    }

    void drag(const Pointer& pointer) override {
        const double turned_by = turn_between(grip_, facing_of(pointer.table - pivot_));
        double degrees = std::abs(turned_by) < 1 && !unsnapped(pointer)
                             ? 0
                             : turn_between(facing_, snapped_angle(facing_ + turned_by, pointer));

        const auto limit =
            goes_past(pointer) || (about_ == About::Middle && std::abs(degrees) == 180 && is_allowed(turn_by(degrees)))
                ? std::nullopt
                : planning::first_limit(game, report, ids, {{}, pivot_, degrees},
                                        about_ == About::Middle ? rules::MoveKind::Pivot : rules::MoveKind::Wheel);
        degrees *= limit ? limit->share : 1;
        actions = degrees == 0 ? Actions() : turn_by(degrees);
        label = (degrees < 0 ? tr("%1° left, %2") : tr("%1° right, %2"))
                    .arg(qs(format_number(std::abs(degrees), 1)), travel_text({{}, pivot_, degrees}));
        label = limit ? tr("%1: %2").arg(label, editor.text(limit->brief)) : label;
    }

    void paint(QPainter& painter, const render::Map& map) const override {
        PieceGesture::paint(painter, map);
        painter.setPen(QPen(Qt::white, 1.5));
        painter.setBrush(render::colours::ink);
        painter.drawEllipse(map.view.to_screen(pivot_), 3.5, 3.5);
    }

private:
    [[nodiscard]] Actions turn_by(double degrees) const {
        if (about_ == About::Middle) {
            return {{act::Pivot{ids, degrees}}};
        }
        return {{act::Wheel{ids, degrees, about_ == About::LeftCorner ? act::Corner::Left : act::Corner::Right}}};
    }

    About about_;
    Vec pivot_;
    double facing_;
    double grip_;
};

/// Drags a flank in or out. The unit takes the name of whatever formation its new width makes.
class WidthGesture final : public PieceGesture {
public:
    WidthGesture(Editor& in, std::size_t unit, const Pointer& from)
        : PieceGesture(in), index_(unit), frame_(*report.units[unit].at), grip_(frame_.to_local(from.table).x) {
        step = tr("Change the Width of %1").arg(editor.name_of(ids));
        status_text = tr("Drag out for more files, in for fewer. Esc cancels.");
    }

    void drag(const Pointer& pointer) override {
        const Measurements& was = report.units[index_].measurements;
        const double side = grip_ < 0 ? -1 : 1;
        // In battle it re-forms on its own middle, so each flank goes half as far.
        const bool anchored = game.battle.turn == 0;
        const double widening = (frame_.to_local(pointer.table).x - grip_) * side * (anchored ? 1 : 2);
        const int files = std::clamp(was.files + static_cast<int>(std::lround(widening * was.files / was.size.width)),
                                     1, was.formed());
        const auto [order, result] = planning::with_files(game, *game.battle.units[index_], files);
        actions = {{order}};
        if (anchored) {
            actions.push_back(
                {act::Move{ids, frame_.direction({side * (result.measurements.size.width - was.size.width) / 2, 0})}});
        }
        const QString name = result.formation ? qs(result.formation->name) : QString();
        label = (result.fault() ? tr("%1 × %2: not a legal %3") : tr("%1 × %2: %3"))
                    .arg(files)
                    .arg(result.measurements.ranks())
                    .arg(name);
    }

private:
    std::size_t index_;
    Frame frame_;
    double grip_;
};

/// Does nothing but show where the selected pieces stood when it was made.
class GhostTool final : public Tool {
public:
    explicit GhostTool(Editor& editor) : ghosts_(editor) {}
    [[nodiscard]] QString status_text() const override { return {}; }
    void paint(QPainter& painter, const render::Map& map) const override { ghosts_.paint(painter, map); }

private:
    PieceGesture ghosts_;
};

/// Moves each handle outward until it hides no character.
std::vector<Handle> clear_of_characters(std::vector<Handle> handles, const Report& report, const render::Viewport& view,
                                        Vec middle) {
    constexpr double reach = 8;
    constexpr int most_steps = 6;
    const auto hides_one = [&](QPointF at) {
        const Vec point = view.to_table(at);
        const auto near = report.index.meeting(Bounds{point, point}.grown(reach / view.scale));
        return !near.empty() && near.back() >= report.units.size();
    };
    for (Handle& handle : handles) {
        const QLineF outward = QLineF(view.to_screen(middle), handle.at).unitVector();
        for (int step = 0; step < most_steps && hides_one(handle.at); ++step) {
            handle.at += QPointF(outward.dx(), outward.dy()) * 5;
        }
    }
    return handles;
}

} // namespace

std::shared_ptr<Tool> ghost_tool(Editor& editor) {
    return std::make_shared<GhostTool>(editor);
}

std::vector<Handle> piece_handles(Editor& editor, const TableView& view) {
    constexpr std::size_t most_handled = 200;
    const Ids ids = editor.selection().size() <= most_handled ? editor.selected_on_table() : Ids();
    const Character* alone = ids.size() == 1 ? editor.battle().character(ids.front()) : nullptr;
    const auto box = rules::wheeling_box(editor.ruleset(), editor.battle(), ids);
    if (!box || (alone && alone->joined())) {
        return {};
    }
    // Handles stand off from the bases by a few pixels, so that even a small unit can be picked up between them.
    const render::Viewport& viewport = view.viewport();
    const Box around = box->grown(9 / viewport.scale);
    const auto turner = [&editor, box](TurnGesture::About about) {
        return [&editor, box, about](const Pointer& from) {
            return std::make_unique<TurnGesture>(editor, *box, about, from);
        };
    };
    std::vector<Handle> handles{{viewport.to_screen(box->grown(18 / viewport.scale).front()), Handle::Look::Diamond,
                                 Gesture::tr("Drag to pivot about the middle."), turner(TurnGesture::About::Middle)}};
    if (alone) {
        return handles;
    }
    handles.push_back({viewport.to_screen(around.corners()[0]), Handle::Look::Round,
                       Gesture::tr("Drag to wheel about the right front corner."),
                       turner(TurnGesture::About::RightCorner)});
    handles.push_back({viewport.to_screen(around.corners()[1]), Handle::Look::Round,
                       Gesture::tr("Drag to wheel about the left front corner."),
                       turner(TurnGesture::About::LeftCorner)});
    const auto unit = editor.selected_unit();
    if (unit && editor.report().units[*unit].measurements.files > 0 &&
        editor.report().units[*unit].measurements.formed() > 1 && !editor.battle().units[*unit]->loose()) {
        for (const double side : {-1, 1}) {
            handles.push_back(
                {viewport.to_screen(around.centre + around.right * (side * around.half_width)), Handle::Look::Square,
                 Gesture::tr("Drag to change the number of files."),
                 [&editor, unit](const Pointer& from) { return std::make_unique<WidthGesture>(editor, *unit, from); }});
        }
    }
    return clear_of_characters(std::move(handles), editor.report(), viewport, box->centre);
}

} // namespace sandtable::gui
