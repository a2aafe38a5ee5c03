// Ranks of given widths, such as a wedge.

#include "sandtable/model/messages/recognition.hpp"
#include "sandtable/recognition/fit.hpp"
#include "sandtable/recognition/shapes.hpp"

#include <numeric>
#include <span>

namespace sandtable::recognition {
namespace {

/// Deals the spots into ranks from the front, each from the left.
std::vector<Indices> dealt_into_rows(const std::vector<Vec>& places, const std::vector<int>& widths) {
    Indices order(places.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return places[i].y; });
    std::vector<Indices> rows;
    auto next = order.begin();
    for (const int width : widths) {
        Indices& row = rows.emplace_back(next, next + width);
        std::ranges::sort(row, {}, [&](std::size_t i) { return places[i].x; });
        next += width;
    }
    return rows;
}

Vec middle_of(const Indices& row, const std::vector<Vec>& places) {
    Vec sum;
    for (const std::size_t spot : row) {
        sum = sum + places[spot];
    }
    return sum * (1.0 / static_cast<double>(row.size()));
}

Flaws row_flaws(const Spots& spots, const Fit& fit, const std::vector<Vec>& places, const FitLimits& fit_limits,
                double last_play) {
    const Message name = messages::a_stand(fit_limits.noun);
    const double tolerance = fit_limits.tolerance.length;
    Flaws flaws;
    const auto require_near = [&](Indices blamed, Vec off) {
        if (!within(std::abs(off.x), tolerance) || !within(std::abs(off.y), fit_limits.slack())) {
            flaws.push_back({std::move(blamed), messages::off_its_place(name, Measured{norm(off), tolerance}),
                             norm(off), tolerance});
        }
    };
    for (std::size_t i = 0; i < spots.size(); ++i) {
        if (const double turn = turn_between(fit.facing, spots[i].facing);
            !within(std::abs(turn), fit_limits.tolerance.angle)) {
            flaws.push_back(turned_flaw(i, name, turn, fit_limits));
        }
    }
    for (std::size_t rank = 0; rank < fit.ranks.size(); ++rank) {
        const Indices& row = fit.ranks[rank];
        for (std::size_t i = 1; i < row.size(); ++i) {
            require_near({row[i - 1], row[i]}, places[row[i]] - places[row[i - 1]] - Vec{fit_limits.cell.width, 0});
        }
        if (rank > 0) {
            Vec off = middle_of(row, places) - middle_of(fit.ranks[rank - 1], places) - Vec{0, fit_limits.cell.depth};
            off.x = std::max(0.0, std::abs(off.x) - (rank + 1 == fit.ranks.size() ? last_play : 0));
            require_near(row, off);
        }
    }
    return flaws;
}

} // namespace

Fit fit_rows(const Spots& spots, const FitLimits& fit_limits, const Measurements& shape, Effort effort) {
    const std::vector<int>& widths = shape.rows;
    Fit fit{.facing = common_facing(spots, fit_limits.tolerance.angle), .front = widths.front()};
    const Frame along({{}, fit.facing});
    std::vector<Vec> places(spots.size());
    std::ranges::transform(spots, places.begin(), [&](const Spot& spot) { return along.to_local(spot.centre); });
    fit.ranks = dealt_into_rows(places, widths);
    fit.leader = fit.ranks.front()[(widths.front() - 1) / 2];
    const double play = widths.size() > 1 ? shape.empty_places * fit_limits.cell.width / 2 : 0;
    fit.flaws = row_flaws(spots, fit, places, fit_limits, play);
    if (effort == Effort::Explain) {
        Spots pattern;
        for (const Pose& pose : row_cells(widths, fit_limits.cell).poses) {
            pattern.push_back(Spot::of(pose, fit_limits.cell));
        }
        if (play > 0) {
            const double aside =
                middle_of(fit.ranks.back(), places).x - middle_of(fit.ranks[widths.size() - 2], places).x;
            for (Spot& place : std::span(pattern).last(widths.back())) {
                place.centre.x += std::clamp(aside, -play, play);
            }
        }
        fit.places = overlaid(spots, {{pattern, fit.facing}});
        prefer_strays(fit, spots, fit_limits);
    }
    return fit;
}

} // namespace sandtable::recognition
