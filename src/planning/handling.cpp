#include "sandtable/planning/handling.hpp"

#include "sandtable/model/messages/planning.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

#include <set>

namespace sandtable::planning {
namespace {

/// The pieces to line up: the units on the table or, if there are none, the characters who stand alone.
Ids to_line_up(const Game& game, const Report& report, Ids ids) {
    const bool units = std::ranges::any_of(ids, [&](const std::string& id) { return game.battle.unit(id); });
    std::erase_if(ids, [&](const std::string& id) {
        const Character* character = game.battle.character(id);
        return (character && (units || character->joined())) || !rules::pose_of(game.battle, report, id);
    });
    return ids;
}

/// A row of pieces in its own coordinates, and the ground that it takes.
struct Row {
    std::vector<std::pair<std::string, Vec>> places;
    Bounds ground;
};

Row row_of(const Game& game, const Report& report, const Ids& ids) {
    const Ranges ranges = rules::strictest_ranges(*game.ruleset, game.battle);
    const double gap = std::max(game.ruleset->minimum_gap ? ranges.gap + 1 : 0, std::min(20.0, ranges.to_unit / 2));
    Row row;
    std::optional<Vec> behind;
    double x = 0;
    for (const std::string& id : ids) {
        if (const auto index = game.battle.unit_index(id)) {
            const UnitReport& unit = report.units[*index];
            const Frame frame(unit.at.value_or(Pose{}));
            Bounds own;
            for (const Stand& stand : unit.stands) {
                own.add(Box::at(frame.to_local(stand.pose), stand.size).bounds());
            }
            const Vec place{x - own.low.x, 0};
            row.places.emplace_back(id, place);
            row.ground.add(Bounds{own.low + place, own.high + place});
            behind = behind.value_or(Vec{place.x, own.high.y + gap});
            x += own.size().width + gap;
        }
    }
    Vec next = behind.value_or(Vec{});
    for (const std::string& id : ids) {
        if (const Character* character = game.battle.character(id);
            character && !(character->joined() && has(ids, character->leads))) {
            const Size base = base_of(*game.ruleset, *character);
            row.places.emplace_back(id, next);
            row.ground.add(Box::at({next, 0}, base).bounds());
            next.y += base.depth + gap;
        }
    }
    return row;
}

Actions placings(const Row& row, Pose middle) {
    Actions actions;
    for (const auto& [id, place] : row.places) {
        actions.push_back({act::Place{id, Frame(middle).to_table(Pose{place - row.ground.centre(), 0})}});
    }
    return actions;
}

struct NamesInUse {
    std::set<std::string> taken;
    std::map<std::string, int> last_tried; ///< By stem, so that many namesakes do not each count from 2.

    /// `name` if it is free, or else "Spears 2", "Spears 3" and so on.
    std::string take(const std::string& name) {
        const std::size_t last = name.find_last_not_of("0123456789");
        const std::string stem = last != std::string::npos && name[last] == ' ' ? name.substr(0, last) : name;
        int& number = last_tried.try_emplace(stem, 1).first->second;
        std::string result = name;
        while (!name.empty() && !taken.insert(result).second) {
            result = stem + " " + std::to_string(++number);
        }
        return result;
    }
};

FormationChange formation_change(const Game& game, const Unit& unit, act::Form order) {
    const Tolerance tolerance = tolerance_of(*game.ruleset, game.battle);
    Arrangement result = rules::arrange(*game.ruleset, rules::formed(*game.ruleset, unit, order, tolerance), tolerance);
    return {std::move(order), std::move(result)};
}

} // namespace

FormationChange with_files(const Game& game, const Unit& unit, int files) {
    FormationChange same = formation_change(game, unit, {.id = unit.id, .files = files});
    if (!same.result.fault() || same.result.matches.empty()) {
        return same;
    }
    return formation_change(game, unit, {.id = unit.id, .formation = same.result.matches.front()->id, .files = files});
}

FormationChange with_formation(const Game& game, const Unit& unit, const Formation& formation) {
    act::Form order{.id = unit.id, .formation = formation.id};
    if (!formation.has_open_order) {
        order.open = false;
    }
    if (formation.screen) {
        order.skirmishers = 0;
    }
    // Where no rule tells two formations apart, their usual widths do.
    const Tolerance tolerance = tolerance_of(*game.ruleset, game.battle);
    const Formation* was = rules::arrange(*game.ruleset, unit, tolerance).formation;
    const auto is_free = [](const Formation& each) { return each.require.empty() && each.except.empty(); };
    if (was && was != &formation && formation.shape == Shape::Grid && is_free(*was) && is_free(formation)) {
        Unit afresh = unit;
        static_cast<Stance&>(afresh) = {.formation = formation.id, .gun = unit.gun};
        order.files = rules::arrange(*game.ruleset, afresh, tolerance).measurements.files;
    }
    return formation_change(game, unit, std::move(order));
}

Actions step_by(const Game& game, const Report& report, const Ids& ids, Vec by) {
    const Pose first = rules::pose_of(game.battle, report, ids.front()).value_or(Pose{});
    return {{act::Move{ids, Frame(first).direction(by)}}};
}

Actions carry(const Game& game, const Ids& ids, const Motion& motion) {
    const auto box = motion.degrees == 0 ? std::nullopt : rules::wheeling_box(*game.ruleset, game.battle, ids);
    if (!box) {
        return {{act::Move{ids, motion.shift}}};
    }
    return {{act::Pivot{ids, motion.degrees}}, {act::Move{ids, motion(box->centre) - box->centre}}};
}

Actions align_fronts(const Game& game, const Report& report, const Ids& ids) {
    const Ids pieces = to_line_up(game, report, ids);
    Actions actions;
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        const Frame first(*rules::pose_of(game.battle, report, pieces.front()));
        const double across = first.to_local(rules::pose_of(game.battle, report, pieces[i])->position).x;
        actions.push_back({act::Place{pieces[i], first.to_table(Pose{{across, 0}, 0})}});
    }
    return actions;
}

Actions space_evenly(const Game& game, const Report& report, const Ids& ids) {
    const Ids pieces = to_line_up(game, report, ids);
    if (pieces.size() < 3) {
        return {};
    }
    const Frame frame(*rules::pose_of(game.battle, report, pieces.front()));
    std::vector<std::pair<Bounds, std::string>> spans;
    Bounds middles;
    for (const std::string& id : pieces) {
        Bounds span;
        for (const Vec corner : rules::footprint_of(game.battle, report, id)->hull().corners()) {
            span.add(frame.to_local(corner));
        }
        middles.add(span.centre());
        spans.emplace_back(span, id);
    }
    const Vec axis = middles.size().width >= middles.size().depth ? Vec{1, 0} : Vec{0, 1};
    std::ranges::sort(spans, {}, [&](const auto& span) { return dot(span.first.centre(), axis); });
    double room = dot(spans.back().first.high - spans.front().first.low, axis);
    for (const auto& span : spans) {
        room -= dot(span.first.high - span.first.low, axis);
    }
    Actions actions;
    double next = dot(spans.front().first.low, axis);
    for (const auto& [span, id] : spans) {
        if (const double shift = next - dot(span.low, axis); std::abs(shift) >= noise / 10) {
            actions.push_back({act::Move{{id}, frame.direction(axis * shift)}});
        }
        next += dot(span.high - span.low, axis) + room / static_cast<double>(spans.size() - 1);
    }
    return actions;
}

Actions bring_on(const Game& game, const Report& report, const Ids& ids, Vec at) {
    return placings(row_of(game, report, ids),
                    {at, facing_of_side(game.battle, *game.battle.side(game.battle.piece(ids.front())->side))});
}

bool is_free(const Ruleset& ruleset, const Report& report, const Box& ground, const Bounds& area) {
    double clearance = std::max(10.0, ruleset.minimum_gap ? ruleset.minimum_gap->distance.constant().value_or(0) : 0);
    for (const UnitReport& unit : report.units) {
        clearance = std::max(clearance, unit.ranges.gap);
    }
    const auto in_the_way = [&](const auto& piece) {
        return !piece.footprint.empty() && separation(ground, piece.footprint.hull()) < clearance;
    };
    return area.overhang(ground.bounds()) <= 0 && std::ranges::none_of(report.units, in_the_way) &&
           std::ranges::none_of(report.characters, in_the_way);
}

Actions bring_on_anywhere(const Game& game, const Report& report, const Ids& ids) {
    constexpr int steps = 60;
    const Battle& battle = game.battle;
    const std::string& side = battle.piece(ids.front())->side;
    const Bounds zone = battle.side(side)->zone.value_or(battle.table_bounds());
    const Row row = row_of(game, report, ids);
    const double facing = facing_of_side(battle, *battle.side(side));

    std::vector<Vec> spots;
    for (int column = 1; column < steps; ++column) {
        for (int line = 1; line < steps; ++line) {
            spots.push_back(zone.low + Vec{zone.size().width * column, zone.size().depth * line} * (1.0 / steps));
        }
    }
    // Along the line of battle before behind it.
    const Frame middle({zone.centre(), facing});
    std::ranges::stable_sort(spots, {}, [&](Vec spot) {
        return std::abs(middle.to_local(spot).x) + 20 * std::abs(middle.to_local(spot).y);
    });
    const auto clear = std::ranges::find_if(spots, [&](Vec spot) {
        const Box ground{spot, right_of(facing), row.ground.size().width / 2, row.ground.size().depth / 2};
        return is_free(*game.ruleset, report, ground, zone);
    });
    return placings(row, {clear == spots.end() ? zone.centre() : *clear, facing});
}

Actions take_off(const Battle& battle, const Ids& ids) {
    Actions actions;
    for (const std::string& id : ids) {
        if (const Character* character = battle.character(id);
            !character || !character->joined() || !has(ids, character->leads)) {
            actions.push_back({act::Place{id}});
        }
    }
    return actions;
}

Motion single_motion(Pose from, Pose to) {
    const double degrees = turn_between(from.facing, to.facing);
    const Vec chord = to.position - from.position;
    if (std::abs(degrees) < 1e-6) {
        return {chord};
    }
    return {
        {}, from.position + chord * 0.5 + Vec{-chord.y, chord.x} * (0.5 / std::tan(to_radians(degrees) / 2)), degrees};
}

Ids with_their_reserves(const Battle& battle, const Ids& ids) {
    Ids all = ids;
    for (const auto& unit : battle.units) {
        if (!unit->on_table() && has(ids, unit->brigade) && !has(ids, unit->id)) {
            all.push_back(unit->id);
        }
    }
    return all;
}

Forces pieces_named(const Battle& battle, const Ids& ids) {
    const std::set<std::string_view> wanted(ids.begin(), ids.end());
    const auto is_wanted = [&](const auto& piece) { return wanted.contains(piece->id); };
    Forces pieces;
    std::ranges::copy_if(battle.units, std::back_inserter(pieces.units), is_wanted);
    std::ranges::copy_if(battle.characters, std::back_inserter(pieces.characters), is_wanted);
    return pieces;
}

Ids ids_in(const act::Put& put) {
    Ids ids;
    std::ranges::transform(put.units, std::back_inserter(ids), &Piece::id);
    std::ranges::transform(put.characters, std::back_inserter(ids), &Piece::id);
    return ids;
}

Ids with_their_brigades(const Battle& battle, const Ids& ids) {
    std::set<std::string> commanders;
    for (const std::string& id : ids) {
        const Unit* unit = battle.unit(id);
        commanders.insert(unit ? unit->brigade : id);
    }
    commanders.erase("");
    Ids all;
    std::set<std::string> seen;
    const auto add = [&](const std::string& id) {
        if (seen.insert(id).second) {
            all.push_back(id);
        }
    };
    // A unit comes first, as the first piece sets the facing.
    if (!ids.empty() && battle.unit(ids.front())) {
        add(ids.front());
    }
    for (const auto& unit : battle.units) {
        if (commanders.contains(unit->brigade)) {
            add(unit->id);
        }
    }
    std::ranges::for_each(ids, add);
    for (const auto& character : battle.characters) {
        if (commanders.contains(character->id) || (character->joined() && seen.contains(character->leads))) {
            add(character->id);
        }
    }
    return all;
}

std::optional<Finding> objection_to_adding(const Game& game, const Character& commander, const Ids& units) {
    std::vector<const Unit*> members;
    for (const auto& unit : game.battle.units) {
        const bool added = has(units, unit->id);
        if (!added && unit->brigade != commander.id) {
            continue;
        }
        auto objection = rules::brigade_objection(*game.ruleset, commander, *unit);
        if (!objection) {
            members.push_back(&*unit);
        } else if (added) {
            return objection;
        }
    }
    for (Finding& fault : rules::composition_faults(*game.ruleset, commander, members)) {
        // Every brigade is too small while it is being built.
        if (fault.code != code::brigade_too_small) {
            fault.message = messages::would_follow(fault.message);
            return fault;
        }
    }
    return std::nullopt;
}

act::Put copies_of(const Forces& pieces, const Battle& into, const std::string& side, std::optional<Vec> shift) {
    std::set<std::string> ids;
    std::ranges::transform(into.piece_ids(), std::inserter(ids, ids.end()), normal_id);
    for (const auto& turn : into.past_turns) {
        std::ranges::transform(turn->piece_ids(), std::inserter(ids, ids.end()), normal_id);
    }
    for (const Marker& marker : *into.markers) {
        ids.insert(normal_id(marker.on));
    }
    NamesInUse names;
    const auto note_name = [&](const auto& piece) { names.taken.insert(piece->name); };
    std::ranges::for_each(into.units, note_name);
    std::ranges::for_each(into.characters, note_name);

    std::map<std::string, std::string> renamed;
    const auto adopt = [&](Piece& piece, const std::string& prefix, int& number) {
        std::string id;
        while (id.empty() || !ids.insert(id).second) {
            id = prefix + std::to_string(++number);
        }
        renamed[std::exchange(piece.id, id)] = id;
        piece.record = {piece.record.values, piece.record.since};
        for (auto& entry : piece.record.since) {
            entry.second.turn = std::min(entry.second.turn, into.turn);
        }
        piece.name = names.take(piece.name);
        piece.trail = {};
        piece.side = side.empty() ? piece.side : side;
        piece.at = piece.at && shift ? std::optional(Motion{*shift}(*piece.at)) : std::nullopt;
    };
    act::Put put;
    int number = 0;
    for (const auto& character : pieces.characters) {
        adopt(put.characters.emplace_back(*character), "c", number);
    }
    number = 0;
    for (const auto& original : pieces.units) {
        Unit& unit = put.units.emplace_back(*original);
        adopt(unit, "u", number);
        unit.brigade = pieces.character(unit.brigade) ? renamed[unit.brigade] : "";
        unit.this_turn = {};
        unit.opponents.clear();
        unit.emplaced.reset();
        unit.orders.clear();
        unit.owed_moves.clear();
        if (!shift) {
            unit.stands.clear();
        }
        for (LooseStand& stand : unit.stands) {
            stand.pose = Motion{*shift}(stand.pose);
        }
    }
    for (Character& character : put.characters) {
        character.move_spent = 0;
        character.moved_alone = false;
        character.leads = pieces.unit(character.leads) ? renamed[character.leads] : "";
    }
    return put;
}

} // namespace sandtable::planning
