#include "sandtable/rules/contacts.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/umpiring.hpp"
#include "support/mentions.hpp"
#include "support/phases.hpp"

namespace sandtable::support {
namespace {

constexpr const char* join_battle = "{do: event, id: foe, event: close-combat}";

std::string blows(const std::string& test, const std::string& id, const std::string& target, int hits) {
    return "{do: test, test: " + test + ", id: " + id + ", target: " + target + ", result: " + std::to_string(hits) +
           "}";
}

} // namespace

TEST_CASE("Hits beyond a unit's last figure do not win the round") {
    Scene scene = Scene::fantasy_warlord().unit("u", "count: 1").unit("v", "at: [960, 600]");
    go_to(scene.unit("foe", "side: blue, at: [900, 600, 180]"), "orders").play(join_battle);
    go_to(scene, "combat").play(blows("combat", "u", "foe", 0)).play(blows("combat", "v", "foe", 2));
    scene.play(blows("combat", "foe", "u", 3)).play(blows("combat", "foe", "v", 0));
    CHECK(scene.state("v").owed_moves.empty());
    CHECK(scene.state("foe").owed_moves.size() == 1);
}

TEST_CASE("An enemy on the flank as combat begins disorders a unit, and it tests once for that") {
    Scene scene = Scene::fantasy_warlord().unit("u").unit("foe", "side: blue, count: 4, files: 2, at: [950, 620, 270]");
    go_to(go_to(scene, "orders").play(join_battle), "combat");
    CHECK(scene.is("u", "disordered"));
    const rules::Owed first = rules::owed_now(*scene.game().ruleset, scene.battle(), scene.report()).at(0);
    CHECK(first.id == "morale");
    CHECK_THAT(first.why.display(), mentions("in the flank"));
    CHECK(go_to(scene, "combat").state("u").record.owes.at(0).test == "combat");
}

TEST_CASE("One charge catches a router once") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200, charge_bonus: 100");
    go_to(scene.unit("foe", "side: blue, count: 20, files: 5, at: [900, 460, 0]"), "orders");
    go_to(scene.play("{do: event, id: foe, event: rout}, {do: order, id: u, order: charge}"), "charges");
    CHECK(scene.play("{do: move, ids: [u], dy: -60}").state("foe").count == 15);
    CHECK(scene.play("{do: move, ids: [u], dy: -20}").state("foe").count == 15);
}

TEST_CASE("A column that fails its order test on leaving the road loses its orders") {
    Scene scene = Scene::fantasy_warlord().terrain("road", {870, 550}, {60, 600});
    ordered(scene.unit("u", "formation: column, count: 20, files: 2, move: 200"), "advance", "moves");
    scene.play("{do: move, ids: [u], dy: -60}");
    CHECK_THAT(scene.answer_to("{do: move, ids: [u], dy: -10}"), mentions("order test first"));
    CHECK(scene.play("{do: test, id: u, test: order-test, outcome: fail}").state("u").orders.empty());
    CHECK(scene.answer_to("{do: move, ids: [u], dy: -10}") != "allowed");
}

TEST_CASE("Reforming leaves no time to change formation or to shoot") {
    Scene scene = Scene::fantasy_warlord().unit("u", "disordered: true, weapons: [bow], missile_range: 400");
    go_to(scene.unit("foe", "side: blue, at: [900, 400, 180]"), "moves");
    CHECK_THAT(scene.answer_to("{do: form, id: u, files: 10}, {do: reform, id: u}"), mentions("whole move"));
    scene.play("{do: reform, id: u}, {do: order, id: u, order: fire, force: true}");
    CHECK(go_to(scene, "shooting").state("u").record.owes.empty());
}

TEST_CASE("A monster is wounded, and dies of as many wounds as its kind takes") {
    const int hits = GENERATE(2, 3);
    Scene scene = Scene::fantasy_warlord().house_rule("version: 2, tables: {monster_wounds: {rows: {wyrm: 3}}}");
    scene.unit("u", "weapons: [bow], missile_range: 400");
    scene.unit("foe", "side: blue, type: monster, race: null, kind: wyrm, count: 1, at: [900, 400, 180]");
    ordered(scene, "fire", "shooting").play(blows("shooting", "u", "foe", hits));
    CHECK((scene.battle().unit("foe") != nullptr) == (hits < 3));
}

TEST_CASE("Spears and pikes keep their reach on every face of a hedgehog") {
    const auto [weapon, fighting] =
        GENERATE(table<std::string, std::size_t>({{"sword", 4}, {"spear", 8}, {"pike", 12}}));
    Scene scene = Scene::fantasy_warlord().unit("u", "formation: hedgehog, count: 16, weapons: [" + weapon + "]");
    scene.unit("foe", std::string("side: blue, count: 8, files: 4, at: ") +
                          GENERATE("[900, 600, 180]", "[940, 640, 270]", "[900, 680, 0]"));
    CHECK(rules::contacts_of(*scene.game().ruleset, scene.battle(), scene.report(), 0).at(0).fighters.size() ==
          fighting);
}

TEST_CASE("Only fire from ahead counts all of a column's ranks") {
    const auto [facing, ranks] = GENERATE(table<std::string, int>({{"180", 10}, {"90", 2}}));
    Scene scene = Scene::fantasy_warlord().unit("u", "weapons: [bow], missile_range: 400");
    scene.unit("foe", "side: blue, formation: column, count: 20, files: 2, at: [900, 400, " + facing + "]");
    const rules::TestSheet sheet =
        rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(), {"u", {}, "shooting", "foe"});
    const auto line = std::ranges::find(sheet.modifiers, "ranks", [](const auto& each) { return each.modifier->id; });
    CHECK(line->value == ranks);
}

} // namespace sandtable::support
