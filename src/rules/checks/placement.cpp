#include "close_calls.hpp"
#include "rules/scenario/exits.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/origins.hpp"
#include "survey.hpp"

namespace sandtable::rules {
namespace {

/// A heap of pieces would otherwise give a finding for every pair of them.
constexpr int most_pairs_for_a_piece = 12;

Message tolerance_phrase(const Survey& survey) {
    const Stated length{survey.tolerance.length};
    return survey.battle.tolerance || !follows_a_book(survey.ruleset) ? message_of(length)
                                                                      : messages::length_assumed(length);
}

/// `zone_of` is the side whose zone the piece sticks out of; with none it is off the table.
Finding sticking_out(const Survey& survey, std::size_t number, const Side* zone_of) {
    const Piece& piece = survey.piece(number);
    const Bounds area = zone_of ? *zone_of->zone : survey.battle.table_bounds();
    const Measured by{area.overhang(survey.footprint(number).bounds()), survey.tolerance.length};
    Finding finding{.code = code::off_table,
                    .subjects = {piece.id},
                    .citation = Citation{Origin::Ruling},
                    .measured = by.millimetres,
                    .limit = by.against};
    if (zone_of) {
        finding.code = code::outside_zone;
        finding.severity = Severity::Warning;
        finding.message = (survey.is_unit(number) ? messages::unit_outside_zone : messages::character_outside_zone)(
            piece, by, *zone_of, tolerance_phrase(survey));
    } else {
        finding.message = (survey.is_unit(number) ? messages::unit_off_table
                                                  : messages::character_off_table)(piece, by, tolerance_phrase(survey));
    }
    return finding;
}

/// Whether the piece is a unit on its way off by an edge that counts, or a character in one.
bool is_leaving(const Survey& survey, std::size_t piece) {
    const Battle& battle = survey.battle;
    const Character* character = survey.is_unit(piece) ? nullptr : &*battle.characters[piece - battle.units.size()];
    const Unit* unit = !character            ? &*battle.units[piece]
                       : character->joined() ? battle.unit(character->leads)
                                             : nullptr;
    return unit && exit_taken(survey.ruleset, battle, *unit);
}

void judge_edges(Survey& survey, std::size_t piece) {
    const Bounds& bounds = survey.footprint(piece).bounds();
    const Bounds table = survey.battle.table_bounds();
    const Side* side = survey.battle.turn == 0 ? survey.battle.side(survey.piece(piece).side) : nullptr;
    // The tolerance already allows for small slips, so only what passes it can be in doubt.
    const auto leaves = [&](const Bounds& area, std::string_view code) {
        const LimitCheck limit_check{code, survey.piece(piece), nullptr, area.overhang(bounds),
                                     survey.tolerance.length};
        return !within(limit_check.measured, limit_check.limit) && !keeps_limit(survey, limit_check);
    };
    if (leaves(table, code::off_table)) {
        if (!is_leaving(survey, piece)) {
            survey.add_measured(sticking_out(survey, piece, nullptr), {&survey.piece(piece)});
        }
    } else if (side && side->zone && leaves(*side->zone, code::outside_zone)) {
        survey.add_measured(sticking_out(survey, piece, side), {&survey.piece(piece)});
    }
}

std::optional<Finding> overlap_between(Survey& survey, std::size_t a, std::size_t b) {
    const auto found = overlap(survey.footprint(a), survey.footprint(b), survey.tolerance.length);
    const Piece& first = survey.piece(a);
    const Piece& second = survey.piece(b);
    if (!found || keeps_limit(survey, {code::overlap, first, &second, found->depth, survey.tolerance.length})) {
        return std::nullopt;
    }
    return Finding{.code = code::overlap,
                   .subjects = {first.id, second.id},
                   .message = messages::pieces_overlap(first, second, Measured{found->depth, survey.tolerance.length},
                                                       tolerance_phrase(survey)),
                   .citation = Citation{Origin::Ruling},
                   .measured = found->depth,
                   .limit = survey.tolerance.length};
}

std::optional<Finding> crowding_between(Survey& survey, std::size_t a, std::size_t b) {
    const auto& gap = survey.ruleset.minimum_gap;
    const Piece& first = survey.piece(a);
    const Piece& second = survey.piece(b);
    const bool friends = first.side == second.side;
    if (!gap || !survey.is_unit(b) || gap->between == (friends ? GapBetween::Enemies : GapBetween::Friends) ||
        is_engaged(survey.ruleset, *survey.battle.units[a]) || is_engaged(survey.ruleset, *survey.battle.units[b])) {
        return std::nullopt;
    }
    const double least = std::max(survey.report.units[a].ranges.gap, survey.report.units[b].ranges.gap);
    const auto line = shortest_line(survey.footprint(a), survey.footprint(b),
                                    least + doubt_between(survey.battle, first, &second, least));
    if (!line || least <= 0 || keeps_limit(survey, {code::too_close, first, &second, line->length(), least, line})) {
        return std::nullopt;
    }
    return Finding{.code = code::too_close,
                   .subjects = {first.id, second.id},
                   .message = messages::units_too_close(first, second, Measured{line->length(), least}, Stated{least}),
                   .citation = gap->citation,
                   .measured = line->length(),
                   .limit = least,
                   .line = line};
}

/// Enemies that a photograph shows just apart may really touch.
void query_contact(Survey& survey, std::size_t a, std::size_t b) {
    const Piece& first = survey.piece(a);
    const Piece& second = survey.piece(b);
    if (survey.most_doubt == 0 || !survey.is_unit(b) || first.side == second.side) {
        return;
    }
    const double tolerance = survey.tolerance.length;
    const auto line =
        shortest_line(survey.footprint(a), survey.footprint(b), doubt_between(survey.battle, first, &second));
    if (line && !within(line->length(), tolerance)) {
        static_cast<void>(keeps_limit(survey, {code::touching, first, &second, line->length(), tolerance, line}));
    }
}

/// Whether there is a finding on the two.
bool judge_pair(Survey& survey, std::size_t a, std::size_t b) {
    query_contact(survey, a, b);
    auto finding = overlap_between(survey, a, b);
    finding = finding ? finding : crowding_between(survey, a, b);
    if (finding) {
        survey.add_measured(std::move(*finding), {&survey.piece(a), &survey.piece(b)});
    }
    return finding.has_value();
}

} // namespace

void judge_placement(Survey& survey) {
    double widest_gap = 0;
    for (const UnitReport& unit : survey.report.units) {
        widest_gap = std::max(widest_gap, unit.ranges.gap);
    }
    if (survey.widest_gap != widest_gap) {
        survey.widest_gap = widest_gap;
        survey.disturb(everywhere);
    }
    survey.run(Pass::Placement, survey.piece_count(), [&](std::size_t piece) {
        const Bounds around = survey.place(piece).grown(widest_gap + doubt_over(widest_gap, survey.most_doubt));
        if (!survey.has_bases(piece)) {
            return around;
        }
        judge_edges(survey, piece);
        int pairs = 0;
        survey.report.index.while_meeting(around, [&](std::size_t earlier) {
            if (earlier < piece && survey.has_bases(earlier) && judge_pair(survey, earlier, piece)) {
                ++pairs;
            }
            return earlier < piece && pairs < most_pairs_for_a_piece;
        });
        return around;
    });
}

} // namespace sandtable::rules
