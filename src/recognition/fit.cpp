#include "sandtable/recognition/fit.hpp"
#include "sandtable/model/messages/recognition.hpp"

#include <numeric>
#include <set>

// What the shapes share: mean facings, and matching spots to the places of a pattern.
namespace sandtable::recognition {
namespace {

/// Turning a base by a right angle counts as moving it this far.
constexpr double right_angle_effort = 10;
constexpr double wrong_role_effort = 1e8;
/// In degrees. More than this is no error of the mean facing, but bases out of line.
constexpr double most_alignment = 1;

/// At most `most` places in a list, evenly spread.
Indices sample_of(std::size_t count, std::size_t most) {
    Indices sample(std::min(count, most));
    for (std::size_t i = 0; i < sample.size(); ++i) {
        sample[i] = i * count / sample.size();
    }
    return sample;
}

Vec centroid_of(const Spots& spots) {
    Vec sum;
    for (const Spot& spot : spots) {
        sum = sum + spot.centre;
    }
    return sum * (1.0 / static_cast<double>(spots.size()));
}

/// Grows slowly with distance, so that one stray counts for less than everyone being a little off.
double misfit(const Spots& spots, const Spots& places, Vec shift, std::size_t most) {
    double sum = 0;
    for (const std::size_t i : sample_of(spots.size(), most)) {
        const Spot moved{spots[i].centre - shift, spots[i].facing, spots[i].role};
        double least = unbounded;
        for (const Spot& place : places) {
            if (std::abs(place.centre.x - moved.centre.x) < least &&
                std::abs(place.centre.y - moved.centre.y) < least) {
                least = std::min(least, effort_between(moved, place));
            }
        }
        sum += std::log1p(least);
    }
    return sum;
}

struct Trial {
    double misfit = unbounded;
    Vec shift;
};

/// Tries putting each of a few spots on each of the places that it is likeliest to have.
Trial best_shift(const Spots& spots, const Spots& places) {
    const Vec rough = centroid_of(spots) - centroid_of(places);
    std::vector<Trial> result;
    for (const std::size_t anchor : sample_of(spots.size(), 3)) {
        const Spot& spot = spots[anchor];
        std::vector<std::pair<double, std::size_t>> near;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const double turn = std::abs(turn_between(spot.facing, places[i].facing));
            near.emplace_back(effort_between({spot.centre - rough, spot.facing, spot.role}, places[i]) + turn, i);
        }
        std::ranges::sort(near);
        near.resize(std::min<std::size_t>(near.size(), 5));
        for (const auto& candidate : near) {
            const Vec shift = spot.centre - places[candidate.second].centre;
            if (std::ranges::none_of(result, [&](const Trial& each) { return norm(each.shift - shift) < 1.5; })) {
                result.push_back({misfit(spots, places, shift, 12), shift});
            }
        }
    }
    // A few spots cannot tell a pattern from the same one a rank further on, so the best get a longer look.
    std::ranges::sort(result, {}, &Trial::misfit);
    const double good = result.front().misfit + 4;
    std::erase_if(result, [&](const Trial& trial) { return trial.misfit > good; });
    result.resize(std::min<std::size_t>(result.size(), 5));
    for (Trial& trial : result) {
        trial.misfit = misfit(spots, places, trial.shift, 128);
    }
    return std::ranges::min(result, {}, &Trial::misfit);
}

Message stray_name(const Spot& spot, double bearing, const FitLimits& fit_limits) {
    const Message noun = spot.role == Role::Gun    ? messages::gun_noun()
                         : spot.role == Role::Crew ? messages::crew_noun()
                                                   : fit_limits.noun;
    switch (std::lround(normal_angle(bearing) / 45) % 8) {
    case 0:
        return messages::stand_at_front(noun);
    case 1:
        return messages::stand_at_front_right(noun);
    case 2:
        return messages::stand_at_right(noun);
    case 3:
        return messages::stand_at_rear_right(noun);
    case 4:
        return messages::stand_at_rear(noun);
    case 5:
        return messages::stand_at_rear_left(noun);
    case 6:
        return messages::stand_at_left(noun);
    default:
        return messages::stand_at_front_left(noun);
    }
}

} // namespace

double common_facing(const Spots& spots, double angle, double period) {
    const auto off = [period](double from, double to) { return std::abs(std::remainder(to - from, period)); };
    const auto mean_near = [&](double facing, double reach) {
        Vec sum;
        for (const Spot& spot : spots) {
            if (within(off(facing, spot.facing), reach)) {
                sum = sum + ahead_of((spot.facing - facing) * 360 / period);
            }
        }
        return normal_angle(facing + turn_between(0, facing_of(sum)) * period / 360);
    };
    const auto agreeing = [&](double facing) {
        return std::ranges::count_if(spots, [&](const Spot& spot) { return within(off(facing, spot.facing), angle); });
    };
    const double mean = mean_near(spots.front().facing, period);
    if (agreeing(mean) == std::ssize(spots)) {
        return mean;
    }
    const std::size_t typical =
        std::ranges::max(sample_of(spots.size(), 15), {}, [&](std::size_t i) { return agreeing(spots[i].facing); });
    const double majority = mean_near(spots[typical].facing, angle);
    return agreeing(majority) == std::ssize(spots) ? mean : majority;
}

double median_of(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

Message ordinal_of(std::size_t number) {
    constexpr std::array spelt{messages::ordinal_1, messages::ordinal_2, messages::ordinal_3, messages::ordinal_4,
                               messages::ordinal_5, messages::ordinal_6, messages::ordinal_7, messages::ordinal_8,
                               messages::ordinal_9, messages::ordinal_10};
    if (number <= spelt.size()) {
        return spelt.at(number - 1)();
    }
    switch (number % 100 / 10 == 1 ? 0 : number % 10) {
    case 1:
        return messages::ordinal_st(number);
    case 2:
        return messages::ordinal_nd(number);
    case 3:
        return messages::ordinal_rd(number);
    default:
        return messages::ordinal_th(number);
    }
}

Flaw turned_flaw(std::size_t spot, const Message& name, double degrees, const FitLimits& fit_limits) {
    const double size = std::abs(degrees);
    const std::string shown = format_number(size, size - fit_limits.tolerance.angle < 1 ? 2 : 0);
    const Message text = size > 170    ? messages::faces_wrong_way(name)
                         : degrees < 0 ? messages::turned_left(name, shown)
                                       : messages::turned_right(name, shown);
    return {{spot}, text, size, fit_limits.tolerance.angle};
}

std::size_t blamed_count(const Flaws& flaws) {
    std::set<std::size_t> all;
    for (const Flaw& flaw : flaws) {
        all.insert(flaw.spots.begin(), flaw.spots.end());
    }
    return all.size();
}

double effort_between(const Spot& spot, const Spot& place) {
    const double turn = std::abs(spot.facing - place.facing);
    return norm(spot.centre - place.centre) + std::min(turn, std::abs(360 - turn)) * right_angle_effort / 90 +
           (spot.role == place.role ? 0 : wrong_role_effort);
}

Spots nearest_places(const Spots& spots, const Spots& places) {
    std::vector<bool> taken(places.size());
    Indices from_left(places.size());
    std::iota(from_left.begin(), from_left.end(), 0);
    const auto x_of = [&](std::size_t place) { return places[place].centre.x; };
    std::ranges::sort(from_left, {}, x_of);
    const auto nearest_free = [&](std::size_t spot) {
        const Vec at = spots[spot].centre;
        std::pair<double, std::size_t> best{unbounded, 0};
        // False once this place, and so all beyond it, are too far to one side.
        const auto consider = [&](std::size_t i) {
            if (!taken[i] && std::abs(places[i].centre.y - at.y) <= best.first) {
                best = std::min(best, {effort_between(spots[spot], places[i]), i});
            }
            return std::abs(x_of(i) - at.x) <= best.first;
        };
        auto right = std::ranges::lower_bound(from_left, at.x, {}, x_of);
        for (auto left = std::make_reverse_iterator(right); left != from_left.rend() || right != from_left.end();) {
            left = left != from_left.rend() && consider(*left) ? left + 1 : from_left.rend();
            right = right != from_left.end() && consider(*right) ? right + 1 : from_left.end();
        }
        return best;
    };
    std::vector<std::pair<std::pair<double, std::size_t>, std::size_t>> claims;
    claims.reserve(spots.size());
    for (std::size_t i = 0; i < spots.size(); ++i) {
        claims.emplace_back(nearest_free(i), i);
    }
    std::ranges::sort(claims);
    Spots result(spots.size());
    Indices outbid;
    for (const auto& [wish, spot] : claims) {
        if (taken[wish.second]) {
            outbid.push_back(spot);
        } else {
            taken[wish.second] = true;
            result[spot] = places[wish.second];
        }
    }
    for (const std::size_t spot : outbid) {
        const std::size_t place = nearest_free(spot).second;
        taken[place] = true;
        result[spot] = places[place];
    }
    return result;
}

Spots cheapest_places(const Spots& spots, const Spots& places) {
    // The Hungarian method, counting from 1. The small charge for leaving one's own place settles the ties between
    // moving one base far and a whole rank a little.
    const std::size_t count = spots.size();
    std::vector<double> row_price(count + 1);
    std::vector<double> column_price(count + 1);
    Indices holder(count + 1);
    Indices before(count + 1);
    for (std::size_t row = 1; row <= count; ++row) {
        holder[0] = row;
        std::size_t column = 0;
        std::vector<double> least(count + 1, unbounded);
        std::vector<bool> seen(count + 1);
        while (holder[column] != 0) {
            seen[column] = true;
            const std::size_t from = holder[column];
            std::size_t next = 0;
            for (std::size_t to = 1; to <= count; ++to) {
                if (seen[to]) {
                    continue;
                }
                const double cost = effort_between(spots[from - 1], places[to - 1]) + (from == to ? 0 : 1) -
                                    row_price[from] - column_price[to];
                if (cost < least[to]) {
                    least[to] = cost;
                    before[to] = column;
                }
                next = next == 0 || least[to] < least[next] ? to : next;
            }
            const double step = least[next];
            for (std::size_t to = 0; to <= count; ++to) {
                if (seen[to]) {
                    row_price[holder[to]] += step;
                    column_price[to] -= step;
                } else {
                    least[to] -= step;
                }
            }
            column = next;
        }
        for (; column != 0; column = before[column]) {
            holder[column] = holder[before[column]];
        }
    }
    Spots result(count);
    for (std::size_t column = 1; column <= count; ++column) {
        result[holder[column] - 1] = places[column - 1];
    }
    return result;
}

Spots overlaid(const Spots& spots, const std::vector<Overlay>& patterns) {
    Spots best;
    double least = unbounded;
    for (const Overlay& overlay : patterns) {
        const Frame frame({{}, overlay.facing});
        Spots places = overlay.pattern;
        for (Spot& place : places) {
            place = {frame.to_table(place.centre), normal_angle(place.facing + overlay.facing), place.role};
        }
        if (const auto [score, shift] = best_shift(spots, places); score < least) {
            least = score;
            for (Spot& place : places) {
                place.centre = place.centre + shift;
            }
            best = std::move(places);
        }
    }
    best = nearest_places(spots, best);
    std::vector<double> xs;
    std::vector<double> ys;
    for (std::size_t i = 0; i < spots.size(); ++i) {
        xs.push_back(spots[i].centre.x - best[i].centre.x);
        ys.push_back(spots[i].centre.y - best[i].centre.y);
    }
    const Vec rest{median_of(xs), median_of(ys)};
    for (Spot& place : best) {
        place.centre = place.centre + rest;
    }
    align_places(best, spots);
    return best;
}

void align_places(Spots& places, const Spots& spots) {
    std::vector<double> off(spots.size());
    std::ranges::transform(spots, places, off.begin(),
                           [](const Spot& a, const Spot& b) { return norm(a.centre - b.centre); });
    const double usual = 3 * median_of(off) + noise;
    Spots near;
    Spots theirs;
    for (std::size_t i = 0; i < spots.size(); ++i) {
        if (off[i] <= usual) {
            near.push_back(spots[i]);
            theirs.push_back(places[i]);
        }
    }
    const Vec from = centroid_of(theirs);
    const Vec to = centroid_of(near);
    Vec sum;
    for (std::size_t i = 0; i < near.size(); ++i) {
        sum = sum + Vec{dot(theirs[i].centre - from, near[i].centre - to),
                        cross(theirs[i].centre - from, near[i].centre - to)};
    }
    const double degrees = to_degrees(std::atan2(sum.y, sum.x));
    if (std::abs(degrees) <= most_alignment) {
        for (Spot& place : places) {
            place = {turned(place.centre, from, degrees), normal_angle(place.facing + degrees), place.role};
        }
    }
}

void prefer_strays(Fit& fit, const Spots& spots, const FitLimits& fit_limits) {
    double worst = 0;
    for (std::size_t i = 0; i < spots.size(); ++i) {
        worst = std::max(worst, norm(spots[i].centre - fit.places[i].centre));
    }
    // Small errors add up across a pattern, so beside a real stray they are let pass.
    const double limit = std::clamp(worst / 4, fit_limits.tolerance.length, 2 * fit_limits.tolerance.length);
    const Vec middle = centroid_of(fit.places);
    Flaws strays;
    for (std::size_t i = 0; i < spots.size(); ++i) {
        const Spot& place = fit.places[i];
        const Vec off = Frame({place.centre, place.facing}).to_local(spots[i].centre);
        const double turn = turn_between(place.facing, spots[i].facing);
        const auto name = [&] {
            return stray_name(spots[i], facing_of(place.centre - middle) - fit.facing, fit_limits);
        };
        const bool displaced = !within(std::abs(off.x), limit) || !within(std::abs(off.y), limit + fit_limits.stagger);
        if (displaced && (std::abs(turn) < 45 || norm(off) > fit_limits.cell.depth)) {
            strays.push_back({{i},
                              messages::off_its_place(name(), Measured{norm(off), fit_limits.tolerance.length}),
                              norm(off),
                              fit_limits.tolerance.length});
        } else if (displaced || !within(std::abs(turn), fit_limits.tolerance.angle)) {
            strays.push_back(turned_flaw(i, name(), turn, fit_limits));
        }
    }
    if (!strays.empty() && strays.size() <= blamed_count(fit.flaws)) {
        fit.flaws = std::move(strays);
    }
}

} // namespace sandtable::recognition
