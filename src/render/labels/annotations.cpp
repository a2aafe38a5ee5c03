#include "labels.hpp"
#include "lettering.hpp"
#include "render/scenario.hpp"
#include "sandtable/rules/places.hpp"

#include <QPainter>

#include <functional>
#include <unordered_set>

namespace sandtable::render {
namespace {

const QColor& colour_of(Severity severity) {
    return severity == Severity::Error ? colours::error : colours::warning;
}

class Annotator {
public:
    Annotator(QPainter& painter, const Map& map)
        : painter_(painter), map_(map), view_(map.view), tags_(painter), labeller_(map, tags_) {}

    void reserve(const QLineF& line) { labeller_.reserve(line); }

    /// A dashed frame round each piece that is at fault, and a patch on the very bases where a finding gives them.
    void mark_faults() {
        const auto faults = faults_of(map_.report);
        const auto frame_all = [&](const auto& pieces, const auto& entries) {
            for (std::size_t i = 0; i < pieces.size() && !faults.empty(); ++i) {
                const auto fault = faults.find(pieces[i]->id);
                if (fault != faults.end() && entries[i].footprint.bounds().meets(view_.visible())) {
                    painter_.setPen(QPen(colour_of(fault->second), 1.6, Qt::DashLine));
                    painter_.drawPolygon(view_.to_screen(entries[i].footprint.hull().grown(2.5 / view_.scale)));
                }
            }
        };
        painter_.setBrush(Qt::NoBrush);
        frame_all(map_.battle.units, map_.report.units);
        frame_all(map_.battle.characters, map_.report.characters);
        painter_.setBrush(QColor(255, 235, 120, 150));
        for (const Finding& finding : map_.report.findings) {
            for (const Box& place : finding.places) {
                if (!finding.accepted) {
                    painter_.setPen(QPen(colour_of(finding.severity), 2));
                    painter_.drawPolygon(view_.to_screen(place));
                }
            }
        }
    }

    /// Draws the measures of the findings that `wanted` picks.
    void mark_measures(const std::function<bool(const Finding&)>& wanted) {
        for (const Finding& finding : map_.report.findings) {
            if (finding.line && !finding.accepted && wanted(finding)) {
                mark_measure(*finding.line, finding.limit,
                             finding.code == code::close_call ? colours::warning : colours::error);
            }
        }
    }

    /// A caption that finds no free place is left out.
    void mark_scenario() {
        if (map_.battle.scenario.empty()) {
            return;
        }
        const std::vector<PlaceCaption> captions =
            paint_scenario_marks(painter_, map_, rules::objective_holders(map_.ruleset, map_.battle, map_.report));
        for (const PlaceCaption& caption : captions) {
            if (caption.mark.intersects(QRectF({}, view_.size))) {
                labeller_.reserve(caption.mark);
            }
        }
        for (const PlaceCaption& caption : captions) {
            const auto place =
                std::ranges::find_if(caption.places, [&](const QRectF& each) { return labeller_.is_free(each); });
            if (place != caption.places.end() && map_.options.names && !map_.options.sparse) {
                paint_caption(painter_, caption, *place);
                labeller_.reserve(*place);
            }
        }
    }

    void write_labels(std::string_view chosen, std::shared_ptr<KeptLabels>* kept) {
        const std::vector<Label> labels = labeller_.place(chosen, kept ? kept->get() : nullptr);
        painter_.setPen(QPen(QColor(34, 37, 41, 150), 1));
        for (const Label& label : labels) {
            if (!label.leader.isNull()) {
                painter_.drawLine(label.leader);
            }
        }
        for (const Label& label : labels) {
            tags_.paint(*label.tag, label.area.topLeft());
        }
        if (kept && !*kept) {
            *kept = std::make_shared<KeptLabels>(labeller_.keep());
        }
    }

    void write_name(const Terrain& terrain) {
        const auto& points = terrain.region.points;
        const std::size_t along = (points.size() - 1) / 3; // Off the middle, where roads tend to cross rivers.
        const Vec anchor =
            terrain.region.width ? (points[along] + points[along + 1]) * 0.5 : terrain.region.bounds().centre();
        if (terrain.name.empty() || !QRectF({}, view_.size).contains(view_.to_screen(anchor))) {
            return;
        }
        const NameTag& tag = tags_.place_name(terrain.name);
        QRectF area({}, tag.size);
        area.moveCenter(view_.to_screen(anchor));
        if (labeller_.is_free(area)) {
            tags_.paint(tag, area.topLeft());
            labeller_.reserve(area);
        }
    }

private:
    /// The length goes on the middle of the line or, where it would hide something there, to one side.
    void mark_measure(const Segment& line, std::optional<double> limit, const QColor& colour) {
        // Two pieces may each have this gap to the other.
        const auto is_it = [&](const Segment& other) {
            return norm(other.from + other.to - line.from - line.to) < noise &&
                   std::abs(other.length() - line.length()) < noise;
        };
        if (std::ranges::any_of(lines_, is_it)) {
            return;
        }
        lines_.push_back(line);
        paint_measure_line(painter_, view_, line, colour, Qt::DashLine);
        const QLineF drawn(view_.to_screen(line.from), view_.to_screen(line.to));
        if (!QRectF({}, view_.size).contains(drawn.center())) {
            return;
        }
        const QString text = QString::fromStdString(format_length(line.length(), map_.options.unit, limit));
        const QRectF middle = tag_area(painter_, view_, drawn.center(), text);
        const QPointF aside =
            std::abs(drawn.dx()) > std::abs(drawn.dy()) ? QPointF(0, 15) : QPointF(middle.width() / 2 + 6, 0);
        QRectF area = middle.translated(-aside);
        for (const double steps : {0, -1, 1, -2, 2, -3, 3, -4, 4}) {
            const bool hides_line = steps == 0 && drawn.length() < middle.width() + 16;
            if (!hides_line && labeller_.is_free(middle.translated(aside * steps))) {
                area = middle.translated(aside * steps);
                break;
            }
        }
        if (std::ranges::none_of(lengths_, [&](const QRectF& other) { return other.intersects(area); })) {
            paint_tag(painter_, view_, area.center(), text, colour);
            lengths_.push_back(area);
            labeller_.reserve(area);
        }
    }

    QPainter& painter_;
    const Map& map_;
    const Viewport& view_;
    NameTags tags_;
    Labeller labeller_;
    std::vector<Segment> lines_;
    std::vector<QRectF> lengths_;
};

} // namespace

void paint_annotations(QPainter& painter, const Map& map, const Ids& chosen, const QList<QLineF>& keep_off,
                       std::shared_ptr<KeptLabels>* kept) {
    // Measuring many warnings would hide the army, so those are drawn only for a chosen piece.
    const auto is_always_measured = [&](const Finding& finding) {
        constexpr std::size_t few_warnings = 2;
        return finding.severity == Severity::Error || map.report.warnings <= few_warnings;
    };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    Annotator annotator(painter, map);
    std::ranges::for_each(keep_off, [&](const QLineF& line) { annotator.reserve(line); });
    annotator.mark_scenario();
    annotator.mark_faults();
    annotator.mark_measures(is_always_measured);
    annotator.write_labels(chosen.size() == 1 ? std::string_view(chosen.front()) : std::string_view(), kept);
    if (map.options.names && !map.options.sparse) {
        std::ranges::for_each(*map.battle.terrain, [&](const Terrain& terrain) { annotator.write_name(terrain); });
    }
    const std::unordered_set<std::string_view> ids(chosen.begin(), chosen.end());
    annotator.mark_measures([&](const Finding& finding) {
        return !is_always_measured(finding) &&
               std::ranges::any_of(finding.subjects, [&](const std::string& id) { return ids.contains(id); });
    });
    painter.restore();
}

} // namespace sandtable::render
