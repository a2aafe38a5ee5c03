#include "ground_plan.hpp"

namespace sandtable::planning {
namespace {

constexpr double hair = 1e-6;

bool is_kept_off(const TerrainType& type) {
    return type.bad_going || type.passable.constant() != 1 || type.may_halt.constant() != 1;
}

} // namespace

GroundPlan::GroundPlan(const Game& game, const Bounds& zone, double facing)
    : zone_(zone), frame_({zone.centre(), facing}), extent_(local(Box::of(zone))) {
    for (const Terrain& terrain : *game.battle.terrain) {
        const TerrainType* type = game.ruleset->terrain.find(terrain.type);
        if (type && is_kept_off(*type) && terrain.region.bounds().meets(zone)) {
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
                lines_[taken_.back()].back().add(square);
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
    full_rows_.clear();
}

void GroundPlan::take(const Bounds& area, Use use) {
    lines_[taken_.emplace_back(area.high.y, use)].push_back(area);
    deepest_ = std::max(deepest_, area.size().depth);
}

void GroundPlan::give_back(std::size_t mark) {
    for (; taken_.size() > mark; taken_.pop_back()) {
        const auto line = lines_.find(taken_.back());
        line->second.pop_back();
        if (line->second.empty()) {
            lines_.erase(line);
        }
    }
    for (auto& [y, crowdings] : full_rows_) {
        std::erase_if(crowdings, [&](const Crowding& crowding) { return crowding.mark > mark; });
    }
}

double GroundPlan::widest_gap() const {
    return std::max({1.0, unit_gap_, character_gap_});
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

std::vector<GroundPlan::Span> GroundPlan::free_spans(const Wish& wish, double y, Span range) const {
    auto [from, to] = inside_zone(wish.size, y);
    from = std::max(from, range.first);
    to = std::min(to, range.second);
    const auto last = lines_.upper_bound({y + wish.size.depth + widest_gap() + deepest_, Use::Unit});
    std::vector<Span> blocked;
    for (auto line = lines_.lower_bound({y - widest_gap(), Use::Terrain}); line != last; ++line) {
        const double gap = gap_between(line->first.second, wish.use);
        for (const Bounds& area : line->second) {
            const Span span{area.low.x - gap - wish.size.width, area.high.x + gap};
            if (span.second > from && span.first < to && area.low.y - gap < y + wish.size.depth - hair &&
                area.high.y + gap > y + hair) {
                blocked.push_back(span);
            }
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

bool GroundPlan::known_full(const Wish& wish, double y) const {
    const auto row = full_rows_.find(y);
    return row != full_rows_.end() && std::ranges::any_of(row->second, [&](const Crowding& crowding) {
               return crowding.use == wish.use && crowding.size.width <= wish.size.width &&
                      crowding.size.depth <= wish.size.depth;
           });
}

std::vector<double> GroundPlan::rows_for(const Wish& wish) const {
    const double depth = wish.size.depth;
    const Bounds around = wish.touching.value_or(extent_);
    const double first = std::max(extent_.low.y, around.low.y - depth) - hair;
    const double last = std::min(extent_.high.y - depth, around.high.y) + hair;
    std::vector<double> rows{wish.at.y, extent_.low.y, extent_.high.y - depth};
    for (auto line = lines_.lower_bound({first - widest_gap(), Use::Terrain});
         line != lines_.end() && line->first.first <= last; ++line) {
        rows.push_back(line->first.first + gap_between(line->first.second, wish.use));
    }
    for (const Bounds& area : wish.beside) {
        rows.insert(rows.end(), {area.low.y, area.centre().y - depth / 2, area.high.y - depth,
                                 area.low.y - depth - std::max(unit_gap_, character_gap_)});
    }
    // A zone that lies askew has no front row.
    constexpr int steps = 60;
    const Vec along = frame_.direction({1, 0});
    if (std::abs(along.x * along.y) > hair) {
        for (int step = 1; step < steps; ++step) {
            rows.push_back(extent_.low.y + extent_.size().depth * step / steps);
        }
    }
    std::erase_if(rows, [&](double y) { return y < first || y > last || known_full(wish, y); });
    std::ranges::sort(rows, {}, [&](double y) { return std::pair(std::abs(y - wish.at.y), y); });
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

std::optional<Bounds> GroundPlan::find(const Wish& wish, const std::function<bool(const Bounds&)>& will_do) {
    const double width = wish.size.width;
    const double gap = gap_between(Use::Unit, wish.use);
    std::vector<double> lefts{wish.at.x - width / 2};
    for (const Bounds& area : wish.beside) {
        lefts.insert(lefts.end(), {area.high.x + gap, area.low.x - gap - width, area.centre().x - width / 2});
    }
    const Span range =
        wish.touching ? Span{wish.touching->low.x - width, wish.touching->high.x} : Span{-unbounded, unbounded};
    std::optional<Bounds> best;
    double least = unbounded;
    for (const double y : rows_for(wish)) {
        const double out_of_line = std::abs(y - wish.at.y) * wish.depth_weight;
        if (out_of_line >= least) {
            break;
        }
        const double slack = least - out_of_line;
        const std::vector<Span> spans = free_spans(
            wish, y, {std::max(range.first, lefts.front() - slack), std::min(range.second, lefts.front() + slack)});
        if (spans.empty() && !wish.touching && !best) {
            full_rows_[y].push_back({wish.size, wish.use, mark()});
        }
        for (const auto& [from, to] : spans) {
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
