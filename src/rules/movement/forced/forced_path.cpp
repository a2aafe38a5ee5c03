#include "forced_path.hpp"

#include "forced_room.hpp"
#include "rules/movement/room.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/contacts.hpp"

namespace sandtable::rules {
namespace {

/// One unit's owed move, on the table as it stands.
class ForcedMove {
public:
    ForcedMove(const World& world, Subject unit, const OwedMove& owed)
        : world_(world), battle_(world.battle), unit_(unit), own_(world.layout().units[unit.index]),
          rule_(*world.ruleset.compulsory_moves.find(owed.move)), cause_(battle_.subject(owed.target)) {}

    [[nodiscard]] const CompulsoryMove& rule() const { return rule_; }

    [[nodiscard]] std::optional<double> usual_distance() const {
        if (!rule_.distance) {
            return std::nullopt;
        }
        const expr::Value distance = rule_.distance->value(PieceScope(world_, unit_, {.target = cause_}));
        return distance.known ? std::optional(distance.number) : std::nullopt;
    }

    [[nodiscard]] double usual_way() const {
        constexpr std::array turns{180, 0, -90, 90}; // In the order of effect::Way.
        if (rule_.way < effect::Way::Away) {
            return own_.at->facing + turns.at(static_cast<std::size_t>(rule_.way));
        }
        return way_away() + (rule_.way == effect::Way::Toward ? 180 : 0);
    }

    /// As much of the move as there is room for along one way.
    [[nodiscard]] ForcedPath along(double way, double wanted, bool may_turn = true) const {
        constexpr double most_overrun = 300;
        ForcedPath path{pieces_going(way, wanted), way};
        if (wanted < noise || (rule_.whole_fight && is_hemmed_in({{ahead_of(way) * wanted}}))) {
            return path;
        }
        if (may_turn && rule_.faces != Faces::Same) {
            path.facing = normal_angle(way + (rule_.faces == Faces::Backward ? 180 : 0));
        }
        const Motion turn = turn_to(path);
        const double most = wanted + (rule_.runs ? most_overrun : 0);
        const ForcedRoom ahead = forced_room(world_, rule_, path.pieces, ahead_of(way), most);
        double room = ahead.length;
        Ids moving = path.pieces;
        for (const auto& pushed : ahead.pushed) {
            moving.push_back(battle_.id_of(pushed.first));
        }
        TakenPlaces taken;
        for (const std::string& id : path.pieces) {
            const Subject piece = *battle_.subject(id);
            const Lane lane{piece, world_.ground(piece)->footprint->hull().moved(turn), ahead_of(way), most};
            if (!rule_.runs) {
                room = std::min(room, room_on_table(world_, lane));
            }
            if (!rule_.whole_fight || rule_.squeezes) {
                taken.add(world_, lane, moving,
                          rule_.stops == Stops::InContact ? TakenPlaces::Keep::OffOthers
                                                          : TakenPlaces::Keep::OutOfContact);
            }
        }
        const double beyond = taken.first_free(wanted);
        path.length = beyond <= room ? beyond : taken.last_free({std::min(wanted, room)}).length;
        if (path.length == 0) {
            path.facing.reset();
        }
        return path;
    }

private:
    /// The facing that leads away from what caused the move: square to the edge if they touch. With no cause, a run is
    /// toward the unit's own edge of the table.
    [[nodiscard]] double way_away() const {
        constexpr std::array from_arc{180, 90, -90, 0}; // In the order of Arc.
        Contacts contacts = contacts_of(world_.ruleset, battle_, world_.layout(), unit_.index);
        std::ranges::stable_partition(contacts,
                                      [&](const Contact& each) { return Subject{Holder::Unit, each.with} == cause_; });
        if (!contacts.empty()) {
            const Vec touching = world_.layout().units[contacts.front().with].footprint.nearest(own_.body().centre);
            return own_.at->facing + from_arc.at(static_cast<std::size_t>(arc_at(own_.body(), touching)));
        }
        if (const auto theirs = cause_ ? world_.ground(*cause_) : std::nullopt) {
            return facing_of(own_.body().centre - theirs->footprint->hull().centre);
        }
        return 180 + (rule_.runs ? facing_of_side(battle_, *battle_.side(battle_.side_of(unit_))) : own_.at->facing);
    }

    /// The unit, its fight if that moves as one, and the characters who lead them. A friendly character who would be
    /// trodden on gives ground too, unless the unit runs on past him.
    [[nodiscard]] Ids pieces_going(double way, double length) const {
        std::vector<Subject> units = rule_.whole_fight ? world_.fight_of(unit_) : std::vector{unit_};
        std::erase_if(units, [&](Subject each) { return !world_.ground(each); });
        Ids ids(units.size());
        std::ranges::transform(units, ids.begin(), [&](Subject each) { return battle_.id_of(each); });
        const Sweep sweep{{ahead_of(way) * length}};
        for (const Subject character : battle_.subjects(Holder::Character)) {
            const auto goes_with = [&](Subject unit) {
                if (battle_.side_of(unit) != battle_.side_of(character)) {
                    return false;
                }
                const Box hull = world_.ground(unit)->footprint->hull();
                return world_.layout().characters[character.index].directs == unit.index ||
                       (!rule_.runs && !sweep.over(hull, world_.ground(character)->body, 0).empty());
            };
            if (battle_.piece_at(character)->at && std::ranges::any_of(units, goes_with)) {
                ids.push_back(battle_.id_of(character));
            }
        }
        return ids;
    }

    /// Whether the unit, or a comrade in its fight, would be driven into one of their opponents.
    [[nodiscard]] bool is_hemmed_in(const Sweep& sweep) const {
        const double tolerance = tolerance_of(world_.ruleset, battle_).length;
        std::vector<Box> comrades;
        std::vector<Box> opponents;
        for (const Subject each : world_.fight_of(unit_)) {
            if (const auto ground = world_.ground(each)) {
                (battle_.side_of(each) == battle_.side_of(unit_) ? comrades : opponents)
                    .push_back(ground->footprint->hull());
            }
        }
        return std::ranges::any_of(comrades, [&](const Box& own) {
            return std::ranges::any_of(opponents, [&](const Box& theirs) {
                const Spans into = sweep.over(own, theirs, tolerance);
                return !into.empty() && into.front().from > 0;
            });
        });
    }

    [[nodiscard]] Motion turn_to(const ForcedPath& path) const {
        if (!path.facing) {
            return {};
        }
        const Box all = *wheeling_box(world_.ruleset, battle_, path.pieces);
        return {{}, all.centre, turn_between(facing_of(-all.back()), *path.facing)};
    }

    const World& world_;
    const Battle& battle_;
    Subject unit_;
    const UnitReport& own_;
    const CompulsoryMove& rule_;
    std::optional<Subject> cause_;
};

} // namespace

ForcedPath forced_path(const World& world, Subject unit, const OwedMove& owed, double wanted, double veer) {
    const ForcedMove move(world, unit, owed);
    const double way = move.usual_way() + veer;
    ForcedPath best = move.along(way, wanted);
    if (!move.rule().runs || veer != 0) {
        return best;
    }
    // A run takes the nearest way along which all of it can be made or, failing that, the most of it.
    for (const int aside : {15, -15, 30, -30, 45, -45, 60, -60, 90, -90}) {
        if (within(wanted, best.length)) {
            break;
        }
        if (ForcedPath other = move.along(way + aside, wanted); !within(other.length, best.length)) {
            best = std::move(other);
        }
    }
    return best;
}

ForcedPath forced_path(const World& world, Subject unit, const CompulsoryMove& rule, Vec by) {
    return ForcedMove(world, unit, {rule.id}).along(facing_of(by), norm(by), false);
}

bool is_blocked(const World& world, Subject unit, const OwedMove& owed, Vec shift) {
    const ForcedMove move(world, unit, owed);
    const double moved = norm(shift);
    const std::optional<double> usual = move.usual_distance();
    if (!usual && moved < noise) {
        return true;
    }
    const double wanted = usual.value_or(moved + 10 * noise);
    return !within(wanted, moved) &&
           !within(wanted, move.along(moved < noise ? move.usual_way() : facing_of(shift), wanted).length);
}

} // namespace sandtable::rules
