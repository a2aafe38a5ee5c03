#include "sandtable/planning/approach.hpp"

#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/blanks.hpp"

namespace sandtable::planning {

std::optional<rules::Limit> first_limit(const Game& game, const Report& report, const Ids& ids, const Motion& motion,
                                        rules::MoveKind kind) {
    if (game.battle.turn == 0) {
        return std::nullopt;
    }
    const rules::Routes routes(*game.ruleset, game.battle, report);
    std::optional<rules::Limit> first;
    try {
        for (const std::string& id : ids) {
            if (const Character* character = game.battle.character(id);
                character && character->joined() && has(ids, character->leads)) {
                continue;
            }
            const rules::Route route = routes.of(*game.battle.subject(id), {motion}, kind, ids);
            if (!route.limits.empty() && (!first || route.free_share() < first->share)) {
                first = route.limits.front();
            }
        }
    } catch (const expr::Error& error) {
        const Message why = messages::cannot_judge(rules::explained(*game.ruleset, error));
        return rules::Limit{0, why, Refusal{.message = why, .kind = Refusal::Kind::Invalid}};
    }
    return first;
}

Actions line_up_with(const Game& game, const Report& report, std::size_t unit, std::size_t enemy, Vec wanted) {
    const UnitReport& own = report.units[unit];
    const Ids ids{game.battle.units[unit]->id};
    const Box body = report.units[enemy].body();
    const Pose place = rules::place_against(own, body, rules::facing_toward(body, own.at->position), wanted);
    const double degrees = turn_between(own.at->facing, place.facing);
    if (std::abs(degrees) > rules::sharpest_squaring ||
        game.battle.units[unit]->side == game.battle.units[enemy]->side) {
        return {};
    }
    const Vec corner = own.body().corners().at(degrees < 0 ? 0 : 1);
    const auto after_turn = [&](const Action& turn, Vec about) {
        const Action move{act::Move{ids, place.position - turned(own.at->position, about, degrees)}};
        return std::abs(degrees) < 1e-6 ? Actions{move} : Actions{turn, move};
    };
    for (const Actions& actions :
         {after_turn({act::Wheel{ids, degrees}}, corner), after_turn({act::Pivot{ids, degrees}}, own.body().centre)}) {
        const Outcome outcome = rules::apply_all(*game.ruleset, game.battle, actions);
        if (const auto* applied = std::get_if<Applied>(&outcome)) {
            const Unit* moved = applied->battle.unit(ids.front());
            if (moved && moved->trail.ways_out.empty()) {
                return actions;
            }
        }
    }
    return {};
}

} // namespace sandtable::planning
