// Finding the way from a charger to its target.
#include "charge_path.hpp"
#include "going.hpp"
#include "halting_places.hpp"
#include "pace.hpp"
#include "room.hpp"
#include "rules/contact/contact.hpp"
#include "sandtable/rules/apply.hpp"
#include <set>

namespace sandtable::rules {
namespace {

/// The paths from one unit to one enemy. Those on open ground are quick to list, and each is then checked against the
/// table only when it is wanted.
class ChargePaths {
public:
    ChargePaths(const World& world, Subject unit, Subject target)
        : world_(world), unit_(unit), own_(world.layout().units[unit.index]), enemy_(*world.ground(target)),
          tolerance_(tolerance_of(world.ruleset, world.battle)),
          squares_up_(std::ranges::any_of(
              world.ruleset.events, [](const Event& event) { return event.is_charge && !event.aligns_by.empty(); })) {}

    /// One for each wheel that brings the target ahead, as if nothing else were on the table.
    [[nodiscard]] std::vector<ChargePath> on_open_ground(double most_wheel) const {
        constexpr double step = 2.5;
        const double most = std::clamp(most_wheel, 0.0, 180.0);
        std::vector<double> wheels{0, std::remainder(turn_between(own_.at->facing, enemy_.facing), 90)};
        for (int steps = 1; steps * step < most + step; ++steps) {
            wheels.push_back(std::min(steps * step, most));
            wheels.push_back(-wheels.back());
        }
        std::vector<ChargePath> paths;
        for (const double degrees : wheels) {
            if (const auto path = std::abs(degrees) <= most ? after_wheel(degrees) : std::nullopt) {
                paths.push_back(*path);
            }
        }
        return paths;
    }

    /// The path with its real cost and its end, if the table lets the unit take it.
    [[nodiscard]] std::optional<ChargePath> checked(ChargePath path) const {
        const Motion wheel = wheel_of(own_.body(), path.degrees);
        const Motion run{ahead_of(own_.at->facing + path.degrees) * path.run};
        const auto run_cost = cost_of(wheel, run, MoveKind::Straight);
        path.end = run_cost ? end_from(run(wheel(*own_.at))) : std::nullopt;
        const auto wheel_cost = path.end ? cost_of({}, wheel, MoveKind::Wheel) : std::nullopt;
        if (!wheel_cost) {
            return std::nullopt;
        }
        path.cost = *wheel_cost + *run_cost;
        return path;
    }

private:
    [[nodiscard]] std::optional<ChargePath> after_wheel(double degrees) const {
        const Motion wheel = wheel_of(own_.body(), degrees);
        const Box hull = own_.footprint.hull().moved(wheel);
        const Box& theirs = enemy_.footprint->hull();
        const double aside = dot(theirs.centre - hull.centre, hull.right);
        const double front = std::min(hull.half_width, aside + theirs.extent_along(hull.right)) -
                             std::max(-hull.half_width, aside - theirs.extent_along(hull.right));
        const double beyond = norm(theirs.centre - hull.centre) + theirs.half_width + theirs.half_depth;
        // A sweep lets noise pass, so taking that off the depth gives the very point of touching.
        const Sweep ahead{{-hull.back() * beyond}};
        const Spans spans = ahead.over(hull, theirs, -noise);
        if (spans.empty() || within(front, tolerance_.length) || spans.front().to * beyond < noise) {
            return std::nullopt;
        }
        const double run = beyond * (squares_up_ ? spans.front().from : share_to_touch(wheel, ahead));
        return run < unbounded
                   ? std::optional(ChargePath{degrees, run, run + furthest_travel(own_.footprint, wheel), front})
                   : std::nullopt;
    }

    /// A wedge or a ring does not fill its rectangle, so the bases meet later than the rectangles do, or never.
    [[nodiscard]] double share_to_touch(const Motion& wheel, const Sweep& ahead) const {
        double least = unbounded;
        for (const Box& part : own_.footprint.parts()) {
            const Box wheeled = part.moved(wheel);
            for (const Box& theirs : enemy_.footprint->parts()) {
                if (const Spans spans = ahead.over(wheeled, theirs, -noise); !spans.empty()) {
                    least = std::min(least, spans.front().from);
                }
            }
        }
        return least;
    }

    /// Of a motion that follows an `earlier` one. Unset if an enemy or the ground stops it.
    [[nodiscard]] std::optional<double> cost_of(const Motion& earlier, const Motion& motion, MoveKind kind) const {
        const Footprint footprint = own_.footprint.moved(earlier);
        const Ground ground{&footprint, own_.body().moved(earlier), earlier(*own_.at).facing};
        Journey journey = journey_of(world_.scope(unit_), ground, {motion}, kind);
        journey.pace = std::max(least_pace, pace_of(journey));
        Route route;
        const Going going(journey, route);
        meet_units(journey, {}, route);
        return route.limits.empty() ? std::optional(route.cost) : std::nullopt;
    }

    /// The places, the best first, in which a unit that has run up to the target would stand square against it.
    [[nodiscard]] std::vector<Pose> places_from(Pose arrived) const {
        constexpr std::size_t most_stands = 3;
        const auto square_to = [&](const Box& body) {
            const double facing = facing_toward(body, own_.at->position);
            const double turn = turn_between(arrived.facing, facing);
            return std::abs(turn) <= sharpest_squaring ? facing
                                                       : normal_angle(facing - turn + std::remainder(turn, 90));
        };
        const Box body = enemy_.body;
        const double facing = square_to(body);
        std::vector<Pose> places;
        for (const double bases : {0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0}) {
            const Vec wanted = arrived.position + right_of(facing) * (bases * own_.stands.front().size.width);
            const Pose place = place_against(own_, body, facing, wanted);
            if (std::ranges::count(places, place) == 0) {
                places.push_back(place);
            }
        }
        // A ring has no straight side, and skirmishers stand ahead of the body.
        std::vector<Stand> nearest(std::min(most_stands, enemy_.stands.size()));
        const auto distance = [&](const Stand& each) { return norm(each.box().centre - arrived.position); };
        std::ranges::partial_sort_copy(enemy_.stands, nearest, {}, distance, distance);
        for (const Stand& stand : nearest) {
            const Pose place = place_against(own_, stand.box(), square_to(stand.box()), arrived.position);
            places.insert(stand.skirmisher ? places.begin() : places.end(), place);
        }
        return places;
    }

    [[nodiscard]] std::optional<Pose> end_from(Pose arrived) const {
        std::vector<Pose> places = squares_up_ ? places_from(arrived) : std::vector<Pose>();
        places.push_back(arrived);
        for (const Pose place : places) {
            const Footprint there = own_.footprint.moved(Motion::between(*own_.at, place));
            if (std::ranges::count(sides_in_contact(there, place.facing, *enemy_.footprint, tolerance_), true) > 0 &&
                has_room(there)) {
                return place;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool has_room(const Footprint& there) const {
        if (!within(world_.battle.table_bounds().overhang(there.bounds()), tolerance_.length)) {
            return false;
        }
        for (const Subject other : pieces_near(world_, there.bounds())) {
            if (other != unit_ && overlap(there, *world_.ground(other)->footprint, tolerance_.length)) {
                return false;
            }
        }
        const Box& hull = there.hull();
        const Journey standing =
            journey_of(world_.scope(unit_), {&there, hull, facing_of(-hull.back())}, {}, MoveKind::Placed);
        return barred_ends(standing).empty();
    }

    const World& world_;
    Subject unit_;
    const UnitReport& own_;
    Ground enemy_;
    Tolerance tolerance_;
    bool squares_up_; ///< Whether the rules line a charger up with its target.
};

} // namespace

double facing_toward(const Box& body, Vec from) {
    constexpr std::array turns{180, 90, -90, 0}; // In the order of Arc.
    return normal_angle(facing_of(-body.back()) + turns.at(static_cast<std::size_t>(arc_at(body, from))));
}

Pose place_against(const Arrangement& own, const Box& body, double facing, Vec wanted) {
    constexpr double pull = 8;
    const Vec right = right_of(facing);
    const double theirs = body.extent_along(right);
    const double ours = own.measurements.size.width / 2;
    const double furthest = theirs + ours - std::min({own.stands.front().size.width, 2 * theirs, 2 * ours});
    double aside = std::clamp(dot(wanted - body.centre, right), -furthest, furthest);
    const double mark =
        std::ranges::min({0.0, theirs - ours, ours - theirs}, {}, [&](double each) { return std::abs(each - aside); });
    aside = std::abs(mark - aside) <= pull ? mark : aside;
    const double screen = dot(own.footprint.hull().front() - own.at->position, ahead_of(own.at->facing));
    return {body.centre + right * aside - ahead_of(facing) * (body.extent_along(ahead_of(facing)) + screen), facing};
}

std::optional<double> charge_cost(const World& world, Subject unit, Subject target, double most_wheel) {
    const ChargePaths finder(world, unit, target);
    std::vector<ChargePath> paths = finder.on_open_ground(most_wheel);
    std::ranges::stable_sort(paths, {}, &ChargePath::cost);
    std::optional<double> least;
    for (const ChargePath& path : paths) {
        if (least && *least <= path.cost) {
            break; // Terrain can only add to the cost of the rest.
        }
        if (const auto real = finder.checked(path)) {
            least = std::min(least.value_or(unbounded), real->cost);
        }
    }
    return least;
}

bool has_charge(const World& world, Subject unit, Subject target, double most_wheel, double allowance) {
    const ChargePaths finder(world, unit, target);
    return std::ranges::any_of(finder.on_open_ground(most_wheel), [&](const ChargePath& path) {
        const std::optional<ChargePath> real = within(path.cost, allowance) ? finder.checked(path) : std::nullopt;
        return real && within(real->cost, allowance);
    });
}

bool has_plain_charge(const World& world, Subject unit, Subject target, double most_wheel, double allowance) {
    const ChargePaths finder(world, unit, target);
    std::vector<ChargePath> paths = finder.on_open_ground(most_wheel);
    std::erase_if(paths, [&](const ChargePath& path) { return !within(path.cost, allowance); });
    if (paths.empty()) {
        return false;
    }
    std::ranges::sort(paths, {}, &ChargePath::degrees);
    const std::set<std::size_t> tried{0, paths.size() / 2, paths.size() - 1};
    std::vector<ChargePath> few(tried.size());
    std::ranges::transform(tried, few.begin(), [&](std::size_t i) { return paths[i]; });
    std::ranges::stable_sort(few, {}, [](const ChargePath& path) { return std::abs(path.degrees); });
    return std::ranges::any_of(few, [&](const ChargePath& path) {
        const std::optional<ChargePath> real = finder.checked(path);
        return real && within(real->cost, allowance);
    });
}

std::optional<ChargePath> charge_path(const World& world, Subject unit, Subject target, double most_wheel,
                                      double allowance) {
    const ChargePaths finder(world, unit, target);
    std::vector<ChargePath> paths = finder.on_open_ground(most_wheel);
    if (paths.empty()) {
        return std::nullopt;
    }
    // A longer way is worth it if it brings more of the front to bear.
    std::ranges::stable_sort(paths, {}, [](const ChargePath& path) { return path.cost - 2 * path.front; });
    for (const ChargePath& path : paths) {
        if (const auto real = within(path.cost, allowance) ? finder.checked(path) : std::nullopt;
            real && within(real->cost, allowance)) {
            return real;
        }
    }
    // A charge that is to be finished later takes the shortest way that does more than graze its target.
    const double widest = std::ranges::max(paths, {}, &ChargePath::front).front;
    std::ranges::stable_sort(paths, {},
                             [&](const ChargePath& path) { return std::pair(path.front < widest / 4, path.cost); });
    for (const ChargePath& path : paths) {
        if (const auto real = finder.checked(path)) {
            return real;
        }
    }
    return paths.front();
}

} // namespace sandtable::rules
