#include "counters.hpp"
#include "name_tags.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/remarks.hpp"
#include "scales.hpp"

#include <QPainter>
#include <QPainterPath>

#include <bit>
#include <unordered_map>
#include <unordered_set>

namespace sandtable::render {
namespace {

/// Which parts of the surface are taken, in coarse cells.
class Occupancy {
public:
    explicit Occupancy(QSizeF size)
        : columns_(static_cast<int>(size.width() / cell) + 1), rows_(static_cast<int>(size.height() / cell) + 1),
          taken_(static_cast<std::size_t>(columns_ / word_cells + 1) * rows_) {}

    void take(const QRectF& area) {
        for_words(area, [this](std::size_t word, Word mask) { taken_[word] |= mask; });
    }
    [[nodiscard]] int count(const QRectF& area) const {
        int taken = 0;
        for_words(area, [&](std::size_t word, Word mask) {
            if (const Word both = taken_[word] & mask; both != 0) {
                taken += std::popcount(both);
            }
        });
        return taken;
    }

private:
    using Word = std::uint64_t;
    static constexpr int word_cells = 64;
    static constexpr double cell = 3;

    /// Calls `visit` with the index of each word that the area covers, and a mask of the area's cells in that word.
    template <class Visit>
    void for_words(const QRectF& area, const Visit& visit) const {
        const QRect cells = cells_of(area);
        for (int word = cells.left() / word_cells; word <= cells.right() / word_cells; ++word) {
            const int first = std::max(cells.left() - word * word_cells, 0);
            const int last = std::min(cells.right() - word * word_cells, word_cells - 1);
            const Word mask = (~Word{} << first) & (~Word{} >> (word_cells - 1 - last));
            for (int row = cells.top(); row <= cells.bottom(); ++row) {
                visit(static_cast<std::size_t>(word) * rows_ + row, mask);
            }
        }
    }
    [[nodiscard]] QRect cells_of(const QRectF& area) const {
        const auto index = [](double at, int count) {
            return static_cast<int>(std::clamp(at / cell, 0.0, count - 1.0));
        };
        return {QPoint(index(area.left(), columns_), index(area.top(), rows_)),
                QPoint(index(area.right(), columns_), index(area.bottom(), rows_))};
    }
    int columns_;
    int rows_;
    std::vector<Word> taken_;
};

QRectF tag_area(const QPainter& painter, const Viewport& view, QPointF centre, const QString& text) {
    QRectF area(0, 0, QFontMetricsF(map_font(11, true), painter.device()).horizontalAdvance(text) + 12, tag_height + 3);
    area.moveCenter(centre);
    area.moveLeft(std::max(ruler_width + 2, std::min(area.left(), view.size.width() - area.width() - 2)));
    area.moveTop(std::max(ruler_width + 2, std::min(area.top(), view.size.height() - area.height() - 2)));
    return area;
}

class Annotator {
public:
    Annotator(QPainter& painter, const Map& map)
        : painter_(painter), map_(map), view_(map.view), text_cells_(map.view.size), piece_cells_(map.view.size) {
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
        for (const Shown& each : shown_) {
            by_id_.emplace(each.piece->id, &each);
            piece_cells_.take(view_.to_screen(each.footprint->bounds()));
            if (!each.unit) { // A name may lap over a unit, but would hide a character.
                text_cells_.take(view_.to_screen(each.footprint->bounds()));
            }
        }
        text_cells_.take(QRectF(0, view_.size.height() - 24, 220, 24)); // The scale bar.
    }

    void reserve(const QLineF& line) {
        constexpr double half = 4;
        const int steps = static_cast<int>(std::clamp(line.length() / half, 1.0, 2000.0));
        for (int step = 0; step <= steps; ++step) {
            text_cells_.take(QRectF(line.pointAt(1.0 * step / steps) - QPointF(half, half), QSizeF(half, half) * 2));
        }
    }

    void mark_findings(const Ids& chosen) {
        constexpr std::size_t few_warnings = 2;
        std::unordered_set<const Shown*> marked;
        for (const Finding& finding : map_.report.findings) {
            const QColor& colour = finding.severity == Severity::Error ? colours::error : colours::warning;
            if (finding.accepted) {
                continue;
            }
            for (const std::string& id : finding.subjects) {
                if (const auto found = by_id_.find(id); found != by_id_.end() && marked.insert(found->second).second) {
                    mark_piece(*found->second, colour, finding.severity == Severity::Error ? "!" : "?",
                               has(chosen, id));
                }
            }
            painter_.setPen(QPen(colour, 2));
            painter_.setBrush(QColor(255, 235, 120, 150));
            for (const Box& place : finding.places) {
                painter_.drawPolygon(view_.to_screen(place));
            }
            // Measuring many warnings would hide the army, so those are drawn only for a selected piece.
            const bool measured = finding.severity == Severity::Error || map_.report.warnings <= few_warnings ||
                                  (!finding.subjects.empty() && has(chosen, finding.subjects.front()));
            if (finding.line && measured) {
                mark_measure(*finding.line, finding.limit, colour);
            }
        }
    }

    void mark_states() {
        for (const Shown& each : shown_) {
            const std::string text = rules::counters_of(map_.ruleset, each.piece->record, *each.facts, each.unit);
            if (text.empty()) {
                continue;
            }
            const QString letters = one_line(text);
            QPointF centre = view_.to_screen(each.footprint->hull().corners()[3]);
            if (!each.unit) { // It would hide so small a piece, so it goes beside him.
                const QRectF around = view_.to_screen(each.footprint->bounds());
                centre = {around.right() + counter_size(letters).width() / 2, around.top()};
            }
            text_cells_.take(paint_counter(painter_, centre, letters));
        }
    }

    void write_names(const Ids& chosen) {
        const std::unordered_set<std::string_view> first(chosen.begin(), chosen.end());
        // Units are named before characters, as they are what one looks for.
        for (const int pass : {0, 1, 2}) {
            for (const Shown& each : shown_) {
                const int turn = first.contains(each.piece->id) ? 0 : (each.unit ? 1 : 2);
                const Size size = each.footprint->bounds().size();
                // In a crowd only the larger pieces are named.
                const bool large =
                    std::max(size.width, size.depth) * view_.scale >= (each.unit && shown_.size() > 80 ? 17 : 7);
                if (turn == pass && (large || (pass == 0 && chosen.size() == 1))) {
                    write_name(each, pass == 0 && chosen.size() == 1 ? 15 : 4); // Clear of its handles.
                }
            }
        }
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

    void mark_piece(const Shown& shown, const QColor& colour, const QString& sign, bool has_handles) {
        const QPolygonF frame = view_.to_screen(shown.footprint->hull().grown(3 / view_.scale));
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(colours::paper, 3.5, Qt::SolidLine, Qt::SquareCap, Qt::RoundJoin));
        painter_.drawPolygon(frame);
        painter_.setPen(QPen(colour, 1.8, Qt::DashLine));
        painter_.drawPolygon(frame);
        const Vec corner = shown.footprint->hull().grown(7 / view_.scale).corners().at(has_handles ? 2 : 1);
        text_cells_.take(paint_counter(painter_, view_.to_screen(corner), sign, colour, Qt::white));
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

    /// The place beside a piece that is clear of other text and covers least of the pieces, preferably behind it.
    [[nodiscard]] std::optional<QRectF> place_for(const Shown& shown, QSizeF size, double gap) const {
        // A character who stands in a unit is named beside the unit, preferably ahead of it.
        const Character* character = shown.unit ? nullptr : static_cast<const Character*>(shown.piece);
        const auto host = character && character->joined() ? by_id_.find(character->leads) : by_id_.end();
        const Footprint& beside = *(host == by_id_.end() ? shown : *host->second).footprint;
        const QRectF surface = QRectF({}, view_.size).adjusted(ruler_width, ruler_width, 0, 0);
        const QRectF around = view_.to_screen(beside.bounds()).adjusted(-gap, -gap, gap, gap) & surface;
        if (std::min(around.width(), around.height()) < 10) {
            return std::nullopt;
        }
        const double rear = (ahead_of(shown.facing).y <= 0) == (host == by_id_.end()) ? 1 : -1;
        const double x = (around.width() + size.width()) / 2;
        const double y = rear * (around.height() + size.height()) / 2;
        const double slide = std::abs(size.width() - around.width()) / 2;
        std::optional<QRectF> best;
        int least = static_cast<int>(size.width() * size.height() / 30);
        for (const QPointF offset :
             {QPointF(0, y), {0, -y}, {slide, y}, {-slide, y}, {slide, -y}, {-slide, -y}, {x, 0}, {-x, 0}}) {
            QRectF area({}, size);
            area.moveCenter(around.center() + offset);
            if (!surface.contains(area) || text_cells_.count(area) > 0) {
                continue;
            }
            if (const int covered = piece_cells_.count(area); covered < least) {
                least = covered;
                best = area;
            }
        }
        return best;
    }

    void write_name(const Shown& shown, double gap) {
        const QColor colour = side_colour(map_.battle, shown.piece->side).darker(190);
        for (const double room : {190.0, 70.0}) {
            const NameTag& tag = names_.tag(shown.piece->label(), !shown.unit, room, colour);
            if (const auto area = place_for(shown, tag.size, gap)) {
                names_.paint(tag, area->topLeft());
                text_cells_.take(*area);
                return;
            }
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
    Occupancy text_cells_;
    Occupancy piece_cells_;
    NameTags names_{painter_};
    std::vector<QRectF> tags_;
    std::vector<Shown> shown_;
    std::unordered_map<std::string_view, const Shown*> by_id_;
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
    Annotator annotator(painter, map);
    std::ranges::for_each(keep_off, [&](const QLineF& line) { annotator.reserve(line); });
    annotator.mark_findings(chosen);
    annotator.mark_states();
    if (map.options.names) {
        annotator.write_names(chosen);
    }
    painter.restore();
}

} // namespace sandtable::render
