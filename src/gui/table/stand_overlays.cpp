#include "gui/table/stand_overlays.hpp"

#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"

namespace sandtable::gui {

QPointF place_of_stands_verdict(const render::Viewport& view, const UnitReport& unit) {
    const QRectF area = view.to_screen(unit.footprint.bounds());
    return {area.center().x(), area.top() - 2 * stand_handle_pixels};
}

void paint_stands_verdict(QPainter& painter, const render::Map& map, std::size_t unit) {
    const UnitReport& entry = map.report.units[unit];
    QStringList names;
    for (const Formation* formation : entry.matches) {
        names << qs(formation->name);
    }
    QString made = names.join(", ");
    if (names.isEmpty()) {
        const bool depleted = !entry.fault() && entry.formation;
        made = depleted ? TableView::tr("%1, depleted").arg(qs(entry.formation->name)) : TableView::tr("no formation");
    } else if (entry.measurements.open) {
        made = TableView::tr("%1, open order").arg(made);
    }
    render::paint_tag(painter, map.view, place_of_stands_verdict(map.view, entry), (entry.fault() ? "✗ " : "✓ ") + made,
                      entry.fault() ? render::colours::error : render::colours::command);
}

void outline_stand(QPainter& painter, const render::Map& map, const Box& box) {
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(render::colours::ink, 4), QPen(render::colours::paper, 2)}) {
        painter.setPen(pen);
        painter.drawPolygon(map.view.to_screen(box));
    }
}

} // namespace sandtable::gui
