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

int losses_of(const Army& army, const Piece& piece) {
    return army.losses.contains(piece.id) ? army.losses.at(piece.id) : 0;
}

/// By the id of a piece of an earlier army, the id that it has in a later one.
using Successors = std::map<std::string, std::string>;

bool could_become(const Army& earlier, const Unit& was, const Unit& unit) {
    return unit.count <= was.count && unit.count >= was.count - losses_of(earlier, was);
}

bool is_gone(const Army& earlier, const Unit& was) {
    return losses_of(earlier, was) >= was.count;
}

/// Pairs each piece that is not yet paired with the first free one that `fits` it, among those of its name.
template <class T, class Fits>
void pair_up(Successors& pairs, const std::vector<Shared<T>>& earlier, const std::vector<Shared<T>>& later,
             const Fits& fits) {
    std::set<std::string> taken;
    for (const auto& [was, is] : pairs) {
        taken.insert(is);
    }
    std::multimap<std::string, const T*> free;
    for (const auto& piece : later) {
        if (!taken.contains(piece->id)) {
            free.emplace(piece->name, &*piece);
        }
    }
    for (const auto& was : earlier) {
        const auto [first, last] = free.equal_range(was->name);
        const auto found = std::find_if(first, last, [&](const auto& each) { return fits(*was, *each.second); });
        if (found != last && pairs.emplace(was->id, found->second->id).second) {
            free.erase(found);
        }
    }
}

/// Pieces are known by name, as a battle may give them new ids. Of namesakes, those whose strength fits come first.
Successors successors_in(const Army& army, const Army& earlier) {
    Successors pairs;
    const auto any = [](const Piece&, const Piece&) { return true; };
    pair_up(pairs, earlier.units, army.units, [&](const Unit& was, const Unit& unit) {
        return !is_gone(earlier, was) && could_become(earlier, was, unit);
    });
    pair_up(pairs, earlier.units, army.units, any);
    pair_up(pairs, earlier.characters, army.characters, any);
    return pairs;
}

/// A unit that came under its first strength has lost the difference too.
void restore_strengths(Army& army, const Army& earlier, const Successors& now) {
    for (const auto& was : earlier.units) {
        if (!now.contains(was->id)) {
            continue;
        }
        Unit& unit = army.units[*army.unit_index(now.at(was->id))].edit();
        if (unit.count < was->count && could_become(earlier, *was, unit)) {
            army.losses[unit.id] += was->count - unit.count;
            static_cast<Stance&>(unit) = *was;
            unit.count = was->count;
            unit.points = was->points;
        }
    }
}

/// The fallen and those who stayed at home keep their losses, markers and places in brigades.
void bring_back_the_missing(Army& army, const Army& earlier, Successors& now) {
    const Ids present = army.piece_ids();
    std::set<std::string> ids(present.begin(), present.end());
    std::set<std::string> missing;
    const auto bring_back = [&](auto& pieces, const auto& was) {
        if (now.contains(was->id)) {
            return;
        }
        Piece& piece = pieces.emplace_back(was).edit();
        while (!ids.insert(piece.id).second) {
            piece.id += "-lost";
        }
        missing.insert(was->id);
        now[was->id] = piece.id;
        if (const int losses = losses_of(earlier, *was); losses > 0) {
            army.losses[piece.id] = losses;
        }
    };
    std::ranges::for_each(earlier.units, [&](const auto& was) { bring_back(army.units, was); });
    std::ranges::for_each(earlier.characters, [&](const auto& was) { bring_back(army.characters, was); });
    const auto relink = [&](std::string& link, const std::string& holder, const std::string& was) {
        if (missing.contains(holder) || (link.empty() && missing.contains(was))) {
            link = now.contains(was) ? now.at(was) : "";
        }
    };
    for (const auto& was : earlier.units) {
        relink(army.units[*army.unit_index(now.at(was->id))].edit().brigade, was->id, was->brigade);
    }
    for (const auto& was : earlier.characters) {
        relink(army.characters[*army.character_index(now.at(was->id))].edit().leads, was->id, was->leads);
    }
    relink(army.general, {}, earlier.general);
    for (Marker marker : earlier.markers) {
        if (missing.contains(marker.on) && std::ranges::count(army.markers, marker.tag, &Marker::tag) == 0) {
            marker.on = now.at(marker.on);
            army.markers.push_back(std::move(marker));
        }
    }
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
    Army army{mustered.pieces, mustered.title, game.battle.ruleset, mustered.limit};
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

std::optional<Army> with_earlier_losses(Army army, const Army& earlier) {
    Successors now = successors_in(army, earlier);
    if (now.empty()) {
        return earlier.losses.empty() ? std::optional(army) : std::nullopt;
    }
    army.limit = army.limit ? army.limit : earlier.limit;
    army.extras = earlier.extras;
    if (!earlier.losses.empty()) {
        army.name = earlier.name.empty() ? army.name : earlier.name;
        restore_strengths(army, earlier, now);
        bring_back_the_missing(army, earlier, now);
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
