#include "room.hpp"

#include "halting_places.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

/// When, in shares of the lane, its piece is nearer to another box than `distance`. That is while either box overlaps
/// the other made that much wider or deeper, or two corners are as near.
std::optional<Span> nearer_than(const Lane& lane, const Box& other, double distance) {
    const auto wider = [&](const Box& box) {
        return Box{box.centre, box.right, box.half_width + distance, box.half_depth};
    };
    const auto deeper = [&](const Box& box) {
        return Box{box.centre, box.right, box.half_width, box.half_depth + distance};
    };
    const Box& own = lane.hull;
    Span all{unbounded, -unbounded};
    const auto add = [&](Span span) { all = {std::min(all.from, span.from), std::max(all.to, span.to)}; };
    for (const auto& [moving, still] : {std::pair(own, wider(other)), std::pair(own, deeper(other)),
                                        std::pair(wider(own), other), std::pair(deeper(own), other)}) {
        std::ranges::for_each(lane.sweep().over(moving, still, -noise / 2), add);
    }
    for (const Vec corner : own.corners()) {
        for (const Vec theirs : other.corners()) {
            const double aside = std::abs(cross(lane.way, theirs - corner));
            if (const double radius = distance - noise / 2; aside < radius) {
                const double along = dot(lane.way, theirs - corner);
                const double half = std::sqrt(radius * radius - aside * aside);
                add({(along - half) / lane.length, (along + half) / lane.length});
            }
        }
    }
    return all.from < all.to ? std::optional(all) : std::nullopt;
}

/// The ruleset's least gap between two pieces, or the present one if that is less.
double gap_to_keep(const World& world, Subject one, Subject other) {
    const auto& rule = world.ruleset.minimum_gap;
    const bool friends = world.battle.side_of(one) == world.battle.side_of(other);
    if (!rule || one.holder != Holder::Unit || other.holder != Holder::Unit ||
        rule->between == (friends ? GapBetween::Enemies : GapBetween::Friends) ||
        is_engaged(world.ruleset, *world.battle.units[other.index])) {
        return 0;
    }
    const UnitReport& own = world.layout().units[one.index];
    const UnitReport& theirs = world.layout().units[other.index];
    const double least = std::max(own.ranges.gap, theirs.ranges.gap);
    const auto now = shortest_line(own.footprint, theirs.footprint, least);
    return now ? std::min(least, now->length()) : least;
}

} // namespace

void TakenPlaces::add(const World& world, const Lane& lane, const Ids& together, Keep keep) {
    const bool keeps_gap = keep == Keep::Gap;
    const double clearance = keep == Keep::OffOthers ? 0 : clearance_in(world);
    double widest = clearance;
    if (keeps_gap && world.ruleset.minimum_gap) {
        for (const UnitReport& unit : world.layout().units) {
            widest = std::max(widest, unit.ranges.gap);
        }
    }
    Lane longer = lane; // So that a stretch which holds the lane's end is seen to go on past it.
    longer.length += 1;
    for (const Subject other : pieces_near(world, longer.sweep().bounds_of(lane.hull).grown(widest))) {
        const Piece& piece = *world.battle.piece_at(other);
        if (has(together, piece.id)) {
            continue;
        }
        const bool may_touch = piece.side == world.battle.side_of(lane.piece) && other.holder == lane.piece.holder;
        const double distance =
            std::max(may_touch ? 0 : clearance, keeps_gap ? gap_to_keep(world, lane.piece, other) : 0);
        if (const auto span = nearer_than(longer, world.ground(other)->footprint->hull(), distance)) {
            stretches_.push_back({span->from * longer.length, span->to * longer.length, messages::stopped_by(piece)});
        }
    }
    add_terrain(world, longer);
}

void TakenPlaces::add_terrain(const World& world, const Lane& lane) {
    const Footprint ground({&lane.hull, 1}, {});
    const Journey journey = journey_of(world.scope(lane.piece), {&ground, lane.hull, facing_of(-lane.hull.back())},
                                       lane.sweep(), MoveKind::Straight);
    for (const BarredEnd& barred : barred_ends(journey)) {
        if (barred.span.from > 0) {
            stretches_.push_back(
                {barred.span.from * lane.length - 2 * noise, barred.span.to * lane.length + 2 * noise, barred.brief});
        }
    }
}

const TakenPlaces::Stretch* TakenPlaces::stretch_at(double length) const {
    const auto found =
        std::ranges::find_if(stretches_, [&](const Stretch& each) { return each.from < length && length < each.to; });
    return found == stretches_.end() ? nullptr : &*found;
}

Stop TakenPlaces::last_free(Stop stop) const {
    while (const Stretch* taken = stretch_at(stop.length)) {
        stop = {taken->from, taken->why};
    }
    if (stop.length < 2 * noise) {
        stop.length = 0;
    }
    return stop;
}

double TakenPlaces::first_free(double length) const {
    while (const Stretch* taken = stretch_at(length)) {
        length = taken->to;
    }
    return length;
}

std::vector<Subject> pieces_near(const World& world, const Bounds& area) {
    std::vector<Subject> pieces = world.near(area, Holder::Unit);
    std::ranges::copy_if(world.near(area, Holder::Character), std::back_inserter(pieces),
                         [&](Subject each) { return world.battle.piece_at(each)->at.has_value(); });
    std::erase_if(pieces, [&](Subject each) { return world.gone.contains(each); });
    return pieces;
}

double room_on_table(const World& world, const Lane& lane) {
    const Bounds table = world.battle.table_bounds();
    const Bounds own = lane.hull.bounds();
    double room = lane.length;
    const auto keep_within = [&](double margin, double rate) {
        if (rate * lane.length > std::max(0.0, margin) + noise) {
            room = std::min(room, std::max(0.0, margin) / rate);
        }
    };
    keep_within(own.low.x - table.low.x, -lane.way.x);
    keep_within(own.low.y - table.low.y, -lane.way.y);
    keep_within(table.high.x - own.high.x, lane.way.x);
    keep_within(table.high.y - own.high.y, lane.way.y);
    return room;
}

} // namespace sandtable::rules
