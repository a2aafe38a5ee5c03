#include "counters.hpp"
#include "labels.hpp"
#include "name_tags.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/remarks.hpp"
#include "scales.hpp"

#include <QPainter>
#include <QPainterPath>

#include <unordered_map>
#include <unordered_set>

namespace sandtable::render {
namespace {

QRectF tag_area(const QPainter& painter, const Viewport& view, QPointF centre, const QString& text) {
    QRectF area(0, 0, QFontMetricsF(map_font(11, true), painter.device()).horizontalAdvance(text) + 12, tag_height + 3);
    area.moveCenter(centre);
    area.moveLeft(std::max(ruler_width + 2, std::min(area.left(), view.size.width() - area.width() - 2)));
    area.moveTop(std::max(ruler_width + 2, std::min(area.top(), view.size.height() - area.height() - 2)));
    return area;
}

class Annotator {
public:
    Annotator(QPainter& painter, const Map& map, const Ids& chosen)
        : painter_(painter), map_(map), view_(map.view), chosen_(chosen.begin(), chosen.end()),
          text_cells_(map.view.size), piece_cells_(map.view.size) {
        for (std::size_t i = 0; i < map.battle.characters.size(); ++i) {
            if (map.shows_character(i)) {
                shown_.push_back({&*map.battle.characters[i], &map.report.characters[i].footprint,
                                  map.report.characters[i].stand->pose.facing, nullptr,
                                  &map.report.characters[i].facts});
            }
        }
        for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
            if (const Unit& unit = *map.battle.units[i]; map.shows_unit(i)) {
                shown_.push_back({&unit, &map.report.units[i].footprint, map.report.units[i].at->facing, &unit,
                                  &map.report.units[i].facts});
            }
        }
        std::unordered_set<std::string_view> asked_for;
        for (const Finding& finding : map.report.findings) {
            asked_for.insert(finding.subjects.begin(), finding.subjects.end());
        }
        for (const Shown& each : shown_) {
            if (asked_for.contains(each.piece->id)) {
                by_id_.emplace(each.piece->id, &each);
            }
            piece_cells_.take(area_of(each));
            // A name may lap over the edge of a unit, but would hide a character.
            const QPointF middle = view_.to_screen(each.footprint->hull().centre);
            text_cells_.take(each.unit ? QRectF(middle - QPointF(2, 2), QSizeF(4, 4)) : area_of(each));
        }
        text_cells_.take(QRectF(0, view_.size.height() - 24, 220, 24)); // The scale bar.
    }

    void reserve(const QLineF& line) {
        const double half = line.isNull() ? 6 : 4;
        const int steps = static_cast<int>(std::clamp(line.length() / half, 1.0, 2000.0));
        for (int step = 0; step <= steps; ++step) {
            text_cells_.take(QRectF(line.pointAt(1.0 * step / steps) - QPointF(half, half), QSizeF(half, half) * 2));
        }
    }

    void mark_findings() {
        constexpr std::size_t few_warnings = 2;
        std::unordered_set<const Shown*> marked;
        for (const Finding& finding : map_.report.findings) {
            const QColor& colour = finding.severity == Severity::Error ? colours::error : colours::warning;
            if (finding.accepted) {
                continue;
            }
            for (const std::string& id : finding.subjects) {
                if (const auto found = by_id_.find(id); found != by_id_.end() && marked.insert(found->second).second) {
                    mark_piece(*found->second, colour, finding.severity == Severity::Error ? "!" : "?");
                }
            }
            painter_.setPen(QPen(colour, 2));
            painter_.setBrush(QColor(255, 235, 120, 150));
            for (const Box& place : finding.places) {
                painter_.drawPolygon(view_.to_screen(place));
            }
            // Measuring many warnings would hide the army, so those are drawn only for a selected piece.
            const bool measured = finding.severity == Severity::Error || map_.report.warnings <= few_warnings ||
                                  (!finding.subjects.empty() && chosen_.contains(finding.subjects.front()));
            if (finding.line && measured) {
                mark_measure(*finding.line, finding.limit, colour);
            }
        }
    }

    void mark_states() {
        for (const Shown& each : shown_) {
            const std::string text = rules::counters_of(map_.ruleset, each.piece->record, *each.facts, each.unit);
            if (!text.empty()) {
                const QString letters = one_line(text);
                text_cells_.take(paint_counter(painter_, place_for_counter(each, letters, 3), letters));
            }
        }
    }

    void write_names() {
        // In a greater crowd labels would hide the army, so only pieces that are drawn large have one.
        constexpr std::size_t most_labelled = 300;
        constexpr double large = 17;
        std::array<std::vector<Labelled>, 3> by_turn; // The chosen, then units, which are what one looks for.
        for (const Shown& each : shown_) {
            const QRectF own = area_of(each);
            const bool is_chosen = chosen_.contains(each.piece->id);
            if (shown_.size() > most_labelled && std::max(own.width(), own.height()) < large &&
                !(is_chosen && chosen_.size() == 1)) {
                continue;
            }
            // A name goes behind its piece. A character who stands in a unit is named ahead of the unit.
            const auto* character = each.unit ? nullptr : static_cast<const Character*>(each.piece);
            const auto host =
                character && character->joined() ? map_.battle.unit_index(character->leads) : std::nullopt;
            by_turn.at(is_chosen   ? 0
                       : each.unit ? 1
                                   : 2)
                .push_back({each.piece, !each.unit, own,
                            host ? view_.to_screen(map_.report.units[*host].footprint.bounds()) : own,
                            (ahead_of(each.facing).y <= 0) != host.has_value()});
        }
        std::vector<Labelled> all;
        for (const auto& some : by_turn) {
            all.insert(all.end(), some.begin(), some.end());
        }
        paint_labels(painter_, map_, all, text_cells_, piece_cells_);
        painter_.setFont(terrain_font());
        for (const Terrain& terrain : *map_.battle.terrain) {
            write_name(terrain);
        }
    }

private:
    struct Shown {
        const Piece* piece;
        const Footprint* footprint;
        double facing;
        const Unit* unit; ///< Null for a character.
        const FactValues* facts;
    };

    static QFont terrain_font() {
        QFont font = map_font(11);
        font.setItalic(true);
        return font;
    }

    [[nodiscard]] QRectF area_of(const Shown& shown) const {
        constexpr double least_half = 4; // A character is drawn no smaller.
        const Bounds& bounds = shown.footprint->bounds();
        return view_.to_screen(bounds) |
               view_.to_screen(Bounds{bounds.centre(), bounds.centre()}.grown(least_half / view_.scale));
    }

    /// At the wished corner of the piece or else another, and further off if it must be, to hide no character or text.
    [[nodiscard]] QPointF place_for_counter(const Shown& shown, const QString& text, std::size_t wished) const {
        QRectF area({}, counter_size(text));
        std::pair<int, QPointF> best{std::numeric_limits<int>::max(), {}};
        // A chosen piece has a broad outline, which would cross it.
        const double least = chosen_.contains(shown.piece->id) ? 12 : 2;
        for (const double gap : {least, least + 7, least + 14}) {
            const auto corners = shown.footprint->hull().grown(gap / view_.scale).corners();
            for (std::size_t step = 0; step < corners.size() && best.first > 0; ++step) {
                area.moveCenter(view_.to_screen(corners.at((wished + step) % corners.size())));
                if (const int hidden = text_cells_.count(area); hidden < best.first) {
                    best = {hidden, area.center()};
                }
            }
        }
        return best.second;
    }

    void mark_piece(const Shown& shown, const QColor& colour, const QString& sign) {
        const QPolygonF frame = view_.to_screen(shown.footprint->hull().grown(3 / view_.scale));
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(colours::paper, 3.5, Qt::SolidLine, Qt::SquareCap, Qt::RoundJoin));
        painter_.drawPolygon(frame);
        painter_.setPen(QPen(colour, 1.8, Qt::DashLine));
        painter_.drawPolygon(frame);
        text_cells_.take(paint_counter(painter_, place_for_counter(shown, sign, 1), sign, colour, Qt::white));
    }

    void mark_measure(const Segment& line, std::optional<double> limit, const QColor& colour) {
        paint_measure_line(painter_, view_, line, colour, Qt::DashLine);
        const QString text = QString::fromStdString(format_length(line.length(), map_.options.unit, limit));
        const QPointF middle = view_.to_screen(line.middle());
        if (!QRectF({}, view_.size).contains(middle)) {
            return;
        }
        const Vec along = line.to - line.from;
        const bool level = std::abs(along.x) > std::abs(along.y);
        const QPointF centre =
            middle + (level ? QPointF(0, -14) : QPointF(tag_area(painter_, view_, middle, text).width() / 2 + 6, 0));
        if (const QRectF area = tag_area(painter_, view_, centre, text);
            !std::ranges::any_of(tags_, [&](const QRectF& other) { return other.intersects(area); })) {
            paint_tag(painter_, view_, centre, text, colour);
            tags_.push_back(area);
            text_cells_.take(area);
        }
    }

    void write_name(const Terrain& terrain) {
        const QString text = one_line(terrain.name);
        const auto& points = terrain.region.points;
        const std::size_t along = (points.size() - 1) / 3; // Off the middle, where roads tend to cross rivers.
        const Vec anchor =
            terrain.region.width ? (points[along] + points[along + 1]) * 0.5 : terrain.region.bounds().centre();
        QRectF area(0, 0, painter_.fontMetrics().horizontalAdvance(text) + 8, tag_height);
        area.moveCenter(view_.to_screen(anchor));
        if (!text.isEmpty() && QRectF({}, view_.size).contains(area) &&
            text_cells_.count(area) + piece_cells_.count(area) == 0) {
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(QColor(240, 240, 220, 130));
            painter_.drawRoundedRect(area, 7, 7);
            painter_.setPen(QColor(0x33, 0x3a, 0x22));
            painter_.drawText(area, Qt::AlignCenter, text);
            text_cells_.take(area);
        }
    }

    QPainter& painter_;
    const Map& map_;
    const Viewport& view_;
    std::unordered_set<std::string_view> chosen_;
    Occupancy text_cells_;
    Occupancy piece_cells_;
    std::vector<QRectF> tags_;
    std::vector<Shown> shown_;
    std::unordered_map<std::string_view, const Shown*> by_id_; ///< Those that a finding names.
};

} // namespace

void paint_tag(QPainter& painter, const Viewport& view, QPointF centre, const QString& text, const QColor& colour) {
    const QRectF area = tag_area(painter, view, centre, text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1));
    painter.setBrush(colours::paper);
    painter.drawRoundedRect(area, 4, 4);
    painter.setFont(map_font(11, true));
    painter.drawText(area, Qt::AlignCenter, text);
}

void paint_annotations(QPainter& painter, const Map& map, const Ids& chosen, const QList<QLineF>& keep_off) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    Annotator annotator(painter, map, chosen);
    std::ranges::for_each(keep_off, [&](const QLineF& line) { annotator.reserve(line); });
    annotator.mark_findings();
    annotator.mark_states();
    if (map.options.names) {
        annotator.write_names();
    }
    painter.restore();
}

} // namespace sandtable::render
