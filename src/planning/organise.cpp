#include "sandtable/planning/organise.hpp"

#include "direct_leaders.hpp"
#include "muster.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/leadership.hpp"

#include <set>

namespace sandtable::planning {
namespace {

/// Whether a new brigade leaves him no CF for the unit that he stands in.
bool is_overstretched(const Ruleset& ruleset, const Character& commander, const Members& members) {
    const auto is_new = [&](const Unit* unit) { return unit->brigade != commander.id; };
    return commander.joined() && ruleset.direct && ruleset.direct->limited &&
           std::ssize(members) >= rules::capacity_of(ruleset, commander) &&
           std::ranges::count(members, commander.leads, &Unit::id) == 0 && std::ranges::any_of(members, is_new);
}

/// One side's brigades, and who leads what they leave over.
struct Command {
    Brigading brigades;
    Members unled;
    std::vector<act::Join> directed;

    /// The units that have no leader, and then those of them that need a handler.
    [[nodiscard]] std::pair<std::size_t, std::ptrdiff_t> shortfall(const Ruleset& ruleset) const {
        return {unled.size(),
                std::ranges::count_if(unled, [&](const Unit* unit) { return rules::needs_handler(ruleset, *unit); })};
    }
};

/// Adds direct control to the brigades. A character who already directs a unit that is in none stays with it.
Command with_direct_control(const Game& game, const Report& report, const Members& units, const Ids& pinned,
                            Brigading brigades) {
    Command command{std::move(brigades)};
    std::set<std::string> led;
    for (const auto& [commander, members] : command.brigades) {
        std::ranges::transform(members, std::inserter(led, led.end()), &Unit::id);
    }
    std::vector<const Character*> idle;
    for (std::size_t i = 0; i < report.characters.size(); ++i) {
        const Character& character = *game.battle.characters[i];
        const auto directs = report.characters[i].directs;
        const Unit* own = directs ? &*game.battle.units[*directs] : game.battle.unit(character.leads);
        const auto brigade = command.brigades.find(character.id);
        const bool commands = brigade != command.brigades.end();
        if (own && game.ruleset->direct && !rules::direct_objection(*game.ruleset, character, *own) &&
            !(commands && is_overstretched(*game.ruleset, character, brigade->second))) {
            led.insert(own->id);
        } else if (!commands && !has(pinned, character.id) && !units.empty() && character.side == units.front()->side) {
            idle.push_back(&character);
        }
    }
    std::ranges::copy_if(units, std::back_inserter(command.unled), [&](auto* unit) { return !led.contains(unit->id); });
    command.directed = direct_leaders(game, idle, command.unled);
    std::erase_if(command.unled,
                  [&](auto* unit) { return std::ranges::count(command.directed, unit->id, &act::Join::unit) > 0; });
    return command;
}

/// Frees a commander for a unit that is left over, where the others can lead as many units without him.
void spare_commanders(const Game& game, const Report& report, const std::string& side, const Ids& pinned,
                      Command& command) {
    constexpr std::size_t most_characters = 12;
    constexpr int most_steps = 200;
    if (command.brigades.size() > most_characters) {
        return;
    }
    Ids spared;
    for (const auto& [id, members] : Brigading(command.brigades)) {
        const Character& commander = *game.battle.character(id);
        if (std::ranges::none_of(command.unled, [&](auto* unit) { return may_direct(game, commander, *unit); })) {
            continue;
        }
        spared.push_back(id);
        int steps = 0;
        const Mustered without = best_brigades(game, side, pinned, spared,
                                               [&](int /*best*/, int /*bound*/) { return ++steps < most_steps; });
        if (Command other = with_direct_control(game, report, without.units, pinned, without.brigades);
            units_in(other.brigades) >= units_in(command.brigades) &&
            other.shortfall(*game.ruleset) < command.shortfall(*game.ruleset)) {
            command = std::move(other);
        } else {
            spared.pop_back();
        }
    }
}

void add_actions(Organisation& result, const Game& game, const Members& units, const Command& command) {
    std::map<const Unit*, std::string> commanders;
    for (const auto& [commander, members] : command.brigades) {
        for (const Unit* unit : members) {
            commanders[unit] = commander;
        }
    }
    for (const Unit* unit : units) {
        if (commanders[unit] != unit->brigade) {
            result.actions.push_back({act::Assign{unit->id, commanders[unit]}});
        }
    }
    for (const auto& [id, members] : command.brigades) {
        if (is_overstretched(*game.ruleset, *game.battle.character(id), members)) {
            result.actions.push_back({act::Join{id, {}}});
        }
    }
    for (const act::Join& join : command.directed) {
        result.actions.push_back({join});
        result.directed.push_back(join);
    }
}

} // namespace

Organisation organise(const Game& game, const OrganiseOptions& options) {
    Organisation result;
    if (!game.ruleset->brigade) {
        return result;
    }
    const Report report = rules::check(*game.ruleset, game.battle);
    for (const Side& side : game.battle.sides) {
        if (!options.side.empty() && side.id != options.side) {
            continue;
        }
        result.brigaded += static_cast<int>(std::ranges::count_if(game.battle.units, [&](const auto& unit) {
            return unit->side == side.id && has(options.pinned, unit->brigade);
        }));
        const auto [units, brigades, proved] =
            best_brigades(game, side.id, options.pinned, {}, [&](int best, int bound) {
                return !options.progress || options.progress(result.brigaded + best, result.brigaded + bound);
            });
        Command command = with_direct_control(game, report, units, options.pinned, brigades);
        if (proved) {
            spare_commanders(game, report, side.id, options.pinned, command);
        }
        result.proved = result.proved && proved;
        result.brigaded += units_in(command.brigades);
        add_actions(result, game, units, command);
        const auto reasons = why_unbrigaded(game, side.id, options.pinned, command.unled, command.brigades);
        for (std::size_t i = 0; i < reasons.size(); ++i) {
            result.left_over.push_back({command.unled[i]->id, reasons[i]});
        }
    }
    return result;
}

} // namespace sandtable::planning
