#include "obstacles.hpp"
#include "going.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

/// The rectangle around a unit's skirmishers.
Box screen_of(const UnitReport& laid) {
    const Frame frame(*laid.at);
    Bounds all;
    for (const Stand& stand : laid.stands) {
        for (const Vec corner : stand.box().corners()) {
            if (stand.skirmisher) {
                all.add(frame.to_local(corner));
            }
        }
    }
    return Box::of(all).placed(frame);
}

/// A unit that lies near a journey.
class Obstacle {
public:
    Obstacle(const Journey& journey, std::size_t index, const UnitReport& laid)
        : journey_(journey), index_(index), unit_(*journey.world.battle.units[index]), hull_(laid.footprint.hull()),
          parts_(laid.footprint.parts()), depth_(tolerance_of(journey.world.ruleset, journey.world.battle).length) {
        // Nobody slips between the files of open order or of a screen.
        if ((laid.measurements.open && laid.measurements.skirmishers == 0) ||
            (laid.formation && laid.formation->screen)) {
            parts_ = {hull_};
        } else if (laid.measurements.skirmishers > 1) {
            parts_.push_back(screen_of(laid));
        }
    }

    /// For a unit that the piece may pass through, but not end on.
    void keep_end_off(Route& route) const {
        route.end_matters = true;
        if (const Spans spans = spans_of(journey_.ground.footprint->hull(), depth_);
            !spans.empty() && spans.back().to == 1 && spans.front().from > 0 && journey_.kind != MoveKind::Placed &&
            journey_.kind != MoveKind::Compulsory) {
            route.limits.push_back(
                {touching_before(spans.front().from), messages::stopped_by(unit_), std::nullopt, index_});
        }
    }

    void add_to(Route& route) const {
        std::optional<std::pair<double, Box>> first;
        bool ends_on = false;
        for (const Box& part : journey_.ground.footprint->parts()) {
            if (const Spans spans = spans_of(part, depth_); !spans.empty()) {
                ends_on = ends_on || spans.back().to == 1;
                if (!first || spans.front().from < first->first) {
                    first = {spans.front().from, part};
                }
            }
        }
        if (!first) {
            return;
        }
        const auto& [share, part] = *first;
        const double way =
            share == 0 ? way_back() : facing_of(way_out(part.moved(journey_.sweep.motion.part(share)), hull_));
        if (ends_on) {
            route.ways_out[unit_.id] = way;
        }
        if (journey_.kind == MoveKind::Placed || journey_.kind == MoveKind::Compulsory) {
            return;
        }
        const Citation& citation = journey_.world.ruleset.movement.paths->citation;
        if (share > 0) {
            route.limits.push_back({touching_before(share), messages::stopped_by(unit_), std::nullopt, index_});
            if (carries_a_base_through()) {
                route.limits.back().refusal = {messages::through_unit(journey_.piece, unit_), citation};
            }
        } else if (!backs_out(way) || carries_a_base_through()) {
            route.limits.push_back(
                {0, messages::stopped_by(unit_), Refusal{messages::only_back_out(journey_.piece, unit_), citation}});
        }
    }

private:
    [[nodiscard]] Spans spans_of(const Box& box, double depth) const {
        Spans spans = journey_.sweep.over(box, hull_, depth);
        if (spans.empty() || parts_.size() == 1) {
            return spans;
        }
        spans.clear();
        for (const Box& part : parts_) {
            std::ranges::copy(journey_.sweep.over(box, part, depth), std::back_inserter(spans));
        }
        return merged(std::move(spans));
    }

    /// The side by which one of the two ran onto the other or, if that is not known, the nearest.
    [[nodiscard]] double way_back() const {
        if (const auto own = journey_.piece.trail.ways_out.find(unit_.id); own != journey_.piece.trail.ways_out.end()) {
            return own->second;
        }
        const auto theirs = unit_.trail.ways_out.find(journey_.piece.id);
        return theirs == unit_.trail.ways_out.end() ? facing_of(way_out(journey_.ground.footprint->hull(), hull_))
                                                    : normal_angle(theirs->second + 180);
    }

    [[nodiscard]] bool backs_out(double way) const {
        constexpr double least_slant = 0.01;
        const Motion& motion = journey_.sweep.motion;
        return motion.degrees == 0 && dot(motion.shift, ahead_of(way)) > least_slant * norm(motion.shift);
    }

    /// Where the overlap that is too deep at `share` began.
    [[nodiscard]] double touching_before(double share) const {
        double touching = share;
        for (const Box& part : journey_.ground.footprint->parts()) {
            for (const Span span : spans_of(part, 0)) {
                if (span.from <= share && share <= span.to) {
                    touching = std::min(touching, span.from);
                }
            }
        }
        return journey_.before(touching);
    }

    [[nodiscard]] bool carries_a_base_through() const {
        return journey_.sweep.spread > 0 || std::ranges::any_of(journey_.ground.stands, [&](const Stand& stand) {
                   const Spans spans = spans_of(stand.box(), depth_);
                   return !spans.empty() && spans.front().from > 0 && spans.back().to < 1;
               });
    }

    const Journey& journey_;
    std::size_t index_;
    const Unit& unit_;
    const Box& hull_;
    std::vector<Box> parts_;
    double depth_;
};

} // namespace

void forbid_leaps(Step& step, const Unit& unit, const Footprint& from, const Footprint& to) {
    const auto& paths = step.ruleset.movement.paths;
    if (!paths || from.empty()) {
        return;
    }
    Bounds around = from.bounds();
    around.add(to.bounds());
    const double slack = tolerance_of(step.ruleset, step.battle).length;
    for (const Subject other : step.battle.subjects(Holder::Unit)) {
        const Unit& enemy = *step.battle.units[other.index];
        const Footprint& theirs = step.world().layout().units[other.index].footprint;
        if (enemy.side == unit.side || !around.meets(theirs.bounds()) || overlap(from, theirs, slack)) {
            continue;
        }
        const auto lies_beyond = [&](const Box& part) {
            const Segment way{from.nearest(part.centre), part.centre};
            return separation(part, theirs.hull()) >= 0 && touches(way, theirs.hull().grown(-slack));
        };
        if (std::ranges::any_of(to.parts(), lies_beyond)) {
            step.forbid(messages::through_unit(unit, enemy), paths->citation);
        }
    }
}

void forbid_contact(Step& step, const Unit& unit, const Footprint& from, const Footprint& to) {
    const auto& halt = step.ruleset.movement.halt;
    if (!halt || !step.battle.stage) {
        return;
    }
    const std::vector<Subject> before = step.world().enemies_touching(unit.side, from);
    for (const Subject enemy : step.world().enemies_touching(unit.side, to)) {
        if (std::ranges::count(before, enemy) == 0) {
            step.forbid(messages::contact_needs_charge(unit, step.battle.name_of(enemy)), halt->citation);
        }
    }
}

bool passes_through(const PieceScope& mover, Subject other) {
    const Battle& battle = mover.world()->battle;
    const auto& paths = mover.ruleset().movement.paths;
    const bool friendly = battle.side_of(other) == battle.side_of(*mover.subject());
    if (!paths || (friendly && (mover.subject()->holder == Holder::Character || other.holder == Holder::Character))) {
        return friendly;
    }
    const expr::Expression& rule = friendly ? paths->through_friends : paths->through_enemies;
    return rule.constant() ? rule.holds(mover) : rule.holds(mover.on_occasion({.target = other}));
}

void meet_units(const Journey& journey, const Ids& together, Route& route) {
    const World& world = journey.world;
    const auto& paths = world.ruleset.movement.paths;
    if (!paths || journey.distance == 0) {
        route.ways_out = journey.piece.trail.ways_out;
        return;
    }
    const Bounds swept = journey.sweep.bounds_of(journey.ground.footprint->hull());
    const std::vector<UnitReport>& laid = world.layout().units;
    for (const std::size_t i : world.layout().units_meeting(swept)) {
        const Unit& unit = *world.battle.units[i];
        if (unit.id == journey.piece.id || has(together, unit.id) || world.gone.contains({Holder::Unit, i})) {
            continue;
        }
        if (!passes_through(journey.scope, {Holder::Unit, i})) {
            Obstacle(journey, i, laid[i]).add_to(route);
        } else if (unit.side != journey.piece.side) {
            Obstacle(journey, i, laid[i]).keep_end_off(route);
        }
    }
}

} // namespace sandtable::rules
