#include "action_dialog.hpp"
#include "sandtable/geometry/homography.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"

#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolBar>

// Setting stands where they really lie: by dragging each, or by clicking front corners.
namespace sandtable::gui {
namespace {

constexpr double handle_pixels = 22;

/// Over a unit: the formations that its stands make, or that they make none.
void paint_stands_verdict(QPainter& painter, const render::Map& map, std::size_t unit) {
    const UnitReport& entry = map.report.units[unit];
    QStringList names;
    for (const Formation* formation : entry.matches) {
        names << qs(formation->name);
    }
    const bool excused = !entry.fault() && entry.formation;
    const QString made = names.isEmpty() ? (excused ? Umpire::tr("%1, depleted").arg(qs(entry.formation->name))
                                                    : Umpire::tr("no formation"))
                         : entry.measurements.open ? Umpire::tr("%1, open order").arg(names.join(", "))
                                                   : names.join(", ");
    const QRectF area = map.view.to_screen(entry.footprint.bounds());
    render::paint_tag(painter, map.view, {area.center().x(), area.top() - 2 * handle_pixels},
                      (entry.fault() ? "✗ " : "✓ ") + made,
                      entry.fault() ? render::colours::error : render::colours::command);
}

void outline_stand(QPainter& painter, const render::Map& map, const Box& box) {
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(render::colours::ink, 4), QPen(render::colours::paper, 2)}) {
        painter.setPen(pen);
        painter.drawPolygon(map.view.to_screen(box));
    }
}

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

class StandTool final : public Tool {
public:
    StandTool(MainWindow& window, std::string id) : window_(window), editor_(window.editor()), id_(std::move(id)) {}

    [[nodiscard]] QString hint() const override {
        return stand() ? Umpire::tr("Drag the stand, or its round handle to turn it. Arrows nudge it, comma and full "
                                    "stop turn it, Delete removes it as a loss. Esc ends.")
                       : Umpire::tr("Drag each stand to where it really lies. Esc ends.");
    }
    [[nodiscard]] Qt::CursorShape cursor() const override { return Qt::ArrowCursor; }

    void press(const Pointer& pointer) override {
        const double scale = window_.table().viewport().scale;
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
    void move(const Pointer& pointer) override {
        if (held_ && (editor_.previewing() || (pointer.screen - from_.screen).manhattanLength() > 2)) {
            editor_.preview({{act::Shift{id_, *chosen_, dragged(pointer)}}});
        }
    }
    void release(const Pointer& pointer) override {
        if (held_ && editor_.previewing()) {
            const Pose to = dragged(pointer);
            held_.reset();
            shift(to);
        }
        held_.reset();
    }
    bool key(const QKeyEvent& event) override {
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
            editor_.perform(Umpire::tr("Lose a Stand"),
                            {{act::Lose{.id = id_, .stand = std::exchange(chosen_, std::nullopt)}}});
            return true;
        }
        const auto sign = [&](Qt::Key less, Qt::Key more) {
            return event.key() == more ? 1.0 : event.key() == less ? -1.0 : 0.0;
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
        if (!std::exchange(held_, std::nullopt)) {
            return false;
        }
        editor_.end_preview();
        return true;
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
        return stand.pose.position + ahead_of(stand.pose.facing) * (handle_pixels / scale);
    }
    [[nodiscard]] Pose dragged(const Pointer& pointer) const {
        const Vec centre = held_->box().centre;
        const double turn = turn_between(facing_of(from_.table - centre), facing_of(pointer.table - centre));
        return (turning_ ? Motion{{}, centre, turn} : Motion{pointer.table - from_.table})(held_->pose);
    }
    void shift(Pose to) { editor_.perform(Umpire::tr("Set a Stand"), {{act::Shift{id_, *chosen_, to}}}); }

    MainWindow& window_;
    Editor& editor_;
    std::string id_;
    std::optional<std::size_t> chosen_;
    std::optional<Stand> held_; ///< As it was when the drag began.
    Pointer from_;
    bool turning_ = false;
};

/// Places a piece, or each of a unit's stands in turn, by two clicks.
class CornerTool final : public Tool {
public:
    CornerTool(MainWindow& window, std::string id, bool each_stand)
        : window_(window), editor_(window.editor()), id_(std::move(id)), each_stand_(each_stand) {}

    [[nodiscard]] QString hint() const override {
        QString what = editor_.name_of({id_});
        if (const Stand* own = stand()) {
            what = (own->role == Role::Gun ? Umpire::tr("stand %1 of %2, a gun") : Umpire::tr("stand %1 of %2"))
                       .arg(next_ + 1)
                       .arg(stands().size());
        }
        return left_ ? Umpire::tr("Now click the right front corner of %1.").arg(what)
                     : Umpire::tr("Click the left front corner of %1, as the troops see it. Esc ends.").arg(what);
    }
    void press(const Pointer& pointer) override {
        if (!left_) {
            left_ = pointer.table;
            return;
        }
        if (norm(pointer.table - *left_) < 1) {
            return;
        }
        Actions actions = placing(pointer);
        left_.reset();
        if (editor_.perform(Umpire::tr("Place %1").arg(editor_.name_of({id_})), std::move(actions)) &&
            (!each_stand_ || ++next_ >= stands().size())) {
            window_.table().set_tool(nullptr);
        }
    }
    void move(const Pointer& pointer) override {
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
        // Tracing a piece where it already stands must not count as a move.
        const Game& game = editor_.document().game();
        const Tolerance tolerance = tolerance_of(*game.ruleset, game.battle);
        const auto was = unit ? rules::arrange(*game.ruleset, *unit, tolerance) : Arrangement();
        const bool stays =
            game.battle.turn > 0 && was.at &&
            within(rules::furthest_travel(was.footprint, Motion::between(*was.at, pose)), tolerance.length);
        if (!was.at || (!each_stand_ && !stays)) {
            actions.push_back({act::Place{id_, pose}});
        }
        if (each_stand_) {
            actions.push_back({act::Loosen{id_}});
            actions.push_back({act::Shift{id_, next_, pose}});
        }
        return actions;
    }

    MainWindow& window_;
    Editor& editor_;
    std::string id_;
    bool each_stand_;
    std::size_t next_ = 0;
    std::optional<Vec> left_;
    Vec right_;
};

/// Lets the stand tool have the keys that are otherwise shortcuts for the whole selection.
class StandKeys final : public QObject {
public:
    explicit StandKeys(TableView& table) : QObject(&table), table_(table) { table.installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride || !dynamic_cast<const StandTool*>(table_.tool())) {
            return false;
        }
        constexpr std::array keys{Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Left,  Qt::Key_Right,
                                  Qt::Key_Up,     Qt::Key_Down,      Qt::Key_Comma, Qt::Key_Period};
        event->setAccepted(std::ranges::count(keys, static_cast<Qt::Key>(static_cast<QKeyEvent*>(event)->key())) > 0);
        return event->isAccepted();
    }

private:
    TableView& table_;
};

void ask_tolerance(MainWindow& window) {
    ActionDialog dialog(window, "tolerance_dialog", Umpire::tr("Tolerance"), Umpire::tr("&Set"));
    const Tolerance now = tolerance_of(*dialog.game().ruleset, dialog.game().battle);
    dialog.add("about", {},
               plain_label(Umpire::tr("How far stands set by hand may be off and still touch, or make a formation.")));
    auto* length = dialog.add("length", Umpire::tr("Length"), new NumberEdit(LengthUnit::Millimetre));
    length->set_range(0, 50);
    length->set_value(now.length);
    auto* angle = dialog.add("angle", Umpire::tr("Angle in degrees"), new NumberEdit);
    angle->set_range(0, 40);
    angle->set_value(now.angle);
    dialog.run(Umpire::tr("Set Tolerance"), [&]() -> ActionDialog::Wish {
        for (const NumberEdit* edit : {length, angle}) {
            if (!edit->problem().isEmpty()) {
                return edit->problem();
            }
        }
        Setting setting = dialog.game().battle;
        setting.tolerance = {*length->value(), *angle->value()};
        return Actions{{act::SetUp{setting}}};
    });
}

void begin_loose_stands(MainWindow& window) {
    Editor& editor = window.editor();
    const std::string id = editor.selection().front();
    if (!editor.perform(Umpire::tr("Break %1 into Loose Stands").arg(editor.name_of({id})), {{act::Loosen{id}}})) {
        return;
    }
    // Far enough in for a millimetre to show.
    if (window.table().viewport().scale < 1) {
        window.table().zoom_to(rules::footprint_of(editor.battle(), editor.report(), id)->bounds().grown(30));
    }
    window.table().set_tool(std::make_shared<StandTool>(window, id));
}

} // namespace

void install_loose_stands(MainWindow& window, QToolBar& bar) {
    Editor& editor = window.editor();
    QMenu& menu = window.menu(Menu::Umpire);
    new StandKeys(window.table());
    const auto on_unit = [&editor](const QString& step, auto action) {
        action.id = editor.selection().front();
        editor.perform(step.arg(editor.name_of({action.id})), {{action}});
    };
    QAction* loosen = window.add_command(menu, "loose-stands", Umpire::tr("Loose Sta&nds"), Qt::Key_T, Needs::OneUnit,
                                         [&window] { begin_loose_stands(window); });
    QAction* dress =
        window.add_command(menu, "dress-ranks", Umpire::tr("&Dress Ranks"), Qt::SHIFT | Qt::Key_T, Needs::OneUnit,
                           [=] { on_unit(Umpire::tr("Dress the Ranks of %1"), act::Dress{}); });
    window.add_command(menu, "tolerance", Umpire::tr("Toleran&ce…"), {}, Needs::Battle,
                       [&window] { ask_tolerance(window); });
    const auto by_corners = [&window, &editor](bool each_stand) {
        if (!editor.selection().empty()) {
            window.table().set_tool(std::make_shared<CornerTool>(window, editor.selection().front(), each_stand));
        }
    };
    window.add_command(menu, "place-by-corners", Umpire::tr("&Place by Front Corners"), {}, Needs::Selection,
                       [=] { by_corners(false); });
    window.add_command(menu, "stands-by-corners", Umpire::tr("Place Each Stand &by Front Corners"), {}, Needs::OneUnit,
                       [=] { by_corners(true); });
    bar.addActions({loosen, dress});
    window.context_menu().addActions({loosen, dress});
}

} // namespace sandtable::gui
