#include "sandtable/play/ordering.hpp"

#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/charge.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/legal_choices.hpp"
#include "sandtable/rules/route.hpp"
#include "sandtable/rules/targets.hpp"

#include <numbers>

namespace sandtable::play {
namespace {

bool is_shot(const Ruleset& ruleset, const std::string& test) {
    const Test* found = ruleset.tests.find(test);
    return found && found->of == Holder::Unit && found->target == TestTarget::Enemy && !found->each_target;
}

bool allows_a_shot(const Ruleset& ruleset, const Order& order) {
    return std::ranges::any_of(order.allows, [&](const std::string& id) { return is_shot(ruleset, id); });
}

/// Where shooting takes no order of its own, units stand still to do it.
std::vector<const Order*> shooting_orders(const Ruleset& ruleset) {
    std::vector<const Order*> orders;
    for (const Order& order : ruleset.orders) {
        if (!order.forced && order.does == OrderKind::Nothing && allows_a_shot(ruleset, order)) {
            orders.push_back(&order);
        }
    }
    if (const Order* hold = plain_order(ruleset, OrderKind::Nothing); hold && orders.empty()) {
        orders.push_back(hold);
    }
    return orders;
}

bool can_hit(const Position& view, Subject shooter, Subject enemy) {
    return std::ranges::any_of(view.ruleset().tests, [&](const Test& test) {
        return is_shot(view.ruleset(), test.id) && !rules::why_not_target(view, shooter, test, enemy);
    });
}

/// The target of a unit's order or, if the shot that it now owes is at another, that one.
const std::string& aim_of(const Ruleset& ruleset, const Unit& unit) {
    const std::string& named = unit.orders.back().target;
    const Order* order = ruleset.orders.find(unit.orders.back().order);
    const auto& owes = unit.record.owes;
    const auto shot = std::ranges::find_if(owes, [&](const OwedTest& owed) { return is_shot(ruleset, owed.test); });
    const bool keeps_aim =
        named.empty() || !order || order->aimed || std::ranges::count(owes, named, &OwedTest::target) > 0;
    return keeps_aim || shot == owes.end() ? named : shot->target;
}

HeldOrders first_legal(const Position& view, const Ids& units, const std::vector<HeldOrders>& tried) {
    const auto legal = std::ranges::find_if(tried, [&](const HeldOrders& orders) {
        return std::holds_alternative<Applied>(rules::apply_all(view.ruleset(), view.battle(), giving(units, orders)));
    });
    if (legal != tried.end()) {
        return *legal;
    }
    return tried.empty() ? HeldOrders() : tried.front();
}

std::optional<double> move_left_to(const rules::Routes& routes, Subject unit) {
    try {
        const std::optional<double> whole = routes.allowance(unit);
        return whole ? std::optional(std::max(0.0, *whole - routes.spent(unit))) : std::nullopt;
    } catch (const expr::Error&) {
        return std::nullopt; // Carrying out the order says which rule fails.
    }
}

double pace_or_usual(const rules::Routes& routes, Subject unit, const Order& order) {
    try {
        return routes.pace(unit, order);
    } catch (const expr::Error&) {
        return 1;
    }
}

/// The units that wheel as one body with the first: all of them if they are a brigade that holds together.
Ids wheeling_together(const Game& game, const Ids& units) {
    const std::string& brigade = game.battle.unit(units.front())->brigade;
    const bool together =
        game.ruleset->brigade && !brigade.empty() &&
        std::ranges::all_of(units, [&](const std::string& id) { return game.battle.unit(id)->brigade == brigade; });
    return together ? units : Ids{units.front()};
}

/// Adds to a path where one order leads, and moves the body and spends what is `left` to suit.
void follow_order(OrderPath& path, Box& body, double& left, const Order& order, const HeldOrder& held, double pace) {
    constexpr int points_in_a_wheel = 8;
    if (pace <= 0) {
        return;
    }
    if (order.does == OrderKind::Wheel) {
        const double arc = 2 * body.half_width * std::abs(to_radians(held.degrees)) / pace;
        const Motion wheel = rules::wheel_of(body, held.degrees).part(arc > left ? left / arc : 1);
        const Vec from = path.points.back();
        for (int i = 1; i <= points_in_a_wheel; ++i) {
            path.points.push_back(wheel.part(1.0 * i / points_in_a_wheel)(from));
        }
        body = body.moved(wheel);
        left = std::max(0.0, left - arc);
    } else if (order.does == OrderKind::AboutFace) {
        body = body.moved({{}, body.centre, 180});
    } else if (order.does == OrderKind::Pivot) {
        const Motion pivot{{}, body.centre, held.degrees};
        const Vec from = path.points.back();
        for (int i = 1; i <= points_in_a_wheel; ++i) {
            path.points.push_back(pivot.part(1.0 * i / points_in_a_wheel)(from));
        }
        body = body.moved(pivot);
    } else if (const std::optional<int> heading = heading_of(order.does)) {
        // With no length known the arrow only shows the way.
        const double run = std::min(left * pace, held.distance.value_or(left < unbounded ? left : body.half_width));
        const Vec way = turned(-body.back(), {}, *heading);
        if (*heading != 0 && path.points.size() == 1) { // It starts from the edge that leads.
            path.points.front() = body.centre + way * body.extent_along(way);
        }
        const Vec shift = way * run;
        path.points.push_back(path.points.back() + shift);
        body = body.moved({shift});
        left -= run / pace;
    }
}

} // namespace

std::pair<double, double> wheel_and_run_to(const Box& body, Vec point) {
    const double hand = dot(point - body.front(), body.right) < 0 ? -1 : 1;
    const Vec from_corner = point - body.corners().at(hand < 0 ? 0 : 1);
    const double reach = std::max(norm(from_corner), body.half_width);
    const double radians = std::atan2(hand * dot(from_corner, body.right), -dot(from_corner, body.back())) +
                           std::asin(body.half_width / reach);
    return {hand * radians * 180 / std::numbers::pi, std::sqrt(reach * reach - body.half_width * body.half_width)};
}

const Order* plain_order(const Ruleset& ruleset, OrderKind kind) {
    const auto found = std::ranges::find_if(ruleset.orders, [&](const Order& each) {
        return each.does == kind && !each.forced && !each.aimed && each.gun.empty() && !allows_a_shot(ruleset, each);
    });
    return found == ruleset.orders.end() ? nullptr : &*found;
}

HeldOrders orders_toward(const Position& view, const Ids& units, Vec shift, LengthUnit unit) {
    constexpr double straight_within = 8;
    constexpr double sideways_within = 20;
    constexpr double backward_from = 135;
    constexpr double wheel_step = 5;
    const Ruleset& ruleset = view.ruleset();
    const std::optional<Box> body = rules::wheeling_box(ruleset, view.battle(), wheeling_together(view.game(), units));
    if (!body) {
        return {};
    }
    const rules::Routes routes(ruleset, view.battle(), view.report());
    const Subject first = *view.battle().subject(units.front());
    const double left = move_left_to(routes, first).value_or(0);
    const auto going = [&](OrderKind kind, double length) {
        const Order* order = plain_order(ruleset, kind);
        const double taped = tape_length(length, unit);
        if (!order || taped <= 0) {
            return HeldOrders();
        }
        const bool all_the_way = left > 0 && within(left * pace_or_usual(routes, first, *order), taped);
        return HeldOrders{{.order = order->id, .distance = all_the_way ? std::nullopt : std::optional(taped)}};
    };
    const double ahead = -dot(shift, body->back());
    const double bearing = std::abs(std::atan2(dot(shift, body->right), ahead)) * 180 / std::numbers::pi;
    std::vector<HeldOrders> tried;
    const auto [degrees, run] = wheel_and_run_to(*body, body->front() + shift);
    const double stepped = std::clamp(wheel_step * std::round(degrees / wheel_step), -180.0, 180.0);
    if (const Order* wheel = plain_order(ruleset, OrderKind::Wheel);
        wheel && bearing > straight_within && bearing < backward_from && stepped != 0) {
        const HeldOrder turn{.order = wheel->id, .degrees = stepped};
        tried = {going(OrderKind::Advance, run), {turn}};
        tried.front().insert(tried.front().begin(), turn);
    }
    if (const double aside = dot(shift, body->right); std::abs(bearing - 90) <= sideways_within) {
        tried.insert(tried.begin(),
                     going(aside < 0 ? OrderKind::SidestepLeft : OrderKind::SidestepRight, std::abs(aside)));
    }
    tried.push_back(going(ahead < 0 ? OrderKind::Retire : OrderKind::Advance, std::abs(ahead)));
    std::erase(tried, HeldOrders());
    return first_legal(view, units, tried);
}

HeldOrders orders_against(const Position& view, const Ids& units, const std::string& enemy) {
    const Ruleset& ruleset = view.ruleset();
    const std::optional<Subject> target = view.battle().piece(enemy) ? view.battle().subject(enemy) : std::nullopt;
    std::vector<HeldOrders> shots;
    for (const Order* order : shooting_orders(ruleset)) {
        shots.push_back({{order->id, enemy}});
    }
    std::vector<HeldOrders> tried;
    for (const Order& order : ruleset.orders) {
        if (!order.forced && order.aimed) {
            tried.push_back({{order.id, enemy}});
        }
    }
    if (target && can_hit(view, *view.battle().subject(units.front()), *target)) {
        const BattleRole role = role_of(ruleset, *view.battle().unit(units.front()));
        const bool charges = role != BattleRole::Shooters && role != BattleRole::Artillery &&
                             charge_reaches(view.game(), units.front(), enemy);
        tried.insert(charges ? tried.end() : tried.begin(), shots.begin(), shots.end());
    }
    return first_legal(view, units, tried);
}

Choices shot_targets(const Position& view, std::size_t unit, const Order& order) {
    const Subject shooter{Holder::Unit, unit};
    if (order.aimed || std::ranges::count(shooting_orders(view.ruleset()), &order) == 0) {
        return {};
    }
    Choices targets = pieces_around(view, shooter, TestTarget::Enemy);
    std::erase_if(targets, [&](const Choice& each) {
        return !can_hit(view, shooter, *view.battle().subject(each.id)) ||
               rules::why_not_order(view, unit, {order.id, each.id});
    });
    return targets;
}

HeldOrder usual_form_of(const Position& view, std::size_t unit, const Order& order) {
    constexpr double usual_wheel = 45;
    HeldOrder held{.order = order.id, .degrees = is_turn(order.does) ? usual_wheel : 0};
    if (detail_of(order) == OrderDetail::Formation) {
        const Formation* own = view.report().units[unit].formation;
        Choices formations = order_choice(view, unit, order).choices;
        std::ranges::stable_partition(formations, [&](const Choice& each) { return !own || each.id != own->id; });
        std::ranges::stable_partition(formations, &Choice::legal);
        held.formation = formations.empty() ? "" : formations.front().id;
    }
    return held;
}

Actions giving_where_legal(const Position& view, const OrdersByUnit& orders) {
    Actions all;
    Battle battle = view.battle();
    for (const auto& [unit, held] : orders) {
        const Actions actions = giving({unit}, held);
        if (Outcome outcome = rules::apply_all(view.ruleset(), battle, actions);
            std::holds_alternative<Applied>(outcome)) {
            battle = std::get<Applied>(std::move(outcome)).battle;
            battle.log = {};
            all.insert(all.end(), actions.begin(), actions.end());
        }
    }
    return all;
}

OrdersByUnit last_turns_orders(const Battle& battle, const Ids& units) {
    OrdersByUnit orders;
    for (const std::string& id : units) {
        const Unit* was = battle.past_turns.empty() ? nullptr : battle.past_turns.back()->unit(id);
        if (was && !was->orders.empty()) {
            for (HeldOrder& held : orders.emplace_back(id, was->orders).second) {
                held.revealed = false;
                held.reason = {};
            }
        }
    }
    return orders;
}

std::vector<OrderPath> order_paths(const Game& game, const Report& report) {
    const Battle& battle = game.battle;
    std::vector<OrderPath> paths;
    std::optional<rules::Routes> routes;
    for (const Subject subject : battle.subjects(Holder::Unit)) {
        const Unit& unit = *battle.units[subject.index];
        const UnitReport& laid = report.units[subject.index];
        const bool may_be_past = battle.stage && !battle.stage->turn_of.empty() && battle.stage->turn_of != unit.side;
        if (unit.orders.empty() || !laid.at || unit.this_turn.met_enemy || may_be_past) {
            continue;
        }
        OrderPath path{unit.id, OrderPath::Kind::Move, {laid.at->position}};
        if (const Footprint* target = rules::footprint_of(battle, report, aim_of(*game.ruleset, unit));
            target && !target->empty()) {
            const Order* order = game.ruleset->orders.find(unit.orders.back().order);
            path.kind = order && order->aimed ? OrderPath::Kind::Attack : OrderPath::Kind::Shot;
            path.points.push_back(target->nearest(laid.at->position));
        } else if (!unit.this_turn.moved) {
            if (!routes) {
                routes.emplace(*game.ruleset, battle, report);
            }
            Ids mates{unit.id};
            for (std::size_t i = 0; unit.orders.front().degrees != 0 && i < battle.units.size(); ++i) {
                const Unit& other = *battle.units[i];
                if (i != subject.index && other.brigade == unit.brigade && other.orders == unit.orders) {
                    mates.push_back(other.id);
                }
            }
            mates = wheeling_together(game, mates);
            Box body = mates.size() > 1 ? *rules::wheeling_box(*game.ruleset, battle, mates) : laid.body();
            const std::optional<double> known = move_left_to(*routes, subject);
            double left = known.value_or(0) > 0 ? *known : unbounded;
            for (const HeldOrder& held : unit.orders) {
                if (const Order* order = game.ruleset->orders.find(held.order)) {
                    follow_order(path, body, left, *order, held, pace_or_usual(*routes, subject, *order));
                }
            }
        }
        const bool is_past = path.kind == OrderPath::Kind::Shot && !takes_orders(game) && unit.record.owes.empty();
        if (path.points.size() > 1 && !is_past) {
            paths.push_back(std::move(path));
        }
    }
    return paths;
}

} // namespace sandtable::play
