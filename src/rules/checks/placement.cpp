#include "survey.hpp"

namespace sandtable::rules {
namespace {

/// A heap of pieces would otherwise give a finding for every pair of them.
constexpr int most_pairs_for_a_piece = 12;

Message tolerance_clause(const Survey& survey) {
    return Message::of("; the tolerance is ", Stated{survey.tolerance.length},
                       survey.battle.tolerance ? "." : " (assumed).");
}

std::string_view verb(const Survey& survey, std::size_t piece, std::string_view many, std::string_view one) {
    return survey.is_unit(piece) ? many : one;
}

Finding sticking_out(const Survey& survey, std::size_t piece, const Bounds& area, std::string_view code,
                     std::string_view where) {
    const Footprint& footprint = survey.footprint(piece);
    const double by = area.overhang(footprint.bounds());
    Finding finding = finding_on(survey.piece(piece), code,
                                 Message::of(survey.piece(piece).label(), verb(survey, piece, " reach ", " reaches "),
                                             Measured{by, survey.tolerance.length}, where, tolerance_clause(survey)),
                                 Citation{Origin::Ruling});
    finding.measured = by;
    finding.limit = survey.tolerance.length;
    return finding;
}

void judge_edges(Survey& survey, std::size_t piece) {
    const Bounds& bounds = survey.footprint(piece).bounds();
    const Bounds table = survey.battle.table_bounds();
    const Side* side = survey.battle.turn == 0 ? survey.battle.side(survey.piece(piece).side) : nullptr;
    if (!within(table.overhang(bounds), survey.tolerance.length)) {
        survey.add_measured(sticking_out(survey, piece, table, code::off_table, " past the table's edge"),
                            {&survey.piece(piece)});
    } else if (side && side->zone && !within(side->zone->overhang(bounds), survey.tolerance.length)) {
        Finding finding = sticking_out(survey, piece, *side->zone, code::outside_zone,
                                       " outside the deployment zone of " + side->label());
        finding.severity = Severity::Warning;
        survey.add_measured(std::move(finding), {&survey.piece(piece)});
    }
}

std::optional<Finding> overlap_between(const Survey& survey, std::size_t a, std::size_t b) {
    const auto found = overlap(survey.footprint(a), survey.footprint(b), survey.tolerance.length);
    if (!found) {
        return std::nullopt;
    }
    const Piece& first = survey.piece(a);
    const Piece& second = survey.piece(b);
    return Finding{.code = code::overlap,
                   .subjects = {first.id, second.id},
                   .message = Message::of(first.label(), " and ", second.label(), " overlap by ",
                                          Measured{found->depth, survey.tolerance.length}, tolerance_clause(survey)),
                   .citation = Citation{Origin::Ruling},
                   .measured = found->depth,
                   .limit = survey.tolerance.length};
}

std::optional<Finding> crowding_between(const Survey& survey, std::size_t a, std::size_t b) {
    const auto& gap = survey.ruleset.minimum_gap;
    const Piece& first = survey.piece(a);
    const Piece& second = survey.piece(b);
    const bool friends = first.side == second.side;
    if (!gap || !survey.is_unit(b) || gap->between == (friends ? GapBetween::Enemies : GapBetween::Friends) ||
        (!friends && (survey.battle.units[a]->engaged || survey.battle.units[b]->engaged))) {
        return std::nullopt;
    }
    const auto line = shortest_line(survey.footprint(a), survey.footprint(b), gap->distance);
    if (!line || within(gap->distance, line->length())) {
        return std::nullopt;
    }
    return Finding{.code = code::too_close,
                   .subjects = {first.id, second.id},
                   .message = Message::of(first.label(), " and ", second.label(), " are ",
                                          Measured{line->length(), gap->distance}, " apart; units must keep ",
                                          Stated{gap->distance}, " between them."),
                   .citation = gap->citation,
                   .measured = line->length(),
                   .limit = gap->distance,
                   .line = line};
}

} // namespace

void judge_placement(Survey& survey) {
    const double reach = survey.ruleset.minimum_gap ? survey.ruleset.minimum_gap->distance : 0;
    for (std::size_t piece = 0; piece < survey.piece_count(); ++piece) {
        if (!survey.has_bases(piece)) {
            continue;
        }
        judge_edges(survey, piece);
        int pairs = 0;
        for (const std::size_t earlier : survey.index.meeting(survey.footprint(piece).bounds().grown(reach))) {
            if (earlier >= piece || pairs == most_pairs_for_a_piece) {
                break;
            }
            auto finding = overlap_between(survey, earlier, piece);
            finding = finding ? finding : crowding_between(survey, earlier, piece);
            if (finding) {
                survey.add_measured(std::move(*finding), {&survey.piece(earlier), &survey.piece(piece)});
                ++pairs;
            }
        }
    }
}

} // namespace sandtable::rules
