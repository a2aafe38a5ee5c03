#include "sandtable/play/arrivals.hpp"

#include "rehearsal.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "sandtable/rules/blanks.hpp"

namespace sandtable::play {
namespace {

Message where_to_put(const Rehearsal& table, const Arrival& arrival, const std::string& side, Pose at) {
    const auto entrance = rules::entrance_of(table.ruleset(), table.battle(), arrival, side);
    const auto gate = std::ranges::find(entrance->gates, at.facing,
                                        [](const rules::Gate& each) { return rules::facing_inward(each.edge); });
    if (gate == entrance->gates.end()) {
        return messages::from_two_edges(Measured{at.position.x}, Measured{at.position.y});
    }
    return gate->edge == TableEdge::North || gate->edge == TableEdge::South
               ? messages::from_the_west(rules::edge_name(gate->edge), Measured{at.position.x})
               : messages::from_the_north(rules::edge_name(gate->edge), Measured{at.position.y});
}

ProposedArrival bring_on(Rehearsal& table, const std::string& id, std::optional<Vec> near) {
    const Arrival arrival = *table.battle().scenario.arrival_of(id);
    const std::string side = table.battle().piece(id)->side;
    ProposedArrival proposed{.piece = id, .way = rules::way_of(table.ruleset(), table.battle(), arrival)};
    Message objection = messages::no_room_to_arrive();
    try {
        if (const auto at = rules::place_to_arrive(table.ruleset(), table.battle(), table.report(),
                                                   *table.battle().subject(id), near)) {
            objection = table.attempt({{act::Place{id, at}}});
            proposed.at = objection.empty() ? at : std::nullopt;
        }
    } catch (const expr::Error& error) {
        objection = rules::explained(table.ruleset(), error);
    }
    proposed.where = proposed.at ? where_to_put(table, arrival, side, *proposed.at) : objection;
    return proposed;
}

} // namespace

ArrivalProposal propose_arrivals(const Game& game, const std::vector<rules::Owed>& owed, std::optional<Vec> near) {
    Draft draft{Position(game)};
    Rehearsal rehearsal(draft);
    std::vector<ProposedArrival> arrivals;
    for (const rules::Owed& each : owed) {
        if (each.kind != rules::Owed::Kind::Arrival) {
            continue;
        }
        if (!arrivals.emplace_back(bring_on(rehearsal, game.battle.id_of(each.subject), near)).at) {
            rehearsal.attempt({rules::skipping(game.battle, each)});
        }
    }
    return {std::move(arrivals), draft.actions(), draft.battle()};
}

} // namespace sandtable::play
