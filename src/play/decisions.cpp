#include "sandtable/play/decisions.hpp"

#include "sandtable/model/messages/play.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::play {
namespace {

using rules::Owed;

Decision decision_about(const Game& game, const Owed& owed) {
    const Message name = Message::plain(capitalised(rules::name_of_owed(*game.ruleset, owed)));
    switch (owed.kind) {
    case Owed::Kind::Test:
        return {Decision::Kind::Tests, name};
    case Owed::Kind::Choice:
        return {Decision::Kind::Choice, name};
    case Owed::Kind::Draw:
        return {Decision::Kind::Draw, name};
    case Owed::Kind::Move:
        return {Decision::Kind::Moves, messages::title_compulsory()};
    case Owed::Kind::Arrival:
        return {Decision::Kind::Moves, messages::title_arrivals()};
    case Owed::Kind::CarryOut:
        return {Decision::Kind::Moves, messages::title_carry_out()};
    case Owed::Kind::Order:
        break;
    }
    return {Decision::Kind::Orders, messages::title_orders()};
}

/// Each side gives its orders by itself. Tests of one kind go together whoever takes them, so that both sides of a
/// fight do, and so do moves, which can get in each other's way.
bool go_together(const Battle& battle, const Owed& one, const Owed& other) {
    if (one.kind != other.kind || one.waits != other.waits || one.optional != other.optional) {
        return false;
    }
    const bool of_one_side = one.kind == Owed::Kind::Order || one.kind == Owed::Kind::Choice;
    const bool of_one_kind = one.kind != Owed::Kind::Move && one.kind != Owed::Kind::CarryOut;
    return (!of_one_side || battle.side_of(one.subject) == battle.side_of(other.subject)) &&
           (!of_one_kind || one.id == other.id);
}

std::vector<Decision> grouped(const Game& game, std::vector<Owed> all) {
    const Battle& battle = game.battle;
    std::vector<Decision> found;
    for (Owed& owed : all) {
        auto decision = std::ranges::find_if(
            found, [&](const Decision& each) { return go_together(battle, each.owed.front(), owed); });
        if (decision == found.end()) {
            decision = found.insert(decision, decision_about(game, owed));
        }
        if (owed.subject != whole_battle && !has(decision->sides, battle.side_of(owed.subject))) {
            decision->sides.push_back(battle.side_of(owed.subject));
        }
        decision->owed.push_back(std::move(owed));
    }
    const bool several_sides_order = std::ranges::count(found, Decision::Kind::Orders, &Decision::kind) > 1;
    for (Decision& decision : found) {
        if (several_sides_order && decision.kind == Decision::Kind::Orders) {
            decision.title = messages::heading_for_side(decision.title, *battle.side(decision.sides.front()));
        }
    }
    return found;
}

/// With no side, the umpire's.
std::vector<Decision> decisions_for(const Position& position, const Side* side) {
    const Battle& battle = position.battle();
    if (battle.victory) {
        return {{Decision::Kind::Over, rules::result_of(battle)}};
    }
    std::vector<Owed> owed;
    try {
        owed = rules::owed_now(position);
    } catch (const expr::Error& error) {
        return {stuck_on(position.ruleset(), error)};
    }
    if (side) {
        std::erase_if(owed, [&](const Owed& each) { return battle.side_of(each.subject) != side->id; });
    }
    const bool may_go_on = std::ranges::all_of(owed, &Owed::optional);
    std::vector<Decision> all = grouped(position.game(), std::move(owed));
    if (side && all.empty()) {
        all.push_back({Decision::Kind::Wait, messages::title_wait(*side)});
    } else if (!side && may_go_on) {
        all.push_back({Decision::Kind::GoOn, going_on_title(position.game())});
    }
    return all;
}

} // namespace

Decision Decision::part_of(Subject subject) const {
    Decision part = *this;
    std::erase_if(part.owed, [&](const Owed& each) { return each.subject != subject; });
    return part;
}

std::vector<Decision> decisions(const Position& position) {
    return decisions_for(position, nullptr);
}

Decision stuck_on(const Ruleset& ruleset, const expr::Error& error) {
    return {Decision::Kind::Stuck, messages::title_stuck(rules::explained(ruleset, error))};
}

Position view_of(const Position& position, std::string_view side) {
    Position view = position;
    view.become(rules::view_without_log(position.ruleset(), position.battle(), side));
    return view;
}

std::vector<Decision> decisions_of(const Position& view, const std::string& side) {
    return decisions_for(view, view.battle().side(side));
}

const Phase* present_phase(const Game& game) {
    return game.battle.stage ? game.ruleset->phases.find(game.battle.stage->phase) : nullptr;
}

bool has_open_go(const Game& game) {
    const Phase* phase = present_phase(game);
    const auto is_active = [&](Subject each) { return game.battle.record_of(each).active; };
    return phase && phase->allows_more && (phase->strict || !phase->one_at_a_time) &&
           std::ranges::any_of(game.battle.all_subjects(), is_active);
}

bool takes_orders(const Game& game) {
    if (game.ruleset->orders.empty()) {
        return false;
    }
    const Phase* phase = present_phase(game);
    return phase ? has(phase->allows, spelling(Activity::Order)) : game.battle.state() == BattleState::FreePlay;
}

Ids sides_ordering(const Game& game) {
    const std::optional<Stage>& stage = game.battle.stage;
    Ids sides;
    for (const Side& side : game.battle.sides) {
        if (stage && takes_orders(game) && (stage->acting.empty() || stage->acting == side.id)) {
            sides.push_back(side.id);
        }
    }
    return sides;
}

} // namespace sandtable::play
