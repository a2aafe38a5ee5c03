#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/planning/review.hpp"

#include <set>

namespace sandtable::planning {
namespace {

/// The new findings, and those that remain and need an answer.
std::vector<ReviewLine> finding_lines(const Report& earlier, const Report& later) {
    std::set<std::string> known;
    for (const Finding& finding : earlier.findings) {
        known.insert(finding.key());
    }
    std::vector<ReviewLine> lines;
    for (const Finding& finding : later.findings) {
        if (finding.severity == Severity::Error || finding.code == code::close_call || !known.contains(finding.key())) {
            lines.push_back({finding.message, finding.severity, finding.subjects});
        }
    }
    return lines;
}

/// Where many are hidden from one direction, a photograph from the middle of them will do for all.
std::vector<ReviewLine> unseen_lines(const Battle& battle, const std::vector<UnseenPiece>& unseen) {
    constexpr std::size_t most_listed_singly = 3;
    std::map<std::string_view, std::vector<const UnseenPiece*>> alike;
    for (const UnseenPiece& piece : unseen) {
        alike[piece.advice.pattern()].push_back(&piece);
    }
    std::vector<ReviewLine> lines;
    for (auto& [pattern, pieces] : alike) {
        std::ranges::stable_sort(pieces, {}, [](const UnseenPiece* piece) {
            const std::vector<Argument>& place = piece->advice.arguments();
            return place.empty() ? 0 : std::get<Stated>(place.front().value).millimetres;
        });
        const std::size_t together = pieces.size() > most_listed_singly ? pieces.size() : 1;
        for (std::size_t first = 0; first < pieces.size(); first += together) {
            ReviewLine& line = lines.emplace_back();
            std::vector<std::string> names;
            for (const UnseenPiece* piece : std::span(pieces).subspan(first, together)) {
                line.pieces.push_back(piece->id);
                names.push_back(battle.label_of(piece->id));
            }
            line.text = messages::piece_and_remark(list_of(names), pieces[first + together / 2]->advice);
        }
    }
    return lines;
}

ReviewLine move_line(const Battle& battle, const ObservedMove& move) {
    ReviewLine line{
        messages::piece_and_remark(battle.label_of(move.piece.id), move.summary), {}, {move.piece.id}, true};
    if (!move.breaches.empty()) {
        line.text = messages::move_and_breaches(line.text, MessageList{Join::Sentences, move.breaches});
        line.severity = Severity::Error;
    } else if (move.in_doubt) {
        line.severity = Severity::Warning;
    }
    return line;
}

} // namespace

std::vector<ReviewSection> review_sections(const Report& earlier, const Observation& observation,
                                           const Review& review) {
    const Battle& battle = review.after.battle;
    ReviewSection anomalies{messages::heading_anomalies()};
    for (const Anomaly& anomaly : observation.anomalies) {
        const auto marker = std::ranges::find(*battle.markers, anomaly.tag, &Marker::tag);
        anomalies.lines.push_back(
            {anomaly.message, Severity::Warning, marker == battle.markers->end() ? Ids() : Ids{marker->on}});
    }
    const ReviewSection unseen{messages::heading_unseen(), unseen_lines(battle, observation.unseen)};
    ReviewSection queried{messages::heading_queried()};
    ReviewSection moved{messages::heading_moved()};
    ReviewSection still{messages::heading_still()};
    for (const ObservedMove& move : review.moves) {
        const ReviewLine line = move_line(battle, move);
        ReviewSection& plain = move.moved ? moved : still;
        (line.severity ? queried : plain).lines.push_back(line);
    }
    std::vector<ReviewSection> sections{
        anomalies, {messages::heading_findings(), finding_lines(earlier, review.report)}, queried, unseen, moved,
        still};
    std::erase_if(sections, [](const ReviewSection& section) { return section.lines.empty(); });
    return sections;
}

Message review_summary(const Observation& observation, const Review& review) {
    double error = 0;
    for (const SeenPiece& piece : observation.seen) {
        error = std::max(error, piece.error + piece.size_error);
    }
    const auto breaches =
        std::ranges::count_if(review.moves, [](const ObservedMove& move) { return !move.breaches.empty(); });
    return messages::review_totals(observation.seen.size(), observation.seen.size() + observation.unseen.size(),
                                   std::ranges::count(review.moves, true, &ObservedMove::moved), Measured{error})
        .then(breaches > 0 ? messages::review_breaches(breaches) : Message());
}

} // namespace sandtable::planning
