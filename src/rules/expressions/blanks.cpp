#include "sandtable/rules/blanks.hpp"

#include "sandtable/model/messages/movement.hpp"
#include "world.hpp"

#include <sstream>

namespace sandtable::rules {
namespace {

/// The unit's weapon that by itself leaves the range unknown.
std::string weapon_without_range(const Ruleset& ruleset, Unit unit, const UnitReport& laid) {
    for (const std::string& weapon : std::exchange(unit.weapons, {})) {
        unit.weapons = {weapon};
        if (!ruleset.shooting.range.value(PieceScope(ruleset, unit, laid.formation, laid.measurements)).known &&
            ruleset.weapons.find(weapon)) {
            return weapon;
        }
    }
    return {};
}

Lack lack_of(const Ruleset& ruleset, Blank blank, const Unit& unit, const UnitReport& laid) {
    const std::string& path = ruleset.blanks.at(blank);
    const std::string weapon =
        path.find("{weapon}") == std::string::npos ? "" : weapon_without_range(ruleset, unit, laid);
    const std::map<std::string, std::string> gaps{{"{type}", unit.type}, {"{race}", unit.race}, {"{weapon}", weapon}};
    Lack lack{blank};
    std::istringstream parts(path);
    for (std::string key; std::getline(parts, key, '.');) {
        lack.keys.push_back(gaps.contains(key) ? gaps.at(key) : key);
    }
    const std::string type = ruleset.types.name_of(unit.type);
    Message troops = Message::plain(weapon.empty() ? type : ruleset.weapons.name_of(weapon));
    if (path.find("{race}") != std::string::npos && !unit.race.empty()) {
        troops = messages::race_and_type(ruleset.races.name_of(unit.race), type);
    }
    if (blank == Blank::Radius) {
        lack.message = messages::no_radius_known();
    } else {
        lack.message = (blank == Blank::Range ? messages::no_range_known : messages::no_allowance_known)(troops);
    }
    std::ranges::replace(lack.keys, "", "*"); // A table's row for everything else.
    return lack;
}

} // namespace

std::optional<Shooting> shooting_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                    std::size_t unit) {
    const World world(ruleset, battle, report);
    const PieceScope scope(world, {Holder::Unit, unit});
    try {
        const expr::Value range = ruleset.shooting.range.value(scope);
        if (range.is_true() && range.number > 0) {
            return Shooting{range.number, ruleset.shooting.all_round.value(scope).is_true()};
        }
    } catch (const expr::Error&) {
        return std::nullopt;
    }
    return std::nullopt;
}

std::vector<Lack> lacks_of(const Ruleset& ruleset, const Battle& battle, const Report& report, std::size_t unit) {
    const World world(ruleset, battle, report);
    const PieceScope scope(world, {Holder::Unit, unit});
    std::vector<Lack> lacks;
    try {
        for (const auto& [blank, path] : ruleset.blanks) {
            if ((blank == Blank::Allowance && !whole_move(scope)) ||
                (blank == Blank::Range && !ruleset.shooting.range.value(scope).known) ||
                (blank == Blank::Radius && !ruleset.radius)) {
                lacks.push_back(lack_of(ruleset, blank, *battle.units[unit], report.units[unit]));
            }
        }
    } catch (const expr::Error&) {
        return {};
    }
    return lacks;
}

} // namespace sandtable::rules
