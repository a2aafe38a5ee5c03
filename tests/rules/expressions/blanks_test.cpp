#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/ranges.h>

namespace sandtable::support {
namespace {

/// A line for each: its keys with dots between, and what it is for.
std::string lines_for(const Blanks& blanks) {
    std::string text;
    for (const Blank& blank : blanks) {
        text += fmt::format("{} ({})\n", fmt::join(blank.keys, "."), blank.about);
    }
    return text;
}

rules::TestSheet sheet_for(Scene& scene, const act::Test& test) {
    return rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(), test);
}

Scene archers_and_orcs(const std::string& house_rule = "note: none") {
    return Scene::fantasy_warlord()
        .house_rule("version: 2, " + house_rule)
        .unit("a", "class: B, weapons: [sword, longbow], missile_range: 600, at: [300, 600]")
        .unit("b", "side: blue, race: orc, weapons: [mail], at: [300, 400, 180]");
}

} // namespace

TEST_CASE("A test names every value that it lacks, and none that does not apply") {
    Scene scene = archers_and_orcs();
    CHECK(lines_for(sheet_for(scene, {"a", {}, "shooting", "b"}).blanks) ==
          "tables.shooting_chances.rows.human.b.longbow (Human, class: B, longbow)\n");
    const std::string morale = lines_for(sheet_for(scene, {"b", {}, "morale"}).blanks);
    CHECK_THAT(morale, mentions("tables.basic_morale.rows.other.0 (no class, percent lost 0)") &&
                           mentions("tables.steady_from.rows.other") && mentions("values.each_enemy.is"));
    CHECK_THAT(morale, !mentions("flank"));
    CHECK_THAT(scene.play("{do: start}").answer_to("{do: test, id: b, test: morale, dice: [2]}"),
               mentions("basic morale value"));
}

TEST_CASE("With its value given, shooting is added up by the casualty rule, with exact odds") {
    Scene scene = archers_and_orcs("tables: {shooting_chances: {rows: {human: {b: {longbow: 11}}}}}");
    const rules::TestSheet sheet = sheet_for(scene, {"a", {}, "shooting", "b"});
    CHECK(sheet.blanks.empty());
    CHECK(sheet.added == 13);
    CHECK(sheet.totals == std::vector<std::pair<int, double>>{{1, 70}, {2, 30}});
    CHECK(scene.play("{do: start}, {do: test, id: a, test: shooting, target: b, dice: [30]}").state("b").count == 8);
}

TEST_CASE("A value that is given for one class or weapon serves no other") {
    Scene scene = archers_and_orcs(
        "tables: {order_numbers: {rows: {orc: {other: 60}}}, house_moves: {rows: {infantry: {orc: 150}}},"
        "combat_chances: {rows: {human: {b: {sword: {orc: {mail: 9}}}}}}}");
    scene.unit("c", "side: blue, race: orc, class: A, at: [600, 400, 180]")
        .unit("d", "class: B, weapons: [sword, spear], at: [600, 600]");
    CHECK(sheet_for(scene, {"b", {}, "order-test"}).chances.front().chance.ways == 60);
    CHECK(sheet_for(scene, {"c", {}, "order-test"}).blanks.size() == 1);

    const std::string all = lines_for(rules::blanks_of(*scene.game().ruleset, scene.battle(), scene.report()));
    CHECK_THAT(all, mentions("combat_chances.rows.human.b.spear.orc.mail (Human, class: B, spear against Orc, mail)") &&
                        mentions("house_moves.rows.infantry.human") && mentions("basic_morale.rows.a.90") &&
                        mentions("compulsory_moves.pushback.distance"));
    CHECK_THAT(all, !mentions("human.b.sword.orc.mail") && !mentions("house_moves.rows.infantry.orc") &&
                        !mentions("rows.dwarf") && !mentions("shooting_chances.rows.orc"));
}

TEST_CASE("A rule that goes with a part is deleted with it") {
    const auto pursuit_under = [](const std::string& house_rule) {
        return Scene::john_company().house_rule(house_rule).game().ruleset->events.find("pursue")->effects.size();
    };
    CHECK(pursuit_under("version: 2, events: {pursued: null}") == pursuit_under("version: 2") - 1);
    CHECK_NOTHROW(Scene::john_company().house_rule("version: 2, phases: {units: null}").game());
    CHECK_NOTHROW(Scene::fantasy_warlord().house_rule("version: 2, phases: {moves: null}").game());
    CHECK_THROWS_WITH(Scene::john_company().house_rule("version: 2, goes_with: {events: rout}").game(),
                      mentions("list of paths"));
}

TEST_CASE("An old house rule that deletes what the sequence needs is played without it") {
    CHECK(Scene::john_company().house_rule("version: 1, events: {pursue: null}").game().ruleset->phases.empty());
    CHECK_FALSE(Scene::john_company().house_rule("version: 1, events: {pursued: null}").game().ruleset->phases.empty());
    CHECK(Scene::fantasy_warlord().house_rule("version: 2, sequence: false").game().ruleset->orders.empty());
    CHECK_THROWS_WITH(Scene::john_company().house_rule("version: 2, events: {pursue: null}").game(),
                      mentions("pursue"));
}

} // namespace sandtable::support
