#include "sandtable/rules/targets.hpp"
#include "support/mentions.hpp"
#include "support/phases.hpp"

namespace sandtable::support {

TEST_CASE("A formation that breaks up on top of another unit is nobody's error") {
    Scene scene =
        Scene::john_company().unit("u", "formation: square, at: [900, 600]").unit("next", "at: [1070, 610, 0]");
    REQUIRE(scene.findings() == "none");
    go_to(scene, "fire").play("{do: event, id: u, event: rout, force: true}");
    CHECK(scene.findings() == "overlap u next");
    CHECK(scene.report().legal());
}

TEST_CASE("Skirmishers who close up on top of somebody are nobody's error") {
    Scene scene = Scene::john_company()
                      .unit("u", "formation: skirmish, count: 2, files: 2, loses_from: middle")
                      .character("c", "side: blue, at: [900, 600]");
    go_to(scene, "fire").play("{do: lose, id: u, count: 1}");
    CHECK_THAT(scene.findings(), mentions("overlap"));
    CHECK(scene.report().legal());
}

TEST_CASE("A face of a square that has fired is offered no second target") {
    Scene scene = Scene::john_company()
                      .unit("u", "formation: square, missile_range: 300")
                      .unit("ahead", "side: blue, at: [900, 450, 180]")
                      .unit("behind", "side: blue, at: [900, 800]");
    ordered(scene, "fire", "fire").play("{do: test, id: u, test: fire, target: ahead, result: 0}");
    const auto objection_to = [&](const char* target) {
        return rules::why_not_target(rules::Position(scene.game()), *scene.battle().subject("u"),
                                     *scene.game().ruleset->tests.find("fire"), *scene.battle().subject(target));
    };
    CHECK(objection_to("ahead"));
    CHECK_FALSE(objection_to("behind"));
}

} // namespace sandtable::support
