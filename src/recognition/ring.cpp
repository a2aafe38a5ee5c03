#include "sandtable/model/messages/recognition.hpp"
#include "sandtable/recognition/fit.hpp"
#include "sandtable/recognition/shapes.hpp"

#include <numeric>

// A ring of any radius, all going the same way round.
namespace sandtable::recognition {
namespace {

/// A step round the ring that is this many times the usual one is an opening.
constexpr double opening_factor = 1.5;

struct Circle {
    Vec centre;
    double radius = 0;
    double sense = 90; ///< A rider's facing less his bearing from the centre.

    [[nodiscard]] double bearing(const Spot& spot) const { return facing_of(spot.centre - centre); }
    [[nodiscard]] double outside(const Spot& spot) const { return norm(spot.centre - centre) - radius; }
    [[nodiscard]] double turn(const Spot& spot) const { return turn_between(bearing(spot) + sense, spot.facing); }
};

/// The least-squares circle through the centres or, where they lie in a line, the one about their middle.
Circle circle_through(const Spots& spots) {
    const double share = 1 / static_cast<double>(spots.size());
    Circle circle;
    for (const Spot& spot : spots) {
        circle.centre = circle.centre + spot.centre * share;
    }
    Vec squares;
    double mixed = 0;
    Vec moment;
    for (const Spot& spot : spots) {
        const Vec p = spot.centre - circle.centre;
        squares = squares + Vec{p.x * p.x, p.y * p.y};
        mixed += p.x * p.y;
        moment = moment + p * (dot(p, p) / 2);
    }
    const double determinant = squares.x * squares.y - mixed * mixed;
    if (determinant > 1e-4 * (squares.x + squares.y) * (squares.x + squares.y)) {
        circle.centre =
            circle.centre +
            Vec{moment.x * squares.y - moment.y * mixed, moment.y * squares.x - moment.x * mixed} * (1 / determinant);
    }
    double clockwise = 0;
    for (const Spot& spot : spots) {
        circle.radius += norm(spot.centre - circle.centre) * share;
        clockwise += cross(spot.centre - circle.centre, ahead_of(spot.facing));
    }
    circle.sense = clockwise < 0 ? -90 : 90;
    return circle;
}

Indices round_order(const Spots& spots, const Circle& circle) {
    std::vector<double> bearings(spots.size());
    std::ranges::transform(spots, bearings.begin(), [&](const Spot& spot) { return circle.bearing(spot); });
    Indices order(spots.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return bearings[i]; });
    return order;
}

/// The circle that most riders keep to, found from a few sets of three.
Circle circle_of_most(const Spots& spots, const Circle& rough, const FitLimits& fit_limits) {
    const Indices order = round_order(spots, rough);
    const std::size_t count = spots.size();
    std::vector<Circle> circles{rough};
    if (count > 3) {
        for (std::size_t i = 0; i < std::min<std::size_t>(count, 8); ++i) {
            circles.push_back(circle_through(
                {spots[order[i]], spots[order[(i + count / 3) % count]], spots[order[(i + 2 * count / 3) % count]]}));
        }
    }
    const Circle best = std::ranges::min(circles, {}, [&](const Circle& circle) {
        double sum = 0;
        for (const Spot& spot : spots) {
            sum += std::log1p(std::abs(circle.outside(spot)) + std::abs(circle.turn(spot)));
        }
        return sum;
    });
    Spots keeping;
    std::ranges::copy_if(spots, std::back_inserter(keeping), [&](const Spot& spot) {
        return within(std::abs(best.outside(spot)), fit_limits.slack()) &&
               within(std::abs(best.turn(spot)), fit_limits.tolerance.angle);
    });
    return keeping.size() >= 3 ? circle_through(keeping) : best;
}

Flaws ring_flaws(const Spots& spots, const Circle& circle, const FitLimits& fit_limits) {
    const Message name = messages::a_stand(fit_limits.noun);
    const Indices order = round_order(spots, circle);
    const std::size_t count = spots.size();
    std::vector<double> steps(count);
    for (std::size_t i = 0; i < count; ++i) {
        steps[i] = normal_angle(circle.bearing(spots[order[(i + 1) % count]]) - circle.bearing(spots[order[i]]));
    }
    const double per_degree = to_radians(circle.radius);
    const double usual = std::min(median_of(steps), 360 / static_cast<double>(count));
    const double widest = (fit_limits.gaps_allowed ? 180 : usual * opening_factor) * per_degree + fit_limits.slack() +
                          (count == 2 ? fit_limits.tolerance.length : 0);
    Flaws flaws;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t own = order[i];
        const std::size_t next = order[(i + 1) % count];
        const double out_of_line = std::abs(circle.outside(spots[own]) - circle.outside(spots[next]));
        if (const double turn = circle.turn(spots[own]); !within(std::abs(turn), fit_limits.tolerance.angle)) {
            flaws.push_back(turned_flaw(own, name, turn, fit_limits));
        }
        if (!within(out_of_line, fit_limits.slack())) {
            const std::size_t worse = std::ranges::max(
                {own, next}, {}, [&](std::size_t each) { return std::abs(circle.outside(spots[each])); });
            if (std::ranges::count(flaws, Indices{worse}, &Flaw::spots) == 0) {
                flaws.push_back({{worse},
                                 (circle.outside(spots[worse]) > 0 ? messages::outside_ring : messages::inside_ring)(
                                     name, Measured{out_of_line, fit_limits.slack()}),
                                 out_of_line,
                                 fit_limits.slack()});
            }
        } else if (!within(steps[i] * per_degree, widest)) {
            const double opening = steps[i] * per_degree - fit_limits.cell.depth;
            flaws.push_back(
                {{own, next}, messages::ring_open(Measured{opening}), opening, widest - fit_limits.cell.depth});
        }
    }
    return flaws;
}

/// Evenly spaced places, turned to where most riders already are.
Spots ring_places(const Spots& spots, const Circle& circle, const FitLimits& fit_limits) {
    const int count = static_cast<int>(spots.size());
    const double step = 360.0 / count;
    Spots bearings = spots;
    for (Spot& spot : bearings) {
        spot.facing = circle.bearing(spot);
    }
    const double least = least_radius(count, fit_limits.cell);
    const double radius = std::max(least, circle.radius);
    const double start = common_facing(bearings, to_degrees(fit_limits.tolerance.length / radius), step);
    Spots places;
    for (int i = 0; i < count; ++i) {
        const double bearing = start + step * i;
        places.push_back({circle.centre + ahead_of(bearing) * radius, normal_angle(bearing + circle.sense)});
    }
    return nearest_places(spots, places);
}

} // namespace

Fit fit_ring(const Spots& spots, const FitLimits& fit_limits, Effort effort) {
    Fit fit{.front = (static_cast<int>(spots.size()) + 3) / 4};
    if (spots.size() == 1) {
        fit.facing = normal_angle(spots.front().facing - 90);
        fit.ranks = {{0}};
        fit.places = spots;
        return fit;
    }
    Circle circle = circle_through(spots);
    fit.flaws = ring_flaws(spots, circle, fit_limits);
    if (effort == Effort::Explain && !fit.flaws.empty()) {
        circle = circle_of_most(spots, circle, fit_limits);
        if (Flaws fewer = ring_flaws(spots, circle, fit_limits); !fewer.empty()) {
            fit.flaws = std::move(fewer);
        }
    }
    fit.facing = circle.bearing(spots.front());
    fit.ranks = {round_order(spots, circle)};
    if (effort == Effort::Explain) {
        fit.places = ring_places(spots, circle, fit_limits);
        prefer_strays(fit, spots, fit_limits);
    }
    return fit;
}

} // namespace sandtable::recognition
