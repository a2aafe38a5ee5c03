#include "sandtable/recognition/battery.hpp"
#include "sandtable/model/messages/recognition.hpp"

namespace sandtable::recognition {

Battery::Battery(const Ruleset& ruleset, const Unit& unit, const GunState& state, Tolerance tolerance)
    : state_(state), tolerance_(tolerance), crew_(base_of(ruleset, unit)) {
    const GunTeam& usual = *ruleset.types.find(unit.type)->guns;
    slack_ = tolerance.length + (is_disordered(ruleset, unit) ? crew_.depth / 2 : 0);
    gun_ = unit.gun_base.value_or(usual.gun_base);
    find_guns(unit);
    const auto serving = static_cast<int>((stands_.size() - 1) / guns_.size());
    team_ = gun_team(state, gun_, crew_, std::max(serving, unit.crew.value_or(usual.crew)));
    least_ = most_ = team_.size;
    share_crew();
    for (const std::size_t gun : guns_) {
        judge_team(gun);
    }
}

Frame Battery::team_frame(const Pose& gun) const {
    return Frame({Box::at(gun, gun_).centre, normal_angle(gun.facing + (state_.reversed ? 180 : 0))});
}

Box Battery::crew_box(const Frame& frame, const Pose& crew) const {
    const Pose local = frame.to_local(crew);
    Spot spot = Spot::of(local, crew_);
    if (const double off = std::remainder(local.facing, 90); within(std::abs(off), 2 * tolerance_.angle)) {
        spot.facing = 90 * std::round(local.facing / 90);
    }
    return spot.box(crew_);
}

bool Battery::on_right_side(const Box& crew) const {
    switch (state_.crew) {
    case CrewPlace::Around:
        return crew.centre.y > -gun_.depth / 2 && within(separation(crew, gun_box()), slack_);
    case CrewPlace::Behind:
        return crew.centre.y > gun_.depth / 2;
    case CrewPlace::Ahead:
    case CrewPlace::FileAhead:
        return crew.centre.y < -gun_.depth / 2;
    }
    return false;
}

/// Without roles, the guns are the stands that have room for a gun's base and most crew in place against it.
void Battery::find_guns(const Unit& unit) {
    const bool told = std::ranges::count(unit.stands, Role::Gun, &LooseStand::role) > 0;
    const double reach = 2 * (gun_.width + gun_.depth + crew_.width + crew_.depth);
    Vec heading;
    for (const LooseStand& stand : unit.stands) {
        heading = heading + ahead_of(stand.pose.facing);
    }
    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t i = 0; i < unit.stands.size(); ++i) {
        const LooseStand& stand = unit.stands[i];
        stands_.push_back({stand.pose, crew_, Role::Crew});
        if (told) {
            if (stand.role == Role::Gun) {
                guns_.push_back(i);
            }
            continue;
        }
        const Frame frame = team_frame(stand.pose);
        int against = stand.role ? 1'000'000 : 0;
        // The tail of a file would pass for a gun facing the other way, but for the facing of everyone else.
        against += state_.reversed && dot(ahead_of(stand.pose.facing), heading) > 0.5 ? 5 : 0;
        for (const LooseStand& other : unit.stands) {
            if (&other != &stand && norm(other.pose.position - stand.pose.position) < reach) {
                const Box crew = crew_box(frame, other.pose);
                const double gap = separation(crew, gun_box());
                against += !within(-gap, tolerance_.length) ? 10 : within(gap, slack_) && on_right_side(crew) ? -1 : 0;
            }
        }
        ranked.emplace_back(against, i);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min<std::size_t>(ranked.size(), std::max(1, unit.count)));
    for (const auto& entry : ranked) {
        guns_.push_back(entry.second);
    }
    std::ranges::sort(guns_);
    for (const std::size_t gun : guns_) {
        stands_[gun].size = gun_;
        stands_[gun].role = Role::Gun;
    }
}

void Battery::share_crew() {
    const Vec gun_centre = team_.stands.front().box().centre;
    std::vector<Vec> posts;
    posts.reserve(team_.stands.size());
    for (const Stand& stand : team_.stands) {
        posts.push_back(stand.box().centre - gun_centre);
    }
    std::vector<Frame> frames;
    for (const std::size_t gun : guns_) {
        frames.push_back(team_frame(stands_[gun].pose));
    }
    for (std::size_t i = 0; i < stands_.size(); ++i) {
        std::pair<double, std::size_t> best{unbounded, i};
        if (stands_[i].role == Role::Crew) {
            for (std::size_t g = 0; g < guns_.size(); ++g) {
                const Box crew = crew_box(frames[g], stands_[i].pose);
                const Vec post = std::ranges::min(posts, {}, [&](Vec each) { return norm(each - crew.centre); });
                best = std::min(best, {norm(post - crew.centre) + (on_right_side(crew) ? 0 : gun_.depth), guns_[g]});
            }
        }
        gun_of_.push_back(best.second);
    }
}

void Battery::judge_team(std::size_t gun) {
    const Frame frame = team_frame(stands_[gun].pose);
    const bool in_file = state_.crew == CrewPlace::FileAhead;
    std::vector<std::pair<std::size_t, Box>> waiting;
    for (std::size_t i = 0; i < stands_.size(); ++i) {
        if (i != gun && gun_of_[i] == gun) {
            waiting.emplace_back(i, crew_box(frame, stands_[i].pose));
        }
    }
    std::vector<Box> group{gun_box()};
    const auto joins = [&](const std::pair<std::size_t, Box>& entry) {
        const Box& crew = entry.second;
        const auto touches = [&](const Box& other) { return within(separation(crew, other), slack_); };
        if (!in_file) {
            return on_right_side(crew) && std::ranges::any_of(group, touches);
        }
        const Box& last = group.back();
        return touches(last) && crew.right.x == 1 && crew.centre.y < last.centre.y - last.half_depth &&
               within(std::abs(crew.centre.x - last.centre.x),
                      std::abs(last.half_width - crew.half_width) + tolerance_.length);
    };
    for (auto next = std::ranges::find_if(waiting, joins); next != waiting.end();
         next = std::ranges::find_if(waiting, joins)) {
        group.push_back(next->second);
        waiting.erase(next);
    }
    constexpr std::array wrong_side{messages::crew_not_around, messages::crew_not_behind, messages::crew_not_ahead,
                                    messages::crew_not_in_file};
    for (const auto& [stand, crew] : waiting) {
        double gap = unbounded;
        for (const Box& other : std::span(group).first(state_.crew == CrewPlace::Around ? 1 : group.size())) {
            gap = std::min(gap, separation(crew, other));
        }
        flaws_.push_back(within(gap, slack_)
                             ? Flaw{{stand}, wrong_side.at(static_cast<std::size_t>(state_.crew))()}
                             : Flaw{{stand},
                                    (state_.crew == CrewPlace::Around ? messages::crew_off_gun
                                                                      : messages::crew_off_team)(Measured{gap, slack_}),
                                    gap,
                                    slack_});
    }
    if (waiting.empty() && (group.size() > 1 || guns_.size() == stands_.size())) {
        Bounds all;
        for (const Box& box : group) {
            all.add(box.bounds());
        }
        const Size size = all.size();
        least_ = {std::min(least_.width, size.width), std::min(least_.depth, size.depth)};
        most_ = {std::max(most_.width, size.width), std::max(most_.depth, size.depth)};
    }
}

Spots Battery::cells() const {
    const Vec to_middle = Vec{0, team_.size.depth / 2} - team_.stands.front().box().centre;
    Spots cells;
    for (const std::size_t gun : guns_) {
        const Pose pose = team_frame(stands_[gun].pose).to_table(Pose{to_middle, 0});
        cells.push_back({pose.position, pose.facing});
    }
    return cells;
}

Fit Battery::of_stands(Fit fit, const FitLimits& fit_limits) const {
    const auto to_stands = [&](Indices& cells) {
        std::ranges::transform(cells, cells.begin(), [&](std::size_t cell) { return guns_[cell]; });
    };
    std::ranges::for_each(fit.ranks, to_stands);
    std::ranges::for_each(fit.flaws, to_stands, &Flaw::spots);
    fit.flaws.insert(fit.flaws.end(), flaws_.begin(), flaws_.end());
    fit.leader = guns_[fit.leader];
    if (fit.places.empty()) {
        return fit;
    }
    Spots spots;
    for (const Stand& stand : stands_) {
        spots.push_back(Spot::of(stand.pose, stand.size, stand.role));
    }
    // Guns at the front are served first, as in a battery that is laid out.
    Spots pattern;
    std::size_t crew_left = stands_.size() - guns_.size();
    std::size_t guns_left = guns_.size();
    for (const Indices& rank : fit.ranks) {
        for (const std::size_t gun : rank) {
            const Spot& cell = fit.places[std::ranges::find(guns_, gun) - guns_.begin()];
            const Frame frame(cell.pose(team_.size));
            const std::size_t serving = (crew_left + guns_left - 1) / guns_left;
            crew_left -= serving;
            --guns_left;
            for (const Stand& stand : std::span(team_.stands).first(1 + serving)) {
                pattern.push_back(Spot::of(frame.to_table(stand.pose), stand.size, stand.role));
            }
        }
    }
    fit.places = overlaid(spots, {{pattern, 0}});
    prefer_strays(fit, spots, fit_limits);
    return fit;
}

} // namespace sandtable::recognition
