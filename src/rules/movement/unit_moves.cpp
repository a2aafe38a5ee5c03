// What a move needs of a unit, what it costs, and what follows from it.
#include "movement.hpp"
#include "obstacles.hpp"
#include "rules/contact/fights.hpp"
#include "rules/orders/permissions.hpp"
#include "rules/sequence/events.hpp"
#include "rules/sequence/states.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/apply.hpp"

namespace sandtable::rules {
namespace {

/// The fact, if a ruleset has it, that says whether a unit may move by order.
constexpr std::string_view can_move_fact = "can_move";

void require_mobility(Step& step, Unit& unit, const PieceScope& scope, const Movement& move) {
    const GunState* gun = gun_state_of(step.ruleset, unit);
    const double degrees = std::abs(move.motion.degrees);
    if (gun && gun->wheels_only && degrees > 0 && move.kind != MoveKind::Wheel) {
        step.forbid(messages::wheels_only(unit, gun->name), gun->origins.cite("wheels_only", gun->citation));
    }
    const Fact* fact = step.ruleset.facts.match(can_move_fact);
    if (!fact || scope.fact(fact - step.ruleset.facts.data()).is_true() ||
        !scope.fact(fact - step.ruleset.facts.data()).known) {
        return;
    }
    const Citation& citation = scope.rule_for(fact - step.ruleset.facts.data()).citation;
    if (gun && gun->aim_limit) {
        unit.this_turn.aimed += degrees;
        const Vec about = move.motion.about;
        const bool on_the_spot =
            norm(move.motion.shift) < noise && within(norm(step.arrangement(unit).body().nearest(about) - about),
                                                      tolerance_of(step.ruleset, step.battle).length);
        if (!on_the_spot || !within(unit.this_turn.aimed, *gun->aim_limit)) {
            step.forbid(messages::may_only_aim(unit, gun->name, format_number(*gun->aim_limit)),
                        gun->origins.cite("aim_limit", gun->citation));
        }
        return;
    }
    const Formation* formation = is_routing(step.ruleset, unit) ? nullptr : step.arrangement(unit).formation;
    step.forbid(formation ? messages::cannot_move_in(unit, formation->name) : messages::cannot_move(unit), citation);
}

/// Whether the unit is charging, or holds an order that only the rules give.
bool is_carried_away(const PieceScope& unit) {
    const auto is_forced = [&](const HeldOrder& held) {
        const Order* order = unit.ruleset().orders.find(held.order);
        return order && order->forced;
    };
    return unit.variable(Variable::Charging).is_true() || std::ranges::any_of(unit.unit()->orders, is_forced);
}

/// Whether the move is one by order, or squaring up, of a unit that must halt short of the enemy.
bool keeps_off_enemies(const Step& step, const PieceScope& scope, const Movement& move) {
    const auto& halt = step.ruleset.movement.halt;
    const bool by_choice =
        !move.because || std::ranges::count(step.ruleset.events, move.because->id, &Event::aligns_by) > 0;
    return by_choice && halt && step.battle.stage && halt->distance(scope) > 0;
}

/// Charges a move by order to the unit's turn. The scope is of the unit before it moves.
void spend_move(Step& step, Unit& unit, const PieceScope& scope, const Route& route) {
    TurnState& turn = unit.this_turn;
    for (const NamedValue& value : step.ruleset.values) {
        if (value.as_move_began && !turn.as_move_began.contains(value.id)) {
            turn.as_move_began.emplace(value.id, value.is.value(scope).is_true());
        }
    }
    if (step.ruleset.reads(Variable::NearestEnemy)) {
        turn.enemy_at_start = scope.variable(Variable::NearestEnemy).number;
    }
    if (const Formation* formation = scope.formation(); formation && route.distance > 0) {
        add_new_ids(turn.moved_in, {formation->id});
    }
    if (const GunState* gun = gun_state_of(step.ruleset, unit)) {
        add_new_ids(turn.gun_moved, {gun->id});
        if (gun->stays_within && !unit.emplaced) {
            unit.emplaced = scope.ground()->body.centre;
        }
    }
    add_new_ids(turn.waded, route.waded);
    turn.moved = true;
    turn.kept_to = route.kept_to;
    turn.free_pivots = route.free_pivots;
    turn.distance += route.counted;
    turn.going += route.cost - route.counted;
}

/// Whether the note's `after` holds at some point of the move, which is looked at every few millimetres.
bool holds_on_the_way(Step& step, const Unit& unit, const MoveNote& note, const Motion& motion, double distance) {
    const Arrangement& from = step.arrangement(unit);
    const int steps = static_cast<int>(std::clamp(distance / 5, 1.0, 400.0));
    for (int taken = 1; taken < steps; ++taken) {
        const Motion part = motion.part(1.0 * taken / steps);
        auto there = std::make_shared<Arrangement>(from);
        there->at = part(*from.at);
        there->footprint = from.footprint.moved(part);
        for (Stand& stand : there->stands) {
            stand.pose = part(stand.pose);
        }
        if (note.after.holds(PieceScope(step.world(), step.subject(unit), {}, there))) {
            return true;
        }
    }
    return false;
}

/// The notes whose `before` holds, each with whether it is set off on the way.
std::vector<std::pair<const MoveNote*, bool>> notes_in_store(Step& step, const Unit& unit, const PieceScope& scope,
                                                             const Movement& move, double distance) {
    std::vector<std::pair<const MoveNote*, bool>> notes;
    for (const MoveNote& note : step.ruleset.movement.notes) {
        if (note.before.holds(scope) && !has(unit.this_turn.notes, note.id)) {
            notes.emplace_back(&note, note.on_the_way && move.kind != MoveKind::Placed &&
                                          holds_on_the_way(step, unit, note, move.motion, distance));
        }
    }
    return notes;
}

Message movement_sentence(const Unit& unit, const Movement& move, Measured distance) {
    const double degrees = move.motion.degrees;
    const std::string angle = format_number(std::abs(degrees), 1);
    if (move.faces_about) {
        return messages::faces_about_on_the_spot(unit);
    }
    if (move.because) {
        return (has(move.pushed, unit.id) ? messages::pushed_along : messages::moves_because)(unit, distance,
                                                                                              move.because->name);
    }
    if (move.kind == MoveKind::Straight || move.kind == MoveKind::Placed) {
        return messages::moves(unit, distance);
    }
    if (move.kind == MoveKind::Wheel) {
        return (degrees < 0 ? messages::wheels_left : messages::wheels_right)(unit, angle, distance);
    }
    if (std::abs(degrees) == 180) {
        return messages::faces_about(unit, distance);
    }
    return (degrees < 0 ? messages::turns_left : messages::turns_right)(unit, angle, distance);
}

Message with_going(const Ruleset& ruleset, const Message& sentence, const Route& route) {
    std::vector<std::string> names(route.slowed_by.size());
    std::ranges::transform(route.slowed_by, names.begin(),
                           [&](const std::string& id) { return ruleset.terrain.name_of(id); });
    if (within(std::abs(route.cost - route.distance), 0) && names.empty()) {
        return sentence;
    }
    if (route.cost < noise) {
        return sentence.then(messages::costs_nothing());
    }
    if (names.empty()) {
        return sentence.then(
            (route.cost > route.counted ? messages::pace_costs : messages::costs_in_all)(Measured{route.cost}));
    }
    return sentence.then(messages::going_costs(list_of(names), Measured{route.cost}));
}

/// The characters who stand in the unit spend what it spends.
void carry_characters(Step& step, const Unit& unit, double cost) {
    for (auto& character : step.battle.characters) {
        if (character->joined() && character->leads == unit.id && step.ruleset.movement.characters) {
            character.edit().move_spent = std::max(0.0, character->move_spent + cost);
        }
    }
}

void raise_events_of(Step& step, Unit& unit, const Movement& move, const Route& route, const Ids& crossed_before) {
    if (move.because && !has(move.pushed, unit.id)) {
        step.note_use(*move.because, step.subject(unit));
        const bool was_owed =
            std::erase_if(unit.owed_moves, [&](const OwedMove& owed) { return owed.move == move.because->id; }) > 0;
        if (!was_owed || !is_routing(step.ruleset, unit)) { // One that runs on has not broken afresh.
            raise_event(step, step.subject(unit), move.because->id);
        }
        if (move.because->disengages) {
            end_states(step, unit, StateMeaning::Combat);
        }
    }
    raise_events_of_ground(step, unit, route, crossed_before);
}

} // namespace

void add_new_ids(Ids& ids, const Ids& more) {
    std::ranges::copy_if(more, std::back_inserter(ids), [&](const std::string& id) { return !has(ids, id); });
}

void raise_events_of_ground(Step& step, const Unit& unit, const Route& route, const Ids& crossed_before) {
    std::set<std::string> events;
    for (const std::string& type : route.crossed) {
        if (!has(crossed_before, type) || unit.this_turn.reformed) {
            events.insert(step.ruleset.terrain.find(type)->crossing_raises);
        }
    }
    for (const std::string& event : events) {
        raise_event(step, step.subject(unit), event);
    }
    follow_events(step, step.subject(unit), false);
}

void shift_bases(Unit& unit, const Motion& motion) {
    if (unit.at) {
        unit.at = motion(*unit.at);
        require_storable(unit.at->position);
    }
    for (LooseStand& stand : unit.stands) {
        stand.pose = motion(stand.pose);
        require_storable(stand.pose.position);
    }
}

Route take_route(Step& step, const PieceScope& scope, const Movement& move) {
    Ids moving = move.together;
    add_new_ids(moving, move.pushed);
    Route route = route_of(step.world(), scope, {move.faces_about ? Motion() : move.motion}, move.kind, moving);
    for (const Limit& limit : route.limits) {
        if (limit.doubt && step.records_table) {
            step.log(*limit.doubt, move.together);
        } else if (limit.refusal) {
            step.forbid(limit.refusal->message, limit.refusal->citation);
        }
    }
    return route;
}

void move_unit(Step& step, Unit& unit, const Movement& move) {
    const PieceScope scope = step.scope(unit);
    const Footprint& from = *scope.ground()->footprint;
    Route route{furthest_travel(from, move.motion)};
    const bool counts = step.in_battle() && route.distance > 0;
    const bool ordered = counts && !move.because;
    std::vector<std::pair<const MoveNote*, bool>> notes;
    if (ordered && !move.saved) {
        hold_to_orders(step, unit, move);
        require_mobility(step, unit, scope, move);
    }
    if (counts) {
        const Footprint to = from.moved(move.motion);
        if (move.faces_about) {
            forbid_leaps(step, unit, from, to);
        }
        route = take_route(step, scope, move);
        if (keeps_off_enemies(step, scope, move)) {
            forbid_contact(step, unit, from, to);
        }
        step.rules_moved = step.rules_moved || !ordered || is_carried_away(scope);
        move_in_fight(step, unit, from, to, ordered);
        cross_table_edge(step, unit, is_on_table(step.battle, from.bounds()), is_on_table(step.battle, to.bounds()));
        unit.trail.ways_out = route.ways_out;
    }
    if (ordered) {
        notes = notes_in_store(step, unit, scope, move, route.distance);
        spend_move(step, unit, scope, route);
        carry_characters(step, unit, route.cost - move.saved.value_or(0));
    } else if (counts) {
        unit.emplaced.reset();
    }
    const Ids crossed_before = unit.this_turn.crossed;
    add_new_ids(unit.this_turn.crossed, route.crossed);
    const std::vector<Subject> touched =
        unit.this_turn.under_way.empty() ? std::vector<Subject>() : step.world().enemies_touching(unit.side, from);
    shift_bases(unit, move.motion);
    const Message sentence =
        movement_sentence(unit, move, Measured{move.because ? norm(move.motion.shift) : route.distance});
    step.log(ordered ? with_going(step.ruleset, sentence, route) : sentence, {unit.id});
    raise_events_of(step, unit, move, route, crossed_before);
    if (counts && (ordered || (!move.because->disengages && !is_engaged(step.ruleset, unit)))) {
        charge_home(step, step.subject(unit), touched);
    }
    for (const auto& [note, on_the_way] : notes) {
        if (const PieceScope now = step.scope(unit); on_the_way || note->after.holds(now)) {
            unit.this_turn.notes.push_back(note->id);
            step.log(now.say(note->says), {unit.id});
        }
    }
}

std::optional<Refusal> why_not_move(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                    std::size_t unit, const Motion& motion, MoveKind kind) {
    const Action nothing;
    Survey unused(ruleset);
    Step step(unused, battle, nothing, &report);
    Unit& own = step.battle.units[unit].edit();
    const Movement move{.motion = motion, .kind = kind, .together = {own.id}};
    try {
        do_activity(step, Activity::Move, move.together, [&] {
            hold_to_orders(step, own, move);
            require_mobility(step, own, step.scope(own), move);
            if (own.this_turn.move_left <= 0) {
                step.forbid(messages::no_move_left(own));
            }
        });
    } catch (const Refused& refused) {
        return refused.refusal;
    }
    return std::nullopt;
}

} // namespace sandtable::rules
