#include "gui/tools/piece_gestures.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/planning/snap.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QPainter>

namespace sandtable::gui {
namespace {

constexpr double snap_pixels = 7;
/// However far out the view is zoomed, a snap never moves anything by more millimetres than this.
constexpr double longest_snap = 15;

/// A gesture on the selected pieces, which remembers how they stood and shows that as a ghost.
class PieceGesture : public Gesture {
public:
    explicit PieceGesture(Editor& in) : editor(in), game(in.game()), report(in.report()), ids(in.selected_on_table()) {
        for (const std::string& id : ids) {
            ghosts_.push_back(rules::footprint_of(game.battle, report, id));
        }
    }

    void paint(QPainter& painter, const render::Map& map) const override {
        painter.setPen(QPen(QColor(37, 34, 28, 170), 1, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 22));
        for (const Footprint* ghost : ghosts_) {
            for (const Box& part : ghost->parts()) {
                painter.drawPolygon(map.view.to_screen(part));
            }
        }
    }

protected:
    /// How far the furthest-moving corner goes.
    [[nodiscard]] QString travel_text(const Motion& motion) const {
        double furthest = 0;
        for (const Footprint* ghost : ghosts_) {
            furthest = std::max(furthest, rules::furthest_travel(*ghost, motion));
        }
        return editor.length_text(furthest);
    }

    Editor& editor;
    const Game game;
    const Report report;
    const Ids ids;

private:
    std::vector<const Footprint*> ghosts_;
};

class MoveGesture final : public PieceGesture {
public:
    MoveGesture(Editor& in, const TableView& view, const QWidget& reserve, const Pointer& from)
        : PieceGesture(in), view_(view), reserve_(reserve), from_(from.table) {}

    void drag(const Pointer& pointer) override {
        const QString name = editor.name_of(ids);
        if (over_the_reserve(pointer.screen)) {
            step = tr("Put %1 in Reserve").arg(name);
            status_text = label = tr("Release to put in reserve");
            actions = planning::take_off(game.battle, ids);
            return;
        }
        // Tenths of a millimetre are finer than any hand, and keep the file readable.
        const Vec raw = pointer.table - from_;
        const Vec shift{std::round(raw.x * 10) / 10, std::round(raw.y * 10) / 10};
        const planning::Snap snap = unsnapped(pointer)
                                        ? planning::Snap{{shift}}
                                        : planning::snap(game, report, ids, shift,
                                                         std::min(longest_snap, snap_pixels / view_.viewport().scale));
        step = tr("Move %1").arg(name);
        status_text =
            tr("Hold Ctrl to move without snapping. Esc cancels. Drop on the order of battle for the reserve.");
        actions = planning::carry(game, ids, snap.motion);
        const QString target = isolated_name(game.battle.label_of(snap.target));
        const QString distance = travel_text(snap.motion);
        const std::array labels{tr("Moved %1").arg(distance), tr("Moved %1, flush with %2").arg(distance, target),
                                tr("Moved %1, touching %2").arg(distance, target),
                                tr("Moved %1, as far from %2 as allowed").arg(distance, target)};
        label = labels.at(static_cast<std::size_t>(snap.kind));
        if (ids.size() == 1 && game.battle.character(ids.front())) {
            offer_to_join(pointer, name);
        }
    }

private:
    [[nodiscard]] bool over_the_reserve(QPointF screen) const {
        return reserve_.isVisible() &&
               reserve_.rect().contains(reserve_.mapFromGlobal(view_.mapToGlobal(screen.toPoint())));
    }

    /// Dropped on a friendly unit, or touching one that he would lead from the wrong place, he joins its front rank.
    void offer_to_join(const Pointer& pointer, const QString& name) {
        const Character& character = *game.battle.character(ids.front());
        std::optional<std::size_t> unit;
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            if (game.battle.units[i]->side == character.side &&
                norm(report.units[i].footprint.nearest(pointer.table) - pointer.table) < noise) {
                unit = i;
            }
        }
        const Outcome outcome = editor.document().try_out(actions);
        if (const auto* moved = std::get_if<Applied>(&outcome); moved && !unit && !unsnapped(pointer)) {
            const Report after = rules::check(*game.ruleset, moved->battle);
            if (std::ranges::any_of(after.findings, [&](const Finding& each) {
                    return each.code == code::leader_place && each.subjects == ids;
                })) {
                unit = after.characters[*game.battle.character_index(character.id)].directs;
            }
        }
        if (unit) {
            const Unit& joined = *game.battle.units[*unit];
            step = tr("Join %1 to %2").arg(name, isolated_name(joined.label()));
            label = tr("joins %1").arg(isolated_name(joined.label()));
            actions = {{act::Join{character.id, joined.id}}};
        }
    }

    const TableView& view_;
    const QWidget& reserve_;
    Vec from_;
};

class TurnGesture final : public PieceGesture {
public:
    enum class About { LeftCorner, RightCorner, Middle };

    TurnGesture(Editor& in, const Box& box, About about, const Pointer& from)
        : PieceGesture(in), about_(about),
          pivot_(about == About::Middle ? box.centre : box.corners().at(static_cast<std::size_t>(about))),
          facing_(facing_of(-box.back())), grip_(facing_of(from.table - pivot_)) {
        step = (about == About::Middle ? tr("Pivot %1") : tr("Wheel %1")).arg(editor.name_of(ids));
        status_text = tr("Hold Ctrl for any angle. Esc cancels.");
    }

    void drag(const Pointer& pointer) override {
        const double turned_by = turn_between(grip_, facing_of(pointer.table - pivot_));
        const double degrees = std::abs(turned_by) < 1 && !unsnapped(pointer)
                                   ? 0
                                   : turn_between(facing_, snapped_angle(facing_ + turned_by, pointer));

        const Motion motion{{}, pivot_, degrees};
        if (degrees == 0) {
            actions.clear();
        } else if (about_ == About::Middle) {
            actions = {{act::Pivot{ids, degrees}}};
        } else {
            actions = {
                {act::Wheel{ids, degrees, about_ == About::LeftCorner ? act::Corner::Left : act::Corner::Right}}};
        }
        label = (degrees < 0 ? tr("%1° left, %2") : tr("%1° right, %2"))
                    .arg(qs(format_number(std::abs(degrees), 1)), travel_text(motion));
    }

    void paint(QPainter& painter, const render::Map& map) const override {
        PieceGesture::paint(painter, map);
        painter.setPen(QPen(Qt::white, 1.5));
        painter.setBrush(render::colours::ink);
        painter.drawEllipse(map.view.to_screen(pivot_), 3.5, 3.5);
    }

private:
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

} // namespace

std::shared_ptr<Tool> ghost_tool(Editor& editor) {
    return std::make_shared<GhostTool>(editor);
}

std::unique_ptr<Gesture> move_pieces(Editor& editor, const TableView& view, const QWidget& reserve,
                                     const Pointer& from) {
    return std::make_unique<MoveGesture>(editor, view, reserve, from);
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
    return handles;
}

} // namespace sandtable::gui
