#include "grand_battle.hpp"

#include <QApplication>
#include <QGraphicsPolygonItem>
#include <QGraphicsScene>
#include <QGraphicsView>

#include <geos_c.h>

#include <chrono>

namespace sandtable::bench {
namespace {

GEOSGeometry* geos_bases(const UnitReport& unit) {
    std::vector<GEOSGeometry*> bases;
    for (const Stand& stand : unit.stands) {
        GEOSCoordSequence* ring = GEOSCoordSeq_create(5, 2);
        for (unsigned i = 0; i < 5; ++i) {
            const Vec corner = stand.box().corners().at(i % 4);
            GEOSCoordSeq_setXY(ring, i, corner.x, corner.y);
        }
        bases.push_back(GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), nullptr, 0));
    }
    return GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, bases.data(), static_cast<unsigned>(bases.size()));
}

} // namespace

double median_ms(const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    for (double total = 0; times.size() < 5 || total < 500; total += times.back()) {
        const auto start = Clock::now();
        work();
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

double geos_pairs_ms(const Report& report) {
    constexpr double reach = 50;
    initGEOS(nullptr, nullptr);
    std::vector<GEOSGeometry*> units(report.units.size());
    std::ranges::transform(report.units, units.begin(), geos_bases);
    const double time = median_ms([&] {
        GEOSSTRtree* tree = GEOSSTRtree_create(10);
        for (GEOSGeometry* unit : units) {
            GEOSSTRtree_insert(tree, unit, unit);
        }
        for (std::size_t i = 0; i < units.size(); ++i) {
            const Bounds near = report.units[i].footprint.bounds().grown(reach);
            GEOSGeometry* area = GEOSGeom_createRectangle(near.low.x, near.low.y, near.high.x, near.high.y);
            const auto measure = [](void* other, void* own) {
                double distance = 0;
                if (std::less()(own, other)) {
                    if (GEOSDistance(static_cast<GEOSGeometry*>(own), static_cast<GEOSGeometry*>(other), &distance) ==
                        0) {
                        std::abort();
                    }
                }
            };
            GEOSSTRtree_query(tree, area, measure, units[i]);
            GEOSGeom_destroy(area);
        }
        GEOSSTRtree_destroy(tree);
    });
    std::ranges::for_each(units, GEOSGeom_destroy);
    finishGEOS();
    return time;
}

double graphics_view_frame_ms(const Game& game, const Report& report) {
    QGraphicsScene scene(0, 0, game.battle.table.width, game.battle.table.depth);
    for (const UnitReport& unit : report.units) {
        for (const Stand& stand : unit.stands) {
            QGraphicsRectItem* item =
                scene.addRect(-stand.size.width / 2, 0, stand.size.width, stand.size.depth, QPen(Qt::black), Qt::red);
            item->setPos(stand.pose.position.x, stand.pose.position.y);
            item->setRotation(stand.pose.facing);
        }
    }
    QGraphicsView view(&scene);
    view.setRenderHint(QPainter::Antialiasing);
    view.resize(screen_size);
    view.show();
    QApplication::processEvents();
    view.fitInView(scene.sceneRect(), Qt::KeepAspectRatio);
    return median_ms([&] { view.viewport()->repaint(); });
}

} // namespace sandtable::bench
