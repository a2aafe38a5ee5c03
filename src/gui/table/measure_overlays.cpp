#include "gui/table/measure_overlays.hpp"

#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/measuring.hpp"

#include <QPainterPath>

namespace sandtable::gui {

void paint_pinned_measures(QPainter& painter, const render::Map& map) {
    for (const PinnedMeasure& measure : map.battle.measures) {
        render::paint_measure(painter, map, measure);
    }
}

void paint_arcs(QPainter& painter, const render::Map& map, std::size_t unit) {
    const UnitReport& own = map.report.units[unit];
    if (!own.at) {
        return;
    }
    const Box body = own.body();
    if (!rules::has_flanks(map.ruleset, own)) {
        render::paint_tag(painter, map.view, map.view.to_screen(body.bounds()).bottomRight() + QPointF(0, 16),
                          TableView::tr("no flank or rear"), render::colours::measure);
        return;
    }
    painter.setClipRect(map.view.to_screen(map.battle.table_bounds()));
    painter.setPen(QPen(render::colours::measure, 1.3, Qt::DashLine));
    const auto corners = body.corners();
    const double reach = map.battle.table.width + map.battle.table.depth;
    for (int i = 0; i < 4; ++i) {
        painter.drawLine(map.view.to_screen(corners.at(i)),
                         map.view.to_screen(corners.at(i) + ahead_of(own.at->facing - 45 + 90 * i) * reach));
    }
    painter.setClipping(false);
    const double clear = body.half_depth + 70 / map.view.scale;
    render::paint_tag(painter, map.view, map.view.to_screen(body.centre - body.back() * clear),
                      TableView::tr("the %1 arcs").arg(default_word(map.ruleset)), render::colours::measure);
    // Short, as each lies on its unit.
    const std::array names{TableView::tr("front"), TableView::tr("left"), TableView::tr("right"),
                           TableView::tr("rear")};
    for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
        if (map.battle.units[i]->side != map.battle.units[unit]->side && map.shows_unit(i)) {
            const Vec middle = map.report.units[i].footprint.hull().centre;
            render::paint_tag(painter, map.view, map.view.to_screen(middle),
                              names.at(static_cast<std::size_t>(rules::arc_at(body, middle))),
                              render::colours::measure);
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
        painter.strokePath(outline, QPen(render::colours::measure, 1.5));
        if (id == ids.front()) {
            render::paint_tag(painter, map.view, {outline.boundingRect().center().x(), outline.boundingRect().top()},
                              qs(format_exact_length(range, map.options.unit)), render::colours::measure);
        }
    }
}

} // namespace sandtable::gui
