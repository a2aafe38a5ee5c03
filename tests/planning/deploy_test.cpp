#include "sandtable/planning/deploy.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/formations.hpp"
#include "support/armies.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Recruits in any legal formation until one more unit would cover a third of the zone.
void fill_a_third(Game& game, Lots& lots) {
    const Size zone = game.battle.sides[0].zone->size();
    const Ids races = game.ruleset->races.empty() ? Ids() : Ids{"human", "orc", "wood-elf"};
    recruit(game, lots, lots.between(1, 10), 0, races);
    const Size base = game.ruleset->characters.base;
    double covered = base.width * base.depth * static_cast<double>(game.battle.characters.size());
    while (covered < zone.width * zone.depth / 3) {
        recruit(game, lots, 0, 1, races);
        Unit& unit = game.battle.units.back().edit();
        unit.formation = lots.one_of(game.ruleset->formations).id;
        const Arrangement laid = rules::arrange(*game.ruleset, unit, {});
        if (laid.fault() || laid.measurements.size.depth > zone.depth) {
            game.battle.units.pop_back();
        } else {
            covered += laid.measurements.size.width * laid.measurements.size.depth;
        }
    }
    game.battle.units.pop_back();
}

Game deployed(const Game& game) {
    return after(game, planning::deploy(game).actions);
}

} // namespace

TEST_CASE("Random armies that cover under a third of their zone always deploy legally") {
    const std::string ruleset = GENERATE(as<std::string>(), "fantasy-warlord", "john-company", "rank-and-file");
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(ruleset, seed);
        Lots lots(seed);
        Game game = empty_game(ruleset);
        fill_a_third(game, lots);
        game = after(game, planning::organise(game).actions);
        const planning::Deployment result = planning::deploy(game);
        game = after(game, result.actions);
        CHECK(result.left_over.size() == 0U); // NOLINT(readability-container-size-empty): a failure shows the number.
        CHECK(errors_of(game).empty());
        CHECK(std::ranges::count(rules::check(*game.ruleset, game.battle).findings, code::outside_zone,
                                 &Finding::code) == 0);
    }
}

TEST_CASE("Foot stands in the centre and horse on both wings, facing the enemy") {
    Scene scene =
        Scene::fantasy_warlord().unit("left", "type: mounted, at: null").unit("right", "type: mounted, at: null");
    scene.unit("a", "at: null").unit("b", "at: null").unit("c", "at: null").unit("foe", "side: blue, at: null");
    const Battle battle = deployed(scene.game()).battle;
    const auto [west, east] = std::minmax({battle.unit("left")->at->position.x, battle.unit("right")->at->position.x});
    for (const char* id : {"a", "b", "c"}) {
        const Pose at = *battle.unit(id)->at;
        CHECK((west < at.position.x && at.position.x < east));
        CHECK(at.position.y == Approx(900));
        CHECK(at.facing == 0);
    }
    CHECK(battle.unit("foe")->at == Pose{{900, 300}, 180});
}

TEST_CASE("The general joins the foot of a long line, whichever way it faces") {
    const double facing = GENERATE(0, 90);
    Game game = empty_game("rank-and-file");
    game.battle.sides[0].facing = facing;
    game.battle.sides[0].zone.reset();
    Lots lots(1);
    recruit(game, lots, 1, 12, {});
    for (std::size_t i = 0; i < game.battle.units.size(); ++i) {
        Unit& unit = game.battle.units[i].edit();
        unit.type = i < 2 ? "cavalry" : "infantry";
        unit.count = i < 2 ? 5 : 20;
    }
    const planning::Deployment result = planning::deploy(game);
    game = after(game, result.actions);
    CHECK(result.placed == 13);
    CHECK(errors_of(game).empty());
    const auto across = [&](const auto& unit) { return dot(unit->at->position, right_of(facing)); };
    const Vec wing = game.battle.units[0]->at->position;
    auto front_line = game.battle.units;
    std::erase_if(front_line, [&](const auto& unit) { return dot(wing - unit->at->position, ahead_of(facing)) > 1; });
    CHECK(front_line.size() > 3);
    const auto [left, right] = std::ranges::minmax(front_line, {}, across);
    CHECK(left->type == "cavalry");
    CHECK(right->type == "cavalry");
    CHECK(game.battle.unit(game.battle.characters[0]->leads)->type == "infantry");
}

TEST_CASE("Deployment keeps off bad going and joins a brigade that is already on the table") {
    Scene scene = Scene::fantasy_warlord().terrain("swamp", {600, 850}, {600, 400});
    scene.character("maud", "at: null").unit("there", "at: [200, 1000], brigade: maud");
    scene.unit("late", "at: null, brigade: maud").unit("alone", "at: null");
    const Game game = deployed(scene.game());
    const Report report = rules::check(*game.ruleset, game.battle);
    CHECK(report.legal());
    CHECK(game.battle.unit("there")->at == scene.state("there").at);
    CHECK(report.units[0].control == Control::Brigade);
    CHECK_FALSE(game.battle.terrain->front().region.swept_by(report.units[2].body()));
}

TEST_CASE("Deployment keeps off ground that may not be entered or held") {
    const std::string rule = GENERATE("passable: false", "may_halt: false");
    Scene scene = Scene::fantasy_warlord().house_rule("terrain: {hill: {" + rule + "}}");
    const Game game = deployed(scene.terrain("hill", {600, 600}, {600, 600}).unit("alone", "at: null").game());
    const Report report = rules::check(*game.ruleset, game.battle);
    REQUIRE(game.battle.unit("alone")->on_table());
    CHECK_FALSE(game.battle.terrain->front().region.swept_by(report.units[0].body()));
}

TEST_CASE("A zone is filled whichever way its side faces") {
    const double facing = GENERATE(90, 180, 270, 30, 135);
    Game game = empty_game("fantasy-warlord");
    game.battle.sides[0].facing = facing;
    game.battle.sides[0].zone = Bounds::of({200, 300}, {700, 600});
    Lots lots(3);
    recruit(game, lots, 3, 10, {"human"});
    game = deployed(after(game, planning::organise(game).actions));
    const Report report = rules::check(*game.ruleset, game.battle);
    CHECK(report.legal());
    for (const UnitReport& unit : report.units) {
        REQUIRE(unit.at);
        CHECK(unit.at->facing == facing);
        CHECK(game.battle.sides[0].zone->overhang(unit.footprint.bounds()) < noise);
    }
}

TEST_CASE("A commander who has joined a unit outside his brigade is still in range of it") {
    Scene scene = Scene::fantasy_warlord()
                      .character("maud", "at: null, leads: guard")
                      .unit("guard", "at: null, files: 2, formation: column");
    const Game game = deployed(scene.unit("a", "at: null, brigade: maud").unit("b", "at: null, brigade: maud").game());
    CHECK(errors_of(game).empty());
    CHECK(std::ranges::all_of(game.battle.units, [](const auto& unit) { return unit->on_table(); }));
}

TEST_CASE("What does not fit stays in reserve and is named, unless its width is free to change") {
    Scene scene = Scene::fantasy_warlord().unit("long", "count: 40, formation: column, files: 1, at: null");
    const planning::Deployment result =
        planning::deploy(scene.unit("free", "count: 50, formation: column, files: null, at: null").game());
    REQUIRE(result.left_over.size() == 1);
    CHECK(result.left_over[0].unit == "long");
    CHECK(after(scene.game(), result.actions).battle.unit("free")->files == 4);
}

TEST_CASE("A piece that is brought on by hand faces as Deploy would have it") {
    auto scene = support::Scene::john_company()
                     .with("sides: [{id: red, zone: {x: 0, y: 0, width: 1800, depth: 300}}, {id: blue}]")
                     .unit("u", "at: null");
    auto deployed = scene;
    for (const Action& action : planning::deploy(scene.game()).actions) {
        deployed.play(action);
    }
    for (const Action& action : planning::bring_on(scene.game(), scene.report(), {"u"}, {900, 150})) {
        scene.play(action);
    }
    CHECK(scene.state("u").at->facing == 180);
    CHECK(deployed.state("u").at->facing == 180);
}

TEST_CASE("A very large army is deployed whole and legally, and its deployment can be cancelled") {
    Game game = empty_game("rank-and-file");
    game.battle.table = {9000, 3000};
    game.battle.sides[0].zone = Bounds::of({0, 1500}, {9000, 1500});
    Lots lots(1);
    recruit(game, lots, 0, 320, {""});
    for (auto& unit : game.battle.units) {
        unit.edit().count = std::min(unit->count, 5);
    }
    const planning::Deployment result = planning::deploy(game);
    CHECK(result.placed == 320);
    CHECK(errors_of(after(game, result.actions)).empty());
    CHECK_THROWS_AS(planning::deploy(game, {}, {}, [](double) { throw Cancelled(); }), Cancelled);
}
