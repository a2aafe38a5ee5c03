#include "ranks.hpp"
#include "sandtable/model/messages/recognition.hpp"

#include <numeric>

// The grid that spots were meant to make, and which of them are at fault.
namespace sandtable::recognition {
namespace {

/// The usual step between neighbours, and a spot that keeps it.
struct Lattice {
    Vec step;
    Vec origin;
    [[nodiscard]] Vec cell(Vec point) const { return {(point.x - origin.x) / step.x, (point.y - origin.y) / step.y}; }
};

Lattice lattice_of(const Points& at, const FitLimits& fit_limits) {
    const double across = fit_limits.tolerance.length;
    const double along = fit_limits.slack();
    std::vector<double> xs;
    std::vector<double> ys;
    std::vector<int> neighbours(at.size());
    Vec middle;
    for (const Vec point : at) {
        middle = middle + point * (1.0 / static_cast<double>(at.size()));
    }
    Indices all(at.size());
    std::iota(all.begin(), all.end(), 0);
    Indices from_left = all;
    std::ranges::sort(from_left, {}, [&](std::size_t i) { return at[i].x; });
    for (auto first = from_left.begin(); first != from_left.end(); ++first) {
        const std::size_t a = *first;
        for (const std::size_t b : std::span(first + 1, from_left.end())) {
            const double x = at[b].x - at[a].x;
            if (x > fit_limits.most_step.x + across + noise) {
                break;
            }
            const double y = std::abs(at[a].y - at[b].y);
            if (y <= along + noise && x >= fit_limits.least_step.x - across - noise &&
                within(x, fit_limits.most_step.x + across)) {
                xs.push_back(x);
            } else if (x <= across + noise && y >= fit_limits.least_step.y - along - noise &&
                       within(y, fit_limits.most_step.y + along)) {
                ys.push_back(y);
            } else {
                continue;
            }
            neighbours[a] = neighbours[b] = 1;
        }
    }
    const auto usual = [](const std::vector<double>& steps, double otherwise) {
        const double sum = std::accumulate(steps.begin(), steps.end(), 0.0);
        return steps.empty() ? otherwise : std::max(otherwise / 2, sum / static_cast<double>(steps.size()));
    };
    const std::size_t anchor =
        std::ranges::min(all, {}, [&](std::size_t i) { return std::pair(-neighbours[i], norm(at[i] - middle)); });
    return {{usual(xs, std::max(fit_limits.cell.width, fit_limits.least_step.x)),
             usual(ys, std::max(fit_limits.cell.depth, fit_limits.least_step.y))},
            at[anchor]};
}

/// The first of the `length` lines of the lattice in a row that hold most spots.
double fullest_run(std::vector<double> lines, int length) {
    std::ranges::sort(lines);
    std::pair<std::ptrdiff_t, double> best{0, 0};
    for (auto first = lines.begin(); first != lines.end(); ++first) {
        const auto held = std::lower_bound(first, lines.end(), *first + length) - first;
        best = held > best.first ? std::pair(held, *first) : best;
    }
    return best.second;
}

double closeness(double cells_off) {
    return 0.2 + 1 / (1 + 100 * cells_off * cells_off);
}

/// The cell of the lattice at which the left of the front rank covers most spots.
Vec best_corner(const Points& cells, int files) {
    const int count = static_cast<int>(cells.size());
    const int full = count / files;
    std::vector<double> columns;
    std::vector<double> rows;
    for (const Vec cell : cells) {
        columns.push_back(std::round(cell.x));
        rows.push_back(std::round(cell.y));
    }
    const Vec guess{fullest_run(columns, files), fullest_run(rows, (count + files - 1) / files)};
    std::pair<double, Vec> best{-1, guess};
    for (const double dy : {0, 1, -1}) {
        for (const double dx : {0, -1, 1}) {
            const Vec corner = guess + Vec{dx, dy};
            std::vector<double> held(cells.size());
            double in_short_rank = 0;
            for (std::size_t i = 0; i < cells.size(); ++i) {
                const Vec slot = Vec{columns[i], rows[i]} - corner;
                const Vec off = cells[i] - Vec{columns[i], rows[i]};
                if (slot.x < 0 || slot.x >= files || slot.y < 0 || slot.y > full) {
                    continue;
                }
                if (slot.y == full) {
                    in_short_rank += closeness(off.y);
                } else {
                    double& most = held[static_cast<std::size_t>(slot.y * files + slot.x)];
                    most = std::max(most, closeness(norm(off)));
                }
            }
            const double score = std::accumulate(held.begin(), held.end(), 0.0) +
                                 std::min(in_short_rank, closeness(0) * (count % files));
            best = score > best.first ? std::pair(score, corner) : best;
        }
    }
    return best.second;
}

/// How many files from the left the short rank begins. `cells` count from the left of the front rank.
double short_rank_start(const Points& cells, int files) {
    const int count = static_cast<int>(cells.size());
    const int length = count % files;
    const int row = count / files;
    const int middle = (files - length) / 2;
    Points behind;
    std::ranges::copy_if(cells, std::back_inserter(behind), [&](Vec cell) { return std::round(cell.y) == row; });
    std::ranges::sort(behind, {}, &Vec::x);
    std::vector<double> starts{static_cast<double>(middle)};
    for (std::size_t i = 0; i < std::min<std::size_t>(2, behind.size()); ++i) {
        starts.push_back(std::clamp<double>(behind[i].x, 0, files - length));
        starts.push_back(std::clamp<double>(behind[behind.size() - 1 - i].x - (length - 1), 0, files - length));
    }
    return std::ranges::max(starts, {}, [&](double start) {
        double score = 0.3 * closeness(start - std::round(start));
        for (const Vec cell : behind) {
            const double file = std::clamp<double>(std::round(cell.x - start), 0, length - 1);
            score += closeness(norm(cell - Vec{start + file, static_cast<double>(row)}));
        }
        return score;
    });
}

/// Lays a grid of that width over the lattice and gives each of its slots a spot.
Ranks slotted(const Points& at, const Lattice& lattice, int files) {
    Points cells(at.size());
    std::ranges::transform(at, cells.begin(), [&](Vec point) { return lattice.cell(point); });
    const Vec corner = best_corner(cells, files);
    std::ranges::transform(cells, cells.begin(), [&](Vec cell) { return cell - corner; });
    const int count = static_cast<int>(at.size());
    const double start = count % files == 0 ? 0 : short_rank_start(cells, files);
    Spots spots;
    Spots slots;
    for (int i = 0; i < count; ++i) {
        const int rank = i / files;
        spots.push_back({cells[i]});
        slots.push_back({{i % files + (rank == count / files ? start : 0), static_cast<double>(rank)}});
    }
    const Spots taken = nearest_places(spots, slots);
    Ranks ranks((count + files - 1) / files);
    for (std::size_t i = 0; i < taken.size(); ++i) {
        ranks[static_cast<std::size_t>(taken[i].centre.y)].push_back(i);
    }
    for (Indices& rank : ranks) {
        std::ranges::sort(rank, {}, [&](std::size_t i) { return taken[i].centre.x; });
    }
    return ranks;
}

/// Where each spot belongs if the grid has that step and as many as possible stay put.
Points ideal_points(const Ranks& ranks, const Points& at, Vec step) {
    const std::size_t files = ranks.front().size();
    const auto origin_by = [&](std::size_t first, std::size_t end) {
        std::vector<double> xs;
        std::vector<double> ys;
        for (std::size_t r = first; r < end; ++r) {
            for (std::size_t file = 0; file < ranks[r].size(); ++file) {
                xs.push_back(at[ranks[r][file]].x - static_cast<double>(file) * step.x);
                ys.push_back(at[ranks[r][file]].y - static_cast<double>(r) * step.y);
            }
        }
        return std::pair(xs, ys);
    };
    const std::size_t full = at.size() / files;
    const Vec origin{median_of(origin_by(0, full).first), median_of(origin_by(0, ranks.size()).second)};
    double start = 0;
    if (full < ranks.size()) {
        // Of the starts that its spots suggest, the one that most share, and then the one that covers the files.
        const std::vector<double> starts = origin_by(full, ranks.size()).first;
        start = std::ranges::max(starts, {}, [&](double x) {
            return std::accumulate(starts.begin(), starts.end(),
                                   0.3 * closeness(std::remainder((x - origin.x) / step.x, 1)),
                                   [&](double sum, double other) { return sum + closeness((other - x) / step.x); });
        });
        start = std::clamp(start - origin.x, 0.0, static_cast<double>(files - ranks.back().size()) * step.x);
    }
    Points ideal(at.size());
    for (std::size_t r = 0; r < ranks.size(); ++r) {
        for (std::size_t file = 0; file < ranks[r].size(); ++file) {
            ideal[ranks[r][file]] = origin + Vec{static_cast<double>(file) * step.x + (r == full ? start : 0),
                                                 static_cast<double>(r) * step.y};
        }
    }
    return ideal;
}

/// "third stand from the left in the second rank"
Message slot_name(const Ranks& ranks, std::size_t spot, const FitLimits& fit_limits) {
    const auto rank = std::ranges::find_if(ranks, [&](const Indices& r) { return std::ranges::count(r, spot) > 0; });
    const std::size_t file = std::ranges::find(*rank, spot) - rank->begin();
    Message name = rank->size() == 1 ? messages::the_stand(fit_limits.noun)
                                     : messages::nth_stand(ordinal_of(file + 1), fit_limits.noun);
    if (ranks.size() == 1) {
        return name;
    }
    return rank == ranks.begin() ? messages::in_front_rank(name)
                                 : messages::in_nth_rank(name, ordinal_of(rank - ranks.begin() + 1));
}

Flaw tie_flaw(const Tie& tie, std::size_t spot, const Message& name, const Points& at, const FitLimits& fit_limits) {
    const Vec error = tie.error(at);
    const Vec own = spot == tie.to ? error : -error;
    const bool along = std::abs(error.y) - fit_limits.slack() > std::abs(error.x) - fit_limits.tolerance.length;
    const double size = std::abs(along ? error.y : error.x);
    const double limit = along ? fit_limits.slack() : fit_limits.tolerance.length;
    Wording<2> how;
    if (tie.in_rank && along) {
        how = own.y < 0 ? messages::ahead_of_rank : messages::behind_rank;
    } else if (tie.in_rank) {
        how = error.x > 0 ? messages::far_from_neighbour : messages::close_to_neighbour;
    } else if (along && spot == tie.to) {
        how = error.y > 0 ? messages::far_from_rank_ahead : messages::close_to_rank_ahead;
    } else if (along) {
        how = error.y > 0 ? messages::far_from_rank_behind : messages::close_to_rank_behind;
    } else {
        how = own.x < 0 ? messages::left_of_file : messages::right_of_file;
    }
    return {{spot}, how(name, Measured{size, limit}), size, limit};
}

/// Blames one end of every broken tie: first those far from their places, then those with most broken ties.
Flaws grid_flaws(const Fit& fit, const Spots& spots, const Points& at, const Points& ideal,
                 const FitLimits& fit_limits) {
    std::vector<Tie> ties = broken_ties(fit.ranks, at, fit_limits);
    std::vector<int> faults(at.size());
    Flaws flaws;
    const auto clear = [&](std::size_t spot) {
        std::erase_if(ties, [&](const Tie& tie) { return tie.involves(spot); });
    };
    for (std::size_t i = 0; i < spots.size(); ++i) {
        if (const double turn = turn_between(fit.facing, spots[i].facing);
            !within(std::abs(turn), fit_limits.tolerance.angle)) {
            flaws.push_back(turned_flaw(i, slot_name(fit.ranks, i, fit_limits), turn, fit_limits));
            clear(i);
        }
    }
    std::vector<double> off(at.size());
    std::ranges::transform(at, ideal, off.begin(), [](Vec a, Vec b) { return norm(a - b); });
    const double far = std::max(fit_limits.least_step.x, fit_limits.least_step.y);
    const auto blame = [&](std::size_t spot, const std::vector<Tie>& among) {
        std::vector<Tie> own;
        std::ranges::copy_if(among, std::back_inserter(own), [&](const Tie& each) { return each.involves(spot); });
        if (own.empty()) {
            return;
        }
        const Tie tie = std::ranges::max(own, {}, [&](const Tie& each) {
            const Vec error = each.error(at);
            return each.in_rank == (std::abs(error.y) > std::abs(error.x));
        });
        const Message name = slot_name(fit.ranks, spot, fit_limits);
        flaws.push_back(tie_flaw(tie, spot, name, at, fit_limits));
        const bool one_gap = among.size() == 1 && tie.in_rank && tie.error(at).x > 0;
        if (*flaws.back().measured > far && off[spot] > fit_limits.slack() && !one_gap) {
            flaws.back().text = messages::far_from_slot(fit_limits.noun, Measured{off[spot]}, name);
            flaws.back().measured = off[spot];
        }
        clear(spot);
    };
    // Two strays side by side are both at fault, though blaming one would account for the tie between them.
    const std::vector<Tie> untouched = ties;
    if (!untouched.empty()) {
        for (std::size_t i = 0; i < at.size(); ++i) {
            if (off[i] > far && !fit.plain) {
                blame(i, untouched);
            }
        }
    }
    while (!ties.empty()) {
        std::ranges::fill(faults, 0);
        std::size_t worst = ties.front().to;
        for (const Tie& tie : ties) {
            for (const std::size_t end : {tie.to, tie.from}) {
                ++faults[end];
                worst = std::pair(faults[end], off[end]) > std::pair(faults[worst], off[worst]) ? end : worst;
            }
        }
        blame(worst, ties);
    }
    return flaws;
}

} // namespace

std::vector<int> likely_files(const Spots& spots, const FitLimits& fit_limits) {
    const Ranks ranks = ranks_by_depth(seen_along(spots, common_facing(spots, fit_limits.tolerance.angle)), fit_limits);
    const int widest = static_cast<int>(std::ranges::max(ranks, {}, &Indices::size).size());
    std::vector<int> widths{widest, widest - 1, widest + 1};
    std::erase_if(widths, [&](int files) { return files < 1 || files > std::ssize(spots); });
    return widths;
}

Fit nearest_grid(const Spots& spots, const FitLimits& fit_limits, int files) {
    const double facing = common_facing(spots, fit_limits.tolerance.angle);
    const Points at = seen_along(spots, facing);
    const Lattice lattice = lattice_of(at, fit_limits);
    const Vec step{std::clamp(lattice.step.x, fit_limits.least_step.x, fit_limits.most_step.x),
                   std::clamp(lattice.step.y, fit_limits.least_step.y, fit_limits.most_step.y)};
    const Frame frame({spots.front().centre, facing});
    std::vector<Fit> fits;
    if (auto exact = exact_grid(spots, fit_limits); exact && exact->files == files) {
        fits.push_back(std::move(*exact));
    } else {
        fits.push_back(grid_of(slotted(at, lattice, files), facing));
        if (Ranks ranks = ranks_by_depth(at, fit_limits);
            only_last_is_short(ranks) && std::ssize(ranks.front()) == files) {
            // Spots that are in order, but for one gap or for gaps all a little out, have not changed places.
            const std::vector<Tie> broken = broken_ties(ranks, at, fit_limits);
            const bool slight = !broken.empty() && std::ranges::all_of(broken, [&](const Tie& tie) {
                return std::abs(tie.error(at).x) < 0.3 * step.x &&
                       std::abs(tie.error(at).y) < 0.3 * step.y + fit_limits.stagger;
            });
            if (slight || broken.size() == 1) {
                fits.clear();
            }
            fits.push_back(grid_of(std::move(ranks), facing));
            fits.back().plain = slight && std::ranges::all_of(spots, [&](const Spot& spot) {
                                    return std::abs(turn_between(facing, spot.facing)) < 45;
                                });
        }
        for (Fit& fit : fits) {
            fit.flaws = grid_flaws(fit, spots, at, ideal_points(fit.ranks, at, lattice.step), fit_limits);
        }
    }
    Fit best = std::ranges::min(fits, {}, [](const Fit& fit) { return fit.flaws.size(); });
    for (const Vec point : ideal_points(best.ranks, at, step)) {
        best.places.push_back({frame.to_table(point), facing});
    }
    align_places(best.places, spots);
    const auto from_behind =
        best.flaws.empty() ? std::nullopt : sound_ranks(seen_along(spots, facing + 180), fit_limits);
    if (from_behind && std::ssize(from_behind->front()) == files && std::ssize(from_behind->back()) < files) {
        best.flaws = {{from_behind->back(), messages::short_rank_in_front()}};
        best.plain = true;
    }
    return best;
}

} // namespace sandtable::recognition
