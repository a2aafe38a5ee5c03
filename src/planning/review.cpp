#include "sandtable/planning/review.hpp"

#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/doubt.hpp"
#include "sandtable/rules/route.hpp"

#include <numeric>

namespace sandtable::planning {
namespace {

/// The pieces are placed one by one, so each waits for those whose old ground it takes: it never met them there.
std::vector<std::size_t> order_of_placing(const Battle& battle, const Report& report,
                                          const std::vector<SeenPiece>& seen) {
    std::vector<Footprint> from;
    std::vector<Footprint> to;
    for (const SeenPiece& piece : seen) {
        from.push_back(*rules::footprint_of(battle, report, piece.id));
        const auto pose = rules::pose_of(battle, report, piece.id);
        to.push_back(pose ? from.back().moved(Motion::between(*pose, piece.at)) : Footprint());
    }
    std::vector<std::size_t> waiting(seen.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::vector<std::size_t> order;
    while (!waiting.empty()) {
        const auto free = std::ranges::find_if(waiting, [&](std::size_t own) {
            return std::ranges::none_of(waiting, [&](std::size_t other) {
                return other != own && to[own].bounds().grown(seen[own].error).meets(from[other].bounds());
            });
        });
        const auto next = free == waiting.end() ? waiting.begin() : free;
        order.push_back(*next);
        waiting.erase(next);
    }
    return order;
}

void weigh_against_allowance(ObservedMove& move, const Game& game, const rules::Routes& routes, Subject piece) {
    try {
        move.allowance = routes.allowance(piece);
    } catch (const expr::Error& error) {
        move.breaches.push_back(rules::failure_sentence(*game.ruleset, game.battle.name_of(piece), error));
        return;
    }
    const double spent = routes.spent(piece);
    if (!move.allowance || spent == 0) {
        return;
    }
    const Measured distance{move.distance};
    const Stated allowance{*move.allowance};
    move.summary = std::abs(spent - move.distance) < 1 ? messages::has_moved_all(distance, allowance)
                                                       : messages::has_moved_of(distance, Measured{spent}, allowance);
    move.in_doubt = *move.allowance > 0 &&
                    std::abs(spent - *move.allowance) <= rules::doubt_over(*move.allowance, move.piece.error);
    if (move.in_doubt) {
        move.summary = messages::with_close_call(move.summary);
    }
}

/// Places each piece again where it now is, with the error that the table's size adds. Had it been placed with that
/// error at first, a real move could have passed for none.
Actions widening_for_size(const Review& review) {
    if (std::ranges::none_of(review.moves, [](const ObservedMove& move) { return move.piece.size_error > 0; })) {
        return {};
    }
    const Battle& battle = review.after.battle;
    const Report report = rules::check(*review.after.ruleset, battle);
    Actions actions;
    for (const ObservedMove& move : review.moves) {
        const std::string& id = move.piece.id;
        if (const auto at = rules::pose_of(battle, report, id)) {
            actions.push_back({act::Place{id, at, true, battle.piece(id)->trail.error + move.piece.size_error}});
        }
    }
    return actions;
}

void describe_moves(Review& review, const Battle& before, const Report& earlier) {
    const Battle& battle = review.after.battle;
    const rules::Routes routes(*review.after.ruleset, battle, review.report);
    for (ObservedMove& move : review.moves) {
        const std::string& id = move.piece.id;
        const auto from = rules::pose_of(before, earlier, id);
        const auto to = rules::pose_of(battle, review.report, id);
        if (to) {
            move.piece = {id, *to, battle.piece(id)->trail.error};
        }
        move.moved = from != to;
        move.summary = move.moved ? messages::has_arrived() : messages::has_not_moved();
        if (!move.moved || !from || !to) {
            continue;
        }
        const Motion motion = Motion::between(*from, *to);
        const Footprint& ground = *rules::footprint_of(before, earlier, id);
        const Vec middle = ground.hull().centre;
        move.distance = battle.unit(id) ? rules::furthest_travel(ground, motion) : norm(motion(middle) - middle);
        if (rules::only_corrects(move.distance, before.piece(id)->trail.error, move.piece.error) &&
            (battle.turn == 0 || routes.spent(*battle.subject(id)) == 0)) {
            move.moved = false;
            move.summary = messages::was_corrected(Measured{move.distance});
            move.distance = 0;
            continue;
        }
        move.summary = messages::has_moved(Measured{move.distance});
        if (battle.turn > 0) {
            weigh_against_allowance(move, review.after, routes, *battle.subject(id));
        }
    }
}

} // namespace

Review review_of(const Game& game, const Observation& observation) {
    const Report earlier = rules::check(*game.ruleset, game.battle);
    Review review{.after = game};
    // Answers what the action breaks, or why it cannot be done.
    const auto record = [&](const Action& action) {
        std::vector<Message> breaches;
        Outcome outcome = rules::apply(*game.ruleset, review.after.battle, action);
        if (auto* applied = std::get_if<Applied>(&outcome)) {
            review.actions.push_back(action);
            review.after.battle = std::move(applied->battle);
            for (const LogEntry& entry : applied->log) {
                if (entry.message.pattern() == messages::table_shows_breach.pattern) {
                    breaches.push_back(std::get<Message>(entry.message.arguments().front().value));
                }
            }
        } else {
            breaches.push_back(std::get<Refusal>(outcome).message);
        }
        return breaches;
    };
    review.moves.resize(observation.seen.size());
    for (const std::size_t i : order_of_placing(game.battle, earlier, observation.seen)) {
        const SeenPiece& piece = observation.seen[i];
        // While the table's size is in doubt the old place and the new share that error, so it excuses no move.
        if (const auto was = rules::pose_of(game.battle, earlier, piece.id); was && piece.size_error > 0) {
            record({act::Place{piece.id, was, true, piece.error}});
        }
        review.moves[i] = {.piece = piece, .breaches = record({act::Place{piece.id, piece.at, true, piece.error}})};
    }
    for (const Action& action : widening_for_size(review)) {
        record(action);
    }
    if (observation.picture) {
        record({act::Put{.pictures = {*observation.picture}}});
    }
    review.report = rules::check(*game.ruleset, review.after.battle);
    describe_moves(review, game.battle, earlier);
    return review;
}

} // namespace sandtable::planning
