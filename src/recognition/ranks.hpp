#pragma once

#include "sandtable/recognition/fit.hpp"

// Whether spots stand in ranks and files. Giving each a rank is guesswork; the ties between neighbours then decide.
namespace sandtable::recognition {

using Ranks = std::vector<Indices>;
using Points = std::vector<Vec>;

/// Where one spot must lie from another.
struct Tie {
    std::size_t from = 0;
    std::size_t to = 0;
    Vec least;
    Vec most;
    bool in_rank = false;

    [[nodiscard]] bool involves(std::size_t spot) const { return from == spot || to == spot; }
    [[nodiscard]] Vec error(const Points& at) const {
        const Vec step = at[to] - at[from];
        return step - Vec{std::clamp(step.x, least.x, most.x), std::clamp(step.y, least.y, most.y)};
    }
};

[[nodiscard]] Points seen_along(const Spots& spots, double facing);
/// Puts each spot one rank behind whatever stands ahead of it, which holds however the ranks drift or stagger.
[[nodiscard]] Ranks ranks_by_depth(const Points& at, const FitLimits& fit_limits);
[[nodiscard]] bool only_last_is_short(const Ranks& ranks);
[[nodiscard]] std::vector<Tie> broken_ties(const Ranks& ranks, const Points& at, const FitLimits& fit_limits);
[[nodiscard]] Fit grid_of(Ranks ranks, double facing);
/// The ranks, if they make a grid with no tie broken.
[[nodiscard]] std::optional<Ranks> sound_ranks(const Points& at, const FitLimits& fit_limits);

} // namespace sandtable::recognition
