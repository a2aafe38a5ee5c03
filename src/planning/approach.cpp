#include "sandtable/planning/approach.hpp"

#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::planning {
namespace {

constexpr double sharpest_turn = 60;

/// The facing that looks at the side of a body on which a point lies.
double facing_toward(const Box& body, Vec from) {
    constexpr std::array turns{180, 90, -90, 0}; // In the order of rules::Arc.
    return normal_angle(facing_of(-body.back()) + turns.at(static_cast<std::size_t>(rules::arc_at(body, from))));
}

/// Where the unit's front lies against one side of a body. It meets a corner or the middle if it is near to that.
Pose place_against(const UnitReport& own, const Box& body, double facing, Vec wanted) {
    constexpr double pull = 8;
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

std::vector<Pose> places_against(const UnitReport& own, const UnitReport& enemy, Vec came_from) {
    constexpr std::size_t most_stands = 3;
    const auto square_to = [&](const Box& body) {
        const double facing = facing_toward(body, came_from);
        const double turn = turn_between(own.at->facing, facing);
        return std::abs(turn) <= sharpest_turn ? facing : normal_angle(facing - turn + std::remainder(turn, 90));
    };
    const Box body = enemy.body();
    const double facing = square_to(body);
    std::vector<Pose> places;
    for (const double bases : {0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0}) {
        const Vec wanted = own.at->position + right_of(facing) * (bases * own.stands.front().size.width);
        const Pose place = place_against(own, body, facing, wanted);
        if (std::ranges::count(places, place) == 0) {
            places.push_back(place);
        }
    }
    // A ring has no straight side, and skirmishers stand ahead of the body.
    std::vector<Stand> stands = enemy.stands;
    std::ranges::sort(stands, {}, [&](const Stand& each) { return norm(each.box().centre - own.at->position); });
    for (const Stand& stand : std::span(stands).first(std::min(most_stands, stands.size()))) {
        const Pose place = place_against(own, stand.box(), square_to(stand.box()), own.at->position);
        places.insert(stand.skirmisher ? places.begin() : places.end(), place);
    }
    return places;
}

Actions line_up_with(const Game& game, const Report& report, std::size_t unit, std::size_t enemy, Vec wanted) {
    const UnitReport& own = report.units[unit];
    const Ids ids{game.battle.units[unit]->id};
    const Box body = report.units[enemy].body();
    const Pose place = place_against(own, body, facing_toward(body, own.at->position), wanted);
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
