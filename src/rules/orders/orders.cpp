// Giving orders, and revealing them.

#include "orders.hpp"
#include "order_targets.hpp"
#include "order_verdicts.hpp"
#include "permissions.hpp"
#include "rules/actions/perform.hpp"
#include "rules/layout/kept_layouts.hpp"
#include "rules/sequence/effects.hpp"
#include "rules/sequence/phases.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::rules {
namespace {

bool may_hold_secrets(const Ruleset& ruleset, const Battle& battle, const std::string& side) {
    const auto is_secret = [&](const Shared<Unit>& unit) {
        return (unit->hidden || !std::ranges::all_of(unit->orders, &HeldOrder::revealed)) && unit->side != side;
    };
    return std::ranges::any_of(ruleset.attributes, &Attribute::secret) ||
           std::ranges::any_of(battle.units, is_secret) ||
           std::ranges::any_of(battle.characters, [&](const auto& each) { return each->hidden && each->side != side; });
}

/// Judges a side's orders as that side knows the battle, so that no answer gives a secret away. An order that only a
/// secret spoils fails when it is carried out.
class SideJudge {
public:
    SideJudge(Step& step, const std::string& side, const std::string& target) : step_(step) {
        if (!may_hold_secrets(step.ruleset, step.battle, side)) {
            return;
        }
        view_ = view_without_log(step.ruleset, step.battle, side);
        // Only the umpire can name a hidden piece, and he may be told why not.
        if (!step.battle.piece(target) || view_->piece(target)) {
            world_.emplace(survey_.emplace(step.ruleset), *view_, *view_);
        }
    }

    [[nodiscard]] OrderVerdict judge(Subject unit, const HeldOrder& wanted, bool add, const Occasion& occasion) {
        if (!world_) {
            return judge_giving(step_.scope(unit, occasion), wanted, add);
        }
        world_->forget_scopes();
        const Subject seen = in_view(unit);
        const auto laid = layout_of(step_.ruleset, *view_->units[seen.index], tolerance_of(step_.ruleset, *view_));
        return judge_giving({*world_, seen, occasion, laid}, wanted, add);
    }

    /// What one unit has been told may decide what the next can be.
    void note_orders(Subject unit) {
        if (world_) {
            view_->units[in_view(unit).index].edit().orders = step_.battle.units[unit.index]->orders;
        }
    }

private:
    [[nodiscard]] Subject in_view(Subject unit) const { return *view_->subject(step_.battle.id_of(unit)); }

    Step& step_;
    std::optional<Battle> view_;
    std::optional<Survey> survey_;
    std::optional<World> world_; ///< Unset where the real battle will do.
};

/// Whether a unit that may change its order is told to do just what it was going to do.
bool keeps_its_order(const Unit& unit, HeldOrder order, bool add) {
    if (!unit.this_turn.may_reorder || add || unit.orders.size() != 1) {
        return false;
    }
    order.revealed = unit.orders.front().revealed;
    return order == unit.orders.front();
}

/// An order that is asked for out of turn, or that follows a revealed one, is no secret.
void hand_over(Step& step, Subject subject, const HeldOrder& order, bool add) {
    Unit& unit = step.battle.units[subject.index].edit();
    if (unit.this_turn.may_reorder && step.battle.stage) {
        unit.this_turn.reordered_in = step.battle.stage->phase;
    }
    const bool is_open = unit.this_turn.may_reorder || !has_secret_orders(step.ruleset) ||
                         (add && !unit.orders.empty() && unit.orders.back().revealed);
    unit.this_turn.may_reorder = false;
    if (!add) {
        unit.orders.clear();
    }
    if (order.order.empty()) {
        step.log_secretly(messages::order_taken_back(unit), unit.id);
        return;
    }
    unit.orders.push_back(order);
    if (is_open) {
        reveal_orders(step, subject);
    } else {
        step.log_secretly(messages::order_given(unit), unit.id);
    }
}

} // namespace

bool has_secret_orders(const Ruleset& ruleset) {
    return std::ranges::any_of(ruleset.phases, [](const Phase& each) { return !each.reveals.empty(); });
}

void perform(Step& step, const act::GiveOrder& action) {
    if (action.ids.empty()) {
        Step::reject(messages::no_piece_named());
    }
    std::vector<Subject> units;
    for (const std::string& id : action.ids) {
        if (const Subject unit{Holder::Unit, step.unit_index(id)}; std::ranges::count(units, unit) == 0) {
            units.push_back(unit);
        }
    }
    HeldOrder wanted = action.given;
    if (!wanted.target.empty()) {
        wanted.target = step.battle.id_of(step.subject(wanted.target));
    }
    std::map<std::string, SideJudge> judges;
    for (const Subject unit : units) {
        const std::string& side = step.battle.side_of(unit);
        judges.try_emplace(side, step, side, wanted.target);
    }
    Occasion occasion = activity_occasion(step, units);
    std::vector<Subject> changed;
    for (const Subject unit : units) {
        SideJudge& judge = judges.at(step.battle.side_of(unit));
        occasion.first = unit == units.front();
        const OrderVerdict verdict = judge.judge(unit, wanted, action.add, occasion);
        enforce(step, verdict.objections);
        if (!keeps_its_order(*step.battle.units[unit.index], verdict.order, action.add)) {
            changed.push_back(unit);
        }
        hand_over(step, unit, verdict.order, action.add);
        judge.note_orders(unit);
    }
    if (step.in_battle()) {
        pay_for_activity(step, Activity::Order, changed, occasion);
    }
}

void impose_order(Step& step, Subject unit, const Order& order, std::optional<Subject> cause) {
    std::optional<Subject> target;
    if (order.aimed) {
        const PieceScope scope = step.scope(unit);
        target = cause && may_aim_at(scope, order, *cause) ? cause : natural_target(scope, order);
    }
    Unit& own = step.battle.units[unit.index].edit();
    own.orders = {{order.id, target ? step.battle.id_of(*target) : ""}};
    own.this_turn.acted = false;
    reveal_orders(step, unit);
}

void reveal_orders(Step& step, Subject unit, const Phase* phase) {
    HeldOrders revealed;
    for (std::size_t i = 0; i < step.battle.units[unit.index]->orders.size(); ++i) {
        const HeldOrder& held = step.battle.units[unit.index]->orders[i];
        if (!held.revealed && (!phase || has(phase->reveals, held.order))) {
            revealed.push_back(held);
            step.battle.units[unit.index].edit().orders[i].revealed = true;
        }
    }
    if (revealed.empty()) {
        return;
    }
    step.log(messages::order_revealed(step.battle.name_of(unit), orders_phrase(step.ruleset, step.battle, revealed)),
             {step.battle.id_of(unit)});
    for (const HeldOrder& held : revealed) {
        if (const Order* order = step.ruleset.orders.find(held.order)) {
            step.note_use(*order, unit);
            take_effects(step, order->effects, {unit, {.target = step.battle.subject(held.target)}});
        }
    }
}

void reveal_on_acting(Step& step, Subject subject, std::string_view what) {
    const Phase* phase = phase_of(step.ruleset, step.battle);
    const Event* event = step.ruleset.events.find(what);
    const auto governs = [&](const Order& order) {
        return has(order.allows, what) || (order.does == OrderKind::Charge && event && event->is_charge);
    };
    const bool acts_freely = !step.battle.stage && step.in_battle() &&
                             (spelled<Activity>(what) || std::ranges::any_of(step.ruleset.orders, governs));
    if (subject.holder == Holder::Unit && (phase ? phase->one_at_a_time : acts_freely)) {
        reveal_orders(step, subject, phase);
    }
}

bool is_due(const Phase& phase, std::string_view order, const PieceScope& unit) {
    return std::ranges::any_of(phase.carries_out,
                               [&](const ConditionalId& due) { return due.id == order && due.when.holds(unit); });
}

bool has_order_due(const Phase& phase, const PieceScope& piece) {
    return piece.unit() && std::ranges::any_of(piece.unit()->orders,
                                               [&](const HeldOrder& held) { return is_due(phase, held.order, piece); });
}

const HeldOrder* order_to_carry_out(const Phase& phase, const PieceScope& unit) {
    const Ruleset& ruleset = unit.ruleset();
    const bool reforms_apart = unit.unit()->this_turn.tried_reform || (ruleset.reform && ruleset.reform->pass);
    for (const HeldOrder& held : unit.unit()->orders) {
        if (is_due(phase, held.order, unit) &&
            !(reforms_apart && ruleset.orders.find(held.order)->does == OrderKind::Reform)) {
            return &held;
        }
    }
    return nullptr;
}

void forget_aims(Shared<Unit>& unit, const IdSet& ids) {
    const auto is_named = [&](const auto& aimed) { return ids.contains(aimed.target); };
    if (!ids.contains(unit->this_turn.charges) && std::ranges::none_of(unit->orders, is_named) &&
        std::ranges::none_of(unit->owed_moves, is_named)) {
        return;
    }
    const auto forget = [&](std::string& id) { id = ids.contains(id) ? std::string() : id; };
    Unit& own = unit.edit();
    forget(own.this_turn.charges);
    std::ranges::for_each(own.orders, forget, &HeldOrder::target);
    std::ranges::for_each(own.owed_moves, forget, &OwedMove::target);
}

} // namespace sandtable::rules
