#include "order_forecast.hpp"

#include "rules/movement/pace.hpp"
#include "rules/sequence/reform.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/sequence.hpp"

namespace sandtable::rules {

PieceScope OrderForecast::scope(Occasion occasion) {
    if (unit_ == *real_.unit()) {
        return real_.on_occasion(std::move(occasion));
    }
    return supposed_.emplace(real_, unit_, real_.world()->battle.stage).scope(std::move(occasion));
}

std::optional<Refusal> OrderForecast::follow(const Order& order, const HeldOrder& held) {
    if (order.does == OrderKind::Reform) {
        return reform();
    }
    if (order.does == OrderKind::Nothing && order.gun.empty()) {
        return std::nullopt;
    }
    if (const auto& rule = ruleset_.movement.in_combat; rule && is_engaged(ruleset_, unit_)) {
        return forbidden(messages::order_in_combat(unit_, order.name), rule->citation);
    }
    if (auto objection = take_gun_state(order)) {
        return objection;
    }
    switch (order.does) {
    case OrderKind::Nothing:
        return std::nullopt;
    case OrderKind::Form:
        return change_formation(order, held);
    case OrderKind::OpenOrClose:
        return open_or_close(order);
    default:
        return move(order, held);
    }
}

std::optional<Refusal> OrderForecast::take_gun_state(const Order& order) {
    if (order.gun.empty()) {
        return std::nullopt;
    }
    const GunState* gun = gun_state_of(ruleset_, unit_);
    if (!gun) {
        return forbidden(messages::no_guns(unit_), order.citation);
    }
    if (gun->id == order.gun) {
        return std::nullopt;
    }
    if (auto objection = spend_on_change(order)) {
        return objection;
    }
    unit_ = formed(ruleset_, unit_, {.gun = order.gun}, tolerance_of(ruleset_, real_.world()->battle));
    return std::nullopt;
}

std::optional<Refusal> OrderForecast::change_formation(const Order& order, const HeldOrder& held) {
    if (auto objection = spend_on_change(order)) {
        return objection;
    }
    const Formation* formation = ruleset_.formations.find(held.formation);
    if (!formation) {
        stance_known_ = false;
        return std::nullopt;
    }
    act::Form form{.formation = formation->id};
    if (!formation->has_open_order) {
        form.open = false;
    }
    if (formation->screen) {
        form.skirmishers = 0;
    }
    return take_stance(form);
}

std::optional<Refusal> OrderForecast::open_or_close(const Order& order) {
    const bool takes_whole_move = ruleset_.open_order && !ruleset_.open_order->change_order.empty();
    if (takes_whole_move && unit_.this_turn.moved) {
        return forbidden(messages::needs_whole_move(order.name, unit_), ruleset_.open_order->citation);
    }
    const bool is_open = scope().variable(Variable::Open).is_true();
    if (auto objection = spend_on_change(order)) {
        return objection;
    }
    if (takes_whole_move) {
        unit_.this_turn.move_left = 0;
    }
    return take_stance({.open = !is_open});
}

std::optional<Refusal> OrderForecast::take_stance(const act::Form& form) {
    const Tolerance tolerance = tolerance_of(ruleset_, real_.world()->battle);
    unit_ = formed(ruleset_, unit_, form, tolerance);
    const Arrangement laid = arrange(ruleset_, unit_, tolerance);
    const Finding* fault = laid.fault();
    if (!fault || severity_of(ruleset_, *fault) != Severity::Error) {
        return std::nullopt;
    }
    if (fault->code == code::formation_shape && laid.formation &&
        !legal_files(ruleset_, unit_, *laid.formation).empty()) {
        return std::nullopt; // Another width will do.
    }
    return forbidden(fault->message, fault->citation);
}

/// A share that is not known costs nothing.
std::optional<Refusal> OrderForecast::spend_on_change(const Order& order) {
    const auto& rule = ruleset_.movement.change;
    if (rule && unit_.this_turn.changed_formation) {
        return forbidden(messages::one_change_a_turn(unit_), rule->citation);
    }
    const double share = rule ? std::clamp(rule->takes.value(scope()).number, 0.0, 1.0) : 0;
    TurnState& turn = unit_.this_turn;
    if (turn.move_left <= 0 || turn.move_left - share < -1e-9) {
        return forbidden(messages::no_time_for_order(unit_, order.name));
    }
    turn.move_left = std::max(0.0, turn.move_left - share);
    turn.changed_formation = true;
    return std::nullopt;
}

std::optional<Refusal> OrderForecast::reform() {
    if (!ruleset_.reform) {
        return Refusal{messages::no_reforming(ruleset_.name)};
    }
    if (ruleset_.reform->pass) { // Tests come before any move, and this one may fail and cost nothing.
        const bool ordered_twice = unit_.this_turn.tried_reform;
        auto objection = reform_objection(ordered_twice ? scope() : real_);
        unit_.this_turn.tried_reform = true;
        return objection;
    }
    const PieceScope unit = scope();
    if (auto objection = reform_objection(unit)) {
        return objection;
    }
    if (const ReformWay* way = way_of_reform(unit)) {
        unit_.this_turn.move_left = std::min(unit_.this_turn.move_left, way->move_left);
    }
    unit_.this_turn.tried_reform = unit_.this_turn.reformed = true;
    return std::nullopt;
}

std::optional<Refusal> OrderForecast::move(const Order& order, const HeldOrder& held) {
    if (unit_.this_turn.move_left <= 0) {
        return forbidden(messages::no_time_for_order(unit_, order.name));
    }
    if (auto objection = why_immobile(order, held)) {
        return objection;
    }
    if ((ruleset_.movement.pace || !order.pace.constant()) && pace_under(scope(), order) <= 0) {
        return forbidden(messages::not_that_way(unit_), order.citation);
    }
    if (const auto& pivot = ruleset_.movement.pivot; pivot && order.does == OrderKind::Pivot) {
        if (auto objection = first_unmet(pivot->allow, scope())) {
            return objection;
        }
    }
    const auto& about_face = ruleset_.movement.about_face;
    const bool changes_formation = order.does == OrderKind::AboutFace && about_face && about_face->changes_formation;
    if (auto objection = changes_formation ? spend_on_change(order) : std::nullopt) {
        return objection;
    }
    unit_.this_turn.moved = true;
    return std::nullopt;
}

std::optional<Refusal> OrderForecast::why_immobile(const Order& order, const HeldOrder& held) {
    const GunState* gun = gun_state_of(ruleset_, unit_);
    if (gun && gun->wheels_only && (order.does == OrderKind::AboutFace || order.does == OrderKind::Pivot)) {
        return forbidden(messages::wheels_only(unit_, gun->name), gun->origins.cite("wheels_only", gun->citation));
    }
    if (gun && gun->ahead_only && heading_of(order.does).value_or(0) != 0) {
        return forbidden(messages::ahead_only(unit_, gun->name), gun->origins.cite("ahead_only", gun->citation));
    }
    const Fact* fact = ruleset_.facts.match(spelling(Variable::CanMove));
    if (!fact || !stance_known_) {
        return std::nullopt;
    }
    const PieceScope unit = scope();
    const auto index = static_cast<std::size_t>(fact - ruleset_.facts.data());
    if (const expr::Value can_move = unit.fact(index); !can_move.known || can_move.is_true()) {
        return std::nullopt;
    }
    if (!gun || !gun->aim_limit) {
        return forbidden(unit.formation() ? messages::cannot_move_in(unit_, unit.formation()->name)
                                          : messages::cannot_move(unit_),
                         unit.rule_for(index).citation);
    }
    unit_.this_turn.aimed += std::abs(held.degrees);
    if (is_turn(order.does) && within(unit_.this_turn.aimed, *gun->aim_limit)) {
        return std::nullopt;
    }
    return forbidden(messages::may_only_aim(unit_, gun->name, format_number(*gun->aim_limit)),
                     gun->origins.cite("aim_limit", gun->citation));
}

} // namespace sandtable::rules
