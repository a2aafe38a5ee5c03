#include "sandtable/planning/deploy.hpp"

#include "parade.hpp"
#include "preparation.hpp"
#include "sandtable/model/messages/planning.hpp"
#include "sandtable/planning/new_errors.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::planning {
namespace {

using Excuses = std::map<std::string, Message>;

Actions as_actions(const std::vector<Posting>& postings) {
    Actions actions;
    for (const Posting& posting : postings) {
        if (posting.files) {
            actions.push_back({act::Form{.id = posting.id, .files = posting.files}});
        }
        actions.push_back(posting.joins.empty() ? Action{act::Place{posting.id, posting.at}}
                                                : Action{act::Join{posting.id, posting.joins}});
    }
    return actions;
}

/// Takes back the last posting that has a part in an error. False if none has.
bool withdraw_for(const Finding& error, const Battle& battle, std::vector<Posting>& postings, Excuses& excuses) {
    const auto own = [&](const Posting& posting) { return has(error.subjects, posting.id); };
    const auto related = [&](const Posting& posting) {
        const Unit* unit = battle.unit(posting.id);
        return unit && std::ranges::any_of(error.subjects, [&](const std::string& id) {
                   const Unit* other = battle.unit(id);
                   return other ? !unit->brigade.empty() && other->brigade == unit->brigade
                                : unit->brigade == id ||
                                      (battle.character(id) && battle.character(id)->leads == unit->id);
               });
    };
    auto found = std::find_if(postings.rbegin(), postings.rend(), own);
    found = found == postings.rend() ? std::find_if(postings.rbegin(), postings.rend(), related) : found;
    if (found == postings.rend()) {
        return false;
    }
    const std::string id = found->id;
    excuses[id] = messages::no_legal_place(error.message);
    std::erase_if(postings, [&](const Posting& posting) { return posting.id == id || posting.joins == id; });
    return true;
}

/// Applies those postings that the rules accept and that raise no error.
Actions commit_postings(Game& game, const Report& before, std::vector<Posting> postings, Excuses& excuses) {
    while (!postings.empty()) {
        Actions actions = as_actions(postings);
        Outcome outcome = rules::apply_all(*game.ruleset, game.battle, actions);
        if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
            const auto refused = [&](const Posting& posting) {
                return std::holds_alternative<Refusal>(
                    rules::apply_all(*game.ruleset, game.battle, as_actions({posting})));
            };
            const auto found = std::find_if(postings.begin(), postings.end() - 1, refused);
            excuses[found->id] = refusal->message;
            postings.erase(found);
            continue;
        }
        Battle& battle = std::get<Applied>(outcome).battle;
        const Report after = rules::check(*game.ruleset, battle);
        bool withdrew = false;
        for (const Finding* error : new_errors(before, after)) {
            withdrew = withdraw_for(*error, battle, postings, excuses) || withdrew;
        }
        if (!withdrew) {
            game.battle = std::move(battle);
            return actions;
        }
    }
    return {};
}

/// One way of deploying a side.
struct Trial {
    Game game;
    Actions actions;
    Excuses excuses;
    Report report;

    Trial(Game start, const Actions& preparations, const ParadeOrders& orders) : game(std::move(start)) {
        if (Outcome prepared = rules::apply_all(*game.ruleset, game.battle, preparations);
            std::holds_alternative<Applied>(prepared)) {
            game.battle = std::move(std::get<Applied>(prepared).battle);
            actions = preparations;
        }
        const Report before = rules::check(*game.ruleset, game.battle);
        std::ranges::move(commit_postings(game, before, draw_up(game, before, orders), excuses),
                          std::back_inserter(actions));
        report = rules::check(*game.ruleset, game.battle);
    }

    [[nodiscard]] int in_reserve(const std::string& side) const {
        int waiting = 0;
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            waiting += !report.units[i].at && game.battle.units[i]->side == side ? 1 : 0;
        }
        for (std::size_t i = 0; i < report.characters.size(); ++i) {
            waiting += !report.characters[i].stand && game.battle.characters[i]->side == side ? 1 : 0;
        }
        return waiting;
    }
    [[nodiscard]] auto out_of_command(const std::string& side) const {
        return std::ranges::count_if(report.findings, [&](const Finding& finding) {
            return finding.code == code::out_of_command && game.battle.piece(finding.subjects.front())->side == side;
        });
    }
};

/// The part of a zone that is `width` across its front, as near to `middle` as it may be.
Bounds narrowed(Bounds zone, double facing, double width, Vec middle) {
    const Vec front = right_of(facing);
    double Vec::* const across = std::abs(front.x) >= std::abs(front.y) ? &Vec::x : &Vec::y;
    if (zone.high.*across - zone.low.*across > width) {
        zone.low.*across = std::clamp(middle.*across - width / 2, zone.low.*across, zone.high.*across - width);
        zone.high.*across = zone.low.*across + width;
    }
    return zone;
}

/// Tries shorter and deeper lines, which place more pieces where it is an error to be out of command.
void try_closer_to_general(Trial& best, const Game& game, const Actions& preparations, const ParadeOrders& orders) {
    const std::string& side = orders.side;
    const Report before = rules::check(*game.ruleset, game.battle);
    const auto general = before.generals[game.battle.side(side) - game.battle.sides.data()];
    const auto stand = general ? before.characters[*general].stand : std::nullopt;
    const double radius = std::min(limits::length, rules::strictest_ranges(*game.ruleset, game.battle).radius);
    for (const double radii : {3.5, 3.0, 2.6, 2.3, 2.0, 1.6}) {
        if (best.in_reserve(side) == 0) {
            break;
        }
        ParadeOrders closer = orders;
        closer.zone =
            narrowed(orders.zone, orders.facing, radii * radius, stand ? stand->pose.position : orders.zone.centre());
        closer.may_pack = false;
        if (Trial trial(game, preparations, closer); trial.in_reserve(side) < best.in_reserve(side)) {
            best = std::move(trial);
        }
    }
}

/// Takes each of the side's characters out of a unit that a deployment has left in reserve.
Actions leaving_reserves(const Battle& before, const Battle& deployed, const std::string& side) {
    Actions actions;
    for (const auto& character : before.characters) {
        if (character->side == side && character->joined() && !deployed.unit(character->leads)->on_table()) {
            actions.push_back({act::Join{character->id, {}}});
        }
    }
    return actions;
}

Trial deploy_side(const Game& game, const ParadeOrders& orders) {
    const std::string& side = orders.side;
    Actions preparations;
    if (game.battle.turn == 0) {
        const bool across = std::abs(right_of(orders.facing).x) > 0.5;
        const double depth = across ? orders.zone.size().depth : orders.zone.size().width;
        preparations = orders.scheme == Scheme::March ? form_for_march(game, side, depth) : Actions();
        const Outcome formed = rules::apply_all(*game.ruleset, game.battle, preparations);
        if (const auto* applied = std::get_if<Applied>(&formed)) {
            std::ranges::move(join_characters({game.ruleset, applied->battle}, side), std::back_inserter(preparations));
        }
    }
    Trial best(game, preparations, orders);
    if (!preparations.empty() && best.in_reserve(side) > 0) {
        if (Trial plain(game, {}, orders); plain.in_reserve(side) < best.in_reserve(side)) {
            best = std::move(plain);
            preparations.clear();
        }
    }
    if (const Actions out = game.battle.turn == 0 ? leaving_reserves(game.battle, best.game.battle, side) : Actions();
        !out.empty()) {
        // A unit may fit without the place that its leader takes up.
        if (Trial apart(game, out, orders); apart.in_reserve(side) < best.in_reserve(side)) {
            best = std::move(apart);
            preparations = out;
        }
    }
    // An army that can be all in command does not spread beyond that.
    for (const double spread : {0.6, 0.3, 0.0}) {
        if (best.out_of_command(side) > 0 && best.in_reserve(side) == 0) {
            ParadeOrders closer = orders;
            closer.spread = spread;
            if (Trial trial(game, preparations, closer); trial.out_of_command(side) + trial.in_reserve(side) == 0) {
                best = std::move(trial);
            }
        }
    }
    if (const int waiting = best.in_reserve(side);
        waiting > 0 && std::cmp_greater(best.actions.size() + waiting, large_army)) {
        // What had no room in its own corps may have some in another.
        ParadeOrders anywhere = orders;
        anywhere.in_corps = false;
        Trial rest(best.game, {}, anywhere);
        rest.actions.insert(rest.actions.begin(), best.actions.begin(), best.actions.end());
        rest.excuses.merge(best.excuses);
        best = std::move(rest);
    }
    if (game.ruleset->radius) {
        try_closer_to_general(best, game, preparations, orders);
    }
    return best;
}

/// The game without the pieces that its scenario brings on later.
Game without_reinforcements(const Game& game) {
    Game rest = game;
    Battle& battle = rest.battle;
    if (battle.scenario.arrivals.empty()) {
        return rest;
    }
    const auto is_to_come = [&](const auto& piece) { return rules::is_to_come(game.battle, *piece); };
    std::erase_if(battle.units, is_to_come);
    std::erase_if(battle.characters, is_to_come);
    battle.scenario.arrivals.clear();
    for (auto& unit : battle.units) {
        if (!battle.character(unit->brigade)) {
            unit.edit().brigade.clear();
        }
    }
    for (auto& character : battle.characters) {
        if (!battle.unit(character->leads)) {
            character.edit().leads.clear();
        }
    }
    for (Side& side : battle.sides) {
        side.general = battle.character(side.general) ? side.general : "";
    }
    return rest;
}

/// Empty if the unit stands as it did.
Message change_of_shape(const Unit& unit, const Arrangement& before, const Arrangement& after) {
    const Message formation = before.formation && after.formation && before.formation != after.formation
                                  ? messages::formation_changed(unit, before.formation->name, after.formation->name)
                                  : Message();
    const int was = before.measurements.files;
    const int is = after.measurements.files;
    return formation.then(was != is && was > 0 && is > 0 ? messages::width_changed(unit, was, is) : Message());
}

} // namespace

Bounds usual_zone_for(Size table, double facing) {
    const long edge = std::lround(normal_angle(facing) / 90) % 4;
    if (edge % 2 == 0) {
        const double depth = std::min(300.0, table.depth / 3);
        return Bounds::of({0, edge == 0 ? table.depth - depth : 0}, {table.width, depth});
    }
    const double depth = std::min(300.0, table.width / 3);
    return Bounds::of({edge == 1 ? 0 : table.width - depth, 0}, {depth, table.depth});
}

Deployment deploy(const Game& whole, const std::string& side, Scheme scheme, const Progress& progress) {
    const Game game = without_reinforcements(whole);
    Deployment result;
    Game state = game;
    Excuses excuses;
    const Size table = game.battle.table;
    const auto chosen = [&](const std::string& id) { return side.empty() || id == side; };
    for (const Side& each : game.battle.sides) {
        const double facing = facing_of_side(game.battle, each);
        Bounds zone = each.zone.value_or(usual_zone_for(table, facing));
        zone = {{std::max(0.0, zone.low.x), std::max(0.0, zone.low.y)},
                {std::min(table.width, zone.high.x), std::min(table.depth, zone.high.y)}};
        if (chosen(each.id) && zone.size().width > 0 && zone.size().depth > 0) {
            const auto report_progress = [&](double share) {
                const auto done = static_cast<double>(&each - game.battle.sides.data());
                progress(side.empty() ? (done + share) / static_cast<double>(game.battle.sides.size()) : share);
            };
            Trial trial = deploy_side(state, {each.id, zone, facing, scheme, report_progress});
            state = std::move(trial.game);
            std::ranges::move(trial.actions, std::back_inserter(result.actions));
            excuses.merge(trial.excuses);
        }
    }

    const Report before = rules::check(*game.ruleset, game.battle);
    const Report after = rules::check(*game.ruleset, state.battle);
    const auto account = [&](const Piece& piece, bool was_on, bool is_on, const Message& why) {
        result.placed += is_on && !was_on ? 1 : 0;
        if (!is_on && chosen(piece.side)) {
            result.left_over.push_back({piece.id, excuses.try_emplace(piece.id, why).first->second});
        }
    };
    for (std::size_t i = 0; i < after.units.size(); ++i) {
        const Unit& unit = *state.battle.units[i];
        const Size size = after.units[i].measurements.size;
        if (const Message change = change_of_shape(unit, before.units[i], after.units[i]); !change.empty()) {
            result.changes.push_back(change);
        }
        account(unit, before.units[i].at.has_value(), after.units[i].at.has_value(),
                (unit.brigade.empty() ? messages::no_ground : messages::no_ground_by_brigade)(Measured{size.width},
                                                                                              Measured{size.depth}));
    }
    for (std::size_t i = 0; i < after.characters.size(); ++i) {
        const Character& character = *state.battle.characters[i];
        account(character, before.characters[i].stand.has_value(), after.characters[i].stand.has_value(),
                character.joined() ? messages::with_reserve(state.battle.label_of(character.leads))
                                   : messages::no_ground_for_base());
    }
    return result;
}

} // namespace sandtable::planning
