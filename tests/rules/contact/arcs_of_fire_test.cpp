#include "support/catch.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Four stands, 120 wide, in the Fire phase with an order to fire. Their front is at y = 600, and their range is 300.
Scene ready_to_fire(Scene scene, const std::string& range = "300") {
    scene.unit("line", "count: 4, missile_range: " + range).play("{do: start, sequence: true}");
    while (scene.battle().stage->phase != "fire") {
        if (scene.battle().stage->phase == "orders") {
            scene.play("{do: order, id: line, order: fire}");
        }
        scene.play("{do: next-phase, force: true}");
    }
    return scene;
}

bool may_fire_at(Scene scene, const std::string& target) {
    return scene.answer_to("{do: test, id: line, test: fire, result: 1, target: " + target + "}") == "allowed";
}

} // namespace

TEST_CASE("A target is in the arc of fire if any part of it is") {
    // The arc's edge passes through 1010, 550, and the target is 240 wide.
    const auto with_target_at = [](const std::string& x) {
        return ready_to_fire(Scene::john_company().unit("x", "side: blue, at: [" + x + ", 570, 180]"));
    };
    CHECK(may_fire_at(with_target_at("1120"), "x"));
    CHECK(may_fire_at(with_target_at("680"), "x"));
    CHECK_FALSE(may_fire_at(with_target_at("1140"), "x"));
    CHECK_FALSE(may_fire_at(ready_to_fire(Scene::john_company().unit("x", "side: blue, at: [900, 700, 0]")), "x"));
}

TEST_CASE("A skirmish line can be shot at between its stands") {
    // Its two stands are 120 apart, and neither is within 35 of the firers.
    const Scene scene = Scene::john_company().unit(
        "screen",
        "side: blue, formation: skirmish, count: 2, files: 2, spacing: 4, base: [60, 20], at: [900, 570, 180]");
    CHECK(may_fire_at(ready_to_fire(scene, "35"), "screen"));
    CHECK_FALSE(may_fire_at(ready_to_fire(scene, "25"), "screen"));
}

TEST_CASE("A skirmish line screens what is behind it, but not what is beyond its ends") {
    const auto with_target_at = [](const std::string& x) {
        return ready_to_fire(
            Scene::john_company()
                .unit("screen", "side: blue, formation: skirmish, count: 3, files: 3, at: [900, 500, 180]")
                .unit("x", "side: blue, count: 3, at: [" + x + ", 420, 180]"));
    };
    CHECK_FALSE(may_fire_at(with_target_at("900"), "x"));
    CHECK(may_fire_at(with_target_at("1130"), "x"));
}
