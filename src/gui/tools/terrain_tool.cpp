#include "gui/tools/terrain_tool.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"

#include <QCoreApplication>

namespace sandtable::gui {
namespace {

QColor draft_colour(const TerrainType& type) {
    QColor colour(qs(type.colour.empty() ? "#a9a99a" : type.colour));
    colour.setAlpha(170);
    return colour;
}

unsigned next_patch_seed(const Editor& editor) {
    return static_cast<unsigned>(editor.battle().terrain->size());
}

/// Adds the terrain and ends the tool.
void put_terrain(Editor& editor, TableView& view, Terrain terrain, const QString& step) {
    terrain.id = editor.battle().unused_id("t");
    for (Vec& point : terrain.region.points) {
        point = {std::round(point.x * 10) / 10, std::round(point.y * 10) / 10};
    }
    if (editor.perform(step, {{act::Put{.terrain = {terrain}}}})) {
        view.set_tool(nullptr);
        editor.select_terrain(terrain.id);
    }
}

/// An outline that is nearly a straight line becomes a patch as long as that line.
Region with_some_width(Region drawn, unsigned seed) {
    constexpr double thinnest = 0.08;
    const Vec from = drawn.points.front();
    const Vec to = std::ranges::max(drawn.points, {}, [&](Vec point) { return norm(point - from); });
    const Pose middle{(from + to) * 0.5, facing_of(to - from)};
    Bounds extent;
    for (const Vec point : drawn.points) {
        extent.add(Frame(middle).to_local(point));
    }
    const double length = norm(to - from);
    return extent.size().width < thinnest * length ? natural_patch(middle, {0.6 * length, length}, seed)
                                                   : std::move(drawn);
}

class PatchTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PatchTool)

public:
    PatchTool(Editor& editor, TableView& view, TerrainType type, Size size)
        : editor_(editor), view_(view), type_(std::move(type)), size_(size),
          at_{editor.battle().table_bounds().centre()} {}

    [[nodiscard]] QString status_text() const override {
        return tr("%1: click to put it down. Q and E turn it; N gives another outline; Esc cancels.")
            .arg(title_of(type_.name));
    }
    void mouse_moved(const Pointer& pointer) override { at_.position = pointer.table; }
    void mouse_released(const Pointer& pointer) override {
        at_.position = pointer.table;
        put_down();
    }
    [[nodiscard]] bool overrides_shortcut(const QKeyEvent& event) const override {
        return event.modifiers() == Qt::NoModifier &&
               (event.key() == Qt::Key_Q || event.key() == Qt::Key_E || event.key() == Qt::Key_N);
    }
    bool key_pressed(const QKeyEvent& event) override {
        at_.facing += event.key() == Qt::Key_E ? 15 : event.key() == Qt::Key_Q ? -15 : 0;
        seed_ += event.key() == Qt::Key_N ? 1 : 0;
        if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
            put_down();
        }
        return true;
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        QPolygonF outline;
        for (const Vec point : natural_patch(at_, size_, seed_).points) {
            outline << map.view.to_screen(point);
        }
        painter.setPen(QPen(render::colours::ink, 1));
        painter.setBrush(draft_colour(type_));
        painter.drawPolygon(outline);
    }

private:
    void put_down() {
        put_terrain(editor_, view_, {.type = type_.id, .region = natural_patch(at_, size_, seed_)},
                    tr("Place %1").arg(title_of(type_.name)));
    }

    Editor& editor_;
    TableView& view_;
    TerrainType type_;
    Size size_;
    Pose at_;
    unsigned seed_ = next_patch_seed(editor_);
};

class TerrainTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(TerrainTool)

public:
    TerrainTool(Editor& editor, TableView& view, const TerrainType& type, bool strip)
        : editor_(editor), view_(view), name_(title_of(type.name)), colour_(draft_colour(type)) {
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
    void battle_changed() override {
        if (!editor_.document().game().ruleset->terrain.find(terrain_.type)) {
            view_.set_tool(nullptr);
        }
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        QPolygonF line;
        for (const Vec point : terrain_.region.points) {
            line << map.view.to_screen(point);
        }
        line << map.view.to_screen(pointer_);
        if (terrain_.region.width) {
            painter.setPen(
                QPen(colour_, *terrain_.region.width * map.view.scale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(line);
        } else {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour_);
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
        Terrain drawn = terrain_;
        if (!drawn.region.width && points().size() >= (freehand_ ? 2U : 3U)) {
            drawn.region = with_some_width(drawn.region, next_patch_seed(editor_));
        } else if (!enough()) {
            return;
        }
        put_terrain(editor_, view_, drawn, tr("Draw %1").arg(name_));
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

std::shared_ptr<Tool> patch_tool(Editor& editor, TableView& view, const TerrainType& type, Size size) {
    return std::make_shared<PatchTool>(editor, view, type, size);
}

} // namespace sandtable::gui
