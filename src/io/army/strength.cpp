// An army before and after a battle.
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/views.hpp"

#include <QDir>
#include <QFileInfo>

#include <set>

namespace sandtable::io {
namespace {

void leave_survivors(Unit& unit, int lost) {
    if (unit.points) {
        unit.points = std::round(*unit.points * unit.count / (unit.count + lost));
    }
    unit.losses = unit.lost_since_check = 0;
}

} // namespace

Game at_strength(Game game, Strength strength) {
    if (strength == Strength::Mustered) {
        static_cast<Forces&>(game.battle) = rules::first_versions(game.battle);
    }
    for (auto& shared : game.battle.units) {
        if (shared->losses == 0) {
            continue;
        }
        Unit& unit = shared.edit();
        if (strength == Strength::Survivors) {
            leave_survivors(unit, unit.losses);
        } else {
            unit.count += std::exchange(unit.losses, 0);
            unit.crew_lost = unit.lost_since_check = 0;
            unit.depleted = false;
            unit.stands.clear();
        }
    }
    return game;
}

Army army_of(const Game& game, const std::string& side, const QString& came_from) {
    const Roster mustered = side_as_roster(at_strength(game, Strength::Mustered), side, *game.ruleset);
    Army army{mustered.pieces, mustered.title, game.battle.ruleset};
    if (const QString rules = QString::fromStdString(army.ruleset); is_ruleset_path(rules)) {
        army.ruleset =
            QDir::cleanPath(QDir(folder_for_ruleset(rules, came_from)).absoluteFilePath(rules)).toStdString();
    }
    army.general = army.character(mustered.generals.front()) ? mustered.generals.front() : "";
    army.markers = mustered.markers;
    std::map<std::string, int> left;
    for (const auto& unit : game.battle.units) {
        left[unit->id] = unit->count;
    }
    for (const auto& character : game.battle.characters) {
        left[character->id] = 1;
    }
    for (auto& unit : army.units) {
        static_cast<UnitStatus&>(unit.edit()) = {};
        army.losses[unit->id] = unit->count - left[unit->id];
    }
    for (const auto& character : army.characters) {
        army.losses[character->id] = 1 - left[character->id];
    }
    std::erase_if(army.losses, [](const auto& each) { return each.second <= 0; });
    return army;
}

Army with_earlier_losses(Army army, const Army& earlier) {
    const auto lost = [&](const Piece& piece) {
        return earlier.losses.contains(piece.id) ? earlier.losses.at(piece.id) : 0;
    };
    const Ids known = army.piece_ids();
    std::set<std::string> ids(known.begin(), known.end());
    const auto bring_back = [&](Piece& piece, int losses) {
        while (!ids.insert(piece.id).second) {
            piece.id += "-lost";
        }
        army.losses[piece.id] = losses;
    };
    std::multimap<std::string, std::size_t> units;
    for (std::size_t i = 0; i < army.units.size(); ++i) {
        units.emplace(army.units[i]->name, i);
    }
    for (const auto& was : earlier.units) {
        const auto same = units.lower_bound(was->name);
        const int left = was->count - lost(*was);
        if (same != units.end() && same->first == was->name &&
            (left > 0 || army.units[same->second]->count == was->count)) {
            Unit& unit = army.units[same->second].edit();
            if (unit.count == left && left < was->count) {
                army.losses[unit.id] += lost(*was);
                static_cast<Stance&>(unit) = *was;
                unit.count = was->count;
                unit.points = was->points;
            }
            units.erase(same);
        } else if (left <= 0) {
            Unit& unit = army.units.emplace_back(was).edit();
            unit.brigade.clear();
            bring_back(unit, was->count);
        }
    }
    std::set<std::string> present;
    std::ranges::for_each(army.characters, [&](const auto& character) { present.insert(character->name); });
    for (const auto& was : earlier.characters) {
        if (lost(*was) > 0 && !present.contains(was->name)) {
            Character& character = army.characters.emplace_back(was).edit();
            character.leads.clear();
            bring_back(character, 1);
        }
    }
    return army;
}

Roster roster_of(const Army& army, Strength strength) {
    Roster result{.title = army.name,
                  .limit = army.limit,
                  .is_own = true,
                  .has_fought = !army.losses.empty(),
                  .pieces = army,
                  .generals = {army.general}};
    result.markers = army.markers;
    if (strength == Strength::Mustered) {
        return result;
    }
    const auto lost = [&](const auto& piece) {
        return army.losses.contains(piece->id) ? army.losses.at(piece->id) : 0;
    };
    std::erase_if(result.pieces.characters, [&](const auto& character) { return lost(character) > 0; });
    std::erase_if(result.pieces.units, [&](const auto& unit) { return lost(unit) >= unit->count; });
    for (auto& shared : result.pieces.units) {
        if (const int losses = lost(shared); losses > 0) {
            Unit& unit = shared.edit();
            unit.count -= losses;
            // Fewer figures may not make the same formation, so they take the first that they can.
            static_cast<Stance&>(unit) = {.gun = unit.gun};
            leave_survivors(unit, losses);
        }
    }
    return result;
}

} // namespace sandtable::io
