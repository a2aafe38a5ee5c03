#include "sandtable/planning/approach.hpp"

#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/sighting.hpp"

namespace sandtable::planning {
namespace {

/// Where the unit's front lies against one side of an enemy. It meets a corner or the middle if it is near to that.
Pose place_against(const UnitReport& own, const UnitReport& enemy, Vec wanted) {
    constexpr double pull = 8;
    constexpr std::array turns{180, 90, -90, 0}; // In the order of rules::Arc.
    const Box body = enemy.body();
    const double facing =
        normal_angle(enemy.at->facing + turns.at(static_cast<std::size_t>(rules::arc_at(body, own.at->position))));
    const Vec right = right_of(facing);
    const double theirs = body.extent_along(right);
    const double ours = own.measurements.size.width / 2;
    const double furthest = theirs + ours - std::min(own.stands.front().size.width, 2 * theirs);
    double aside = std::clamp(dot(wanted - body.centre, right), -furthest, furthest);
    const double mark =
        std::ranges::min({0.0, theirs - ours, ours - theirs}, {}, [&](double each) { return std::abs(each - aside); });
    aside = std::abs(mark - aside) <= pull ? mark : aside;
    return {body.centre + right * aside - ahead_of(facing) * body.extent_along(ahead_of(facing)), facing};
}

} // namespace

std::optional<rules::Limit> first_limit(const Game& game, const Report& report, const Ids& ids, const Motion& motion,
                                        rules::MoveKind kind) {
    const rules::Routes routes(*game.ruleset, game.battle, report);
    std::optional<rules::Limit> first;
    try {
        for (const std::string& id : game.battle.turn > 0 ? ids : Ids()) {
            if (const Character* character = game.battle.character(id);
                character && character->joined() && has(ids, character->leads)) {
                continue;
            }
            const rules::Route route = routes.of(*game.battle.subject(id), {motion}, kind, ids);
            if (!route.limits.empty() && (!first || route.free_share() < first->share)) {
                first = route.limits.front();
            }
        }
    } catch (const expr::Error&) {
        return std::nullopt; // The move is refused, with the reason.
    }
    return first;
}

Actions line_up_with(const Game& game, const Report& report, std::size_t unit, std::size_t enemy, Vec wanted) {
    constexpr double sharpest_turn = 60;
    const UnitReport& own = report.units[unit];
    const Ids ids{game.battle.units[unit]->id};
    const Pose place = place_against(own, report.units[enemy], wanted);
    const double degrees = turn_between(own.at->facing, place.facing);
    if (std::abs(degrees) > sharpest_turn || game.battle.units[unit]->side == game.battle.units[enemy]->side) {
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
