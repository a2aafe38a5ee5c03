#include "ground_plan.hpp"

namespace sandtable::planning {
namespace {

constexpr double hair = 1e-6;

} // namespace

GroundPlan::GroundPlan(const Game& game, const Bounds& zone, double facing)
    : zone_(zone), frame_({zone.centre(), facing}), extent_(local(Box::of(zone))) {
    for (const Terrain& terrain : *game.battle.terrain) {
        const TerrainType* type = game.ruleset->terrain.find(terrain.type);
        if (type && type->bad_going && terrain.region.bounds().meets(zone)) {
            take_bad_going(terrain.region);
        }
    }
}

Bounds GroundPlan::local(const Box& box) const {
    Bounds bounds;
    for (const Vec corner : box.corners()) {
        bounds.add(frame_.to_local(corner));
    }
    return bounds;
}

/// Covers the region with runs of small squares.
void GroundPlan::take_bad_going(const Region& region) {
    const Bounds around = local(Box::of(region.bounds()));
    const Vec low{std::max(around.low.x, extent_.low.x), std::max(around.low.y, extent_.low.y)};
    const Vec span = Vec{std::min(around.high.x, extent_.high.x), std::min(around.high.y, extent_.high.y)} - low;
    const double cell = std::max({10.0, span.x / 200, span.y / 60});
    for (int row = 0; row * cell < span.y; ++row) {
        bool in_run = false;
        for (int column = 0; column * cell < span.x; ++column) {
            const Bounds square = Bounds::of(low + Vec{column * cell, row * cell}, {cell, cell});
            const bool bad = region.swept_by(Box::of(square.grown(0.5)).placed(frame_));
            if (bad && in_run) {
                taken_.back().first.add(square);
            } else if (bad) {
                take(square, Use::Terrain);
            }
            in_run = bad;
        }
    }
}

void GroundPlan::keep_gaps(double between_units, double round_characters) {
    unit_gap_ = between_units;
    character_gap_ = round_characters;
}

double GroundPlan::gap_between(Use a, Use b) const {
    const Use lesser = std::min(a, b);
    return lesser == Use::Terrain ? 1 : lesser == Use::Character ? character_gap_ : unit_gap_;
}

GroundPlan::Span GroundPlan::inside_zone(Size size, double y) const {
    Span span{-unbounded, unbounded};
    const Vec along = frame_.direction({1, 0});
    const auto limit = [&](double start, double rate, double low, double high) {
        if (std::abs(rate) > hair) {
            const double a = (low - start) / rate;
            const double b = (high - start) / rate;
            span = {std::max(span.first, std::min(a, b)), std::min(span.second, std::max(a, b))};
        } else if (start < low - hair || start > high + hair) {
            span = {unbounded, -unbounded};
        }
    };
    for (const Vec corner : Box::of(Bounds::of({0, y}, size)).corners()) {
        const Vec start = frame_.to_table(corner);
        limit(start.x, along.x, zone_.low.x, zone_.high.x);
        limit(start.y, along.y, zone_.low.y, zone_.high.y);
    }
    return span;
}

std::vector<GroundPlan::Span> GroundPlan::free_spans(const Wish& wish, double y) const {
    auto [from, to] = inside_zone(wish.size, y);
    std::vector<Span> blocked;
    for (const auto& [area, use] : taken_) {
        const double gap = gap_between(use, wish.use);
        if (area.low.y - gap < y + wish.size.depth - hair && area.high.y + gap > y + hair) {
            blocked.emplace_back(area.low.x - gap - wish.size.width, area.high.x + gap);
        }
    }
    std::ranges::sort(blocked);
    blocked.emplace_back(unbounded, unbounded);
    std::vector<Span> spans;
    for (const auto& [start, end] : blocked) {
        if (from <= std::min(start, to) + hair) {
            spans.emplace_back(from, std::max(from, std::min(start, to)));
        }
        from = std::max(from, end);
    }
    return spans;
}

std::vector<double> GroundPlan::rows_for(const Wish& wish) const {
    const double depth = wish.size.depth;
    std::vector<double> rows{wish.at.y, extent_.low.y, extent_.high.y - depth};
    for (const auto& [area, use] : taken_) {
        rows.push_back(area.high.y + gap_between(use, wish.use));
    }
    for (const Bounds& area : wish.beside) {
        rows.insert(rows.end(), {area.low.y, area.centre().y - depth / 2, area.high.y - depth,
                                 area.low.y - depth - std::max(unit_gap_, character_gap_)});
    }
    // A zone that lies askew has no front row.
    constexpr int steps = 60;
    const Vec along = frame_.direction({1, 0});
    for (int step = 1; std::abs(along.x * along.y) > hair && step < steps; ++step) {
        rows.push_back(extent_.low.y + extent_.size().depth * step / steps);
    }
    std::erase_if(rows, [&](double y) { return y < extent_.low.y - hair || y + depth > extent_.high.y + hair; });
    std::ranges::sort(rows, {}, [&](double y) { return std::pair(std::abs(y - wish.at.y), y); });
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

std::optional<Bounds> GroundPlan::find(const Wish& wish, const std::function<bool(const Bounds&)>& will_do) const {
    const double width = wish.size.width;
    const double gap = gap_between(Use::Unit, wish.use);
    std::vector<double> lefts{wish.at.x - width / 2};
    for (const Bounds& area : wish.beside) {
        lefts.insert(lefts.end(), {area.high.x + gap, area.low.x - gap - width, area.centre().x - width / 2});
    }
    std::optional<Bounds> best;
    double least = unbounded;
    for (const double y : rows_for(wish)) {
        const double out_of_line = std::abs(y - wish.at.y) * wish.depth_weight;
        if (out_of_line >= least) {
            break;
        }
        for (const auto& [from, to] : free_spans(wish, y)) {
            for (const double left : lefts) {
                const Bounds place = Bounds::of({std::clamp(left, from, to), y}, wish.size);
                const double cost = out_of_line + std::abs(place.low.x - lefts.front());
                if (cost < least - hair && will_do(place)) {
                    best = place;
                    least = cost;
                }
            }
        }
    }
    return best;
}

} // namespace sandtable::planning
