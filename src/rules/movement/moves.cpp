// The actions that move pieces.
#include "movement.hpp"
#include "rules/actions/formation_and_command.hpp"
#include "rules/actions/perform.hpp"
#include "rules/movement/forced/forced_path.hpp"
#include "rules/movement/forced/pushback.hpp"
#include "rules/orders/declarations.hpp"
#include "rules/orders/permissions.hpp"
#include "rules/sequence/events.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/rules/apply.hpp"

#include <set>

namespace sandtable::rules {
namespace {

void require_on_table(const Step& step, const Ids& ids) {
    if (ids.empty()) {
        Step::reject(messages::no_piece_named());
    }
    for (const std::string& id : ids) {
        step.require_piece(id);
        const Unit* unit = step.battle.unit(id);
        if (unit ? !unit->on_table() : !step.stand_of(*step.battle.character(id))) {
            Step::refuse((unit ? messages::unit_in_reserve : messages::character_in_reserve)(step.battle.label_of(id)));
        }
    }
}

/// The one unit among the pieces, if the others all stand in it.
const Unit* lone_unit(const Battle& battle, const Ids& ids) {
    const auto first = std::ranges::find_if(ids, [&](const std::string& id) { return battle.unit(id); });
    const bool alone = first != ids.end() && std::ranges::all_of(ids, [&](const std::string& id) {
                           const Character* character = battle.character(id);
                           return id == *first || (character && character->joined() && character->leads == *first);
                       });
    return alone ? battle.unit(*first) : nullptr;
}

/// Those of the pieces that owe this move and are kept from making all of it, if anything follows from that.
std::vector<Subject> blocked_units(const Step& step, const std::set<Subject>& pieces, const Movement& move) {
    std::vector<Subject> blocked;
    if (!move.because || move.because->blocked.empty()) {
        return blocked;
    }
    for (const Subject piece : pieces) {
        if (piece.holder != Holder::Unit) {
            continue;
        }
        const std::vector<OwedMove>& owed = step.battle.units[piece.index]->owed_moves;
        const auto own = std::ranges::find(owed, move.because->id, &OwedMove::move);
        if (own != owed.end() && is_blocked(step.world(), piece, *own, move.motion.shift)) {
            blocked.push_back(piece);
        }
    }
    return blocked;
}

} // namespace

void move_all(Step& step, const Movement& move) {
    const std::set<std::string_view> moving(move.together.begin(), move.together.end());
    std::set<Subject> pieces;
    for (const std::string& id : move.together) {
        pieces.insert(*step.battle.subject(id));
    }
    const std::vector<Subject> blocked = blocked_units(step, pieces, move);
    for (const auto [holder, index] : pieces) {
        auto* character = holder == Holder::Character ? &step.battle.characters[index] : nullptr;
        if (character && !((*character)->joined() && moving.contains((*character)->leads))) {
            move_character(step, character->edit(), move);
        }
    }
    for (const Subject piece : pieces) {
        if (piece.holder != Holder::Unit) {
            continue;
        }
        if (move.because && move.because->whole_fight) {
            invite_follow_up(step, piece, move);
        }
        move_unit(step, step.battle.units[piece.index].edit(), move);
    }
    for (const Subject unit : blocked) {
        raise_event(step, unit, move.because->blocked);
    }
}

void travel(Step& step, const Movement& move) {
    if (const CompulsoryMove* pushback = follow_up_of(step, move)) {
        move_all(step, {move.motion, MoveKind::Compulsory, pushback, move.together});
    } else if (move.faces_about && step.ruleset.movement.about_face->changes_formation && step.battle.stage) {
        const std::string id = lone_unit(step.battle, move.together)->id;
        do_activity(step, Activity::Form, {id}, [&] {
            move_all(step, move);
            spend_change(step, step.unit(id), false);
        });
    } else {
        do_activity(step, Activity::Move, move.together, [&] { move_all(step, move); });
    }
}

std::optional<Box> wheeling_box(const Ruleset& ruleset, const Battle& battle, const Ids& ids) {
    const Action nothing;
    Survey unused(ruleset);
    const Step view(unused, battle, nothing);
    std::optional<Frame> frame;
    std::vector<Box> bodies;
    Bounds all;
    const auto add = [&](double facing, const Box& base) {
        frame = frame.value_or(Frame({{}, facing}));
        for (const Vec corner : base.corners()) {
            all.add(frame->to_local(corner));
        }
    };
    bool alone = true;
    for (const std::string& id : ids) {
        const Character* character = battle.character(id);
        if (const Unit* unit = battle.unit(id); unit && unit->on_table()) {
            const Arrangement& laid = view.arrangement(*unit);
            bodies.push_back(laid.body());
            for (const Box& part : laid.footprint.parts()) {
                add(laid.at->facing, part);
            }
        } else if (const auto stand = character ? view.stand_of(*character) : std::nullopt) {
            alone = alone && character->joined() && has(ids, character->leads);
            add(stand->pose.facing, stand->box());
        }
    }
    if (!frame) {
        return std::nullopt;
    }
    return alone && bodies.size() == 1 ? bodies.front() : Box::of(all).placed(*frame);
}

void perform(Step& step, const act::Move& action) {
    require_on_table(step, action.ids);
    if (action.because.empty()) {
        if (action.facing) {
            Step::reject(messages::facing_needs_cause());
        }
        travel(step, {.motion = {action.by}, .together = action.ids});
        return;
    }
    const CompulsoryMove& because = named_entry(step.ruleset.compulsory_moves, "compulsory move", action.because);
    const Event* event = because.needs_event && step.in_battle() ? step.ruleset.events.find(because.id) : nullptr;
    for (const std::string& id : action.ids) {
        const Unit* unit = step.battle.unit(id);
        const bool is_owed = unit && std::ranges::count(unit->owed_moves, because.id, &OwedMove::move) > 0;
        if (const Subject piece = step.subject(id); event && event->of == piece.holder && !is_owed) {
            require_may_raise(step, piece, *event, {});
        }
    }
    Motion motion{action.by};
    if (action.facing) {
        const Box all = *wheeling_box(step.ruleset, step.battle, action.ids);
        motion = {action.by, all.centre, turn_between(facing_of(-all.back()), *action.facing)};
    }
    move_as_compelled(step, {motion, MoveKind::Compulsory, &because, action.ids});
}

void perform(Step& step, const act::Wheel& action) {
    require_on_table(step, action.ids);
    const act::Corner forward = action.degrees < 0 ? act::Corner::Left : act::Corner::Right;
    const act::Corner about = action.about.value_or(forward);
    if (about != forward && action.degrees != 0 && step.in_battle()) {
        step.forbid(messages::wheel_backward(step.battle.label_of(action.ids.front())));
    }
    const Vec corner =
        wheeling_box(step.ruleset, step.battle, action.ids)->corners()[about == act::Corner::Left ? 0 : 1];
    travel(step, {.motion = {{}, corner, action.degrees}, .kind = MoveKind::Wheel, .together = action.ids});
}

void perform(Step& step, const act::Pivot& action) {
    require_on_table(step, action.ids);
    const Vec middle = wheeling_box(step.ruleset, step.battle, action.ids)->centre;
    const bool faces_about =
        step.ruleset.movement.about_face && std::abs(action.degrees) == 180 && lone_unit(step.battle, action.ids);
    travel(step, {.motion = {{}, middle, action.degrees},
                  .kind = MoveKind::Pivot,
                  .together = action.ids,
                  .faces_about = faces_about});
}

} // namespace sandtable::rules
