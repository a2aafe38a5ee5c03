#include "action_dialog.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/sighting.hpp"

#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPainterPath>
#include <QToolBar>

// The measure, its pins, range outlines and arcs.
namespace sandtable::gui {
namespace {

const QColor measure_colour(0x1b, 0x3f, 0x8f);

QString arc_name(rules::Arc arc) {
    const std::array names{Umpire::tr("front"), Umpire::tr("left flank"), Umpire::tr("right flank"),
                           Umpire::tr("rear")};
    return names.at(static_cast<std::size_t>(arc));
}

void paint_measure(QPainter& painter, const render::Map& map, const PinnedMeasure& measure) {
    if (const auto line = rules::line_between(map.battle, map.report, measure.from, measure.to)) {
        render::paint_measure_line(painter, map.view, *line, measure_colour);
        // On a short line the label would hide what is measured.
        const double aside = line->length() * map.view.scale < 70 ? 22 : 0;
        render::paint_tag(painter, map.view, map.view.to_screen(line->middle()) - QPointF(0, aside),
                          qs(rules::distance_text(map.ruleset, line->length(), map.options.unit)), measure_colour);
    }
}

class MeasureTool final : public Tool {
public:
    explicit MeasureTool(MainWindow& window) : window_(window), editor_(window.editor()) {}

    [[nodiscard]] QString hint() const override {
        const auto line = measure_
                              ? rules::line_between(editor_.battle(), editor_.report(), measure_->from, measure_->to)
                              : std::nullopt;
        if (!line) {
            return Umpire::tr("Drag from a point or a piece to another. Hold Shift for a point on a piece. Esc ends.");
        }
        QString text = qs(rules::distance_text(editor_.ruleset(), line->length(), editor_.unit()));
        const auto* id = std::get_if<std::string>(&measure_->from);
        const auto unit = id ? editor_.battle().unit_index(*id) : std::nullopt;
        if (const auto arc =
                unit ? rules::arc_of(editor_.ruleset(), editor_.battle(), editor_.report(), *unit, measure_->to)
                     : std::nullopt) {
            text =
                Umpire::tr("%1, to the %2 of %3 (by assumed arcs)").arg(text, arc_name(*arc), editor_.name_of({*id}));
        }
        return Umpire::tr("%1. Enter pins this measure; Delete takes off the last pin.").arg(text);
    }
    void press(const Pointer& pointer) override {
        if (!following_) {
            measure_ = {anchor_at(pointer), anchor_at(pointer)};
            began_ = pointer.screen;
        }
        following_ = true;
    }
    void move(const Pointer& pointer) override {
        if (following_) {
            const Anchor to = anchor_at(pointer);
            measure_->to = to == measure_->from ? pointer.table : to;
        }
    }
    /// A click leaves the far end on the pointer until the next one.
    void release(const Pointer& pointer) override {
        move(pointer);
        following_ = following_ && (pointer.screen - began_).manhattanLength() < 4;
    }
    bool key(const QKeyEvent& event) override {
        std::vector<PinnedMeasure> pins = editor_.battle().measures;
        if (measure_ && (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)) {
            pins.push_back(*measure_);
            cancel();
            editor_.perform(Umpire::tr("Pin Measure"), {{act::Pin{pins}}});
            return true;
        }
        if (!pins.empty() && (event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace)) {
            pins.pop_back();
            editor_.perform(Umpire::tr("Unpin Measure"), {{act::Pin{pins}}});
            return true;
        }
        return false;
    }
    bool cancel() override {
        following_ = false;
        return std::exchange(measure_, std::nullopt).has_value();
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        if (measure_) {
            paint_measure(painter, map, *measure_);
        }
    }

private:
    [[nodiscard]] Anchor anchor_at(const Pointer& pointer) const {
        const std::string id =
            pointer.modifiers.testFlag(Qt::ShiftModifier) ? "" : window_.table().piece_at(pointer.screen);
        return id.empty() ? Anchor(pointer.table) : Anchor(id);
    }

    MainWindow& window_;
    Editor& editor_;
    std::optional<PinnedMeasure> measure_;
    QPointF began_;
    bool following_ = false;
};

void paint_arcs(QPainter& painter, const render::Map& map, std::size_t unit) {
    const UnitReport& own = map.report.units[unit];
    if (!own.at) {
        return;
    }
    const Box body = own.body();
    if (!rules::has_flanks(map.ruleset, own)) {
        render::paint_tag(painter, map.view, map.view.to_screen(body.bounds()).bottomRight() + QPointF(0, 16),
                          Umpire::tr("no flank or rear"), measure_colour);
        return;
    }
    painter.setClipRect(map.view.to_screen(map.battle.table_bounds()));
    painter.setPen(QPen(measure_colour, 1.3, Qt::DashLine));
    const auto corners = body.corners();
    const double reach = map.battle.table.width + map.battle.table.depth;
    for (int i = 0; i < 4; ++i) {
        painter.drawLine(map.view.to_screen(corners.at(i)),
                         map.view.to_screen(corners.at(i) + ahead_of(own.at->facing - 45 + 90 * i) * reach));
    }
    painter.setClipping(false);
    const double clear = body.half_depth + 70 / map.view.scale;
    render::paint_tag(painter, map.view, map.view.to_screen(body.centre - body.back() * clear),
                      Umpire::tr("arcs are assumed"), measure_colour);
    // Short, as each lies on its unit.
    const std::array names{Umpire::tr("front"), Umpire::tr("left"), Umpire::tr("right"), Umpire::tr("rear")};
    for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
        if (map.battle.units[i]->side != map.battle.units[unit]->side && map.shows_unit(i)) {
            const Vec middle = map.report.units[i].footprint.hull().centre;
            render::paint_tag(painter, map.view, map.view.to_screen(middle),
                              names.at(static_cast<std::size_t>(rules::arc_at(body, middle))), measure_colour);
        }
    }
}

void paint_range(QPainter& painter, const render::Map& map, const Ids& ids, double range) {
    for (const std::string& id : ids) {
        const Footprint* footprint = rules::footprint_of(map.battle, map.report, id);
        if (!footprint || footprint->empty()) {
            continue;
        }
        const QPainterPath outline = render::outline_at(map.view, *footprint, range);
        painter.strokePath(outline, QPen(measure_colour, 1.5));
        if (id == ids.front()) {
            render::paint_tag(painter, map.view, {outline.boundingRect().center().x(), outline.boundingRect().top()},
                              qs(format_exact_length(range, map.options.unit)), measure_colour);
        }
    }
}

void ask_range(MainWindow& window, std::optional<double>& range) {
    QDialog dialog(&window);
    dialog.setObjectName("range_dialog");
    dialog.setWindowTitle(Umpire::tr("Range Outline"));
    auto* form = new QFormLayout(&dialog);
    auto* length = new NumberEdit(window.editor().unit());
    length->set_range(limits::least_size, limits::table_side);
    length->set_optional(Umpire::tr("no outline"));
    length->set_value(range);
    form->addRow(Umpire::tr("&Range from the selected pieces"), length);
    QLabel* complaint = plain_label();
    form->addRow(complaint);
    complaint->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        if (numbers_will_do(dialog, *complaint)) {
            range = length->value();
            dialog.accept();
        }
    });
    dialog.exec();
    window.table().update();
}

} // namespace

void paint_pinned_measures(QPainter& painter, const render::Map& map) {
    for (const PinnedMeasure& measure : map.battle.measures) {
        paint_measure(painter, map, measure);
    }
}

void install_measuring(MainWindow& window, QToolBar& bar) {
    Editor& editor = window.editor();
    QMenu& menu = window.menu(Menu::Umpire);
    const auto measuring = [&window] { return dynamic_cast<const MeasureTool*>(window.table().tool()) != nullptr; };
    QAction* measure =
        window.add_command(menu, "measure", Umpire::tr("M&easure"), Qt::Key_M, Needs::Battle, [=, &window] {
            // With nothing selected, Delete can only mean a pin.
            window.editor().select({});
            window.table().set_tool(measuring() ? nullptr : std::make_shared<MeasureTool>(window));
        });
    measure->setCheckable(true);
    QObject::connect(&window.table(), &TableView::tool_changed, measure, [=] { measure->setChecked(measuring()); });
    window.add_command(menu, "clear-pins", Umpire::tr("&Unpin All Measures"), {}, Needs::Battle,
                       [&editor] { editor.perform(Umpire::tr("Unpin All Measures"), {{act::Pin{}}}); });
    const auto range = std::make_shared<std::optional<double>>();
    window.add_command(menu, "range-outline", Umpire::tr("Range &Outline…"), {}, Needs::Battle,
                       [&window, range] { ask_range(window, *range); });
    QAction* arcs = window.add_command(menu, "arcs", Umpire::tr("Show &Arcs of the Selected Unit"), {}, Needs::Battle,
                                       [&window] { window.table().update(); });
    arcs->setCheckable(true);
    bar.addSeparator();
    bar.addActions({measure, arcs});
    window.table().add_overlay([&editor, range, arcs](QPainter& painter, const render::Map& map) {
        if (*range) {
            paint_range(painter, map, editor.selection(), **range);
        }
        if (const auto unit = editor.selected_unit(); unit && arcs->isChecked()) {
            paint_arcs(painter, map, *unit);
        }
        paint_pinned_measures(painter, map);
    });
}

} // namespace sandtable::gui
