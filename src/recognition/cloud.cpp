// Bases that stand anyhow, each near enough to another to make one body.

#include "sandtable/model/messages/recognition.hpp"
#include "sandtable/recognition/fit.hpp"
#include "sandtable/recognition/shapes.hpp"

#include <numeric>

namespace sandtable::recognition {
namespace {

/// A reach of nothing means touching.
double widest_gap_of(double reach, Tolerance tolerance) {
    return reach < noise ? tolerance.length : reach;
}

bool hang_together(const Box& own, const Box& other, double reach) {
    return norm(other.centre - own.centre) <= reach + noise + 2 * (own.half_width + own.half_depth) &&
           within(shortest_line(own, other).length(), reach);
}

/// The bases in clusters that hang together, the largest first.
std::vector<Indices> clusters_of(const std::vector<Box>& bases, double reach) {
    std::vector<Indices> clusters;
    Indices left(bases.size());
    std::iota(left.begin(), left.end(), 0);
    while (!left.empty()) {
        Indices& cluster = clusters.emplace_back(1, left.front());
        left.erase(left.begin());
        for (std::size_t next = 0; next < cluster.size(); ++next) {
            const Box own = bases[cluster[next]];
            const auto near = std::ranges::stable_partition(
                left, [&](std::size_t other) { return !hang_together(own, bases[other], reach); });
            cluster.insert(cluster.end(), near.begin(), near.end());
            left.erase(near.begin(), near.end());
        }
    }
    std::ranges::stable_sort(clusters, std::greater(), &Indices::size);
    return clusters;
}

Segment shortest_between(const std::vector<Box>& bases, const Indices& from, const Indices& to) {
    std::optional<Segment> best;
    for (const std::size_t a : from) {
        for (const std::size_t b : to) {
            const Segment line = shortest_line(bases[a], bases[b]);
            if (!best || line.length() < best->length()) {
                best = line;
            }
        }
    }
    return *best;
}

} // namespace

Fit fit_cloud(const Spots& spots, const FitLimits& fit_limits, double reach, Effort effort) {
    std::vector<Box> bases(spots.size());
    std::ranges::transform(spots, bases.begin(), [&](const Spot& spot) { return spot.box(fit_limits.cell); });
    Fit fit{.facing = common_facing(spots, fit_limits.tolerance.angle)};
    fit.front = unmasked(bases, fit.facing);
    Indices& all = fit.ranks.emplace_back(spots.size());
    std::iota(all.begin(), all.end(), 0);
    fit.leader = middle_of_front(bases, fit.facing);
    fit.places = effort == Effort::Explain ? spots : Spots();

    const double limit = widest_gap_of(reach, fit_limits.tolerance);
    const std::vector<Indices> clusters = clusters_of(bases, limit);
    Indices body = clusters.front();
    for (std::size_t i = 1; i < clusters.size(); ++i) {
        const Indices& strays = clusters[i];
        const double gap = shortest_between(bases, strays, clusters.front()).length();
        fit.flaws.push_back(
            {strays,
             messages::apart_from_cloud(messages::a_stand(fit_limits.noun), Measured{gap, limit}, Stated{limit}), gap,
             limit});
        if (effort == Effort::Verdict) {
            break;
        }
        // Each cluster closes up on those that are already in place.
        const Segment line = shortest_between(bases, strays, body);
        const Vec shift = (line.to - line.from) * std::max(0.0, 1 - 0.9 * limit / std::max(line.length(), noise));
        for (const std::size_t stray : strays) {
            bases[stray].centre = fit.places[stray].centre = spots[stray].centre + shift;
            body.push_back(stray);
        }
    }
    return fit;
}

Indices thinning_order(const std::vector<Stand>& stands, Indices wished, double reach, Tolerance tolerance) {
    // From the last to be lost, each is the latest wished for that hangs on to those after it.
    std::vector<bool> linked(stands.size());
    for (auto place = wished.rbegin(); place != wished.rend(); ++place) {
        const auto next = std::find_if(place, wished.rend(), [&](std::size_t stand) { return linked[stand]; });
        if (next != wished.rend()) {
            std::rotate(place, next, next + 1);
        }
        const Box kept = stands[*place].box();
        for (auto other = place + 1; other != wished.rend(); ++other) {
            linked[*other] =
                linked[*other] || hang_together(kept, stands[*other].box(), widest_gap_of(reach, tolerance));
        }
    }
    return wished;
}

} // namespace sandtable::recognition
