#include "cells.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/markers.hpp"

#include <set>

namespace sandtable::io {
namespace {

/// Adds a side on the first edge that no side has.
const Side& add_side(Setting& setting, const std::string& name) {
    Side side{.id = name, .name = capitalised(name)};
    for (const double facing : {0, 180, 90, 270}) {
        const auto there = [&](const Side& other) {
            return std::abs(turn_between(facing_of_side(setting, other), facing)) < 45;
        };
        if (!side.facing && std::ranges::none_of(setting.sides, there)) {
            side.facing = facing;
            side.zone = planning::usual_zone_for(setting.table, facing);
        }
    }
    return setting.sides.emplace_back(std::move(side));
}

std::string first_empty_side(const Battle& battle, Setting& setting) {
    for (const Side& side : setting.sides) {
        const auto theirs = [&](const auto& piece) { return piece->side == side.id; };
        if (std::ranges::none_of(battle.units, theirs) && std::ranges::none_of(battle.characters, theirs)) {
            return side.id;
        }
    }
    if (setting.sides.size() > 1) {
        throw FileError({}, "every side has pieces already; say which side these are to join");
    }
    return add_side(setting, side_named(setting, "blue") ? "red" : "blue").id;
}

/// A first army brings its limit, unless the side has been given one. An ally's is added to it.
void take_limit(Setting& setting, const Battle& before, const std::string& side, std::optional<double> limit) {
    std::optional<double>& own = std::ranges::find(setting.sides, side, &Side::id)->points_limit;
    if (before.of_side(side).piece_ids().empty()) {
        own = own ? own : limit;
    } else if (own && limit) {
        own = std::min<double>(*own + *limit, limits::whole_number);
    }
}

/// The pieces with their stats and states as other rules declare them; the rest are kept as unknown keys.
Forces pieces_under(const Game& game, const Ruleset& ruleset) {
    const std::shared_ptr<const Ruleset> borrowed(std::shared_ptr<void>(), &ruleset);
    return rules::under_ruleset(game, borrowed).battle;
}

} // namespace

std::vector<std::pair<std::string, std::string>> possible_meanings(const Ruleset& ruleset, Column column) {
    const auto of = [](const auto& catalogue) {
        std::vector<std::pair<std::string, std::string>> all(catalogue.size());
        std::ranges::transform(catalogue, all.begin(),
                               [](const auto& entry) { return std::pair(entry.id, entry.name); });
        return all;
    };
    return column == Column::Race        ? of(ruleset.races)
           : column == Column::Formation ? of(ruleset.formations)
                                         : of(ruleset.gun_states);
}

Roster side_as_roster(const Game& from, const std::string& side, const Ruleset& ruleset) {
    Roster result{.title = from.battle.side(side)->name,
                  .limit = from.battle.side(side)->points_limit,
                  .generals = {from.battle.side(side)->general}};
    const Forces pieces = pieces_under(from, ruleset);
    for (const auto& character : pieces.characters) {
        if (character->side == side) {
            result.pieces.characters.emplace_back(character).edit().at.reset();
            result.pieces.characters.back().edit().side.clear();
            result.pieces.characters.back().edit().trail.error = 0;
        }
    }
    for (const auto& original : pieces.units) {
        if (original->side == side) {
            const Tolerance tolerance = tolerance_of(*from.ruleset, from.battle);
            Unit unit = original->loose() ? rules::formed(*from.ruleset, *original, {}, tolerance) : *original;
            unit.at.reset();
            unit.side.clear();
            unit.trail.error = 0;
            result.pieces.units.emplace_back(std::move(unit));
        }
    }
    result.markers = rules::markers_of(*from.battle.markers, result.pieces);
    Battle trial;
    static_cast<Forces&>(trial) = result.pieces;
    for (const Finding& finding : rules::check(ruleset, trial).findings) {
        if (finding.code == code::unknown_id) {
            result.problems.push_back({.message = finding.message.text(ruleset.unit)});
        }
    }
    if (result.pieces.units.empty() && result.pieces.characters.empty()) {
        result.problems.push_back({.message = from.battle.side(side)->label() + " has no pieces"});
    }
    return result;
}

Roster side_as_deployed(const Game& from, const std::string& side, const Ruleset& ruleset, Size table) {
    Roster result = side_as_roster(from, side, ruleset);
    result.facing = facing_of_side(from.battle, *from.battle.side(side));
    const auto stand = [&](auto& pieces, const auto& originals) {
        pieces.clear();
        for (const auto& original : originals) {
            if (original->side == side) {
                pieces.emplace_back(original).edit().side.clear();
            }
        }
    };
    const Forces refitted = pieces_under(from, ruleset);
    stand(result.pieces.characters, refitted.characters);
    stand(result.pieces.units, refitted.units);
    const auto size_of = [&](Size size) {
        return format_length(size.width, ruleset.unit) + " by " + format_length(size.depth, ruleset.unit);
    };
    if (from.battle.table != table) {
        result.problems.push_back({.message = "the tables differ in size (" + size_of(from.battle.table) +
                                              ", and here " + size_of(table) +
                                              "); change one, or bring the pieces into reserve"});
    }
    return result;
}

void number_namesakes(Forces& pieces) {
    std::map<std::pair<std::string, std::string>, int> seen;
    std::set<std::pair<std::string, std::string>> names;
    const auto each = [&](const auto& visit) {
        std::ranges::for_each(pieces.characters, visit);
        std::ranges::for_each(pieces.units, visit);
    };
    each([&](const auto& piece) { names.emplace(piece->side, piece->name); });
    each([&](auto& piece) {
        const std::string stem = piece->name;
        if (int& number = ++seen[{piece->side, stem}]; number > 1 && !stem.empty()) {
            while (!names.emplace(piece->side, piece.edit().name = stem + " " + std::to_string(number)).second) {
                ++number;
            }
        }
    });
}

Battle empty_battle(const std::string& ruleset) {
    Battle battle;
    battle.ruleset = ruleset;
    battle.characters_take_room = true;
    add_side(battle, "red");
    add_side(battle, "blue");
    return battle;
}

const Side* side_named(const Setting& setting, const std::string& text) {
    const auto found = std::ranges::find_if(setting.sides, [&](const Side& side) {
        return normal_id(side.id) == normal_id(text) || normal_id(side.label()) == normal_id(text);
    });
    return setting.side(text) ? setting.side(text) : found == setting.sides.end() ? nullptr : &*found;
}

Actions enlist(const Battle& battle, const Roster& roster, const std::string& side) {
    constexpr std::size_t most_listed_sides = 16;
    std::set<std::string> listed_sides;
    const auto note_side = [&](const auto& piece) { listed_sides.insert(piece->side); };
    std::ranges::for_each(roster.pieces.units, note_side);
    std::ranges::for_each(roster.pieces.characters, note_side);
    if (listed_sides.size() > 1 &&
        (!side.empty() || listed_sides.contains("") || listed_sides.size() > most_listed_sides)) {
        throw FileError({}, side.empty() ? "the column of sides must name one of a few sides in every row"
                                         : "the list names several sides, so it cannot all join one");
    }
    Setting setting = battle;
    const auto assign_side = [&](Piece& piece, const Piece& listed) {
        const std::string& wanted = side.empty() ? listed.side : side;
        const Side* found = side_named(setting, wanted);
        piece.side = wanted.empty() ? first_empty_side(battle, setting)
                     : found        ? found->id
                                    : add_side(setting, wanted).id;
        piece.name = listed.name;
        const double edge = facing_of_side(setting, *setting.side(piece.side));
        const bool opposite = roster.facing && std::abs(turn_between(*roster.facing, edge)) > 135;
        const Motion motion{{}, setting.table_bounds().centre(), opposite ? 180.0 : 0.0};
        piece.at = piece.at ? std::optional(motion(*piece.at)) : std::nullopt;
        return motion;
    };
    act::Put put = planning::copies_of(roster.pieces, battle, {}, Vec{});
    for (std::size_t i = 0; i < put.characters.size(); ++i) {
        assign_side(put.characters[i], *roster.pieces.characters[i]);
    }
    for (std::size_t i = 0; i < put.units.size(); ++i) {
        const Motion motion = assign_side(put.units[i], *roster.pieces.units[i]);
        for (LooseStand& stand : put.units[i].stands) {
            stand.pose = motion(stand.pose);
        }
    }
    if (listed_sides.size() == 1) {
        take_limit(setting, battle, put.units.empty() ? put.characters.front().side : put.units.front().side,
                   roster.limit);
    }
    // A side must be there before its pieces, and a general before he is appointed.
    Actions actions{{act::SetUp{setting}}, {put}};
    for (std::size_t i = 0; i < put.characters.size(); ++i) {
        Side& own = *std::ranges::find(setting.sides, put.characters[i].side, &Side::id);
        if (own.general.empty() && has(roster.generals, roster.pieces.characters[i]->id)) {
            own.general = put.characters[i].id;
        }
    }
    actions.push_back({act::SetUp{std::move(setting)}});
    act::Mark mark{rules::markers_of(roster.markers, roster.pieces)};
    for (Marker& marker : mark.markers) {
        const auto unit = roster.pieces.unit_index(marker.on);
        marker.on = unit ? put.units[*unit].id : put.characters[*roster.pieces.character_index(marker.on)].id;
    }
    if (!mark.markers.empty()) {
        actions.push_back({std::move(mark)});
    }
    return actions;
}

} // namespace sandtable::io
