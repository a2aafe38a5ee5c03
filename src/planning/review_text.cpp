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
    ReviewSection unseen{messages::heading_unseen()};
    for (const UnseenPiece& piece : observation.unseen) {
        unseen.lines.push_back({messages::piece_and_remark(battle.label_of(piece.id), piece.advice), {}, {piece.id}});
    }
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
        error = std::max(error, piece.error);
    }
    return messages::review_totals(observation.seen.size(), observation.seen.size() + observation.unseen.size(),
                                   std::ranges::count(review.moves, true, &ObservedMove::moved), Measured{error});
}

} // namespace sandtable::planning
