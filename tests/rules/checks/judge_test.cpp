#include "sandtable/io/report_json.hpp"
#include "sandtable/rules/judge.hpp"
#include "support/armies.hpp"

#include <fmt/format.h>

namespace sandtable::support {
namespace {

/// Facts, distances and findings that between them look at other pieces in every way that an expression can.
constexpr std::string_view curious_rules = R"(version: 2, facts: {
    near: {is: 'count(friends within 12 cm, controlled) + 10 * count(enemy_characters within 20 cm)'},
    nested: {is: 'sum(enemies within 25 cm, near + visible)'},
    foe: {is: nearest_enemy},
    led: {is: 'commander.distance + leader.distance + commander.flock'},
    flock: {of: character, is: 'sum(brigade, count) + count(group) + general.distance'},
    line: {is: 'count(group) + count(opponents) + target.count + met_enemy'},
    host: {of: side, is: 'count(army, on_table && controlled)'},
    broken: {is: 'count == 3 ? near / 0 : 0'}},
  findings: {alone: {when: 'near == 0 && directed', says: 'Alone.'}},
  minimum_gap: {distance: 'any(enemies within 10 cm) ? 0 cm : 1 cm'},
  command: {radius: {distance: '20 cm + commander.cf * 1 cm', from: general}})";

Pose place_near(Lots& lots, int brigade) {
    const int row = brigade / 3;
    return {{100.0 + 600 * (brigade % 3) + 10 * lots.between(0, 30), 100.0 + 400 * row + 10 * lots.between(0, 20)},
            lots.between(0, 3) == 0 ? 1.0 * lots.between(0, 359) : 0};
}

/// Nine brigades spread over the table, so that a change to one leaves most others alone.
Game spread_game(Lots& lots, Scene scene) {
    const auto at = [&](int brigade) {
        const Pose pose = place_near(lots, brigade);
        return fmt::format("side: {}, at: [{}, {}, {}]", brigade % 2 == 0 ? "red" : "blue", pose.position.x,
                           pose.position.y, pose.facing);
    };
    for (int brigade = 0; brigade < 9; ++brigade) {
        scene.character(fmt::format("c{}", brigade), at(brigade));
        for (int i = 0; i < 3; ++i) {
            scene.unit(fmt::format("u{}", 3 * brigade + i),
                       fmt::format("{}, count: 6, {}, brigade: c{}", at(brigade),
                                   i == 0 ? "formation: null, files: 1" : "files: 3", brigade));
        }
    }
    return scene.terrain("wood", {800, 500}, {150, 150}).game();
}

Action random_change(Lots& lots, const Battle& battle) {
    const std::string id = lots.one_of(battle.piece_ids());
    const std::string unit = lots.one_of(battle.units)->id;
    const std::string character = lots.one_of(battle.characters)->id;
    const std::vector<Action> changes{{act::Move{{id}, {1.0 * lots.between(-60, 60), 1.0 * lots.between(-60, 60)}}},
                                      {act::Move{{unit, character}, {0, 10}}},
                                      {act::Place{id, place_near(lots, lots.between(0, 8))}},
                                      {act::Place{.id = id, .at = place_near(lots, lots.between(0, 8)), .error = 9}},
                                      {act::Place{id, std::nullopt}},
                                      {act::Wheel{{unit}, 1.0 * lots.between(-90, 90)}},
                                      {act::Join{character, unit}},
                                      {act::Join{character, ""}},
                                      {act::Lose{unit, 1}},
                                      {act::Form{.id = unit, .files = lots.between(1, 4)}},
                                      {act::RaiseEvent{unit, "close-combat"}},
                                      lots.between(0, 1) == 0 ? Action{act::Assign{unit, character}}
                                      : battle.turn == 0      ? Action{act::Start{}}
                                                              : Action{act::EndTurn{}}};
    Action change = lots.one_of(changes);
    change.force = true;
    return change;
}

std::string all_of_report(const Game& game, const Report& report) {
    std::string text = io::report_json(game, report);
    for (const Link& link : report.links) {
        text += fmt::format("{} {} {}\n", link.commander, link.line.length(), link.limit);
    }
    for (const std::size_t piece : report.index.meeting(Bounds::of({300, 300}, {900, 500}))) {
        text += fmt::format("{} ", piece);
    }
    return text;
}

} // namespace

TEST_CASE("After any changes, judging again gives what a fresh check gives") {
    const bool curious = GENERATE(false, true);
    for (unsigned seed = 0; seed < 4; ++seed) {
        Lots lots(seed);
        Scene scene = Scene::fantasy_warlord().with(seed % 2 == 0 ? "characters_take_room: true" : "name: x");
        Game game = spread_game(lots, curious ? scene.house_rule(std::string(curious_rules)) : scene);
        rules::Judge checking;
        rules::Judge acting;
        int changes_made = 0;
        for (int step = 0; step < 60; ++step) {
            CAPTURE(curious, seed, step);
            const Actions actions{random_change(lots, game.battle), random_change(lots, game.battle)};
            const Outcome outcome = acting.apply_all(game, actions);
            Outcome fresh = rules::apply(*game.ruleset, game.battle, actions[0]);
            if (const auto* first = std::get_if<Applied>(&fresh)) {
                fresh = rules::apply(*game.ruleset, first->battle, actions[1]);
            }
            REQUIRE(outcome.index() == fresh.index());
            if (const auto* applied = std::get_if<Applied>(&outcome)) {
                REQUIRE((applied->battle == std::get<Applied>(fresh).battle));
                // Some are only looked at, as in a drag that is given up.
                const Game next{game.ruleset, applied->battle};
                REQUIRE(all_of_report(next, checking.check(next)) ==
                        all_of_report(next, rules::check(*next.ruleset, next.battle)));
                game = step % 4 == 0 ? game : next;
                ++changes_made;
            }
        }
        CHECK(changes_made > 20);
    }
}

TEST_CASE("A battle that is large enough to be judged on two threads gets the same facts for every unit") {
    Scene scene = Scene::fantasy_warlord().with("table: {width: 30000, depth: 1200}");
    scene.house_rule("version: 2, facts: {near: {is: 'count(friends within 6 cm)'}}");
    for (int i = 0; i < 600; ++i) {
        scene.unit(fmt::format("u{}", i), fmt::format("at: [{}, {}, 0]", 100 + 150 * (i % 150), 100 + 200 * (i / 150)));
    }
    for (int i = 0; i < 600; ++i) {
        REQUIRE(scene.fact(fmt::format("u{}", i), "near") == (i % 150 == 0 || i % 150 == 149 ? 1 : 2));
    }
}

TEST_CASE("In a heap, each piece is reported as overlapping the first twelve before it") {
    Scene scene = Scene::fantasy_warlord();
    for (int i = 0; i < 250; ++i) {
        scene.unit(fmt::format("u{}", i));
    }
    CHECK(scene.report().errors == 11 * 12 / 2 + 12 * (250 - 12));
    CHECK(scene.report().findings.at(66 + 12).subjects == Ids{"u0", "u13"});
}

} // namespace sandtable::support
