#include "loose_reader.hpp"

#include "formation_legality.hpp"
#include "sandtable/model/messages/recognition.hpp"
#include "sandtable/rules/formations.hpp"

#include <numeric>
#include <set>

namespace sandtable::rules {
namespace {

/// Renumbers a fit of some of a unit's stands by their places among all `count` of them.
Fit renumbered(Fit fit, const Indices& stands, std::size_t count) {
    const auto renumber = [&](Indices& spots) {
        std::ranges::transform(spots, spots.begin(), [&](std::size_t spot) { return stands[spot]; });
    };
    std::ranges::for_each(fit.ranks, renumber);
    std::ranges::for_each(fit.flaws, renumber, &Flaw::spots);
    fit.leader = stands[fit.leader];
    const Spots places = std::exchange(fit.places, Spots(fit.places.empty() ? 0 : count));
    for (std::size_t i = 0; i < places.size(); ++i) {
        fit.places[stands[i]] = places[i];
    }
    return fit;
}

Bounds bounds_along(const Reading& reading, bool skirmishers) {
    const Frame frame({{}, reading.fit.facing});
    Bounds all;
    for (const Stand& stand : reading.stands) {
        if (stand.skirmisher == skirmishers) {
            all.add(Box::at(frame.to_local(stand.pose), stand.size).bounds());
        }
    }
    return all;
}

} // namespace

Spots Reading::spots() const {
    Spots spots;
    for (const Stand& stand : stands) {
        const bool in_team = stand.role == Role::Gun || stand.role == Role::Crew;
        const bool roles_matter =
            in_team && std::ranges::any_of(fit.places, [](const Spot& place) { return place.role != Role::Troop; });
        spots.push_back(Spot::of(stand.pose, stand.size, roles_matter ? stand.role : Role::Troop));
    }
    return spots;
}

double Reading::effort() const {
    const Spots all = spots();
    return std::inner_product(fit.places.begin(), fit.places.end(), all.begin(), 0.0, std::plus(), effort_between);
}

Reader::Reader(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance)
    : ruleset_(ruleset), unit_(unit), tolerance_(tolerance), base_(base_of(ruleset, unit)) {
    if (const GunState* state = gun_state_of(ruleset, unit)) {
        battery_.emplace(ruleset, unit, *state, tolerance);
        Indices guns(battery_->cells().size());
        std::iota(guns.begin(), guns.end(), 0);
        splits_.push_back({.body = guns, .facing = battery_->cells().front().facing});
    } else {
        per_base_ = unit.per_base;
        base_.width *= per_base_;
        find_splits();
    }
}

FitLimits Reader::limits_for(Size cell, GapRange gaps) const {
    const auto [least, most] = battery_ ? battery_->cell_range() : std::pair(cell, cell);
    return {.cell = cell,
            .least_step = Vec{least.width, least.depth} * (1 + gaps.least),
            .most_step = Vec{most.width, most.depth} * (1 + gaps.most),
            .tolerance = tolerance_,
            .stagger = is_disordered(ruleset_, unit_) ? (battery_ ? base_ : cell).depth / 2 : 0,
            .gaps_allowed = per_base_ > 1,
            .noun = per_base_ > 1                   ? messages::base_noun()
                    : gun_state_of(ruleset_, unit_) ? messages::gun_noun()
                                                    : Message::plain(ruleset_.base_word)};
}

std::vector<Reader::Order> Reader::orders_of(const Formation& formation) const {
    const Size cell = battery_ ? battery_->cell() : base_;
    std::vector<Order> orders{{limits_for(cell, formation.gaps)}};
    if (formation.shape != Shape::Grid || !formation.has_open_order || !ruleset_.open_order) {
        return orders;
    }
    const double gap = ruleset_.open_order->gap;
    if (unit_.open_base && !battery_) {
        orders.push_back({limits_for({unit_.open_base->width * per_base_, unit_.open_base->depth}, {}), true});
    } else {
        // Between shared bases the gap may be reckoned by one figure's width or by the whole base's.
        orders.push_back({limits_for(cell, {gap, gap}), true});
        FitLimits& open = orders.back().fit_limits;
        const double shared = gap * (base_.width - base_.width / per_base_);
        open.least_step.x -= shared;
        if (ruleset_.open_order->ranks_by_width) {
            open.least_step.y += gap * (cell.width - cell.depth) - shared;
            open.most_step.y += gap * (cell.width - cell.depth);
        }
        if (ruleset_.open_order->ranks_may_close) {
            open.least_step.y = limits_for(cell, {}).least_step.y;
        }
    }
    // Only where the stands could be either, as a single one can, does the file's word count.
    if (unit_.open) {
        std::ranges::reverse(orders);
    }
    return orders;
}

Spots Reader::spots_of(const Indices& stands, Size cell) const {
    if (battery_) {
        return battery_->cells();
    }
    Spots spots;
    for (const std::size_t stand : stands) {
        spots.push_back(Spot::of(unit_.stands[stand].pose, cell));
    }
    return spots;
}

void Reader::find_splits() {
    Indices all(unit_.stands.size());
    std::iota(all.begin(), all.end(), 0);
    splits_.push_back({.body = all, .facing = unit_.stands.front().pose.facing});
    if (!ruleset_.skirmishers) {
        return;
    }
    const Spots spots = spots_of(all, base_);
    const double axis = common_facing(spots, tolerance_.angle, 90);
    const std::size_t told = unit_.skirmishers / per_base_;
    for (int side = 0; side < 4; ++side) {
        const double facing = normal_angle(axis + 90 * side);
        const Vec ahead = ahead_of(facing);
        Indices order = all;
        std::ranges::sort(order, {}, [&](std::size_t i) { return -dot(spots[i].centre, ahead); });
        const auto split_at = [&](std::size_t count, bool is_told) {
            Split split{{order.begin() + static_cast<std::ptrdiff_t>(count), order.end()},
                        {order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count)},
                        facing,
                        is_told};
            const auto facing_it = std::ranges::count_if(
                split.screen, [&](std::size_t i) { return dot(ahead_of(spots[i].facing), ahead) > 0.7; });
            if (2 * facing_it > std::ssize(split.screen)) {
                std::ranges::sort(split.body);
                splits_.insert(is_told ? splits_.begin() : splits_.end(), std::move(split));
            }
        };
        if (told > 0 && told < all.size()) {
            split_at(told, true);
        }
        // Unless the unit says so, one stand out in front is a stray, and one left behind is no formed body.
        std::size_t clear = 1;
        while (clear < order.size() && dot(spots[order[clear - 1]].centre - spots[order[clear]].centre, ahead) <
                                           2 * base_.depth - tolerance_.length) {
            ++clear;
        }
        if (clear != told && clear >= 2 && clear + 2 <= order.size()) {
            split_at(clear, false);
        }
    }
}

Measurements Reader::measurements_of(const Order& order, const Split& split, int files) const {
    const int cells = static_cast<int>(split.body.size());
    Measurements measurements{.count = (cells + static_cast<int>(split.screen.size())) * per_base_,
                              .skirmishers = static_cast<int>(split.screen.size()) * per_base_,
                              .files = files * per_base_,
                              .front = files * per_base_,
                              .open = order.open};
    const FitLimits& fit_limits = order.fit_limits;
    measurements.size = {fit_limits.cell.width + fit_limits.least_step.x * (files - 1),
                         fit_limits.cell.depth + fit_limits.least_step.y * (measurements.ranks() - 1)};
    return measurements;
}

std::vector<Fit> Reader::fits(const Formation& formation, const Order& order, const Split& split, Effort effort) const {
    const FitLimits& fit_limits = order.fit_limits;
    const Spots spots = spots_of(split.body, fit_limits.cell);
    switch (formation.shape) {
    case Shape::FourFaces:
        return {fit_four_faces(spots, fit_limits, split.facing, effort)};
    case Shape::OutwardBlock:
        return {fit_outward_block(spots, fit_limits, split.facing, effort)};
    case Shape::Ring:
        return {fit_ring(spots, fit_limits, effort)};
    case Shape::Rows:
        return {fit_rows(spots, fit_limits,
                         row_measurements(ruleset_, unit_, formation, {.count = static_cast<int>(spots.size())}),
                         effort)};
    case Shape::Cloud:
        return {fit_cloud(spots, fit_limits, cloud_reach(ruleset_, unit_, formation), effort)};
    case Shape::Grid:
        break;
    }
    std::vector<Fit> found;
    if (effort == Effort::Verdict) {
        if (auto fit = exact_grid(spots, fit_limits)) {
            found.push_back(std::move(*fit));
        }
        return found;
    }
    const int count = static_cast<int>(spots.size());
    const auto nearest_legal = [&](int wish) {
        for (int step = 0; step < count; ++step) {
            for (const int files : {wish - step, wish + step}) {
                if (files >= 1 && files <= count &&
                    numbers_fit(ruleset_, unit_, formation, measurements_of(order, split, files))) {
                    return files;
                }
            }
        }
        return wish;
    };
    std::set<int> tried;
    for (const int wish : likely_files(spots, fit_limits)) {
        if (const int files = unit_.depleted && formation.id == unit_.formation ? wish : nearest_legal(wish);
            tried.insert(files).second) {
            found.push_back(nearest_grid(spots, fit_limits, files));
        }
    }
    return found;
}

void Reader::add_screen(Reading& reading, const Split& split) const {
    const Formation* screen = ruleset_.formations.find(ruleset_.skirmishers->formation);
    FitLimits fit_limits = limits_for(base_, screen ? screen->gaps : GapRange{});
    fit_limits.noun = messages::skirmisher_noun();
    const Fit rank =
        renumbered(nearest_grid(spots_of(split.screen, base_), fit_limits, static_cast<int>(split.screen.size())),
                   split.screen, unit_.stands.size());
    Fit& fit = reading.fit;
    for (const std::size_t stand : split.screen) {
        reading.stands[stand].size = base_;
        reading.stands[stand].skirmisher = true;
    }
    fit.flaws.insert(fit.flaws.end(), rank.flaws.begin(), rank.flaws.end());
    if (reading.formation->shape == Shape::Ring) {
        fit.facing = rank.facing;
    }
    const Bounds body = bounds_along(reading, false);
    const Bounds ahead = bounds_along(reading, true);
    const double turn = turn_between(fit.facing, rank.facing);
    const bool turned_away = !within(std::abs(turn), tolerance_.angle);
    const bool misplaced = within(body.low.y - ahead.high.y, tolerance_.length) ||
                           !within(std::max(ahead.low.x - body.high.x, body.low.x - ahead.high.x), tolerance_.length);
    if (turned_away || misplaced) {
        fit.flaws.push_back(
            {split.screen, turned_away ? messages::skirmishers_turned() : messages::skirmishers_not_ahead()});
    }
    if (fit.places.empty()) {
        return;
    }
    const Frame frame({{}, fit.facing});
    const Vec middle = (rank.places[rank.ranks[0].front()].centre + rank.places[rank.ranks[0].back()].centre) * 0.5;
    const Vec start =
        frame.to_table(Vec{body.centre().x, body.low.y - (ruleset_.skirmishers->ahead + 0.5) * base_.depth});
    const Motion motion{misplaced ? start - middle : Vec{}, middle, -turn};
    for (const std::size_t stand : split.screen) {
        fit.places[stand] = {motion(rank.places[stand].centre), fit.facing};
    }
}

Reading Reader::reading_of(const Formation* formation, const Order& order, const Split& split, Fit fit) const {
    Reading reading{.formation = formation, .measurements = measurements_of(order, split, fit.files)};
    reading.measurements.front = fit.front * per_base_;
    if (formation && formation->shape == Shape::Rows) {
        const Measurements bases =
            row_measurements(ruleset_, unit_, *formation, {.count = static_cast<int>(split.body.size())});
        std::ranges::transform(bases.rows, std::back_inserter(reading.measurements.rows),
                               [&](int width) { return width * per_base_; });
        reading.measurements.empty_places = bases.empty_places * per_base_;
    }
    if (battery_) {
        reading.stands = battery_->stands();
        reading.fit = battery_->of_stands(std::move(fit), order.fit_limits);
    } else {
        for (const LooseStand& stand : unit_.stands) {
            reading.stands.push_back({stand.pose, order.fit_limits.cell, stand.role.value_or(Role::Troop)});
        }
        reading.fit = renumbered(std::move(fit), split.body, unit_.stands.size());
    }
    if (!split.screen.empty()) {
        add_screen(reading, split);
    }
    reading.measurements.size = bounds_along(reading, false).size();
    if (formation) {
        reading.allowed = !prohibition(ruleset_, unit_, *formation, reading.measurements);
        reading.numbers_hold = numbers_fit(ruleset_, unit_, *formation, reading.measurements);
    }
    return reading;
}

Readings Reader::read(const Formation& formation, Effort effort) const {
    Readings readings;
    for (const Split& split : splits_) {
        if (!split.screen.empty() && !split.told && formation.id == ruleset_.skirmishers->formation) {
            continue; // That would be a short rank in front.
        }
        for (const Order& order : orders_of(formation)) {
            for (Fit& fit : fits(formation, order, split, effort)) {
                if (effort == Effort::Explain || fit.flaws.empty()) {
                    readings.push_back(reading_of(&formation, order, split, std::move(fit)));
                }
            }
        }
    }
    return readings;
}

Readings Reader::exact(const Formation& formation) const {
    Readings readings = read(formation, Effort::Verdict);
    std::erase_if(readings, [](const Reading& reading) { return !reading.fit.flaws.empty(); });
    return readings;
}

Readings Reader::near(const Formation& formation) const {
    return read(formation, Effort::Explain);
}

Reading Reader::plain() const {
    const Split& whole = *std::ranges::find_if(splits_, [](const Split& split) { return split.screen.empty(); });
    const Order order{limits_for(battery_ ? battery_->cell() : base_, {})};
    return reading_of(nullptr, order, whole,
                      {.facing = common_facing(spots_of(whole.body, base_), tolerance_.angle), .ranks = {whole.body}});
}

} // namespace sandtable::rules
