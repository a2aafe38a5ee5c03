// Proposing a compulsory move.
#include "rehearsal.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/rules/blanks.hpp"

namespace sandtable::play {
namespace {

bool has_run_off(const Rehearsal& table, const std::string& unit) {
    const UnitReport* now = table.laid(unit);
    return table.ruleset().movement.leaving && now && is_routing(table.ruleset(), *table.battle().unit(unit)) &&
           !within(table.battle().table_bounds().overhang(now->footprint.bounds()),
                   tolerance_of(table.ruleset(), table.battle()).length);
}

/// How far a unit gets along a way for a move of `cost`, once the terrain has taken its share.
double length_for(const Rehearsal& table, Subject unit, double way, double cost) {
    constexpr int halvings = 20;
    const rules::Routes routes = table.routes();
    const auto is_paid_for = [&](double length) {
        return within(routes.of(unit, {{ahead_of(way) * length}}, rules::MoveKind::Compulsory).cost, cost);
    };
    if (is_paid_for(cost)) {
        return cost;
    }
    Span span{0, cost};
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = (span.from + span.to) / 2;
        (is_paid_for(middle) ? span.from : span.to) = middle;
    }
    return span.from;
}

} // namespace

void make_compulsory_move(Rehearsal& rehearsal, ProposedMove& proposed, const rules::Owed& owed,
                          const Adjustment& adjustment) {
    const std::string id = proposed.pieces.front();
    const CompulsoryMove& move = *rehearsal.ruleset().compulsory_moves.find(owed.id);
    proposed.is_compulsory = true;
    if (!rehearsal.laid(id) ||
        std::ranges::count(rehearsal.battle().unit(id)->owed_moves, move.id, &OwedMove::move) == 0) {
        return; // It has gone with another.
    }
    proposed.has_distance = true;
    const Subject unit = *rehearsal.battle().subject(id);
    rules::Reckoning usual;
    if (move.distance) {
        usual = rules::reckon(rehearsal.ruleset(), rehearsal.battle(), rehearsal.report(), unit, *move.distance,
                              owed.target);
    }
    proposed.blanks = usual.blanks;
    if (!usual.number && !adjustment.distance) {
        proposed.note = messages::no_distance_known();
        return;
    }
    const double wanted = std::max(0.0, adjustment.distance ? *adjustment.distance : *usual.number);
    const auto path_of = [&](double length) {
        return rehearsal.routes().forced(unit, {owed.id, owed.target}, length, adjustment.veer);
    };
    rules::ForcedPath path = path_of(wanted);
    if (!adjustment.distance && !move.whole_fight) {
        if (const double slowed = length_for(rehearsal, unit, path.way, wanted); slowed < wanted) {
            path = path_of(slowed);
        }
    }
    const auto move_by = [&](double length) {
        return Actions{
            {act::Move{path.pieces, ahead_of(path.way) * length, move.id, length > 0 ? path.facing : std::nullopt}}};
    };
    proposed.distance =
        rehearsal.go({path.length}, move_by, move.runs ? Avoid::Overlaps : Avoid::OverlapsAndEdge).length;
    if (!within(wanted, *proposed.distance)) {
        proposed.note = messages::falls_short(Stated{wanted});
    }
    if (proposed.distance == 0) {
        if (const Message refusal = rehearsal.attempt(move_by(0)); !refusal.empty()) {
            proposed.note = refusal;
            rehearsal.attempt({{act::Skip{id, move.id}}});
        }
    }
    if (has_run_off(rehearsal, id)) {
        proposed.note = messages::runs_off();
    }
}

} // namespace sandtable::play
