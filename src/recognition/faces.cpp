#include "sandtable/model/messages/recognition.hpp"
#include "sandtable/recognition/fit.hpp"
#include "sandtable/recognition/shapes.hpp"

#include <numeric>

// The shapes that face out on four sides.
namespace sandtable::recognition {
namespace {

constexpr std::array face_names{messages::front_face, messages::right_face, messages::rear_face, messages::left_face};

/// The spots in the coordinates of the shape, each turned about its centre to the side that it most nearly faces.
struct Squared {
    std::vector<Box> boxes;
    std::vector<int> sides;
    std::array<Indices, 4> faces; ///< Each from its own left.

    Squared(const Spots& spots, Size cell, double facing) {
        const Frame frame({spots.front().centre, facing});
        for (const Spot& spot : spots) {
            const int side = static_cast<int>(std::lround(normal_angle(spot.facing - facing) / 90)) % 4;
            faces.at(side).push_back(sides.size());
            sides.push_back(side);
            boxes.push_back(Spot{frame.to_local(spot.centre), 90.0 * side}.box(cell));
        }
        for (Indices& face : faces) {
            std::ranges::sort(face, {}, [&](std::size_t i) { return dot(boxes[i].centre, boxes[i].right); });
        }
    }
    /// How far a box reaches toward a side.
    [[nodiscard]] double reach(std::size_t box, int side) const {
        const Box& own = boxes[box];
        return dot(own.centre, ahead_of(90.0 * side)) +
               ((side + sides[box]) % 2 == 0 ? own.half_depth : own.half_width);
    }
};

Spots spots_of(const Cells& cells, Size cell) {
    Spots spots;
    for (const Pose& pose : cells.poses) {
        spots.push_back(Spot::of(pose, cell));
    }
    return spots;
}

/// The wording takes the names, and then the length.
template <class Words, class... Names>
Flaw length_flaw(Indices spots, double measured, double limit, const Words& wording, const Names&... names) {
    return {std::move(spots), wording(names..., Measured{measured, limit}), measured, limit};
}

Indices every_one_of(const Spots& spots) {
    Indices all(spots.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Fit squared_fit(const Spots& spots, const FitLimits& fit_limits, double facing, const Cells& cells) {
    Fit fit{.facing = normal_angle(facing), .front = cells.front, .ranks = {every_one_of(spots)}};
    for (std::size_t i = 0; i < spots.size(); ++i) {
        if (const double turn = std::remainder(spots[i].facing - facing, 90);
            !within(std::abs(turn), fit_limits.tolerance.angle)) {
            fit.flaws.push_back(turned_flaw(i, messages::a_stand(fit_limits.noun), turn, fit_limits));
        }
    }
    return fit;
}

double facing_near(const Spots& spots, const FitLimits& fit_limits, double front) {
    return front + std::remainder(common_facing(spots, fit_limits.tolerance.angle, 90) - front, 90);
}

/// Finds each spot's place in the laid-out shape, whichever way round that has been built.
void explain_by_layout(Fit& fit, const Spots& spots, const FitLimits& fit_limits, const Cells& cells) {
    const Spots pattern = spots_of(cells, fit_limits.cell);
    Spots mirrored = pattern;
    for (Spot& spot : mirrored) {
        spot = {{-spot.centre.x, spot.centre.y}, normal_angle(-spot.facing)};
    }
    std::vector<Overlay> patterns;
    for (int side = 0; side < 4; ++side) {
        patterns.push_back({pattern, fit.facing + 90 * side});
        patterns.push_back({mirrored, fit.facing + 90 * side});
    }
    fit.places = overlaid(spots, patterns);
    prefer_strays(fit, spots, fit_limits);
}

/// How each face meets the next, clockwise.
struct Corners {
    std::array<double, 4> gap{};
    std::array<double, 4> overhang{};

    explicit Corners(const Squared& squared) {
        for (int side = 0; side < 4; ++side) {
            const int next = (side + 1) % 4;
            const std::size_t end = squared.faces.at(side).back();
            const std::size_t start = squared.faces.at(next).front();
            double least = unbounded;
            for (const std::size_t other : squared.faces.at(next)) {
                least = std::min(least, separation(squared.boxes[end], squared.boxes[other]));
            }
            for (const std::size_t other : squared.faces.at(side)) {
                least = std::min(least, separation(squared.boxes[start], squared.boxes[other]));
            }
            gap.at(side) = std::max(0.0, least);
            overhang.at(side) = std::max({0.0, squared.reach(start, side) - squared.reach(end, side),
                                          squared.reach(end, next) - squared.reach(start, next)});
        }
    }
};

void judge_face(Flaws& flaws, const Squared& squared, int side, const FitLimits& fit_limits) {
    const Indices& face = squared.faces.at(side);
    Spots spots;
    for (const std::size_t i : face) {
        spots.push_back({squared.boxes[i].centre, 90.0 * side});
    }
    FitLimits touching = fit_limits;
    touching.least_step = touching.most_step = {fit_limits.cell.width, fit_limits.cell.depth};
    for (Flaw flaw : nearest_grid(spots, touching, static_cast<int>(spots.size())).flaws) {
        std::ranges::transform(flaw.spots, flaw.spots.begin(), [&](std::size_t i) { return face[i]; });
        flaw.text = messages::in_face(face_names.at(side)(), flaw.text);
        flaws.push_back(std::move(flaw));
    }
}

void judge_corners(Flaws& flaws, const Squared& squared, const Squared& laid_out, const FitLimits& fit_limits) {
    // An uneven number of stands cannot close every corner, so what the laid-out shape leaves open, or sticking out,
    // may be left open.
    const Corners found(squared);
    const Corners allowed(laid_out);
    const double overhang = std::ranges::max(allowed.overhang) + fit_limits.tolerance.length + fit_limits.slack();
    double spare = std::accumulate(allowed.gap.begin(), allowed.gap.end(),
                                   squared.boxes.size() % 2 == 1 ? std::ranges::max(allowed.overhang) : 0.0);
    for (int side = 0; side < 4; ++side) {
        const int next = (side + 1) % 4;
        const Indices ends{squared.faces.at(side).back(), squared.faces.at(next).front()};
        const Message one = face_names.at(side)();
        const Message other = face_names.at(next)();
        if (!within(found.gap.at(side), fit_limits.slack() + spare)) {
            flaws.push_back(
                length_flaw(ends, found.gap.at(side), fit_limits.slack() + spare, messages::faces_apart, one, other));
        } else if (!within(found.overhang.at(side), overhang)) {
            flaws.push_back(
                length_flaw(ends, found.overhang.at(side), overhang, messages::faces_miss_corner, one, other));
        } else {
            spare = std::max(0.0, spare - std::max(0.0, found.gap.at(side) - fit_limits.slack()));
        }
    }
}

/// Who touches whom in a block, and toward which sides nothing covers each.
struct Contacts {
    std::vector<Indices> touching;
    std::vector<std::array<bool, 4>> exposed;

    Contacts(const Squared& squared, const FitLimits& fit_limits)
        : touching(squared.boxes.size()), exposed(squared.boxes.size(), {true, true, true, true}) {
        std::vector<Bounds> bounds(squared.boxes.size());
        std::ranges::transform(squared.boxes, bounds.begin(), &Box::bounds);
        const double cover =
            std::min(fit_limits.tolerance.length + noise, std::min(fit_limits.cell.width, fit_limits.cell.depth) / 2);
        for (std::size_t a = 0; a < bounds.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const double x =
                    std::min(bounds[a].high.x, bounds[b].high.x) - std::max(bounds[a].low.x, bounds[b].low.x);
                const double y =
                    std::min(bounds[a].high.y, bounds[b].high.y) - std::max(bounds[a].low.y, bounds[b].low.y);
                if (within(-std::min(x, y), fit_limits.slack())) {
                    touching[a].push_back(b);
                    touching[b].push_back(a);
                }
                if (std::max(x, y) > cover) {
                    const Vec to = squared.boxes[b].centre - squared.boxes[a].centre;
                    const int side = x > y ? (to.y < 0 ? 0 : 2) : (to.x > 0 ? 1 : 3);
                    exposed[a].at(side) = exposed[b].at((side + 2) % 4) = false;
                }
            }
        }
    }
    [[nodiscard]] bool outer(std::size_t i) const { return std::ranges::count(exposed[i], true) > 0; }
    /// Those on the outside that hang on by one neighbour.
    [[nodiscard]] Indices loose_ends() const {
        Indices ends;
        for (std::size_t i = 0; i < touching.size(); ++i) {
            if (outer(i) && touching[i].size() == 1) {
                ends.push_back(i);
            }
        }
        return ends;
    }
    /// Those outside the largest group that touches.
    [[nodiscard]] Indices cut_off() const {
        std::vector<bool> seen(touching.size());
        Indices largest;
        Indices rest;
        for (std::size_t first = 0; first < touching.size(); ++first) {
            Indices group = seen[first] ? Indices{} : Indices{first};
            seen[first] = true;
            for (std::size_t next = 0; next < group.size(); ++next) {
                for (const std::size_t other : touching[group[next]]) {
                    if (!seen[other]) {
                        seen[other] = true;
                        group.push_back(other);
                    }
                }
            }
            if (group.size() > largest.size()) {
                std::swap(group, largest);
            }
            rest.insert(rest.end(), group.begin(), group.end());
        }
        return rest;
    }
};

void judge_block_side(Flaws& flaws, const Squared& squared, const Contacts& contacts, int side,
                      const FitLimits& fit_limits) {
    Indices face;
    std::ranges::copy_if(squared.faces.at(side), std::back_inserter(face),
                         [&](std::size_t i) { return contacts.exposed[i].at(side); });
    if (face.empty()) {
        flaws.push_back({squared.faces.at((side + 2) % 4), messages::nobody_faces_out(face_names.at(side)())});
        return;
    }
    // An odd number leaves a side one base short or proud, and no more.
    const double notch =
        std::max(fit_limits.cell.width, fit_limits.cell.depth) + fit_limits.tolerance.length + fit_limits.slack();
    double edge = -unbounded;
    for (std::size_t i = 0; i < squared.boxes.size(); ++i) {
        edge = std::max(edge, squared.reach(i, side));
    }
    const Message name = messages::stand_of_side(fit_limits.noun, face_names.at(side)());
    for (std::size_t i = 0; i < face.size(); ++i) {
        const double back = edge - squared.reach(face[i], side);
        const double step = i == 0 ? 0 : std::abs(squared.reach(face[i], side) - squared.reach(face[i - 1], side));
        if (!within(back, notch)) {
            flaws.push_back(length_flaw({face[i]}, back, notch, messages::inside_block, name));
        } else if (!within(step, fit_limits.slack()) &&
                   !within(std::abs(step - fit_limits.cell.depth), fit_limits.slack())) {
            flaws.push_back(length_flaw({face[i - 1], face[i]}, step, fit_limits.slack(), messages::out_of_line, name));
        }
    }
}

void judge_block(Flaws& flaws, const Squared& squared, const Squared& laid_out, const FitLimits& fit_limits) {
    const Contacts contacts(squared, fit_limits);
    if (Indices apart = contacts.cut_off(); !apart.empty()) {
        const Message text = messages::not_touching(apart.size());
        flaws.push_back({std::move(apart), text});
        return;
    }
    for (std::size_t i = 0; i < squared.boxes.size(); ++i) {
        if (contacts.outer(i) && !contacts.exposed[i].at(squared.sides[i])) {
            flaws.push_back({{i}, messages::outer_faces_in(fit_limits.noun)});
        }
    }
    for (int side = 0; side < 4; ++side) {
        judge_block_side(flaws, squared, contacts, side, fit_limits);
    }
    if (Indices ends = contacts.loose_ends();
        !ends.empty() && ends.size() > Contacts(laid_out, fit_limits).loose_ends().size()) {
        flaws.push_back({std::move(ends), messages::block_not_closed()});
    }
}

std::size_t middle_of_front(const Squared& squared) {
    const Indices& face = squared.faces[0];
    if (face.empty()) {
        return 0;
    }
    const double edge = squared.reach(std::ranges::max(face, {}, [&](auto i) { return squared.reach(i, 0); }), 0);
    Indices front;
    std::ranges::copy_if(face, std::back_inserter(front),
                         [&](std::size_t i) { return edge - squared.reach(i, 0) < squared.boxes[i].half_depth; });
    return front[(front.size() - 1) / 2];
}

/// With fewer spots than sides there is nothing to go by but the layout.
Fit too_few_for_sides(Fit fit, const Spots& spots, const FitLimits& fit_limits, const Cells& cells) {
    // Every spot is blamed, so that any explanation is preferred; with none, the numbers alone are at fault.
    fit.flaws = {{every_one_of(spots)}};
    explain_by_layout(fit, spots, fit_limits, cells);
    std::erase_if(fit.flaws, [](const Flaw& flaw) { return flaw.text.empty(); });
    return fit;
}

} // namespace

Fit fit_four_faces(const Spots& spots, const FitLimits& fit_limits, double front, Effort effort) {
    const int count = static_cast<int>(spots.size());
    const Cells cells = four_faces_cells(count, fit_limits.cell);
    const double facing = facing_near(spots, fit_limits, front);
    const Squared first(spots, fit_limits.cell, facing);
    const std::array<int, 4> wanted = face_counts(count);
    const auto misplaced = [&](int turn) {
        std::ptrdiff_t sum = 0;
        for (int side = 0; side < 4; ++side) {
            sum += std::abs(std::ssize(first.faces.at((side + turn) % 4)) - wanted.at(side));
        }
        return sum;
    };
    const int turn = std::ranges::min({0, 1, 2, 3}, {}, misplaced);
    Fit fit = squared_fit(spots, fit_limits, facing + 90 * turn, cells);
    if (count < 4) {
        return too_few_for_sides(std::move(fit), spots, fit_limits, cells);
    }
    const Squared squared(spots, fit_limits.cell, fit.facing);
    fit.leader = middle_of_front(squared);
    if (misplaced(turn) > 0) {
        std::vector<std::string> have;
        std::vector<std::string> need;
        for (int side = 0; side < 4; ++side) {
            have.push_back(std::to_string(squared.faces.at(side).size()));
            need.push_back(std::to_string(wanted.at(side)));
        }
        fit.flaws.push_back({every_one_of(spots), messages::faces_uneven(list_of(have), list_of(need))});
    } else {
        for (int side = 0; side < 4; ++side) {
            judge_face(fit.flaws, squared, side, fit_limits);
            const std::size_t own = squared.faces.at(side).front();
            const std::size_t opposite = squared.faces.at((side + 2) % 4).back();
            if (squared.reach(own, side) <= squared.reach(opposite, side) - fit_limits.slack() - noise) {
                fit.flaws.push_back({squared.faces.at(side), messages::face_looks_inward(face_names.at(side)())});
            }
        }
        if (fit.flaws.empty()) {
            judge_corners(fit.flaws, squared, Squared(spots_of(cells, fit_limits.cell), fit_limits.cell, 0),
                          fit_limits);
        }
    }
    if (effort == Effort::Explain) {
        explain_by_layout(fit, spots, fit_limits, cells);
    }
    return fit;
}

Fit fit_outward_block(const Spots& spots, const FitLimits& fit_limits, double front, Effort effort) {
    const Cells cells = outward_block_cells(static_cast<int>(spots.size()), fit_limits.cell);
    Fit fit = squared_fit(spots, fit_limits, facing_near(spots, fit_limits, front), cells);
    if (spots.size() < 4) {
        return too_few_for_sides(std::move(fit), spots, fit_limits, cells);
    }
    const Squared squared(spots, fit_limits.cell, fit.facing);
    fit.leader = middle_of_front(squared);
    if (std::ranges::count_if(squared.faces, &Indices::empty) > 1) {
        fit.flaws.push_back({every_one_of(spots), messages::not_facing_out()});
    } else {
        judge_block(fit.flaws, squared, Squared(spots_of(cells, fit_limits.cell), fit_limits.cell, 0), fit_limits);
    }
    if (effort == Effort::Explain) {
        explain_by_layout(fit, spots, fit_limits, cells);
    }
    return fit;
}

} // namespace sandtable::recognition
