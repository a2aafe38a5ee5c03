#include "gui/tools/terrain_gestures.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"

namespace sandtable::gui {
namespace {

/// A drag that makes something else of one piece of terrain.
class TerrainGesture final : public Gesture {
public:
    using Change = std::function<void(Region&, const Pointer&)>;

    TerrainGesture(const QString& name, Terrain terrain, Change change)
        : terrain_(std::move(terrain)), change_(std::move(change)) {
        step = name;
        status_text = tr("Esc cancels.");
    }
    void drag(const Pointer& pointer) override {
        Terrain changed = terrain_;
        change_(changed.region, pointer);
        for (Vec& point : changed.region.points) {
            point = {std::round(point.x * 100) / 100, std::round(point.y * 100) / 100};
        }
        actions = {{act::Put{.terrain = {changed}}}};
    }

private:
    Terrain terrain_;
    Change change_;
};

void carry_region(Region& region, const Motion& motion) {
    std::ranges::transform(region.points, region.points.begin(), motion);
}

Handle point_handle(const Terrain& terrain, std::size_t index, QPointF at, bool inserts) {
    return {at, inserts ? Handle::Look::Faint : Handle::Look::Square,
            inserts ? Gesture::tr("Drag to add a point.")
                    : Gesture::tr("Drag to move this point; double-click to remove it."),
            [&terrain, index, inserts](const Pointer& /*from*/) {
                return std::make_unique<TerrainGesture>(
                    Gesture::tr("Reshape Terrain"), terrain, [=](Region& region, const Pointer& pointer) {
                        if (inserts) {
                            region.points.emplace(region.points.begin() + static_cast<std::ptrdiff_t>(index));
                        }
                        region.points[index] = pointer.table;
                    });
            }};
}

} // namespace

std::unique_ptr<Gesture> move_terrain(const Terrain& terrain, const Pointer& from) {
    return std::make_unique<TerrainGesture>(Gesture::tr("Move Terrain"), terrain,
                                            [start = from.table](Region& region, const Pointer& pointer) {
                                                carry_region(region, {pointer.table - start});
                                            });
}

std::vector<Handle> terrain_handles(Editor& editor, const TableView& view) {
    const Terrain& terrain = *editor.selected_terrain();
    const std::vector<Vec>& points = terrain.region.points;
    const render::Viewport& viewport = view.viewport();
    std::vector<Handle> handles;
    if (terrain.locked) {
        return handles;
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        handles.push_back(point_handle(terrain, i, viewport.to_screen(points[i]), false));
        handles.back().double_click = [&editor, &terrain, i] {
            Terrain simpler = terrain;
            simpler.region.points.erase(simpler.region.points.begin() + static_cast<std::ptrdiff_t>(i));
            editor.perform(Gesture::tr("Reshape Terrain"), {{act::Put{.terrain = {simpler}}}});
        };
        const Segment edge{points[i], points[(i + 1) % points.size()]};
        if ((i + 1 < points.size() || !terrain.region.width) && edge.length() * viewport.scale > 28) {
            handles.push_back(point_handle(terrain, i + 1, viewport.to_screen(edge.middle()), true));
        }
    }
    const Bounds bounds = terrain.region.bounds();
    const double above =
        std::max(bounds.low.y - 20 / viewport.scale, viewport.to_table({0, 2 * render::ruler_width}).y);
    handles.push_back({viewport.to_screen(Vec{bounds.centre().x, above}), Handle::Look::Diamond,
                       Gesture::tr("Drag to turn the terrain."),
                       [&terrain, middle = bounds.centre()](const Pointer& from) {
                           return std::make_unique<TerrainGesture>(
                               Gesture::tr("Turn Terrain"), terrain, [=](Region& region, const Pointer& pointer) {
                                   const double degrees =
                                       turn_between(facing_of(from.table - middle), facing_of(pointer.table - middle));
                                   carry_region(region, {{}, middle, snapped_angle(degrees, pointer)});
                               });
                       }});
    return handles;
}

} // namespace sandtable::gui
