#include "preparation.hpp"

#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

#include <set>

namespace sandtable::planning {
namespace {

/// A rider goes with fast troops and a man on foot with the rest, if his base fits their ranks and they follow him.
/// A handler goes with his animals whatever he rides.
bool suits(const Game& game, const Character& character, const Unit& unit) {
    constexpr double loosest_fit = 1.4;
    constexpr int fewest_figures = 3;
    const Ruleset& ruleset = *game.ruleset;
    const Size his = base_of(ruleset, character);
    const Size theirs = base_of(ruleset, unit);
    const BattleRole role = role_of(ruleset, unit);
    const bool rides = !character.mount.empty() || his.depth > loosest_fit * his.width;
    const bool fits_in = unit.count >= fewest_figures && role != BattleRole::Artillery &&
                         rides == (role == BattleRole::Fast) && his.width <= loosest_fit * theirs.width &&
                         his.depth <= loosest_fit * theirs.depth;
    if (unit.hidden != character.hidden || !(fits_in || (ruleset.direct && rules::needs_handler(ruleset, unit)))) {
        return false;
    }
    if (ruleset.direct && (rules::direct_objection(ruleset, character, unit) ||
                           (ruleset.direct->limited && rules::capacity_of(ruleset, character) < 1))) {
        return false;
    }
    Unit with_him = unit;
    with_him.joiners = game.battle.characters_take_room ? 1 : 0;
    return !rules::arrange(ruleset, with_him, tolerance_of(ruleset, game.battle)).fault();
}

/// A single rank with no width of its own grows by a file, and leaves no figure alone behind it.
std::optional<act::Form> widened(const Game& game, const Unit& unit) {
    const Arrangement laid = rules::arrange(*game.ruleset, unit, tolerance_of(*game.ruleset, game.battle));
    if (!game.battle.characters_take_room || unit.files || unit.ranks || !laid.formation ||
        laid.measurements.ranks() != 1) {
        return std::nullopt;
    }
    Unit with_him = unit;
    with_him.joiners = 1;
    const int files = laid.measurements.files + 1;
    return std::ranges::count(rules::legal_files(*game.ruleset, with_him, *laid.formation), files) > 0
               ? std::optional(act::Form{.id = unit.id, .files = files})
               : std::nullopt;
}

} // namespace

Actions form_for_march(const Game& game, const std::string& side, double depth) {
    const Ruleset& ruleset = *game.ruleset;
    const Tolerance tolerance = tolerance_of(ruleset, game.battle);
    Actions actions;
    for (const auto& unit : game.battle.units) {
        for (const Formation& formation : ruleset.formations) {
            if (unit->side != side || unit->on_table() || !formation.for_march) {
                continue;
            }
            const act::Form order{.id = unit->id, .formation = formation.id};
            const Arrangement laid =
                rules::arrange(ruleset, rules::formed(ruleset, *unit, order, tolerance), tolerance);
            if (!laid.fault() && laid.measurements.size.depth <= depth) {
                actions.push_back({order});
                break;
            }
        }
    }
    return actions;
}

Actions join_characters(const Game& game, const std::string& side) {
    const Battle& battle = game.battle;
    std::set<std::string> led;
    std::vector<const Character*> free;
    for (const auto& character : battle.characters) {
        led.insert(character->leads);
        if (character->side == side && !character->at && !character->joined()) {
            free.insert(character->id == battle.side(side)->general ? free.begin() : free.end(), &*character);
        }
    }
    // A commander stays with his own brigade, and anyone else takes a unit that has none.
    std::set<std::string> commanders;
    std::map<std::string, std::vector<const Unit*>> hosts;
    for (const auto& unit : battle.units) {
        commanders.insert(unit->brigade);
        if (unit->side == side && !unit->on_table() && !led.contains(unit->id)) {
            hosts[unit->brigade].push_back(&*unit);
        }
    }
    for (auto& [brigade, units] : hosts) {
        std::ranges::stable_sort(units, {}, [&](const Unit* unit) {
            return std::tuple(!rules::needs_handler(*game.ruleset, *unit), role_of(*game.ruleset, *unit),
                              -unit->points.value_or(unit->count));
        });
    }
    Actions actions;
    for (const Character* character : free) {
        constexpr std::ptrdiff_t most_tried = 50;
        std::vector<const Unit*>& units = hosts[commanders.contains(character->id) ? character->id : ""];
        const auto last = units.begin() + std::min(most_tried, std::ssize(units));
        const auto is_his_like = [&](const Unit* unit) {
            return (base_of(*game.ruleset, *unit) == base_of(*game.ruleset, *character) ||
                    rules::needs_handler(*game.ruleset, *unit)) &&
                   suits(game, *character, *unit);
        };
        auto host = std::find_if(units.begin(), last, is_his_like);
        host = host != last
                   ? host
                   : std::find_if(units.begin(), last, [&](auto* unit) { return suits(game, *character, *unit); });
        if (host != last) {
            actions.push_back({act::Join{character->id, (*host)->id}});
            if (const auto wider = widened(game, **host)) {
                actions.push_back({*wider});
            }
            units.erase(host);
        }
    }
    return actions;
}

} // namespace sandtable::planning
