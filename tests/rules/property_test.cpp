#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

// The seed is fixed in support/main.cpp; RC_PARAMS="seed=2 max_success=5000" searches further.
using namespace sandtable;

namespace {

int any_between(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

bool one_in(int chances) {
    return any_between(1, chances) == chances;
}

template <class List>
const auto& any_from(const List& list) {
    return list[any_between(0, static_cast<int>(list.size()) - 1)];
}

/// Mostly on a coarse grid and square to the table, so that many distances fall exactly on a limit.
Pose any_pose() {
    const Pose square{{600.0 + 10 * any_between(0, 40), 400.0 + 10 * any_between(0, 30)}, 90.0 * any_between(0, 3)};
    return one_in(3) ? Pose{square.position + Vec{any_between(0, 99) / 7.0, 0}, any_between(0, 3599) / 10.0} : square;
}

Size any_base() {
    return {5.0 * any_between(2, 10), 5.0 * any_between(2, 12)};
}

Unit any_unit(const Ruleset& ruleset, int most_bases) {
    Unit unit;
    const TroopType& type = any_from(ruleset.types);
    unit.id = "u";
    unit.type = type.id;
    unit.count = any_between(1, type.guns ? 4 : most_bases);
    unit.base = any_base();
    unit.at = any_pose();
    unit.formation = any_from(ruleset.formations).id;
    unit.open = one_in(4);
    if (one_in(2)) {
        unit.files = any_between(1, 8);
    }
    if (type.identity == Identity::Race) {
        unit.race = any_from(ruleset.races).id;
        unit.weapons = {any_from(ruleset.weapons).id};
    }
    if (type.guns) {
        unit.gun = any_from(ruleset.gun_states).id;
        unit.crew = any_between(1, 6);
        unit.gun_base = any_base();
    } else if (ruleset.skirmishers && one_in(4)) {
        unit.skirmishers = any_between(0, unit.count - 1);
    }
    return unit;
}

Game any_game() {
    static const std::array rulesets{io::load_ruleset("fantasy-warlord"), io::load_ruleset("john-company")};
    Game game{any_from(rulesets)};
    const Ruleset& ruleset = *game.ruleset;
    Battle& battle = game.battle;
    battle.ruleset = ruleset.id;
    battle.sides = {{.id = "red"}, {.id = "blue"}};
    battle.terrain.edit().push_back({.id = "t1", .type = "road", .region = {{{700, 0}, {700, 1200}}, 100}});
    const int units = any_between(2, 7);
    for (int i = 0; i < 2; ++i) {
        Character& character = battle.characters.emplace_back().edit();
        character.id = fmt::format("c{}", i);
        character.side = "red";
        character.race = ruleset.races.empty() ? "" : ruleset.races.front().id;
        character.record.values["cf"] = static_cast<double>(any_between(3, 7));
        character.record.values["mf"] = static_cast<double>(any_between(1, 3));
        if (one_in(3)) {
            character.leads = fmt::format("u{}", any_between(0, units - 1));
        } else {
            character.at = any_pose();
        }
    }
    for (int i = 0; i < units; ++i) {
        Unit unit = any_unit(ruleset, 12);
        unit.id = fmt::format("u{}", i);
        unit.side = one_in(5) ? "blue" : "red";
        if (!ruleset.races.empty() && !one_in(3)) {
            unit.brigade = "c0";
            unit.type = ruleset.types.front().id;
            unit.race = ruleset.races.front().id;
        }
        battle.units.emplace_back(unit);
    }
    return game;
}

Action any_action(const Game& game) {
    const Ruleset& ruleset = *game.ruleset;
    const Ids ids = game.battle.piece_ids();
    const std::string id = ids.empty() ? "" : any_from(ids);
    const bool force = one_in(2);
    switch (any_between(0, 9)) {
    case 0:
        return {act::Move{{id}, {any_between(-99, 99) / 3.0, 10}}, force};
    case 1:
        return {act::Move{{id}, {0, 40}, any_from(ruleset.compulsory_moves).id}};
    case 2:
        return {act::Wheel{{id}, 1.0 * any_between(-90, 90)}, force};
    case 3:
        return {act::Form{.id = id, .formation = any_from(ruleset.formations).id, .open = one_in(3)}, force};
    case 4:
        return {act::RaiseEvent{id, any_from(ruleset.events).id}, force};
    case 5:
        return {act::Lose{.id = id, .count = any_between(1, 5), .crew = one_in(4)}};
    case 6:
        return {act::Reform{id, {any_between(1, 20)}}, force};
    case 7:
        return {act::Join{id, one_in(2) ? "u0" : ""}, force};
    case 8:
        return {act::Place{id, one_in(2) ? std::optional(any_pose()) : std::nullopt}, force};
    default:
        return {act::EndTurn{}};
    }
}

void apply_if_allowed(Game& game, const Action& action) {
    Outcome outcome = rules::apply(*game.ruleset, game.battle, action);
    if (auto* applied = std::get_if<Applied>(&outcome)) {
        game.battle = std::move(applied->battle);
    }
}

/// All that `check` decides, but for what depends on where the table's edges are.
Ids verdicts_of(const Game& game) {
    const Report report = rules::check(*game.ruleset, game.battle);
    Ids verdicts;
    for (const Finding& finding : report.findings) {
        if (finding.code != code::off_table && finding.code != code::outside_zone) {
            verdicts.push_back(finding.key());
        }
    }
    for (const UnitReport& unit : report.units) {
        verdicts.push_back(fmt::format("{} {} {}", spelling(unit.control.value_or(Control::None)),
                                       unit.controller.value_or(9), unit.matches.size()));
        for (const FactValue& fact : unit.facts) {
            verdicts.back() += " " + format_number(fact.value);
        }
    }
    return verdicts;
}

void move_everything(Battle& battle, const Motion& motion) {
    for (auto& unit : battle.units) {
        unit.edit().at = motion(*unit->at);
    }
    for (auto& character : battle.characters) {
        if (character->at) {
            character.edit().at = motion(*character->at);
        }
    }
    for (Terrain& terrain : battle.terrain.edit()) {
        for (Vec& point : terrain.region.points) {
            point = motion(point);
        }
    }
}

double distance_base_by_base(const Arrangement& a, const Arrangement& b) {
    double least = unbounded;
    for (const Stand& one : a.stands) {
        for (const Stand& other : b.stands) {
            least = std::min(least, shortest_line(one.box(), other.box()).length());
        }
    }
    return least;
}

} // namespace

TEST_CASE("Turning or shifting everything changes no verdict but those about edges and zones") {
    const auto property = [] {
        const Game game = any_game();
        Game moved = game;
        move_everything(moved.battle, {{any_between(-9999, 9999) / 3.0, any_between(-9999, 9999) / 7.0},
                                       {900, 600},
                                       any_between(0, 3599) / 10.0});
        RC_ASSERT(verdicts_of(moved) == verdicts_of(game));
    };
    REQUIRE(rc::check(property));
}

TEST_CASE("No formation that the program lays out overlaps itself") {
    const auto property = [] {
        const Game game = any_game();
        const auto stands = rules::arrange(*game.ruleset, any_unit(*game.ruleset, 60), {}).stands;
        double closest = unbounded;
        for (std::size_t i = 0; i < stands.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                closest = std::min(closest, separation(stands[i].box(), stands[j].box()));
            }
        }
        RC_ASSERT(closest > -noise);
    };
    REQUIRE(rc::check(property));
}

TEST_CASE("Distance is the same both ways, and footprints give what measuring every base gives") {
    const auto property = [] {
        const Game game = any_game();
        const Arrangement a = rules::arrange(*game.ruleset, *game.battle.units[0], {});
        const Arrangement b = rules::arrange(*game.ruleset, *game.battle.units[1], {});
        const double expected = distance_base_by_base(a, b);
        RC_ASSERT(std::abs(shortest_line(a.footprint, b.footprint)->length() - expected) < 1e-6);
        RC_ASSERT(std::abs(shortest_line(b.footprint, a.footprint)->length() - expected) < 1e-6);
    };
    REQUIRE(rc::check(property));
}

TEST_CASE("Losses never make a legal formation illegal") {
    const auto property = [] {
        Game game = any_game();
        const auto is_legal = [&](const Unit* unit) {
            return !unit || !rules::arrange(*game.ruleset, *unit, {}).fault();
        };
        for (const std::string& id : game.battle.piece_ids()) {
            const bool was_legal = is_legal(game.battle.unit(id));
            while (was_legal && game.battle.unit(id)) {
                apply_if_allowed(game, {act::Lose{id, any_between(1, 3)}});
                RC_ASSERT(is_legal(game.battle.unit(id)));
            }
        }
    };
    REQUIRE(rc::check(property));
}

TEST_CASE("Saving and loading changes nothing, at any point of a game") {
    const auto property = [] {
        Game game = any_game();
        apply_if_allowed(game, {act::Start{}, true});
        for (int left = any_between(0, 20); left > 0; --left) {
            apply_if_allowed(game, any_action(game));
        }
        const std::string text = io::battle_text(game);
        const Game loaded = io::parse_battle(text, "saved.battle.json");
        RC_ASSERT(io::battle_text(loaded) == text);
        RC_ASSERT(loaded.battle == game.battle);
        RC_ASSERT(io::report_json(loaded, rules::check(*loaded.ruleset, loaded.battle)) ==
                  io::report_json(game, rules::check(*game.ruleset, game.battle)));
    };
    REQUIRE(rc::check(property));
}
