// Finding real ground for each piece, near to where it is wished.
#include "parade.hpp"

#include "ground_plan.hpp"
#include "line_of_battle.hpp"
#include "sandtable/rules/check.hpp"

#include <numeric>
#include <random>

namespace sandtable::planning {
namespace {

using Use = GroundPlan::Use;

/// Between units in a roomy line.
constexpr double widest_gap = 25;

std::size_t recruits_in(std::span<const Body> bodies) {
    std::size_t count = 0;
    for (const Body& body : bodies) {
        count += body.recruits.size();
    }
    return count;
}

/// One attempt at placing every body.
class Parade {
public:
    Parade(const Game& game, const Report& report, GroundPlan ground, const ParadeOrders& orders, bool lanes)
        : game_(game), ground_(std::move(ground)), facing_(orders.facing), lanes_(lanes) {
        const Bounds near = ground_.extent().grown(std::max(ranges_.gap, widest_gap) + 1);
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            if (const Footprint& footprint = report.units[i].footprint; !footprint.empty()) {
                if (const Bounds place = ground_.local(footprint.hull()); place.meets(near)) {
                    ground_.take(units_.emplace_back(place), Use::Unit);
                }
                if (game.battle.units[i]->side == orders.side) {
                    brigades_[game.battle.units[i]->brigade].members.push_back(footprint);
                }
            }
        }
        for (std::size_t i = 0; i < report.characters.size(); ++i) {
            if (const Footprint& footprint = report.characters[i].footprint; !footprint.empty()) {
                if (const Bounds place = ground_.local(footprint.hull()); place.meets(near)) {
                    ground_.take(place, Use::Character);
                }
                if (game.battle.characters[i]->side == orders.side) {
                    brigades_[game.battle.characters[i]->id].leader = footprint;
                }
            }
        }
    }

    [[nodiscard]] const std::vector<Posting>& postings() const { return postings_; }

    /// Places it as it is wished, or bunched up wherever it will go whole or, failing that, as much of it as will.
    /// With `bunched_at`, that is tried in place of its wishes.
    void place(const Body& body, std::optional<Vec> bunched_at = {}) {
        const Bounds& extent = ground_.extent();
        const std::size_t before = postings_.size();
        const std::size_t units = units_.size();
        std::optional<Vec> best = bunched_at;
        std::size_t most = 0;
        constexpr int columns = 7;
        for (int start = -1; start < (body.recruits.size() > 1 ? 2 * columns : 0); ++start) {
            const int row = start / columns;
            const auto at = start < 0 ? bunched_at
                                      : extent.low + Vec{extent.size().width * (start % columns) / (columns - 1),
                                                         extent.size().depth * row / 2};
            const std::size_t mark = ground_.mark();
            const auto brigades = brigades_of(body);
            place_from(body, at);
            const std::size_t placed = postings_.size() - before;
            if (placed == body.recruits.size() || placed == 0) {
                return;
            }
            best = placed > most ? at : best;
            most = std::max(most, placed);
            ground_.give_back(mark);
            postings_.resize(before);
            units_.resize(units);
            for (const auto& [id, brigade] : brigades) {
                brigades_[id] = brigade;
            }
        }
        place_from(body, best);
    }

private:
    struct Brigade {
        std::vector<Footprint> members;
        Footprint leader;
    };
    /// The piece, or the commander in it, must be within `limit` of one of these.
    struct Tie {
        std::span<const Footprint> to;
        std::optional<double> limit;
        bool from_leader = false;
    };

    std::map<std::string, Brigade> brigades_of(const Body& body) {
        std::map<std::string, Brigade> touched;
        for (const Recruit& recruit : body.recruits) {
            for (const std::string& id : recruit.carries) {
                touched.try_emplace(id, brigades_[id]);
            }
            if (recruit.unit && !recruit.unit->brigade.empty()) {
                touched.try_emplace(recruit.unit->brigade, brigades_[recruit.unit->brigade]);
            }
        }
        return touched;
    }

    std::vector<Tie> ties_of(const Recruit& recruit) {
        const auto limit = [](double range) { return range < unbounded ? std::optional(range) : std::nullopt; };
        const std::string own = recruit.unit ? recruit.unit->brigade : "";
        std::vector<Tie> ties;
        if (const Brigade& brigade = brigades_[own]; !own.empty() && !brigade.members.empty()) {
            ties.push_back({brigade.members, limit(ranges_.to_unit)});
        } else if (!own.empty() && !brigade.leader.empty()) {
            ties.push_back({{&brigade.leader, 1}, limit(ranges_.to_leader)});
        }
        for (const std::string& id : recruit.carries) {
            if (id != own && !brigades_[id].members.empty()) {
                ties.push_back({brigades_[id].members, limit(ranges_.to_leader), true});
            }
        }
        return ties;
    }

    [[nodiscard]] Pose pose_at(const Outline& outline, const Bounds& place) const {
        return {ground_.frame().to_table(place.low - outline.bounds.low), facing_};
    }

    [[nodiscard]] bool holds(const Tie& tie, const Outline& outline, const Bounds& place) const {
        if (!tie.limit) {
            return true;
        }
        const Footprint own(tie.from_leader ? std::span(&outline.leader, 1) : std::span(outline.bases),
                            pose_at(outline, place));
        const Bounds reach = own.bounds().grown(*tie.limit);
        return std::ranges::any_of(tie.to, [&](const Footprint& other) {
            return reach.meets(other.bounds()) && shortest_line(own, other, *tie.limit);
        });
    }

    /// The ground between a place and the front of the zone.
    [[nodiscard]] Bounds lane_of(const Bounds& place) const {
        return {{place.low.x, ground_.extent().low.y}, {place.high.x, place.low.y}};
    }

    /// Whether no friend is ahead, nor terrain that would hide its targets or hold it up.
    [[nodiscard]] bool has_lane(const Recruit& recruit, const Bounds& place) const {
        constexpr double looked_ahead = 200;
        const Bounds lane{{place.low.x + 1, ground_.extent().low.y}, {place.high.x - 1, place.low.y - 1}};
        const Box ahead = Box::of({lane.low - Vec{0, looked_ahead}, lane.high}).placed(ground_.frame());
        const auto hinders = [&](const Terrain& terrain) {
            const TerrainType* type = game_.ruleset->terrain.find(terrain.type);
            return type && (recruit.role == BattleRole::Fast ? type->bad_going : type->blocks_sight) &&
                   terrain.region.swept_by(ahead);
        };
        return std::ranges::none_of(units_, [&](const Bounds& other) { return other.meets(lane); }) &&
               std::ranges::none_of(*game_.battle.terrain, hinders);
    }

    /// The place nearest to the wish that keeps its ties and, if one can be found to either side, a lane.
    std::optional<Bounds> find_place(const Recruit& recruit, const Outline& outline, const std::vector<Tie>& ties,
                                     GroundPlan::Wish wish) {
        constexpr double sidestep = 50;
        constexpr int sidesteps = 16;
        const auto keeps_ties = [&](const Bounds& spot) {
            return std::ranges::all_of(ties, [&](const Tie& tie) { return holds(tie, outline, spot); });
        };
        const auto nearest = ground_.find(wish, keeps_ties);
        if (!nearest || !lanes_ || !recruit.needs_lane() || has_lane(recruit, *nearest)) {
            return nearest;
        }
        for (int step = 1; step <= sidesteps; ++step) {
            wish.at.x += (step % 2 == 0 ? -step : step) * sidestep;
            if (const auto place = ground_.find(wish, keeps_ties); place && has_lane(recruit, *place)) {
                return place;
            }
        }
        return nearest;
    }

    std::optional<Bounds> place_one(const Recruit& recruit, std::optional<Vec> bunched_at) {
        constexpr double keep_in_line = 14;
        constexpr std::size_t most_neighbours = 12;
        const std::vector<Tie> ties = ties_of(recruit);
        GroundPlan::Wish wish{.use = recruit.unit ? Use::Unit : Use::Character,
                              .at = bunched_at.value_or(recruit.wished),
                              .depth_weight = recruit.unit && !recruit.second_line ? keep_in_line : 3};
        Bounds around;
        for (const Tie& tie : ties) {
            for (const Footprint& other : tie.to.last(std::min(tie.to.size(), most_neighbours))) {
                around.add(wish.beside.emplace_back(ground_.local(other.hull())));
            }
            if (tie.limit && tie.to.size() <= most_neighbours) {
                wish.touching = around.grown(*tie.limit + 1);
            }
        }
        if (!around.empty() && (bunched_at || !recruit.unit)) {
            wish.at = recruit.unit ? Vec{wish.at.x, around.low.y} : Vec{around.centre().x, around.high.y + 10};
        }
        for (const Outline& outline : recruit.outlines) {
            wish.size = outline.bounds.size();
            const auto place = find_place(recruit, outline, ties, wish);
            if (!place) {
                continue;
            }
            const Pose pose = pose_at(outline, *place);
            ground_.take(*place, wish.use);
            if (lanes_ && recruit.needs_lane() && lane_of(*place).size().depth > 1) {
                ground_.take(lane_of(*place), Use::Terrain);
            }
            if (recruit.unit) {
                units_.push_back(*place);
            }
            postings_.push_back({recruit.piece->id, pose, outline.files});
            if (recruit.unit && !recruit.unit->brigade.empty()) {
                brigades_[recruit.unit->brigade].members.emplace_back(outline.bases, pose);
            }
            for (const std::string& id : recruit.carries) {
                brigades_[id].leader = Footprint({&outline.leader, 1}, pose);
            }
            return place;
        }
        return std::nullopt;
    }

    void place_from(const Body& body, std::optional<Vec> bunched_at) {
        const Unit* host = nullptr;
        for (const Recruit& recruit : body.recruits) {
            const auto place = place_one(recruit, bunched_at);
            if (place && recruit.unit) {
                host = host ? host : recruit.unit;
            } else if (!place && !recruit.unit && host) {
                postings_.push_back({.id = recruit.piece->id, .joins = host->id});
            }
        }
    }

    const Game& game_;
    Ranges ranges_ = rules::strictest_ranges(*game_.ruleset, game_.battle);
    GroundPlan ground_;
    double facing_;
    bool lanes_; ///< Whether those who need it get clear ground ahead.
    std::vector<Bounds> units_;
    std::map<std::string, Brigade> brigades_;
    std::vector<Posting> postings_;
};

std::vector<Posting> draw_up_bodies(const Game& game, const Report& report, const ParadeOrders& orders,
                                    std::span<const Body> reserves) {
    const std::size_t wanted = recruits_in(reserves);
    const Ruleset& ruleset = *game.ruleset;
    const Ranges ranges = rules::strictest_ranges(ruleset, game.battle);
    const double least_gap = ruleset.minimum_gap ? ranges.gap + 0.1 : 0;
    // Any nearer and a character would be leading the unit that he stands by.
    const double untouched = tolerance_of(ruleset, game.battle).length + 1;
    const auto general = report.generals[game.battle.side(orders.side) - game.battle.sides.data()];
    GroundPlan ground(game, orders.zone, orders.facing);

    // First a roomy line, then a close one, then packing with the largest first, then packing in other orders.
    std::vector<Posting> best;
    std::minstd_rand random(1); // The same battle always deploys the same.
    const int attempts = !orders.may_pack ? 2 : wanted > large_army ? 3 : wanted > 80 ? 5 : 12;
    for (int attempt = 0; attempt < attempts && best.size() < wanted; ++attempt) {
        const double wished_gap = attempt == 0 ? widest_gap : attempt == 1 ? 5.0 : 0.0;
        const double gap = std::max(least_gap, std::min(wished_gap, ranges.to_unit / 2));
        ground.keep_gaps(gap, std::max(untouched, attempt == 0 ? 10.0 : 0.0));
        const bool in_line = attempt < 2;
        Parade parade(game, report, ground, orders, in_line && orders.scheme != Scheme::March && wanted <= large_army);
        std::vector<Body> bodies(reserves.begin(), reserves.end());
        if (in_line) {
            form_line(bodies, ground.extent(), orders.scheme, {gap, orders.spread, ruleset.radius.has_value()},
                      general ? game.battle.characters[*general]->id : "");
        } else {
            std::ranges::stable_sort(bodies, std::greater(), &Body::area);
            if (attempt > 2) {
                for (std::size_t i = 1; i < bodies.size(); ++i) {
                    std::swap(bodies[i], bodies[random() % (i + 1)]);
                }
            }
        }
        for (const Body& body : bodies) {
            orders.progress(static_cast<double>(&body - bodies.data()) / static_cast<double>(bodies.size()));
            parade.place(body, in_line ? std::nullopt : std::optional(ground.extent().low));
        }
        if (parade.postings().size() > best.size()) {
            best = parade.postings();
        }
    }
    return best;
}

} // namespace

std::vector<Posting> draw_up(const Game& game, const Report& report, const ParadeOrders& orders) {
    constexpr std::size_t corps_size = 100;
    const std::vector<Body> reserves = bodies_of(game, report, orders.side);
    if (!orders.in_corps || recruits_in(reserves) <= large_army) {
        return draw_up_bodies(game, report, orders, reserves);
    }
    // Each corps has a strip of the zone in proportion to the ground that it covers.
    const auto area_of = [](std::span<const Body> bodies) {
        return std::accumulate(bodies.begin(), bodies.end(), 0.0,
                               [](double sum, const Body& body) { return sum + std::max(body.area, 1.0); });
    };
    const Vec front = right_of(orders.facing);
    double Vec::* const across = std::abs(front.x) >= std::abs(front.y) ? &Vec::x : &Vec::y;
    const double width_per_area = (orders.zone.high.*across - orders.zone.low.*across) / area_of(reserves);
    const double between = std::max(rules::strictest_ranges(*game.ruleset, game.battle).gap,
                                    tolerance_of(*game.ruleset, game.battle).length) +
                           1;
    std::vector<Posting> postings;
    double edge = orders.zone.low.*across;
    for (std::span<const Body> rest = reserves; !rest.empty();) {
        std::size_t count = 1;
        while (count < rest.size() && recruits_in(rest.first(count)) < corps_size) {
            ++count;
        }
        count = recruits_in(rest.subspan(count)) < corps_size / 2 ? rest.size() : count;
        ParadeOrders own = orders;
        own.progress = [&](double) {
            orders.progress(1 - static_cast<double>(rest.size()) / static_cast<double>(reserves.size()));
        };
        own.zone.low.*across = edge + (postings.empty() ? 0 : between);
        edge += area_of(rest.first(count)) * width_per_area;
        own.zone.high.*across = std::min(edge, orders.zone.high.*across);
        if (own.zone.high.*across > own.zone.low.*across) {
            std::ranges::move(draw_up_bodies(game, report, own, rest.first(count)), std::back_inserter(postings));
        }
        rest = rest.subspan(count);
    }
    return postings;
}

} // namespace sandtable::planning
