#include "sandtable/planning/approach.hpp"
#include "sandtable/planning/outlook.hpp"
#include "sandtable/rules/sight.hpp"
#include "support/armies.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

namespace sandtable {

using namespace support;

namespace {

Vec any_point(Lots& lots) {
    return {600 + lots.between(0, 6000) / 10.0, 300 + lots.between(0, 6000) / 10.0};
}

/// A crowded fight at all angles, in its first turn. The first unit is red, and in a brigade with the next two reds.
Game any_fight(unsigned seed) {
    Lots lots(seed);
    Game game = empty_game(seed % 4 == 0 ? "rank-and-file" : "fantasy-warlord");
    Battle& battle = game.battle;
    battle.sides = {{.id = "red"}, {.id = "blue"}};
    recruit(game, lots, 1, 9, {"human"});
    battle.turn = 1;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        Unit& unit = battle.units[i].edit();
        unit.side = i < 3 ? "red" : "blue";
        unit.at = Pose{any_point(lots), 1.0 * lots.between(0, 359)};
        unit.move = lots.between(60, 300);
        unit.hidden = i == 8;
        if (i < 3) {
            unit.type = game.ruleset->types.front().id;
            unit.race = game.ruleset->races.empty() ? "" : "human";
            unit.count = lots.between(1, 20);
            unit.brigade = "c1";
            unit.open = game.ruleset->open_order && lots.between(0, 3) == 0;
            unit.at->position =
                battle.units[0]->at->position + (unit.at->position - Vec{900, 600}) * (i == 0 ? 0 : 0.5);
        }
    }
    battle.characters[0].edit().at = Pose{battle.units[1]->at->position + Vec{0, 70}, 0};
    battle.characters[0].edit().record.values["cf"] = 4.0;
    for (int i = 0; i < 6; ++i) {
        const TerrainType& type = lots.one_of(game.ruleset->terrain);
        Region region{.width = type.width};
        const Vec middle = any_point(lots);
        for (int corner = 0; corner < 7; ++corner) {
            region.points.push_back(middle + ahead_of(corner * 50) * lots.between(20, 110));
        }
        battle.terrain.edit().push_back({.id = "t" + std::to_string(i), .type = type.id, .region = region});
    }
    return game;
}

planning::Outlook first_outlook(const Game& game) {
    return planning::outlook_of(game, rules::check(*game.ruleset, game.battle), {}).value();
}

/// Every line between two units, against every base and every screen.
bool sees_by_brute_force(const Game& game, const Report& report, std::size_t from, std::size_t to) {
    const auto is_clear = [&](const Segment& line) {
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            if (i != from && i != to && std::ranges::any_of(report.units[i].stands, [&](const Stand& stand) {
                    return touches(line, stand.box());
                })) {
                return false;
            }
        }
        return std::ranges::none_of(*game.battle.terrain, [&](const Terrain& terrain) {
            return game.ruleset->terrain.find(terrain.type)->blocks_sight && !terrain.region.contains(line.from) &&
                   !terrain.region.contains(line.to) &&
                   terrain.region.swept_by({line.from, {1, 0}, 3 * noise, 3 * noise}, {line.to - line.from});
        });
    };
    return !game.battle.units[to]->hidden && std::ranges::any_of(report.units[from].stands, [&](const Stand& own) {
        return std::ranges::any_of(report.units[to].stands, [&](const Stand& other) {
            return is_clear({own.box().centre, other.box().centre});
        });
    });
}

/// Whether some base runs into an enemy and out again, looked for in small steps.
bool passes_through(const Game& game, const Report& report, const Motion& motion) {
    for (const Stand& stand : report.units[0].stands) {
        for (std::size_t enemy = 3; enemy < report.units.size(); ++enemy) {
            const auto is_on = [&](double share, double depth) {
                return std::ranges::any_of(report.units[enemy].footprint.parts(), [&](const Box& part) {
                    return separation(stand.box().moved(motion.part(share)), part) < -depth;
                });
            };
            for (int step = 1; step < 40 && !is_on(0, 0) && !is_on(1, 0); ++step) {
                if (is_on(step / 40.0, game.ruleset->tolerance.length + 0.1)) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace

TEST_CASE("Every point of the drawn reach is a move that is accepted, and in the pale part keeps command") {
    int tried = 0;
    int commanded = 0;
    for (unsigned seed = 1; seed <= 60; ++seed) {
        CAPTURE(seed);
        const Game game = any_fight(seed);
        const planning::Outlook outlook = first_outlook(game);
        Lots lots(seed);
        const auto move_to = [&](Vec point) {
            return rules::apply(*game.ruleset, game.battle, {act::Move{{"u1"}, point - outlook.at.position}});
        };
        for (std::size_t i = seed % 3; i + 1 < outlook.reach.size(); i += 3) {
            const Vec edge = outlook.reach[i] + (outlook.reach[i + 1] - outlook.reach[i]) * (lots.between(0, 4) / 4.0);
            const Vec point =
                outlook.at.position + (edge - outlook.at.position) * std::min(1.0, lots.between(1, 200) / 100.0);
            CAPTURE(i, point.x, point.y);
            REQUIRE(std::holds_alternative<Applied>(move_to(point)));
            tried += norm(point - outlook.at.position) > 10 ? 1 : 0;
        }
        const bool exact = !game.battle.units[0]->open && !game.battle.units[1]->open && !game.battle.units[2]->open;
        for (const planning::Area& area : exact ? outlook.in_command : std::vector<planning::Area>()) {
            const Vec point = lots.one_of(area);
            CAPTURE(point.x, point.y);
            const Battle moved = after(game, forced({{act::Move{{"u1"}, point - outlook.at.position}}})).battle;
            REQUIRE(rules::check(*game.ruleset, moved).units[0].control != Control::None);
            ++commanded;
        }
    }
    CHECK(tried > 1500);
    CHECK(commanded > 50);
}

TEST_CASE("Sight equals brute force and, hidden units aside, is symmetric") {
    std::array<int, 2> answers{};
    for (unsigned seed = 1; seed <= 25; ++seed) {
        const Game game = any_fight(seed);
        const Report report = rules::check(*game.ruleset, game.battle);
        const rules::Sight sight(*game.ruleset, game.battle, report);
        for (std::size_t from = 0; from < 8; ++from) {
            for (std::size_t to = from + 1; to < 9; ++to) {
                CAPTURE(seed, from, to);
                const bool seen = sight.sees({Holder::Unit, from}, {Holder::Unit, to});
                REQUIRE(seen == sees_by_brute_force(game, report, from, to));
                REQUIRE((to == 8 || seen == sight.sees({Holder::Unit, to}, {Holder::Unit, from})));
                ++answers.at(seen ? 1 : 0);
            }
        }
    }
    CHECK(std::ranges::min(answers) > 200);
}

TEST_CASE("No sequence of moves, wheels and pivots takes a unit past its allowance or through an enemy") {
    std::array<int, 2> answers{};
    for (unsigned seed = 1; seed <= 60; ++seed) {
        Game game = any_fight(seed);
        Lots lots(seed);
        const Vec start = first_outlook(game).body.centre;
        const double allowance = first_outlook(game).allowance.value();
        for (int step = 0; step < 15; ++step) {
            CAPTURE(seed, step);
            const Report report = rules::check(*game.ruleset, game.battle);
            const Box body = report.units[0].body();
            const double degrees = lots.between(0, 5) == 0 ? 180 : lots.between(-70, 70);
            const Vec by = ahead_of(lots.between(0, 359)) * lots.between(1, 200);
            const auto [action, motion] = std::pair(lots.one_of(std::vector<std::pair<Action, Motion>>{
                {{act::Move{{"u1"}, by}}, {by}},
                {{act::Wheel{{"u1"}, degrees}}, {{}, body.corners().at(degrees < 0 ? 0 : 1), degrees}},
                {{act::Pivot{{"u1"}, degrees}}, {{}, body.centre, degrees == 180 ? 0 : degrees}}}));
            Outcome outcome = rules::apply(*game.ruleset, game.battle, action);
            auto* applied = std::get_if<Applied>(&outcome);
            ++answers.at(applied ? 1 : 0);
            if (applied) {
                REQUIRE_FALSE(passes_through(game, report, motion));
                game.battle = std::move(applied->battle);
                REQUIRE(within(norm(motion(body.centre) - start), allowance));
            }
        }
    }
    CHECK(std::ranges::min(answers) > 150);
}

TEST_CASE("The outlook lists the enemies that a unit sees, shoots or reaches") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 100, charge_bonus: 60, missile_range: 250")
                      .unit("near", "side: blue, at: [900, 450, 180]")
                      .unit("screened", "side: blue, at: [900, 200, 180]")
                      .unit("behind", "side: blue, at: [900, 850]")
                      .unit("secret", "side: blue, at: [600, 600], hidden: true")
                      .play("{do: start}");
    const planning::Outlook outlook = first_outlook(scene.game());
    REQUIRE(outlook.foes.size() == 2);
    CHECK(std::tuple(outlook.foes[0].id, outlook.foes[0].shot, outlook.foes[0].reached) ==
          std::tuple("near", true, true));
    CHECK(std::tuple(outlook.foes[1].id, outlook.foes[1].shot, outlook.foes[1].reached) ==
          std::tuple("behind", false, false));
    CHECK(outlook.foes[1].arc == rules::Arc::Rear);
    CHECK(within(norm(outlook.reach.back() - Vec{900, 500}), 0));
    CHECK(within(norm(outlook.charge_reach.back() - Vec{900, 450}), 0.02));
    CHECK(std::ranges::any_of(outlook.field,
                              [](const planning::Area& area) { return Region{area}.contains({900, 500}); }));
    CHECK(std::ranges::none_of(outlook.field,
                               [](const planning::Area& area) { return Region{area}.contains({900, 200}); }));
    CHECK(first_outlook(scene.play("{do: event, id: a, event: rout}").game()).reach.empty());
}

TEST_CASE("A unit lines up with the side of the enemy that it comes at, if its move allows") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 160")
                      .unit("foe", "side: blue, at: [900, 500, 200]")
                      .unit("far", "side: blue, at: [1200, 300, 180]")
                      .play("{do: start}");
    const Game lined_up = after(scene.game(), planning::line_up_with(scene.game(), scene.report(), 0, 1, {903, 500}));
    CHECK(within(norm(lined_up.battle.units[0]->at->position - Vec{900, 500}), 0));
    CHECK(within(std::abs(lined_up.battle.units[0]->at->facing - 20), 0));
    CHECK(planning::line_up_with(scene.game(), scene.report(), 0, 2, {1200, 300}).empty());
}

} // namespace sandtable
