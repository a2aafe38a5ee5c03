#include "outlook_parts.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::planning {
namespace {

/// How far some ground can go in a direction before any more of it leaves the table.
double room_on_table(const Bounds& table, const Bounds& ground, Vec way) {
    const auto along = [](double rate, double below, double above) {
        return std::abs(rate) < 1e-9 ? unbounded : std::max(0.0, (rate < 0 ? below : above) / rate);
    };
    return std::min(along(way.x, table.low.x - ground.low.x, table.high.x - ground.high.x),
                    along(way.y, table.low.y - ground.low.y, table.high.y - ground.high.y));
}

constexpr std::size_t fans = 180;
constexpr double fan_width = 360.0 / fans;

/// Joins stretches of neighbouring fans, given in lengths from a pose, into patches.
std::vector<Area> patches_of(const std::array<Spans, fans>& stretches, Pose at) {
    std::vector<Area> patches;
    const std::size_t most = std::ranges::max(stretches, {}, &Spans::size).size();
    for (std::size_t nth = 0; nth < most; ++nth) {
        Area patch;
        std::optional<Span> before;
        for (std::size_t i = 0; i <= fans; ++i) {
            const auto here =
                i < fans && nth < stretches.at(i).size() ? std::optional(stretches.at(i)[nth]) : std::nullopt;
            // The ray between two fans has the stretches of both.
            if (const std::optional<Span> either = here ? here : before) {
                const Span other = before.value_or(*either);
                const Vec way = ahead_of(at.facing + static_cast<double>(i) * fan_width);
                patch.insert(patch.begin(), at.position + way * std::min(either->from, other.from));
                patch.push_back(at.position + way * std::max(either->to, other.to));
            }
            if (before && !here) {
                patches.push_back(std::exchange(patch, {}));
            }
            before = here;
        }
    }
    return patches;
}

struct Reach {
    Area outline;
    std::vector<Area> no_halting;
};

/// Each narrow fan of directions is judged as a whole, so nothing that lies between two rays is missed.
Reach reach_of(const Battle& battle, const rules::Routes& routes, Subject piece, const Outlook& outlook) {
    const double spread = std::tan(to_radians(fan_width / 2));
    const double left =
        std::min(routes.allowance(piece).value_or(0) - routes.spent(piece), norm(battle.table_bounds().high));
    if (within(left, 0)) {
        return {};
    }
    std::array<double, fans> lengths{};
    std::array<Spans, fans> no_halting;
    for (std::size_t i = 0; i < fans; ++i) {
        const Vec way = ahead_of(outlook.at.facing + (static_cast<double>(i) + 0.5) * fan_width);
        const rules::Route route = routes.of(piece, {{way * (left / std::hypot(1, spread))}, spread});
        lengths.at(i) = left * route.free_share();
        for (const Span span : without(route.no_halting, {{route.free_share(), 1}})) {
            no_halting.at(i).push_back({left * span.from, left * span.to});
        }
    }
    const auto point_at = [&](double degrees, double length) {
        const Vec way = ahead_of(outlook.at.facing + degrees);
        return outlook.at.position +
               way * std::min(length, room_on_table(battle.table_bounds(), outlook.footprint.bounds(), way));
    };
    Area outline;
    for (std::size_t i = 0; i < fans; ++i) {
        outline.push_back(
            point_at(static_cast<double>(i) * fan_width, std::min(lengths.at(i), lengths.at((i + fans - 1) % fans))));
    }
    // A piece may have a way straight ahead and no other.
    outline.push_back(outline.front());
    outline.push_back(point_at(0, left * routes.of(piece, {{ahead_of(outlook.at.facing) * left}}).free_share()));
    return {std::move(outline), patches_of(no_halting, outlook.at)};
}

/// Why no order would move the piece. The shortest of steps to each side shows that.
Message why_immobile(const Game& game, const Report& report, Subject piece, double facing) {
    if (piece.holder == Holder::Unit && game.ruleset->movement.in_combat &&
        is_engaged(*game.ruleset, *game.battle.units[piece.index])) {
        return messages::leaves_combat(game.battle.name_of(piece));
    }
    if (game.battle.piece_at(piece)->trail.left_table) {
        return messages::left_for_good(game.battle.name_of(piece));
    }
    // Outside a phase for moving, the reach is wanted for planning.
    Battle battle = game.battle;
    const Phase* phase = battle.stage ? game.ruleset->phases.find(battle.stage->phase) : nullptr;
    if (phase && !(phase->allows_more && has(phase->allows, spelling(Activity::Move)))) {
        battle.stage.reset();
    }
    Message why;
    for (const int turn : {-90, 90, 180, 0}) {
        const Outcome outcome =
            rules::apply(*game.ruleset, battle,
                         {act::Move{{game.battle.id_of(piece)}, ahead_of(facing + turn) * (2 * noise)}}, &report);
        if (std::holds_alternative<Applied>(outcome)) {
            return {};
        }
        why = std::get<Refusal>(outcome).message;
    }
    return why;
}

/// The battle once the unit has declared a charge, if it may, and if that leaves its pieces as they are.
std::optional<Battle> after_charging(const Game& game, const Report& report, Subject piece) {
    const Event* charge = game.ruleset->charge_event();
    if (piece.holder != Holder::Unit || !charge) {
        return std::nullopt;
    }
    Outcome outcome =
        rules::apply(*game.ruleset, game.battle, {act::RaiseEvent{game.battle.id_of(piece), charge->id}}, &report);
    auto* applied = std::get_if<Applied>(&outcome);
    const bool same = applied && applied->battle.units.size() == game.battle.units.size() &&
                      applied->battle.characters.size() == game.battle.characters.size();
    return same ? std::optional(std::move(applied->battle)) : std::nullopt;
}

/// `routes` is null for a piece that cannot move.
std::vector<Foe> foes_of(const Game& game, const Report& report, Subject piece, const Outlook& outlook,
                         const rules::Sight& sight, const rules::Routes* routes) {
    const double left = routes ? routes->allowance(piece).value_or(0) - routes->spent(piece) : 0;
    const bool all_front = piece.holder == Holder::Unit && !rules::has_flanks(*game.ruleset, report.units[piece.index]);
    std::vector<Foe> foes;
    for (const Subject enemy : game.battle.subjects(Holder::Unit)) {
        const Unit& unit = *game.battle.units[enemy.index];
        const Footprint& theirs = report.units[enemy.index].footprint;
        if (unit.side == game.battle.side_of(piece) || unit.hidden || theirs.empty()) {
            continue;
        }
        const Segment line = *shortest_line(outlook.footprint, theirs);
        Foe foe{unit.id, line.length(),
                all_front ? rules::Arc::Front : rules::arc_at(outlook.body, theirs.hull().centre),
                sight.sees(piece, enemy)};
        foe.shot = outlook.shooting && foe.seen &&
                   is_in_range_and_arc(report.units[piece.index],
                                       {outlook.shooting->range, outlook.shooting->all_round || all_front},
                                       report.units[enemy.index]);
        foe.reached = routes && left > 0 && within(foe.distance, left) &&
                      routes->of(piece, {{line.to - line.from}}).limits.empty();
        if (foe.seen || foe.reached) {
            foes.push_back(std::move(foe));
        }
    }
    std::ranges::stable_sort(foes, {}, &Foe::distance);
    return foes;
}

} // namespace

bool is_in_range_and_arc(const UnitReport& shooter, rules::Shooting shooting, const UnitReport& target) {
    const Footprint ground = rules::target_ground(target);
    return shortest_line(shooter.footprint, ground, shooting.range) &&
           (shooting.all_round || rules::reaches_into(shooter.body(), rules::Arc::Front, ground));
}

std::optional<Outlook> outlook_of(const Game& game, const Report& report, Subject piece) {
    const Battle& battle = game.battle;
    const auto at = rules::pose_of(battle, report, battle.id_of(piece));
    if (!at) {
        return std::nullopt;
    }
    const bool is_unit = piece.holder == Holder::Unit;
    const rules::Sight sight(*game.ruleset, battle, report);
    Outlook outlook{.at = *at, .footprint = *rules::footprint_of(battle, report, battle.id_of(piece))};
    outlook.body = is_unit ? report.units[piece.index].body() : outlook.footprint.hull();
    outlook.field = field_of_sight(game, report, sight, piece);
    outlook.immobile = why_immobile(game, report, piece, at->facing);
    try {
        outlook.shooting = is_unit ? rules::shooting_of(*game.ruleset, battle, report, piece.index) : std::nullopt;
        const rules::Routes routes(*game.ruleset, battle, report);
        outlook.allowance = routes.allowance(piece);
        outlook.spent = routes.spent(piece);
        if (!outlook.immobile.empty()) {
            outlook.foes = foes_of(game, report, piece, outlook, sight, nullptr);
            return outlook;
        }
        Reach reach = reach_of(battle, routes, piece, outlook);
        outlook.reach = std::move(reach.outline);
        outlook.no_halting = std::move(reach.no_halting);
        if (is_unit) {
            outlook.in_command = in_command_within(game, report, piece.index, outlook.reach);
        }
        const std::optional<Battle> charging = after_charging(game, report, piece);
        const rules::Routes furthest(*game.ruleset, charging ? *charging : battle, report);
        if (charging) {
            outlook.charge_reach = furthest.allowance(piece) == outlook.allowance
                                       ? outlook.reach
                                       : reach_of(battle, furthest, piece, outlook).outline;
        }
        outlook.foes = foes_of(game, report, piece, outlook, sight, &furthest);
    } catch (const expr::Error& error) {
        outlook.immobile = rules::failure_sentence(*game.ruleset, battle.name_of(piece), error);
        outlook.foes = foes_of(game, report, piece, outlook, sight, nullptr);
    }
    return outlook;
}

} // namespace sandtable::planning
