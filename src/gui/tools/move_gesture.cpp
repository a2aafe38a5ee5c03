// Dragging pieces, in one leg or several.
#include "gui/table/table_view.hpp"
#include "gui/tools/piece_gesture.hpp"
#include "gui/tools/piece_gestures.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/approach.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/planning/snap.hpp"

namespace sandtable::gui {
namespace {

constexpr double snap_pixels = 7;
/// However far out the view is zoomed, a snap never moves anything by more millimetres than this.
constexpr double longest_snap = 15;

class MoveGesture final : public PieceGesture {
public:
    MoveGesture(Editor& in, const TableView& view, const QWidget& reserve, const Pointer& from)
        : PieceGesture(in), view_(view), reserve_(reserve), from_(from.table), now_(game), laid_(report) {}

    void drag(const Pointer& pointer) override {
        const QString name = editor.name_of(ids);
        if (over_the_reserve(pointer.screen)) {
            step = tr("Put %1 in Reserve").arg(name);
            status_text = label = tr("Release to put in reserve");
            actions = planning::take_off(game.battle, ids);
            return;
        }
        step = tr("Move %1").arg(name);
        status_text =
            game.battle.turn > 0
                ? tr("Tab ends a leg, and Q and E wheel. Hold Shift to go past a limit, and Ctrl not to snap. Esc "
                     "cancels.")
                : tr("Hold Ctrl to move without snapping. Esc cancels. Drop on the order of battle for the reserve.");
        actions = with_legs(leg_toward(pointer));
        if (ids.size() == 1 && game.battle.character(ids.front())) {
            offer_to_join(pointer, name);
        }
    }

    [[nodiscard]] bool takes(int key) const override {
        return key == Qt::Key_Tab || key == Qt::Key_Q || key == Qt::Key_E;
    }

    void press(int key, const Pointer& pointer) override {
        if (over_the_reserve(pointer.screen)) {
            return;
        }
        end_leg(leg_toward(pointer));
        from_ = pointer.table;
        if (key != Qt::Key_Tab) {
            const double degrees = key == Qt::Key_Q ? -15 : 15;
            const Vec corner = rules::wheeling_box(*now_.ruleset, now_.battle, ids)->corners().at(degrees < 0 ? 0 : 1);
            const auto limit = planning::first_limit(now_, laid_, ids, {{}, corner, degrees}, rules::MoveKind::Wheel);
            end_leg({{act::Wheel{ids, degrees * (limit && !goes_past(pointer) ? limit->share : 1)}}});
        }
    }

    void paint(QPainter& painter, const render::Map& map) const override {
        PieceGesture::paint(painter, map);
        for (const Box& stop : stops_) {
            painter.drawPolygon(map.view.to_screen(stop));
        }
    }

private:
    [[nodiscard]] Actions with_legs(const Actions& leg) const {
        Actions all = legs_;
        all.insert(all.end(), leg.begin(), leg.end());
        return all;
    }

    /// The next leg starts where this one ends, unless that is the end of one of the pieces.
    void end_leg(const Actions& leg) {
        const Outcome outcome = editor.try_out(forced(with_legs(leg)));
        const auto* applied = std::get_if<Applied>(&outcome);
        if (applied && applied->battle.piece_ids() == game.battle.piece_ids()) {
            legs_ = with_legs(leg);
            now_.battle = applied->battle;
            laid_ = rules::check(*now_.ruleset, now_.battle);
            stops_.push_back(*rules::wheeling_box(*now_.ruleset, now_.battle, ids));
        }
    }

    /// Also sets the label.
    Actions leg_toward(const Pointer& pointer) {
        // Tenths of a millimetre are finer than any hand, and keep the file readable.
        const Vec raw = pointer.table - from_;
        const Vec shift{std::round(raw.x * 10) / 10, std::round(raw.y * 10) / 10};
        if (shift == Vec()) {
            label = tr("Moved %1").arg(editor.length_text(0));
            return {};
        }
        const auto limit_of = [&](Vec by) {
            return goes_past(pointer) ? std::nullopt
                                      : planning::first_limit(now_, laid_, ids, {by}, rules::MoveKind::Straight);
        };
        if (const auto limit = limit_of(shift)) {
            return stop_short(pointer, shift, *limit);
        }
        planning::Snap snap{{shift}};
        if (!unsnapped(pointer)) {
            snap =
                planning::snap(now_, laid_, ids, shift, std::min(longest_snap, snap_pixels / view_.viewport().scale));
        }
        if (snap.kind != planning::SnapKind::None && game.battle.turn > 0 &&
            !is_allowed(with_legs(planning::carry(now_, ids, snap.motion)))) {
            snap = {{shift}};
        }
        const QString target = isolated_name(game.battle.label_of(snap.target));
        const QString distance = travel_text(snap.motion);
        const std::array labels{tr("Moved %1").arg(distance), tr("Moved %1, flush with %2").arg(distance, target),
                                tr("Moved %1, touching %2").arg(distance, target),
                                tr("Moved %1, as far from %2 as allowed").arg(distance, target)};
        label = labels.at(static_cast<std::size_t>(snap.kind));
        return planning::carry(now_, ids, snap.motion);
    }

    Actions stop_short(const Pointer& pointer, Vec shift, const rules::Limit& limit) {
        const auto unit = ids.size() == 1 ? now_.battle.unit_index(ids.front()) : std::nullopt;
        if (unit && limit.unit && !unsnapped(pointer)) {
            const Vec wanted = laid_.units[*unit].at->position + shift * limit.share;
            if (Actions lined_up = planning::line_up_with(now_, laid_, *unit, *limit.unit, wanted); !lined_up.empty()) {
                label = tr("Lined up with %1").arg(isolated_name(now_.battle.units[*limit.unit]->label()));
                return lined_up;
            }
        }
        const Vec allowed = shift * limit.share;
        label = tr("Moved %1: %2").arg(editor.length_text(norm(allowed)), editor.text(limit.brief));
        if (limit.refusal) {
            status_text = tr("Hold Shift to go on. %1").arg(editor.text(limit.refusal->message));
        }
        return norm(allowed) < noise ? Actions() : Actions{{act::Move{ids, allowed}}};
    }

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
        const Outcome outcome = editor.try_out(actions);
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
            actions = with_legs({{act::Join{character.id, joined.id}}});
        }
    }

    const TableView& view_;
    const QWidget& reserve_;
    Vec from_;
    Actions legs_; ///< Those that are ended.
    Game now_;     ///< As they leave it.
    Report laid_;
    std::vector<Box> stops_;
};

} // namespace

std::unique_ptr<Gesture> move_pieces(Editor& editor, const TableView& view, const QWidget& reserve,
                                     const Pointer& from) {
    return std::make_unique<MoveGesture>(editor, view, reserve, from);
}

} // namespace sandtable::gui
