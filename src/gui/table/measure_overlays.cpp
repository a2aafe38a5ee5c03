#include "gui/table/measure_overlays.hpp"

#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/sighting.hpp"

#include <QPainterPath>

namespace sandtable::gui {
namespace {

const QColor measure_colour(0x1b, 0x3f, 0x8f);

} // namespace

void paint_measure(QPainter& painter, const render::Map& map, const PinnedMeasure& measure) {
    if (const auto line = rules::line_between(map.battle, map.report, measure.from, measure.to)) {
        render::paint_measure_line(painter, map.view, *line, measure_colour);
        // On a short line the label would hide what is measured.
        const double aside = line->length() * map.view.scale < 70 ? 22 : 0;
        QString text = qs(rules::distance_text(map.ruleset, line->length(), map.options.unit));
        if (const double doubt = rules::doubt_of(map.battle, measure.from, measure.to); doubt > 0) {
            text += " ± " + qs(format_length(doubt, map.options.unit));
        }
        render::paint_tag(painter, map.view, map.view.to_screen(line->middle()) - QPointF(0, aside), text,
                          measure_colour);
    }
}

void paint_pinned_measures(QPainter& painter, const render::Map& map) {
    for (const PinnedMeasure& measure : map.battle.measures) {
        paint_measure(painter, map, measure);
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
                          TableView::tr("no flank or rear"), measure_colour);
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
                      TableView::tr("arcs are assumed"), measure_colour);
    // Short, as each lies on its unit.
    const std::array names{TableView::tr("front"), TableView::tr("left"), TableView::tr("right"),
                           TableView::tr("rear")};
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

} // namespace sandtable::gui
