#include "forced_room.hpp"

#include "rules/movement/halting_places.hpp"
#include "rules/movement/room.hpp"

namespace sandtable::rules {
namespace {

/// Follows a compulsory move from its own pieces through each friend that they push.
class RoomFinder {
public:
    RoomFinder(const World& world, const CompulsoryMove& rule, const Ids& pieces, Vec way, double most)
        : world_(world), rule_(rule), pieces_(pieces), way_(way), most_(most), room_{most} {}

    [[nodiscard]] ForcedRoom find() {
        for (const std::string& id : pieces_) {
            waiting_.emplace(0, *world_.battle.subject(id));
        }
        while (!waiting_.empty()) {
            const auto [start, piece] = *waiting_.begin();
            waiting_.erase(waiting_.begin());
            if (is_own(piece) || room_.pushed.emplace(piece, start).second) {
                follow(piece, start);
            }
        }
        return room_;
    }

private:
    [[nodiscard]] bool is_own(Subject piece) const { return has(pieces_, world_.battle.id_of(piece)); }
    [[nodiscard]] bool is_friend(Subject piece, Subject other) const {
        return world_.battle.side_of(piece) == world_.battle.side_of(other);
    }

    /// `start` is how far the move has gone when this piece sets out.
    void follow(Subject piece, double start) {
        const Lane lane{piece, world_.ground(piece)->footprint->hull(), way_, most_ - start};
        double run = clear_run(lane);
        if (!is_own(piece)) {
            run = std::min(run, room_on_table(world_, lane));
            take_leaders_along(piece, start);
        } else if (rule_.squeezes && !within(lane.length, run)) {
            run = std::max(run, squeezed_run(lane));
        }
        room_.length = std::min(room_.length, start + run);
        if (!rule_.pushes) {
            return;
        }
        for (const Subject other : others_near(lane)) {
            if (const auto touching = run_to(lane, other);
                touching && *touching < lane.length && is_pushed(piece, other)) {
                waiting_.emplace(start + *touching, other);
            }
        }
    }

    void take_leaders_along(Subject unit, double start) {
        for (const Subject character : world_.battle.subjects(Holder::Character)) {
            if (unit.holder == Holder::Unit && world_.battle.piece_at(character)->at && !is_own(character) &&
                !world_.gone.contains(character) &&
                world_.command().characters[character.index].directs == unit.index) {
                waiting_.emplace(start, character);
            }
        }
    }

    /// A character gives ground to anyone. One who is pushed passes it on as the unit that began the move would.
    [[nodiscard]] bool is_pushed(Subject piece, Subject other) const {
        const Subject pusher = piece.holder == Holder::Unit ? piece : *world_.battle.subject(pieces_.front());
        return rule_.pushes && is_friend(piece, other) &&
               (other.holder == Holder::Character ||
                rule_.pushes->holds(PieceScope(world_, pusher, {.target = other})));
    }

    /// A fight that moves as one passes no friend, and a move that says nothing of stopping passes any.
    [[nodiscard]] bool is_obstacle(Subject piece, Subject other) const {
        if (!is_friend(piece, other)) {
            return !passes_through(world_.scope(piece), other);
        }
        return !is_pushed(piece, other) &&
               (rule_.whole_fight || !is_own(piece) || (rule_.stops && !passes_through(world_.scope(piece), other)));
    }

    /// An obstacle is known by an overlap, which comes a little after touching it.
    [[nodiscard]] Lane lengthened(Lane lane) const {
        lane.length += 2 * clearance_in(world_);
        return lane;
    }

    [[nodiscard]] std::vector<Subject> others_near(const Lane& lane) const {
        std::vector<Subject> others = pieces_near(world_, lengthened(lane).sweep().bounds_of(lane.hull));
        std::erase_if(others, [&](Subject other) { return other == lane.piece || is_own(other); });
        return others;
    }

    /// How far along the lane its piece touches another that it would go on to run into.
    [[nodiscard]] std::optional<double> run_to(const Lane& lane, Subject other) const {
        const Lane longer = lengthened(lane);
        const Box& theirs = world_.ground(other)->footprint->hull();
        const Spans into = longer.sweep().over(lane.hull, theirs, tolerance_of(world_.ruleset, world_.battle).length);
        if (into.empty() || into.front().from == 0) {
            return std::nullopt;
        }
        return longer.sweep().over(lane.hull, theirs, -noise).front().from * longer.length;
    }

    [[nodiscard]] std::vector<BarredEnd> impassable_ground(const Lane& lane) const {
        const PieceScope& scope = world_.scope(lane.piece);
        if (passes_over_terrain(scope)) {
            return {};
        }
        const Footprint ground({&lane.hull, 1}, {});
        std::vector<BarredEnd> all = barred_ends(
            journey_of(scope, {&ground, lane.hull, facing_of(way_)}, lengthened(lane).sweep(), MoveKind::Compulsory));
        std::erase_if(all, [](const BarredEnd& each) { return each.passable || each.span.from == 0; });
        return all;
    }

    /// How far the lane's piece can go before a piece that does not give ground, or impassable terrain, is in the way.
    [[nodiscard]] double clear_run(const Lane& lane) const {
        const bool makes_contact = rule_.stops == Stops::InContact && is_own(lane.piece);
        double room = lane.length;
        for (const Subject other : others_near(lane)) {
            if (const auto touching = run_to(lane, other); touching && is_obstacle(lane.piece, other)) {
                const bool may_touch = makes_contact || is_friend(lane.piece, other);
                room = std::min(room, *touching - (may_touch ? 0 : clearance_in(world_)));
            }
        }
        for (const BarredEnd& barred : impassable_ground(lane)) {
            room = std::min(room, barred.span.from * lengthened(lane).length - 2 * noise);
        }
        return std::max(0.0, room);
    }

    /// How far to the right of the lane's middle the edges are of what lies in it, and of the crossings there.
    [[nodiscard]] std::set<double> edges_across(const Lane& lane, Vec right) const {
        std::set<double> edges;
        for (const Subject other : others_near(lane)) {
            for (const Vec corner : world_.ground(other)->footprint->hull().corners()) {
                edges.insert(dot(corner - lane.hull.centre, right));
            }
        }
        const Bounds swept = lane.sweep().bounds_of(lane.hull);
        for (const Terrain& terrain : *world_.battle.terrain) {
            if (!terrain.region.bounds().meets(swept)) {
                continue;
            }
            for (const Vec point : terrain.region.points) {
                const double radius = terrain.region.width.value_or(0) / 2;
                edges.insert(
                    {dot(point - lane.hull.centre, right) - radius, dot(point - lane.hull.centre, right) + radius});
            }
        }
        return edges;
    }

    /// The longest run of a file as wide as the rule's gap, from anywhere across the piece's front.
    [[nodiscard]] double squeezed_run(const Lane& lane) const {
        const expr::Value gap = rule_.squeezes->value(world_.scope(lane.piece));
        const Vec right = right_of(facing_of(way_));
        const double half = gap.number / 2;
        const double depth = lane.hull.extent_along(way_);
        if (!gap.known || half <= 0) {
            return 0;
        }
        const auto is_inside = [&](double aside) {
            const Vec point = lane.hull.centre + right * aside;
            return within(norm(lane.hull.nearest(point) - point), 0);
        };
        double best = 0;
        for (const double edge : edges_across(lane, right)) {
            for (const double middle : {edge - half, edge + half}) {
                if (!within(lane.length, best) && is_inside(middle - half) && is_inside(middle + half)) {
                    const Box file{lane.hull.centre + right * middle - way_ * (depth / 2), right, half, depth / 2};
                    best = std::max(best, clear_run({lane.piece, file, way_, lane.length + depth}) - depth);
                }
            }
        }
        return best;
    }

    const World& world_;
    const CompulsoryMove& rule_;
    const Ids& pieces_;
    Vec way_;
    double most_;
    ForcedRoom room_;
    std::multimap<double, Subject> waiting_; ///< By when they set out.
};

} // namespace

ForcedRoom forced_room(const World& world, const CompulsoryMove& rule, const Ids& pieces, Vec way, double most) {
    return RoomFinder(world, rule, pieces, way, most).find();
}

} // namespace sandtable::rules
