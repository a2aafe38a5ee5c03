#include "scenario.hpp"

#include "labels/lettering.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "scales.hpp"

#include <QCoreApplication>
#include <QPainter>

namespace sandtable::render {
namespace {

const QColor scenario_ink(0x4a, 0x3b, 0x14);

QFont caption_font() {
    return map_font(11, QFont::DemiBold);
}

QPen dotted(const QColor& colour, double width) {
    QPen pen(colour, width, Qt::DotLine, Qt::RoundCap);
    pen.setDashPattern({0.01, 3});
    return pen;
}

QPointF screen_way(const Viewport& view, double facing) {
    const Vec way = view.turn(ahead_of(facing));
    return {way.x, way.y};
}

/// The part of an objective's reach that is on the table and in view. It is cut here, as SVG output ignores clipping.
QPolygonF reach_on_table(const Map& map, const Objective& objective) {
    constexpr int corners = 96;
    const double reach = rules::reach_of(map.ruleset, objective);
    QPolygonF ring;
    for (int i = 0; i <= corners; ++i) {
        ring << map.view.to_screen(objective.at + ahead_of(360.0 * (i % corners) / corners) * reach);
    }
    const QRectF shown =
        map.view.to_screen(map.battle.table_bounds()) & QRectF({}, map.view.size).adjusted(-9, -9, 9, 9);
    return shown.contains(ring.boundingRect()) ? ring : ring.intersected(QPolygonF(shown));
}

class ScenarioMarks {
    Q_DECLARE_TR_FUNCTIONS(ScenarioMarks)

public:
    ScenarioMarks(QPainter& painter, const Map& map) : painter_(painter), map_(map), battle_(map.battle) {}

    std::vector<PlaceCaption> captions;

    void add_objective(const Objective& objective, const Side* holder) {
        const QPointF foot = map_.view.to_screen(objective.at);
        const QColor colour = holder ? side_colour(battle_, holder->id) : colours::paper;
        if (holder) {
            painter_.setPen(QPen(colour, 1.6));
            painter_.setBrush(Qt::NoBrush);
            painter_.drawPolygon(reach_on_table(map_, objective));
        }
        painter_.setPen(QPen(colours::ink, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_.setBrush(colours::gold);
        painter_.drawEllipse(foot, 4.5, 4.5);
        painter_.setBrush(colour);
        painter_.drawPolygon(QPolygonF({foot + QPointF(0, -22), foot + QPointF(16, -22), foot + QPointF(12, -17),
                                        foot + QPointF(16, -12), foot + QPointF(0, -12)}));
        painter_.setPen(QPen(colours::ink, 1.8, Qt::SolidLine, Qt::RoundCap));
        painter_.drawLine(foot, foot + QPointF(0, -23));
        const QString name = one_line(objective.label());
        add_caption(holder ? tr("%1: %2").arg(name, one_line(holder->label())) : name,
                    holder ? colour.darker(130) : scenario_ink, QRectF(foot + QPointF(-6, -24), QSizeF(23, 30)), foot);
    }

    void add_zone(const Zone& zone) {
        const QRectF area = map_.view.to_screen(zone.area).adjusted(6, 4, -6, -4);
        PlaceCaption caption = caption_of(one_line(zone.label()), scenario_ink, {});
        QRectF place({}, size_of(caption));
        for (const auto& [move, corner] :
             {std::pair(&QRectF::moveTopLeft, area.topLeft()), std::pair(&QRectF::moveBottomLeft, area.bottomLeft()),
              std::pair(&QRectF::moveTopRight, area.topRight()),
              std::pair(&QRectF::moveBottomRight, area.bottomRight())}) {
            (place.*move)(corner);
            caption.places << place;
        }
        captions.push_back(std::move(caption));
    }

    void add_arrival(const Arrival& arrival) {
        const auto coming = std::ranges::find_if(arrival.pieces, [&](const std::string& id) {
            return battle_.piece(id) && rules::is_to_come(battle_, *battle_.piece(id));
        });
        if (coming == arrival.pieces.end()) {
            return;
        }
        const std::string& side = battle_.piece(*coming)->side;
        const auto entrance = rules::entrance_of(map_.ruleset, battle_, arrival, side);
        if (!entrance || entrance->place.regions.empty()) {
            return;
        }
        const QString text = battle_.turn < arrival.turn ? tr("Arriving in turn %1").arg(arrival.turn) : QString();
        for (const rules::Gate& gate : entrance->gates) {
            add_arrows(gate, 1, text, side_colour(battle_, side));
        }
        if (entrance->gates.empty()) {
            const QPointF middle = map_.view.to_screen(entrance->place.regions.front().bounds().centre());
            const QPointF way = screen_way(map_.view, facing_of_side(battle_, *battle_.side(side)));
            add_caption(text, side_colour(battle_, side).darker(130),
                        paint_chevrons(middle, way, side_colour(battle_, side)), middle);
        }
    }

    void add_exit(const Goal& goal, const Side& side) {
        const bool is_own = goal.side.empty() || normal_id(goal.side) == normal_id(side.id);
        if (const auto edge = is_own ? rules::edge_named(battle_, goal.place, side.id) : std::nullopt) {
            add_arrows({*edge, rules::edge_line(battle_, *edge)}, -1, tr("Way off: %1").arg(one_line(side.label())),
                       side_colour(battle_, side.id));
        }
    }

private:
    [[nodiscard]] PlaceCaption caption_of(const QString& text, const QColor& colour, const QRectF& mark) const {
        constexpr double widest = 200;
        return {QFontMetricsF(caption_font(), painter_.device()).elidedText(text, Qt::ElideRight, widest), colour,
                mark};
    }

    [[nodiscard]] QSizeF size_of(const PlaceCaption& caption) const {
        return {QFontMetricsF(caption_font(), painter_.device()).horizontalAdvance(caption.text) + 4, 14};
    }

    /// It goes below the mark if it can, and stays on the table.
    void add_caption(const QString& text, const QColor& colour, const QRectF& mark, QPointF middle) {
        PlaceCaption caption = caption_of(text, colour, mark);
        const QSizeF size = size_of(caption);
        const QRectF table = map_.view.to_screen(battle_.table_bounds()).adjusted(3, 0, -3, 0);
        for (const double gap : {1.0, 5.0, 15.0, 30.0, 45.0}) {
            for (const QPointF corner :
                 {QPointF(middle.x() - size.width() / 2, mark.bottom() + gap),
                  QPointF(middle.x() - size.width() / 2, mark.top() - gap - size.height()),
                  QPointF(mark.right() + gap, mark.center().y() - size.height() / 2),
                  QPointF(mark.left() - gap - size.width(), mark.center().y() - size.height() / 2)}) {
                QRectF place(corner, size);
                place.moveLeft(std::max(table.left(), std::min(place.left(), table.right() - size.width())));
                if (!text.isEmpty() && table.contains(place) && !place.intersects(mark)) {
                    caption.places << place;
                }
            }
        }
        captions.push_back(std::move(caption));
    }

    /// Answers what they cover.
    QRectF paint_chevrons(QPointF middle, QPointF way, const QColor& colour) {
        const QPointF across(-way.y() * 8, way.x() * 8);
        for (const QPen& pen : {QPen(colours::paper, 5.5), QPen(colour, 3)}) {
            painter_.setPen(QPen(pen.color(), pen.widthF(), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            for (const double tip : {0.0, 7.0}) {
                const QPointF at = middle + way * tip;
                painter_.drawPolyline(QPolygonF({at - way * 7 + across, at, at - way * 7 - across}));
            }
        }
        return {middle - QPointF(11, 11), QSizeF(22, 22)};
    }

    /// A bar along the edge, and arrows that point onto the table or, with a `sign` of -1, off it. Those of several
    /// uses of one edge stand apart.
    void add_arrows(const rules::Gate& gate, int sign, const QString& text, const QColor& colour) {
        const QPointF inward = screen_way(map_.view, rules::facing_inward(gate.edge));
        const QLineF bar(map_.view.to_screen(gate.line.from) + inward, map_.view.to_screen(gate.line.to) + inward);
        const auto earlier = std::ranges::count(bars_, bar);
        bars_ << bar;
        painter_.setPen(QPen(colour, 3, earlier > 0 ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
        painter_.drawLine(bar);
        const double share = std::fmod(0.5 + 0.22 * static_cast<double>(earlier), 1.0);
        const QPointF middle = bar.pointAt(share) + inward * 15;
        add_caption(text, colour.darker(130), paint_chevrons(middle, inward * sign, colour), middle);
    }

    QPainter& painter_;
    const Map& map_;
    const Battle& battle_;
    QList<QLineF> bars_;
};

} // namespace

void paint_scenario_ground(QPainter& painter, const Map& map) {
    const Scenario& scenario = map.battle.scenario;
    const QRectF seen = QRectF({}, map.view.size).adjusted(-9, -9, 9, 9);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(map.options.save_ink ? QBrush() : QBrush(QColor(255, 246, 205, 70)));
    painter.setPen(QPen(QColor(0x6b, 0x57, 0x22, 200), 1.2));
    for (const Zone& zone : scenario.zones) {
        if (const QRectF part = map.view.to_screen(zone.area) & seen; !part.isEmpty()) {
            painter.drawRect(part);
        }
    }
    painter.setPen(dotted(scenario_ink, 1.5));
    for (const Objective& objective : scenario.objectives) {
        painter.drawPolygon(reach_on_table(map, objective));
    }
    painter.restore();
}

std::vector<PlaceCaption> paint_scenario_marks(QPainter& painter, const Map& map, const Ids& holders) {
    const Scenario& scenario = map.battle.scenario;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    ScenarioMarks marks(painter, map);
    for (std::size_t i = 0; i < scenario.objectives.size(); ++i) {
        marks.add_objective(scenario.objectives[i], i < holders.size() ? map.battle.side(holders[i]) : nullptr);
    }
    for (const Arrival& arrival : scenario.arrivals) {
        marks.add_arrival(arrival);
    }
    for (const Goal& goal : scenario.goals) {
        for (const Side& side : map.battle.sides) {
            if (goal.feat == Feat::Leaving) {
                marks.add_exit(goal, side);
            }
        }
    }
    for (const Zone& zone : scenario.zones) {
        marks.add_zone(zone);
    }
    painter.restore();
    return std::move(marks.captions);
}

void paint_caption(QPainter& painter, const PlaceCaption& caption, const QRectF& place) {
    painter.setFont(caption_font());
    write_with_halo(painter, place.bottomLeft() + QPointF(2, -3), caption.text, caption.colour);
}

void paint_scenario(QPainter& painter, const Map& map) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlaceCaption& caption : paint_scenario_marks(painter, map, {})) {
        if (!caption.places.isEmpty()) {
            paint_caption(painter, caption, caption.places.front());
        }
    }
    painter.restore();
}

} // namespace sandtable::render
