// Making a compulsory move that stops at what is in its way, or pushes it.
#include "forced_path.hpp"
#include "forced_room.hpp"
#include "rules/movement/movement.hpp"
#include "rules/movement/unit_moves.hpp"
#include "rules/sequence/events.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

/// The table as the action has left it so far: the step's own world has others where they stood before it.
class TableNow {
public:
    explicit TableNow(const Step& step) : survey_(step.ruleset), world_(survey_, step.battle, step.battle) {
        world_.gone = step.world().gone;
    }

    [[nodiscard]] const World& world() const { return world_; }

private:
    Survey survey_;
    World world_;
};

struct Encounters {
    ForcedRoom room;
    std::vector<std::pair<Subject, Subject>> met; ///< Each unit with an enemy that it comes to touch.
};

Encounters encounters_of(const Step& step, const Movement& move, Vec way, double length) {
    const TableNow table(step);
    const World& world = table.world();
    Encounters all{forced_room(world, *move.because, move.together, way, length)};
    for (const std::string& id : move.together) {
        const Subject unit = step.subject(id);
        if (unit.holder != Holder::Unit) {
            continue;
        }
        const Footprint& from = *world.ground(unit)->footprint;
        const std::vector<Subject> before = world.enemies_touching(step.battle.side_of(unit), from);
        for (const Subject enemy : world.enemies_touching(step.battle.side_of(unit), from.moved(move.motion))) {
            if (std::ranges::count(before, enemy) == 0 && !has(move.together, step.battle.id_of(enemy))) {
                all.met.emplace_back(unit, enemy);
            }
        }
    }
    return all;
}

void give_ground(Step& step, Subject piece, Movement move, Vec by) {
    move.motion = {by};
    if (piece.holder == Holder::Unit) {
        move_unit(step, step.battle.units[piece.index].edit(), move);
    } else {
        move_character(step, step.battle.characters[piece.index].edit(), move);
    }
}

} // namespace

void move_as_compelled(Step& step, Movement move) {
    const CompulsoryMove& rule = *move.because;
    const double length = norm(move.motion.shift);
    if (!rule.stops || length < noise || !step.in_battle()) {
        move_all(step, move);
        return;
    }
    const Vec way = move.motion.shift * (1 / length);
    auto [room, met] = encounters_of(step, move, way, length);
    const Subject first = step.subject(move.together.front());
    if (!within(length, room.length)) {
        step.forbid(messages::room_for_only(step.battle.name_of(first), Measured{room.length, length}, rule.name),
                    rule.citation);
    }
    std::erase_if(room.pushed, [&](const auto& each) { return within(length, each.second); });
    for (const auto& pushed : room.pushed) {
        move.pushed.push_back(step.battle.id_of(pushed.first));
    }
    for (const auto& [piece, start] : room.pushed) { // First, so that what follows the move finds them out of the way.
        give_ground(step, piece, move, way * (length - start));
    }
    move_all(step, move);
    for (const auto& pushed : room.pushed) {
        if (pushed.first.holder == Holder::Unit && !step.is_destroyed(pushed.first)) {
            raise_event(step, pushed.first, rule.pushed, {.target = first});
        }
    }
    for (const auto& [unit, enemy] : met) {
        if (!step.is_destroyed(unit) && !step.is_destroyed(enemy)) {
            raise_event(step, unit, rule.meets, {.target = enemy});
        }
    }
}

void move_by_force(Step& step, Unit& unit, const CompulsoryMove& because, Vec by) {
    if (!because.stops || norm(by) < noise) {
        move_unit(step, unit, {{by}, MoveKind::Compulsory, &because});
        return;
    }
    const Subject subject = step.subject(unit);
    const bool was_owed = std::ranges::count(unit.owed_moves, because.id, &OwedMove::move) > 0;
    const ForcedPath path = forced_path(TableNow(step).world(), subject, because, by);
    move_as_compelled(step, {{ahead_of(path.way) * path.length}, MoveKind::Compulsory, &because, path.pieces});
    if (!was_owed && !within(norm(by), path.length) && !step.is_destroyed(subject)) { // An owed one has raised it.
        raise_event(step, subject, because.blocked);
    }
}

} // namespace sandtable::rules
