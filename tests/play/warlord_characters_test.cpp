// Fantasy Warlord's characters and monsters, who take wounds where units lose figures.
#include "sandtable/rules/dice_tests.hpp"
#include "support/mentions.hpp"
#include "support/phases.hpp"

#include <fmt/format.h>

namespace sandtable::support {
namespace {

/// A character dies of three wounds, and a wyrm of four.
Scene warlord_with_wounds() {
    return Scene::fantasy_warlord().house_rule(
        "version: 2, values: {character_wounds: {is: 3}}, tables: {monster_wounds: {rows: {wyrm: 4}}}");
}

std::string hits_by(const std::string& id, const std::string& test, const std::string& target, int hits) {
    return fmt::format("{{do: test, id: {}, test: {}, target: {}, result: {}}}", id, test, target, hits);
}

double figures_against(Scene& scene, const std::string& id, const std::string& target) {
    return rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(), {id, {}, "combat", target})
        .figures.at(0)
        .value.value();
}

/// The unit "u" is led by "c", and both sides are about to strike.
Scene led_into_combat() {
    Scene scene = warlord_with_wounds().unit("u").character("c", "at: null, leads: u");
    go_to(scene.unit("foe", "side: blue, at: [900, 600, 180]"), "orders");
    return go_to(scene.play("{do: event, id: foe, event: close-combat}"), "combat");
}

} // namespace

TEST_CASE("A character's blows are his own, and count toward his unit's fight") {
    Scene scene = led_into_combat();
    scene.play(hits_by("u", "combat", "foe", 1)).play(hits_by("foe", "combat", "u", 2));
    CHECK(scene.play(hits_by("foe", "combat", "c", 0)).state("foe").count == 10);
    CHECK(scene.play(hits_by("c", "character-combat", "foe", 2)).state("foe").count == 7);
    CHECK(scene.state("foe").owed_moves.size() == 1);
    CHECK(scene.state("u").owed_moves.empty());
}

TEST_CASE("One figure strikes at a leader and not at his unit, and enough wounds kill him") {
    Scene scene = led_into_combat();
    CHECK(figures_against(scene, "foe", "c") == 1);
    CHECK(figures_against(scene, "foe", "u") == 4);
    CHECK(figures_against(scene, "u", "foe") == 5);
    const int wounds = GENERATE(2, 3);
    scene.play(hits_by("foe", "combat", "c", wounds)).play(hits_by("c", "character-combat", "foe", 1));
    scene.play(hits_by("u", "combat", "foe", 0)).play(hits_by("foe", "combat", "u", 0));
    CHECK(scene.state("foe").count == 9);
    CHECK((scene.battle().character("c") == nullptr) == (wounds == 3));
    CHECK(scene.is("u", "leader_fell") == (wounds == 3));
}

TEST_CASE("A character with a missile weapon shoots without an order, but not from a fight") {
    Scene scene = warlord_with_wounds().unit("u").character("c", "at: null, leads: u, missile_range: 400");
    scene.unit("far", "side: blue, at: [1100, 400, 180]");
    SECTION("free") {
        CHECK(go_to(scene, "shooting").play(hits_by("c", "character-shooting", "far", 1)).state("far").count == 9);
    }
    SECTION("fighting") {
        go_to(scene.unit("foe", "side: blue, at: [900, 600, 180]"), "orders");
        go_to(scene.play("{do: event, id: foe, event: close-combat}"), "shooting");
        CHECK(scene.battle().character("c")->record.owes.empty());
    }
}

TEST_CASE("A unit shoots at a character only if its order names him") {
    Scene scene = warlord_with_wounds().unit("u", "weapons: [bow], missile_range: 400");
    scene.character("c", "side: blue, at: [900, 450, 180]").unit("foe", "side: blue, at: [1000, 300, 180]");
    const bool named = GENERATE(true, false);
    ordered(scene, named ? "fire, target: c" : "fire", "shooting");
    CHECK(scene.state("u").record.owes.at(0).target == (named ? "c" : "foe"));
}

TEST_CASE("A lone character is charged, and fights the figures that reach him") {
    Scene scene = warlord_with_wounds().unit("u", "move: 200, charge_bonus: 100");
    scene.character("c", "side: blue, at: [900, 400, 180]").unit("foe", "side: blue, at: [300, 100, 180]");
    go_to(ordered(scene, "charge, target: c", "charges").play("{do: proceed}"), "contact").play("{do: proceed}");
    CHECK(scene.place("u") == "900 400 0");
    CHECK(figures_against(go_to(scene, "combat"), "u", "c") == 1);
    scene.play(hits_by("u", "combat", "c", 3)).play(hits_by("c", "character-combat", "u", 1));
    CHECK(scene.battle().character("c") == nullptr);
    CHECK(scene.state("u").count == 9);
    CHECK_FALSE(go_to(scene, "orders").is("u", "disordered"));
}

TEST_CASE("A character who is with a unit is not charged by himself, nor is any where the order does not say so") {
    const std::string charge = "{do: order, id: u, order: charge, target: c}";
    Scene warlord = Scene::fantasy_warlord().unit("u").unit("foe", "side: blue, at: [900, 400, 180]");
    go_to(warlord.character("c", "side: blue, at: null, leads: foe"), "orders");
    CHECK_THAT(warlord.answer_to(charge), mentions("is with a unit"));
    Scene company = Scene::john_company().unit("u").character("c", "side: blue, at: [900, 400, 180]");
    CHECK(go_to(company, "orders").answer_to(charge) != "allowed");
}

TEST_CASE("Monsters and characters are wounded in free play too") {
    const std::string test = GENERATE("shooting", "combat");
    Scene scene = warlord_with_wounds().unit("u", "weapons: [crossbow], missile_range: 400");
    SECTION("a monster") {
        scene.unit("foe", "side: blue, type: monster, race: null, kind: wyrm, count: 1, at: [900, 600, 180]");
        CHECK(scene.play("{do: start}").play(hits_by("u", test, "foe", 3)).state("foe").count == 1);
        CHECK(scene.play(hits_by("u", test, "foe", 1)).battle().unit("foe") == nullptr);
    }
    SECTION("a character") {
        scene.character("c", fmt::format("side: blue, at: [900, {}, 180]", test == "combat" ? 600 : 400));
        CHECK(scene.play("{do: start}").play(hits_by("u", test, "c", 2)).battle().character("c") != nullptr);
        CHECK(scene.play(hits_by("u", test, "c", 1)).battle().character("c") == nullptr);
    }
}

TEST_CASE("A routing monster that is caught takes a wound for each attacker") {
    Scene scene = warlord_with_wounds().unit("u", "count: 2, files: 2, move: 200, charge_bonus: 100");
    scene.unit("foe", "side: blue, type: monster, race: null, kind: wyrm, count: 1, base: [60, 60], routing: true, "
                      "at: [900, 480, 0]");
    ordered(scene, "charge", "charges").play("{do: move, id: u, dy: -60}");
    CHECK(scene.state("foe").record.number("wounds_taken") == 2);
}

} // namespace sandtable::support
