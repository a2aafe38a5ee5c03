#include "sandtable/render/map.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/measuring.hpp"

#include <QPainter>
#include <QPainterPath>

#include <set>
#include <unordered_set>

namespace sandtable::render {
namespace {

/// With more chosen than this, their outlines would hide the table.
constexpr std::size_t most_outlined = 12;

/// The least and the greatest that one of the ruleset's distances comes to for some units.
std::set<double> extremes_of(const Map& map, const expr::Expression& distance, double Ranges::* range,
                             const std::function<bool(const Unit&)>& counts) {
    if (const auto same = distance.constant()) {
        return {*same};
    }
    std::set<double> all;
    for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
        if (const double own = map.report.units[i].ranges.*range; own < unbounded && counts(*map.battle.units[i])) {
            all.insert(own);
        }
    }
    return all.empty() ? all : std::set{*all.begin(), *all.rbegin()};
}

/// How far command reaches from a piece, if its ruleset has such a distance.
std::set<double> reaches_of(const Map& map, const std::string& id) {
    const auto& brigade = map.ruleset.brigade;
    const auto character = map.battle.character_index(id);
    if (!character) {
        const auto is_it = [&](const Unit& unit) { return unit.id == id; };
        return brigade && brigade->unit_distance ? extremes_of(map, *brigade->unit_distance, &Ranges::to_unit, is_it)
                                                 : std::set<double>();
    }
    const auto& radius = map.ruleset.radius;
    const bool general = std::ranges::count(map.report.generals, character) > 0;
    const bool has_radius = radius && (radius->from == RadiusFrom::Commander || general);
    const auto is_his = [&](const Unit& unit) {
        const bool whole_side = has_radius && radius->from == RadiusFrom::General;
        return unit.brigade == id || (whole_side && unit.side == map.battle.characters[*character]->side);
    };
    if (has_radius) {
        return extremes_of(map, radius->distance, &Ranges::radius, is_his);
    }
    return brigade && brigade->leader_distance ? extremes_of(map, *brigade->leader_distance, &Ranges::to_leader, is_his)
                                               : std::set<double>();
}

struct CommandMarks {
    std::vector<std::pair<const Footprint*, double>> reaches;
    std::vector<Segment> links;
};

CommandMarks command_marks(const Map& map, const Ids& chosen) {
    CommandMarks marks;
    if (chosen.size() > most_outlined) {
        return marks;
    }
    std::set<std::size_t> commanders;
    for (const std::string& id : chosen) {
        const Unit* unit = map.battle.unit(id);
        if (const auto commander = map.battle.character_index(unit ? unit->brigade : id)) {
            commanders.insert(*commander);
        }
        const Footprint* footprint = rules::footprint_of(map.battle, map.report, id);
        if (footprint) {
            for (const double reach : reaches_of(map, id)) {
                marks.reaches.emplace_back(footprint, reach);
            }
        }
    }
    for (const Link& link : map.report.links) {
        if (commanders.contains(link.commander) && link.holds()) {
            marks.links.push_back(link.line);
        }
    }
    return marks;
}

} // namespace

QPainterPath outline_at(const Viewport& view, const Footprint& footprint, double distance) {
    QPainterPath all;
    all.setFillRule(Qt::WindingFill);
    const double radius = distance * view.scale;
    for (const Box& part : footprint.parts()) {
        const QPointF half = QPointF(part.half_width + distance, part.half_depth + distance) * view.scale;
        const QPointF centre = view.to_screen(part.centre);
        QPainterPath rounded;
        rounded.addRoundedRect(QRectF(-half, half), radius, radius);
        const Vec right = view.turn(part.right);
        all.addPath(QTransform(right.x, right.y, -right.y, right.x, centre.x(), centre.y()).map(rounded));
    }
    // Merging is quadratic; past this many parts the inner edges are left in.
    constexpr std::size_t most_merged = 120;
    return footprint.parts().size() > 1 && footprint.parts().size() <= most_merged ? all.simplified() : all;
}

void paint_measure(QPainter& painter, const Map& map, const PinnedMeasure& measure) {
    if (const auto line = rules::line_between(map.battle, map.report, measure.from, measure.to)) {
        paint_measure_line(painter, map.view, *line, colours::measure);
        // On a short line the label would hide what is measured.
        const double aside = line->length() * map.view.scale < 70 ? 22 : 0;
        const std::string text =
            rules::measure_text(map.ruleset, map.battle, measure, line->length(), map.options.unit);
        paint_tag(painter, map.view, map.view.to_screen(line->middle()) - QPointF(0, aside),
                  QString::fromStdString(text));
    }
}

void paint_measure_line(QPainter& painter, const Viewport& view, const Segment& line, const QColor& colour,
                        Qt::PenStyle style) {
    const QLineF drawn(view.to_screen(line.from), view.to_screen(line.to));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 2, style, Qt::FlatCap));
    painter.drawLine(drawn);
    if (drawn.length() > 0) {
        const QPointF tick = QPointF(-drawn.dy(), drawn.dx()) * (4 / drawn.length());
        painter.setPen(QPen(colour, 2));
        painter.drawLine(drawn.p1() - tick, drawn.p1() + tick);
        painter.drawLine(drawn.p2() - tick, drawn.p2() + tick);
    }
}

void paint_command(QPainter& painter, const Map& map, const Ids& chosen) {
    const CommandMarks marks = command_marks(map, chosen);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(29, 92, 58, 170), 1));
    painter.setBrush(QColor(255, 255, 255, 56));
    for (const auto& [footprint, reach] : marks.reaches) {
        painter.drawPath(outline_at(map.view, *footprint, reach));
    }
    for (const Segment& link : marks.links) {
        paint_measure_line(painter, map.view, link, colours::command);
    }
    painter.restore();
}

Bounds command_bounds(const Map& map, const Ids& chosen) {
    const CommandMarks marks = command_marks(map, chosen);
    Bounds all;
    for (const auto& [footprint, reach] : marks.reaches) {
        all.add(footprint->bounds().grown(reach));
    }
    for (const Segment& link : marks.links) {
        all.add(link.from);
        all.add(link.to);
    }
    return all;
}

void paint_selection(QPainter& painter, const Map& map, const Ids& chosen) {
    // Wide lines are slow to draw, and lost among many.
    constexpr std::size_t most_bold = 50;
    const bool bold = chosen.size() <= most_bold;
    const std::unordered_set<std::string_view> ids(chosen.begin(), chosen.end());
    QPainterPath outline;
    const auto outline_all = [&](const auto& pieces, const auto& entries) {
        for (std::size_t i = 0; i < pieces.size() && !ids.empty(); ++i) {
            if (ids.contains(pieces[i]->id) && entries[i].footprint.bounds().meets(map.view.visible())) {
                outline.addPolygon(map.view.to_screen(entries[i].footprint.hull().grown(2.5 / map.view.scale)));
                outline.closeSubpath();
            }
        }
    };
    outline_all(map.battle.units, map.report.units);
    outline_all(map.battle.characters, map.report.characters);
    painter.setRenderHint(QPainter::Antialiasing);
    if (bold) {
        painter.strokePath(outline, QPen(QColor(110, 80, 0, 110), 4.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
    painter.strokePath(outline, QPen(colours::selection, bold ? 3 : 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void paint_map(QPainter& painter, const Map& map) {
    paint_ground(painter, map);
    paint_pieces(painter, map);
    paint_annotations(painter, map);
    paint_rulers(painter, map);
}

} // namespace sandtable::render
