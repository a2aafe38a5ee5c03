#include "sandtable/rules/prices.hpp"
#include "support/catch.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

rules::Price price_in(Scene& scene) {
    return rules::price_of(*scene.game().ruleset, scene.battle());
}

} // namespace

TEST_CASE("The book's hero costs 490, and 513 with his equipment") {
    const std::string hero = "cf: 4, mf: 5, combat_modifier: 55, skills: [riding, tracking, swimming]";
    CHECK(price_in(Scene::fantasy_warlord().character("a", hero)).points == 490);
    const rules::Price armed =
        price_in(Scene::fantasy_warlord().character("a", hero + ", items: [spear, sword, mail-and-plate, shield]"));
    CHECK(armed.points == 513);
    CHECK(armed.unpriced.empty());
}

TEST_CASE("A character's calling, mastery and mount are priced") {
    const auto [keys, points] = GENERATE(table<std::string, double>({{"calling: magic-user, mastery: major", 330 + 200},
                                                                     {"mount: Horse", 150},
                                                                     {"mount: Griffin", 110 + 216},
                                                                     {"race: goblin, calling: warrior-priest", 150}}));
    CHECK(price_in(Scene::fantasy_warlord().character("a", "cf: 0, mf: 0, " + keys)).points == points);
}

TEST_CASE("A unit is priced by its figures, and what has no price is named") {
    CHECK(price_in(Scene::fantasy_warlord().unit("a", "class: B, weapons: [spear]")).points == 10 * (25 + 7));
    CHECK(price_in(Scene::fantasy_warlord().unit("a", "type: monster, kind: Wyvern, count: 2")).points == 390);
    CHECK(price_in(Scene::fantasy_warlord().unit("a", "class: B, points: 99")).points == 99);
    const rules::Price archers = price_in(Scene::fantasy_warlord().unit("a", "class: C, weapons: [bow]"));
    CHECK(archers.points == 200);
    CHECK(archers.unpriced == Ids{"bow"});
    const rules::Price saurians = price_in(Scene::fantasy_warlord().unit("a", "race: saurian, class: C"));
    CHECK_FALSE(saurians.points);
    CHECK(saurians.unpriced.size() == 1);
}
