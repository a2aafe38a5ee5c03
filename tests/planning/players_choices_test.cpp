// Organising and deploying as a player would.
#include "sandtable/planning/deploy.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/planning/organise.hpp"
#include "sandtable/rules/leadership.hpp"
#include "support/armies.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <set>

using namespace sandtable;
using namespace sandtable::support;

namespace {

Scene warlord_reserves() {
    return Scene("fantasy-warlord", "type: infantry, race: human, count: 10, at: null", "race: human, cf: 2, at: null")
        .with("characters_take_room: true, sides: [{id: red, facing: 0}, {id: blue, facing: 180}]");
}

Game organised(Scene& scene) {
    return after(scene.game(), planning::organise(scene.game()).actions);
}

/// The most units that can be brigaded from `next` on, and the most points that so many can come to.
std::pair<int, double> dearest_brigades(const Game& game, std::vector<std::vector<const Unit*>>& brigades,
                                        std::size_t next = 0) {
    const auto& characters = game.battle.characters;
    std::pair<int, double> best;
    if (next == game.battle.units.size()) {
        for (std::size_t i = 0; i < characters.size(); ++i) {
            if (!rules::composition_faults(*game.ruleset, *characters[i], brigades[i]).empty()) {
                return {};
            }
            std::ranges::for_each(brigades[i],
                                  [&](const Unit* unit) { best = {best.first + 1, best.second + *unit->points}; });
        }
        return best;
    }
    best = dearest_brigades(game, brigades, next + 1);
    for (std::size_t i = 0; i < characters.size(); ++i) {
        if (const Unit& unit = *game.battle.units[next];
            !rules::brigade_objection(*game.ruleset, *characters[i], unit)) {
            brigades[i].push_back(&unit);
            best = std::max(best, dearest_brigades(game, brigades, next + 1));
            brigades[i].pop_back();
        }
    }
    return best;
}

} // namespace

TEST_CASE("Of equally large answers, the dearest units are brigaded") {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        Lots lots(seed);
        Game game = empty_game("fantasy-warlord");
        recruit(game, lots, 2, 7, {"human", "dwarf", "wood-elf"});
        for (auto& unit : game.battle.units) {
            unit.edit().points = 10 * lots.between(1, 60);
        }
        std::vector<std::vector<const Unit*>> brigades(2);
        const std::pair<int, double> best = dearest_brigades(game, brigades);
        std::pair<int, double> found;
        const Game done = after(game, planning::organise(game).actions);
        for (const auto& unit : done.battle.units) {
            found = unit->brigade.empty() ? found : std::pair(found.first + 1, found.second + *unit->points);
        }
        CAPTURE(seed);
        CHECK(found.first == best.first);
        CHECK(found.second == best.second);
    }
}

TEST_CASE("Troops go under their own race") {
    Scene scene = warlord_reserves().character("man").character("elf", "race: wood-elf");
    scene.unit("e1", "race: wood-elf").unit("h1").unit("e2", "race: wood-elf").unit("h2");
    const Game game = organised(scene);
    for (const auto& unit : game.battle.units) {
        CHECK(unit->brigade == (unit->race == "human" ? "man" : "elf"));
    }
}

TEST_CASE("A character with Animal Control goes to the hounds") {
    Scene scene = warlord_reserves().character("huntsman", "name: Huntsman, skills: [animal-control]");
    scene.unit("griffon", "type: monster, kind: griffon, race: null, count: 1, points: 400");
    scene.unit("hounds", "type: animal, kind: hound, race: null, count: 8, points: 80");
    SECTION("when he is idle") {
        CHECK(organised(scene).battle.character("huntsman")->leads == "hounds");
    }
    SECTION("when another can take the brigade") {
        scene.character("captain").unit("a").unit("b");
        const Game game = organised(scene);
        CHECK(game.battle.character("huntsman")->leads == "hounds");
        CHECK(game.battle.unit("a")->brigade == "captain");
    }
    SECTION("when the army is deployed unorganised") {
        scene.unit("a");
        CHECK(after(scene.game(), planning::deploy(scene.game()).actions).battle.character("huntsman")->leads ==
              "hounds");
    }
    SECTION("and if he is needed for a brigade, that is the reason given") {
        scene.unit("a").unit("b");
        const auto left = planning::organise(scene.game()).left_over;
        CHECK_THAT(std::ranges::find(left, "hounds", &planning::LeftOver::unit)->why.text(LengthUnit::Centimetre),
                   mentions("Huntsman cannot be spared"));
    }
}

TEST_CASE("A character who joins a unit leaves its width and its rank bonus as they were") {
    const std::string width = GENERATE("", ", files: 5", ", ranks: 4");
    Scene scene = warlord_reserves().character("captain").unit("pikes", "count: 20, weapons: [pike]" + width);
    const double bonus = scene.fact("pikes", "rank_bonus");
    const planning::Deployment deployment = planning::deploy(scene.game());
    std::ranges::for_each(deployment.actions, [&](const Action& action) { scene.play(action); });
    REQUIRE(scene.battle().character("captain")->leads == "pikes");
    CHECK(scene.laid("pikes").measurements.files == 5);
    CHECK(scene.fact("pikes", "rank_bonus") == bonus);
    CHECK(deployment.changes.empty());
}

TEST_CASE("A deployment says each width and formation that it changes") {
    Scene scene = warlord_reserves().unit("pikes", "name: Pikes, count: 20, files: 5");
    const auto changes = planning::deploy(scene.game(), {}, planning::Scheme::March).changes;
    REQUIRE(changes.size() == 1);
    CHECK_THAT(changes[0].text(LengthUnit::Centimetre),
               mentions("from line to column") && mentions("Pikes goes from 5 to 3 files"));
}

TEST_CASE("The rules for any game take each formation, and object only to overlap and the table's edge") {
    Scene scene("layout-only", "type: infantry, count: 20", "name: Lord");
    scene.with("sides: [{id: red, zone: {x: 0, y: 900, width: 1800, depth: 300}}]")
        .unit("a")
        .character("far", "at: [100, 100]");
    std::set<std::pair<double, double>> shapes;
    for (const Formation& formation : scene.game().ruleset->formations) {
        scene.play({planning::with_formation(scene.game(), scene.state("a"), formation).order});
        shapes.emplace(scene.laid("a").measurements.size.width, scene.laid("a").measurements.size.depth);
        CHECK(scene.findings() == "none");
    }
    CHECK(shapes.size() == 6);
    CHECK(scene.play("{do: start}").answer_to("{do: move, ids: [a], dx: 0, dy: -500}") == "allowed");
    Scene crowded("layout-only", "type: infantry, count: 20", "name: Lord");
    CHECK(crowded.unit("a").unit("b").unit("c", "at: [10, 300]").findings() == "off-table c, overlap a b");
}

TEST_CASE("An army that is over its limit is not legal") {
    const auto army = [](const std::string& second) {
        return Scene::john_company()
            .with("sides: [{id: red, points_limit: 500}]")
            .unit("a", "points: 300")
            .unit("b", "at: [300, 300]" + second);
    };
    CHECK(army(", points: 200").findings() == "none");
    CHECK(army("").findings() == "none");
    Scene over = army(", points: 201");
    CHECK(over.findings() == "over-points red");
    CHECK_THAT(over.messages(), mentions("501 points, which is 1 over its limit of 500"));
    CHECK_THAT(over.answer_to("{do: start}"), !mentions("allowed"));
    CHECK_THAT(army(", points: 201").unit("c", "at: [300, 900]").messages(), mentions("at least 501"));
}
