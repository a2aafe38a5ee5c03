#include "gui/tools/terrain_tool.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"

#include <QCoreApplication>

namespace sandtable::gui {
namespace {

class TerrainTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(TerrainTool)

public:
    TerrainTool(Editor& editor, TableView& view, const TerrainType& type, bool strip)
        : editor_(editor), view_(view), name_(title_of(type.name)),
          colour_(qs(type.colour.empty() ? "#a9a99a" : type.colour)) {
        terrain_.type = type.id;
        terrain_.region.width = strip ? std::optional(type.width.value_or(50)) : std::nullopt;
    }

    [[nodiscard]] QString status_text() const override {
        return (terrain_.region.width ? tr("%1: click along its centre line, or drag. Double-click or Enter finishes; "
                                           "Backspace takes a point back; Esc cancels.")
                                      : tr("%1: click round its edge, or drag. Double-click or Enter finishes; "
                                           "Backspace takes a point back; Esc cancels."))
            .arg(name_);
    }
    void mouse_pressed(const Pointer& pointer) override {
        const bool closes = enough() && !terrain_.region.width && pixels_between(points().front(), pointer.table) < 8;
        freehand_ = false;
        if (closes) {
            finish();
        } else {
            add(pointer.table, 3);
        }
    }
    void mouse_moved(const Pointer& pointer) override {
        pointer_ = pointer.table;
        if (pointer.pressed && !points().empty()) {
            freehand_ = freehand_ || pixels_between(points().back(), pointer.table) >= freehand_step;
            add(pointer.table, freehand_step);
        }
    }
    void mouse_released(const Pointer& pointer) override {
        if (freehand_) {
            add(pointer.table, 3);
            finish();
        }
    }
    void mouse_double_clicked(const Pointer& pointer) override {
        add(pointer.table, 3);
        finish();
    }
    bool key_pressed(const QKeyEvent& event) override {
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

} // namespace

std::shared_ptr<Tool> terrain_tool(Editor& editor, TableView& view, const TerrainType& type, bool strip) {
    return std::make_shared<TerrainTool>(editor, view, type, strip);
}

} // namespace sandtable::gui
