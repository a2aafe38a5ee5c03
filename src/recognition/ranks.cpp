#include "ranks.hpp"

#include <numeric>

namespace sandtable::recognition {

Points seen_along(const Spots& spots, double facing) {
    const Frame frame({spots.front().centre, facing});
    Points at(spots.size());
    std::ranges::transform(spots, at.begin(), [&](const Spot& spot) { return frame.to_local(spot.centre); });
    return at;
}

Ranks ranks_by_depth(const Points& at, const FitLimits& fit_limits) {
    const double step = fit_limits.least_step.x;
    const double reach = std::clamp(step - fit_limits.tolerance.length - 2 * noise, step / 2, step * 0.75);
    Indices order(at.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return at[i].y; });
    Ranks ranks;
    for (const std::size_t spot : order) {
        const auto covers = [&](std::size_t other) { return std::abs(at[other].x - at[spot].x) < reach; };
        std::size_t rank = ranks.size();
        while (rank > 0 && std::ranges::none_of(ranks[rank - 1], covers)) {
            --rank;
        }
        ranks.resize(std::max(ranks.size(), rank + 1));
        ranks[rank].push_back(spot);
    }
    for (Indices& rank : ranks) {
        std::ranges::sort(rank, {}, [&](std::size_t i) { return at[i].x; });
    }
    return ranks;
}

bool only_last_is_short(const Ranks& ranks) {
    return ranks.back().size() <= ranks.front().size() &&
           std::all_of(ranks.begin(), ranks.end() - 1, [&](const Indices& r) { return r.size() == ranks[0].size(); });
}

std::vector<Tie> broken_ties(const Ranks& ranks, const Points& at, const FitLimits& fit_limits) {
    std::vector<Tie> broken;
    const auto test = [&](const Tie& tie) {
        const Vec error = tie.error(at);
        if (!within(std::abs(error.x), fit_limits.tolerance.length) || !within(std::abs(error.y), fit_limits.slack())) {
            broken.push_back(tie);
        }
    };
    for (std::size_t r = 0; r < ranks.size(); ++r) {
        const Indices& rank = ranks[r];
        for (std::size_t file = 1; file < rank.size(); ++file) {
            test({rank[file - 1], rank[file], {fit_limits.least_step.x, 0}, {fit_limits.most_step.x, 0}, true});
        }
        // A stagger is to either side of the rank's line; it does not add up from stand to stand.
        const auto foremost = std::ranges::min_element(rank, {}, [&](std::size_t spot) { return at[spot].y; });
        if (fit_limits.stagger > 0) {
            for (auto spot = rank.begin(); spot != rank.end(); ++spot) {
                if (const auto apart = static_cast<double>(std::abs(spot - foremost)); apart > 2) {
                    const double lag = fit_limits.stagger + (apart - 1) * fit_limits.tolerance.length;
                    test({*foremost, *spot, {-unbounded, 0}, {unbounded, lag}, true});
                }
            }
        }
        if (r == 0) {
            continue;
        }
        const Indices& ahead = ranks[r - 1];
        if (rank.size() == ahead.size()) {
            for (std::size_t file = 0; file < rank.size(); ++file) {
                test({ahead[file], rank[file], {0, fit_limits.least_step.y}, {0, fit_limits.most_step.y}});
            }
            continue;
        }
        // A short rank may sit anywhere between the ends of the one before it.
        for (const std::size_t spot : rank) {
            const std::size_t nearest =
                std::ranges::min(ahead, {}, [&](std::size_t other) { return std::abs(at[other].x - at[spot].x); });
            test({nearest, spot, {-unbounded, fit_limits.least_step.y}, {unbounded, fit_limits.most_step.y}});
        }
        test({ahead.front(), rank.front(), {0, -unbounded}, {unbounded, unbounded}});
        test({ahead.back(), rank.back(), {-unbounded, -unbounded}, {0, unbounded}});
    }
    return broken;
}

Fit grid_of(Ranks ranks, double facing) {
    const int files = static_cast<int>(ranks.front().size());
    const std::size_t leader = ranks.front()[(files - 1) / 2];
    return {.facing = facing, .files = files, .front = files, .ranks = std::move(ranks), .leader = leader};
}

std::optional<Ranks> sound_ranks(const Points& at, const FitLimits& fit_limits) {
    Ranks ranks = ranks_by_depth(at, fit_limits);
    return only_last_is_short(ranks) && broken_ties(ranks, at, fit_limits).empty() ? std::optional(std::move(ranks))
                                                                                   : std::nullopt;
}

std::optional<Fit> exact_grid(const Spots& spots, const FitLimits& fit_limits) {
    const double facing = common_facing(spots, fit_limits.tolerance.angle);
    double spread = 0;
    for (const Spot& spot : spots) {
        spread = std::max(spread, std::abs(turn_between(facing, spot.facing)));
    }
    if (!within(spread, fit_limits.tolerance.angle)) {
        return std::nullopt;
    }
    // The mean of a few facings set by hand is itself a little off, and over a long step that alone would use up
    // the tolerance.
    const double doubt = fit_limits.tolerance.angle / 5;
    const bool doubtful =
        spread > 1e-6 &&
        std::max(fit_limits.most_step.x, fit_limits.most_step.y) * to_radians(doubt) > fit_limits.tolerance.length / 2;
    for (const double swing : {0.0, -0.5, 0.5, -1.0, 1.0}) {
        if (auto ranks = sound_ranks(seen_along(spots, facing + swing * doubt), fit_limits)) {
            return grid_of(std::move(*ranks), facing);
        }
        if (!doubtful) {
            break;
        }
    }
    return std::nullopt;
}

} // namespace sandtable::recognition
