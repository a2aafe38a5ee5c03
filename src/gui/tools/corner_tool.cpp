#include "gui/tools/corner_tool.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/stand_overlays.hpp"
#include "gui/table/table_view.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"

#include <QCoreApplication>
#include <QKeyEvent>

#include <set>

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
    render::paint_backdrop(onto, part);
    onto.end();
    painter.setOpacity(0.85);
    painter.drawImage(pixels.topLeft(), ground);
    painter.setOpacity(1);
}

/// "rank 2, number 3 from their left", as the troops of the first stand see it.
QStringList stand_names(const std::vector<Stand>& stands) {
    std::vector<Vec> places;
    std::set<double> fronts;
    for (const Stand& stand : stands) {
        places.push_back(Frame(stands.front().pose).to_local(stand.box().centre));
        fronts.insert(places.back().y);
    }
    const double apart = stands.empty() ? 0 : stands.front().size.depth / 2;
    std::vector<double> ranks;
    std::ranges::copy_if(fronts, std::back_inserter(ranks),
                         [&](double y) { return ranks.empty() || y - ranks.back() > apart; });
    const auto rank_of = [&](Vec place) { return std::ranges::upper_bound(ranks, place.y) - ranks.begin(); };
    QStringList names;
    for (std::size_t i = 0; i < stands.size(); ++i) {
        const auto file = std::ranges::count_if(
            places, [&](Vec other) { return other.x <= places[i].x && rank_of(other) == rank_of(places[i]); });
        names << (stands[i].role == Role::Gun ? TableView::tr("a gun in rank %1, number %2 from their left")
                                              : TableView::tr("rank %1, number %2 from their left"))
                     .arg(rank_of(places[i]))
                     .arg(file);
    }
    return names;
}

class CornerTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(CornerTool)

public:
    CornerTool(Editor& editor, TableView& view, std::string id, bool each_stand)
        : view_(view), editor_(editor), id_(std::move(id)), each_stand_(each_stand) {
        take_stock();
    }

    [[nodiscard]] QString status_text() const override {
        if (queried_) {
            return tr("Those corners are %1 apart, but the front is %2 wide. Click the left one again, or press Enter "
                      "to use them.")
                .arg(editor_.length_text(queried_->length()), editor_.length_text(frontage()));
        }
        if (!stand()) {
            return (left_ ? tr("Now click the right front corner of %1.")
                          : tr("Click the left front corner of %1, as the troops see it. Esc ends."))
                .arg(editor_.name_of({id_}));
        }
        return tr("Stand %1 of %2: %3.")
                   .arg(next_ + 1)
                   .arg(stands().size())
                   .arg(names_.value(static_cast<qsizetype>(next_))) +
               ' ' +
               (left_ ? tr("Now click its right front corner.")
                      : tr("Click its left front corner, as the troops see it. Delete if it is missing; Esc ends."));
    }
    void mouse_pressed(const Pointer& pointer) override {
        queried_.reset();
        if (!left_) {
            left_ = right_ = pointer.table;
            return;
        }
        if (norm(pointer.table - *left_) < 1) {
            return;
        }
        const Segment front{*std::exchange(left_, std::nullopt), pointer.table};
        editor_.end_preview();
        const double slack = std::max(frontage() / 4, 2 * tolerance_of(editor_.ruleset(), editor_.battle()).length);
        if (std::abs(front.length() - frontage()) > slack) {
            queried_ = front;
        } else {
            place(front);
        }
    }
    void mouse_moved(const Pointer& pointer) override {
        right_ = pointer.table;
        if (left_ && norm(right_ - *left_) >= 1) {
            editor_.preview(placing({*left_, right_}));
        }
    }
    [[nodiscard]] bool overrides_shortcut(const QKeyEvent& event) const override {
        return event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace;
    }
    bool key_pressed(const QKeyEvent& event) override {
        if (queried_ && (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)) {
            place(*std::exchange(queried_, std::nullopt));
            return true;
        }
        if (overrides_shortcut(event) && !cancel() && stand()) {
            names_.removeAt(static_cast<qsizetype>(next_));
            editor_.perform(tr("Lose a Stand"), {{act::Loosen{id_}}, {act::Lose{.id = id_, .stand = next_}}});
            take_stock();
            end_after_last();
        }
        return overrides_shortcut(event);
    }
    bool cancel() override {
        const bool begun = left_ || queried_;
        left_.reset();
        queried_.reset();
        if (begun) {
            editor_.end_preview();
        }
        return begun;
    }
    void battle_changed() override {
        cancel();
        take_stock();
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        if (const Footprint* footprint = rules::footprint_of(map.battle, map.report, id_);
            footprint && !footprint->empty()) {
            show_picture_through(painter, map, footprint->bounds().grown(40));
        }
        if (const Stand* own = map.battle.unit(id_) ? stand() : nullptr) {
            outline_stand(painter, map, own->box());
            paint_stands_verdict(painter, map, *map.battle.unit_index(id_));
            const QRectF area = map.view.to_screen(rules::footprint_of(map.battle, map.report, id_)->bounds());
            render::paint_tag(painter, map.view, {area.center().x(), area.bottom() + 18},
                              tr("Next: %1").arg(names_.value(static_cast<qsizetype>(next_))));
        }
        if (queried_) {
            render::paint_measure_line(painter, map.view, *queried_, render::colours::error);
            render::paint_tag(
                painter, map.view, map.view.to_screen(queried_->middle()) - QPointF(0, 18),
                tr("%1, not %2?").arg(editor_.length_text(queried_->length()), editor_.length_text(frontage())),
                render::colours::error);
        }
        if (left_) {
            render::paint_measure_line(painter, map.view, {*left_, right_}, render::colours::ink);
            painter.setBrush(render::colours::gold);
            painter.drawEllipse(map.view.to_screen(*left_), 3.5, 3.5);
        }
    }

private:
    /// The unit's stands as they are once loose, or none if it is placed whole or is in reserve.
    [[nodiscard]] std::vector<Stand> loose_stands() const {
        if (!each_stand_ || !editor_.document().is_open()) {
            return {};
        }
        const Game& game = editor_.document().game();
        const Outcome outcome = rules::apply(*game.ruleset, game.battle, {act::Loosen{id_}});
        const auto* applied = std::get_if<Applied>(&outcome);
        return applied
                   ? rules::arrange(*game.ruleset, *applied->battle.unit(id_), tolerance_of(*game.ruleset, game.battle))
                         .stands
                   : std::vector<Stand>();
    }
    /// Stands are named by where they stood when the tool began, or when their number last changed otherwise.
    void take_stock() {
        stands_ = loose_stands();
        if (names_.size() != std::ssize(stands_)) {
            names_ = stand_names(stands_);
        }
    }
    [[nodiscard]] const std::vector<Stand>& stands() const { return stands_; }
    /// The width of what is being placed.
    [[nodiscard]] double frontage() const {
        if (const auto unit = editor_.battle().unit_index(id_)) {
            const UnitReport& entry = editor_.report().units[*unit];
            const Stand* own = stand() || !each_stand_ || entry.stands.empty() ? stand() : &entry.stands.front();
            return own ? own->size.width : entry.measurements.size.width;
        }
        const Character* character = editor_.battle().character(id_);
        return character ? base_of(editor_.ruleset(), *character).width : 0;
    }
    void place(const Segment& front) {
        if (editor_.perform(tr("Place %1").arg(editor_.name_of({id_})), placing(front))) {
            ++next_;
            end_after_last();
        }
    }
    void end_after_last() {
        if (!stand()) {
            view_.set_tool(nullptr);
        }
    }
    [[nodiscard]] const Stand* stand() const { return next_ < stands().size() ? &stands()[next_] : nullptr; }
    [[nodiscard]] Actions placing(const Segment& front) const {
        const Pose pose = pose_from_corners(front.from, front.to);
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
    std::optional<Segment> queried_; ///< Two clicks that are not the width of a front apart.
    std::vector<Stand> stands_;
    QStringList names_;
};

} // namespace

std::shared_ptr<Tool> corner_tool(Editor& editor, TableView& view, const std::string& id, bool each_stand) {
    return std::make_shared<CornerTool>(editor, view, id, each_stand);
}

} // namespace sandtable::gui
