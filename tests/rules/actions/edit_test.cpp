#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

Scene small_army() {
    Scene scene = Scene::fantasy_warlord().with("sides: [{id: red, general: maud}, {id: blue}]");
    scene.character("maud", "at: null, leads: a").terrain("wood", {0, 0}, {100, 100});
    return scene.unit("a", "brigade: maud").unit("b", "brigade: maud, at: [1020, 600]");
}

Action putting(const Unit& unit) {
    return {act::Put{.units = {unit}}};
}

} // namespace

TEST_CASE("Putting a piece adds it, or replaces the one with its id and shares the rest") {
    Scene scene = small_army();
    const Battle before = scene.battle();
    Unit unit = scene.state("a");
    unit.count = 15;
    scene.play(putting(unit));
    CHECK(scene.state("a").count == 15);
    CHECK(before.unit("a")->count == 10);
    CHECK(scene.battle().units[1].same_as(before.units[1]));

    unit.id = scene.battle().unused_id("u");
    CHECK(scene.play(putting(unit)).battle().units.size() == 3);
}

TEST_CASE("An edit that no file could hold is rejected") {
    Scene scene = small_army();
    const auto answer_when = [&](const std::function<void(Unit&)>& change) {
        Unit unit = scene.state("a");
        change(unit);
        return scene.answer_to(putting(unit));
    };
    CHECK_THAT(answer_when([](Unit& unit) { unit.id = "maud"; }), mentions("used twice"));
    CHECK_THAT(answer_when([](Unit& unit) { unit.side = "green"; }), mentions("without a side"));
    CHECK_THAT(answer_when([](Unit& unit) { unit.brigade = "b"; }), mentions("no character"));
    CHECK_THAT(answer_when([](Unit& unit) { unit.count = 1001; }), mentions("1000"));
    CHECK_THAT(answer_when([](Unit& unit) { unit.at->position.x = 2e6; }), mentions("1 km"));
    CHECK_THAT(answer_when([](Unit& unit) { unit.base = Size{0, 20}; }), mentions("0.1 mm"));
    CHECK_THAT(scene.answer_to({act::Put{.terrain = {{.id = "t2", .type = "wood"}}}}), mentions("three corners"));
}

TEST_CASE("Removing a character clears everything that names him") {
    Scene scene = small_army().play({act::Pin{{{"maud", "b"}, {"a", Vec{1, 1}}}}});
    scene.play({act::Remove{.pieces = {"maud"}, .terrain = {"t1"}}});
    CHECK(scene.state("a").brigade.empty());
    CHECK(scene.battle().sides[0].general.empty());
    CHECK(scene.battle().measures.size() == 1);
    CHECK(scene.battle().terrain->empty());
}

TEST_CASE("A general who changes sides gives up his appointment") {
    Scene scene = small_army();
    Character turncoat = *scene.battle().character("maud");
    turncoat.side = "blue";
    CHECK(scene.play({act::Put{.characters = {turncoat}}}).battle().sides[0].general.empty());
}

TEST_CASE("In battle a piece may be renamed or revealed, but only the umpire alters, adds or deletes one") {
    Scene scene = small_army().play("{do: start}");
    Unit unit = scene.state("a");
    unit.name = "Old Guard";
    CHECK(scene.answer_to(putting(unit)) == "allowed");
    unit.count = 20;
    CHECK_THAT(scene.answer_to(putting(unit)), mentions("umpire"));
    CHECK(scene.answer_to({putting(unit).what, true}) == "allowed");
    CHECK_THAT(scene.answer_to({act::Remove{.pieces = {"a"}}}), mentions("umpire"));
}

TEST_CASE("The table and the sides can be changed, as long as they stay sound") {
    Scene scene = small_army();
    const auto answer_when = [&](const std::function<void(Setting&)>& change) {
        Setting setting = scene.battle();
        change(setting);
        return scene.answer_to({act::SetUp{setting}});
    };
    CHECK(answer_when([](Setting& setting) { setting.table = {2400, 1500}; }) == "allowed");
    CHECK_THAT(answer_when([](Setting& setting) { setting.table.width = 0; }), mentions("table"));
    CHECK_THAT(answer_when([](Setting& setting) { setting.sides.clear(); }), mentions("without a side"));
    CHECK_THAT(answer_when([](Setting& setting) { setting.sides[1].id = "red"; }), mentions("used twice"));
    CHECK_THAT(answer_when([](Setting& setting) { setting.sides[1].general = "maud"; }), mentions("general"));
    CHECK_THAT(answer_when([](Setting& setting) { setting.sides[0].zone = Bounds::of({}, {100, 0}); }),
               mentions("zone"));
}

TEST_CASE("An edit finds what it replaces in any letter case") {
    Scene scene = Scene::fantasy_warlord();
    scene.unit("big-block")
        .play("{do: put, units: [{id: 'Big Block', side: RED, type: infantry, race: human, count: 7}]}");
    CHECK(scene.battle().piece_ids() == Ids{"big-block"});
    CHECK(scene.state("big-block").count == 7);
    scene.play("{do: set-up, table: {width: 900, depth: 900}, sides: [{id: Red}, {id: blue}]}");
    CHECK(scene.battle().sides.front().id == "red");
    CHECK_THROWS_WITH(scene.play("{do: remove, ids: [big-block]}"), mentions("nothing is named"));
}
