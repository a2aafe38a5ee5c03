#include "map_picture.hpp"
#include "sandtable/gui/widgets.hpp"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QToolBar>
#include <QToolButton>

namespace sandtable::gui {
namespace {

/// Draws one area, or one road or river by its centre line: a click for each point, or freehand with the button held.
class TerrainTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(TerrainTool)

public:
    TerrainTool(MainWindow& window, const TerrainType& type, bool strip)
        : editor_(window.editor()), view_(window.table()), name_(title_of(type.name)),
          colour_(qs(type.colour.empty() ? "#a9a99a" : type.colour)) {
        terrain_.type = type.id;
        terrain_.region.width = strip ? std::optional(type.width.value_or(50)) : std::nullopt;
    }

    [[nodiscard]] QString hint() const override {
        return (terrain_.region.width ? tr("%1: click along its centre line, or drag. Double-click or Enter finishes; "
                                           "Backspace takes a point back; Esc cancels.")
                                      : tr("%1: click round its edge, or drag. Double-click or Enter finishes; "
                                           "Backspace takes a point back; Esc cancels."))
            .arg(name_);
    }
    void press(const Pointer& pointer) override {
        const bool closes = enough() && !terrain_.region.width && pixels_between(points().front(), pointer.table) < 8;
        freehand_ = false;
        closes ? finish() : add(pointer.table, 3);
    }
    void move(const Pointer& pointer) override {
        pointer_ = pointer.table;
        if (pointer.pressed && !points().empty()) {
            freehand_ = freehand_ || pixels_between(points().back(), pointer.table) >= freehand_step;
            add(pointer.table, freehand_step);
        }
    }
    void release(const Pointer& pointer) override {
        if (freehand_) {
            add(pointer.table, 3);
            finish();
        }
    }
    void double_click(const Pointer& pointer) override {
        add(pointer.table, 3);
        finish();
    }
    bool key(const QKeyEvent& event) override {
        if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
            finish();
        } else if (event.key() == Qt::Key_Backspace && !points().empty()) {
            points().pop_back();
        }
        return true;
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        QPolygonF line;
        for (const Vec point : terrain_.region.points) {
            line << map.view.to_screen(point);
        }
        line << map.view.to_screen(pointer_);
        QColor fill = colour_;
        fill.setAlpha(170);
        if (terrain_.region.width) {
            painter.setPen(
                QPen(fill, *terrain_.region.width * map.view.scale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(line);
        } else {
            painter.setPen(Qt::NoPen);
            painter.setBrush(fill);
            painter.drawPolygon(line);
        }
        painter.setPen(QPen(render::colours::ink, 1));
        painter.setBrush(Qt::white);
        painter.drawPolyline(line);
        for (const QPointF point : line.first(line.size() - 1)) {
            painter.drawEllipse(point, 3, 3);
        }
    }

private:
    static constexpr double freehand_step = 26;

    [[nodiscard]] std::vector<Vec>& points() { return terrain_.region.points; }
    [[nodiscard]] bool enough() const { return terrain_.region.points.size() >= (terrain_.region.width ? 2U : 3U); }
    [[nodiscard]] double pixels_between(Vec a, Vec b) const { return norm(a - b) * view_.viewport().scale; }
    void add(Vec point, double least_pixels) {
        if (points().empty() || pixels_between(points().back(), point) >= least_pixels) {
            points().push_back({std::round(point.x), std::round(point.y)});
        }
    }
    void finish() {
        terrain_.id = editor_.battle().unused_id("t");
        if (enough() && editor_.perform(tr("Draw %1").arg(name_), {{act::Put{.terrain = {terrain_}}}})) {
            view_.set_tool(nullptr);
            editor_.select_terrain(terrain_.id);
        }
    }

    Editor& editor_;
    TableView& view_;
    QString name_;
    QColor colour_;
    Terrain terrain_;
    Vec pointer_;
    bool freehand_ = false;
};

void offer_terrain_types(MainWindow& window, QMenu& menu) {
    menu.clear();
    for (const bool strip : {false, true}) {
        for (const TerrainType& type : window.editor().ruleset().terrain) {
            if (type.width.has_value() != strip) {
                continue;
            }
            QPixmap swatch(16, 16);
            swatch.fill(QColor(qs(type.colour)));
            menu.addAction(swatch, plain_caption(title_of(type.name)), &window,
                           [&window, type, strip] {
                               window.editor().select({});
                               window.table().set_tool(std::make_shared<TerrainTool>(window, type, strip));
                           })
                ->setObjectName("draw-" + qs(type.id));
        }
        menu.addSeparator();
    }
}

void lock_all_terrain(Editor& editor, bool locked) {
    act::Put put{.terrain = *editor.battle().terrain};
    for (Terrain& terrain : put.terrain) {
        terrain.locked = locked;
    }
    editor.perform(locked ? MainWindow::tr("Lock All Terrain") : MainWindow::tr("Unlock All Terrain"), {{put}});
}

} // namespace

void install_terrain(MainWindow& window) {
    QMenu& menu = window.menu(Menu::Terrain);
    Editor& editor = window.editor();
    QMenu* draw = menu.addMenu(icon("draw-terrain"), MainWindow::tr("&Draw"));
    draw->setObjectName("draw-terrain");
    draw->menuAction()->setToolTip(MainWindow::tr("Draw terrain"));
    draw->setEnabled(false);
    QObject::connect(draw, &QMenu::aboutToShow, &window, [&window, draw] { offer_terrain_types(window, *draw); });
    QObject::connect(&editor, &Editor::settled, draw,
                     [&editor, draw] { draw->setEnabled(editor.is_open() && !editor.ruleset().terrain.empty()); });
    window.tool_bar().addSeparator();
    window.tool_bar().addAction(draw->menuAction());
    static_cast<QToolButton*>(window.tool_bar().widgetForAction(draw->menuAction()))
        ->setPopupMode(QToolButton::InstantPopup);
    window.add_command(menu, "lock-terrain", MainWindow::tr("&Lock All"), {}, Needs::Battle,
                       [&editor] { lock_all_terrain(editor, true); });
    window.add_command(menu, "unlock-terrain", MainWindow::tr("&Unlock All"), {}, Needs::Battle,
                       [&editor] { lock_all_terrain(editor, false); });
    menu.addSeparator();
    install_map_picture(window);
}

} // namespace sandtable::gui
