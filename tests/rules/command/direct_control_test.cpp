#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

/// A line that covers x 850 to 950 and y 600 to 640, and Maud.
Scene maud_and_line(const std::string& maud, const std::string& line = {}) {
    return Scene::fantasy_warlord().unit("u", line).character("maud", maud);
}

} // namespace

TEST_CASE("A character who touches a friendly unit directs it, and lends it his MF") {
    Scene scene = maud_and_line("at: [960, 600], mf: 4");
    CHECK(scene.findings() == "none");
    CHECK(scene.control("u") == "direct maud");
    CHECK(scene.fact("u", "morale_bonus") == 4);
    CHECK(scene.fact("u", "order_test") == 0);
    CHECK(maud_and_line("at: [962, 600]").control("u") == "direct maud");
    CHECK(maud_and_line("at: [962.1, 600]").control("u") == "none");
    CHECK(maud_and_line("at: [960, 600], side: blue").control("u") == "none");
}

TEST_CASE("A leader outside the front rank still leads, with a warning") {
    Scene scene = maud_and_line("at: [900, 640]");
    CHECK(scene.control("u") == "direct maud");
    CHECK(scene.findings() == "leader-place maud");
    CHECK(scene.report().legal());
}

TEST_CASE("A character who has joined a unit shares its middle front base, and goes where it goes") {
    Scene scene = maud_and_line("at: null, leads: u");
    CHECK(scene.findings() == "none");
    CHECK(scene.laid("u").stands.size() == 10);
    CHECK(scene.place("maud") == "900 600 0");
    CHECK(scene.play("{do: move, ids: [u], dy: -50}").place("maud") == "900 550 0");
    CHECK(scene.play("{do: place, id: u, at: null}").place("maud") == "reserve");
    CHECK(scene.control("u") == "none");
}

TEST_CASE("Leaving a unit puts the character just behind it, out of contact") {
    Scene scene = maud_and_line(GENERATE("at: null, leads: u", "at: [960, 600], leads: u", "at: [960, 600]"));
    scene.play("{do: join, id: maud, unit: null}");
    CHECK(scene.place("maud") == "900 645 0");
    CHECK(scene.control("u") == "none");
}

TEST_CASE("A character who is with no unit stays where he is when told to leave one") {
    Scene scene = maud_and_line("at: [300, 300], leads: u").play("{do: join, id: maud, unit: null}");
    CHECK(scene.place("maud") == "300 300 0");
}

TEST_CASE("A unit that will not follow him is not directed") {
    Scene scene = maud_and_line("at: [960, 600], race: orc");
    CHECK(scene.findings() == "direct-refused maud");
    CHECK(scene.control("u") == "none");
    CHECK_THAT(scene.play("{do: start}").answer_to("{do: join, id: maud, unit: u}"), mentions("will not follow"));
}

TEST_CASE("Animals are directed only with the skill for their kind; monsters by anyone") {
    const auto with_wolves = [](const std::string& keys) {
        return maud_and_line("at: [960, 600], " + keys, "type: animal, kind: 'Dire Wolf'").control("u");
    };
    CHECK(with_wolves("skills: [animal-control]") == "direct maud");
    CHECK(with_wolves("skills: ['animal-control:dire-wolf']") == "direct maud");
    CHECK(with_wolves("skills: ['animal-control:rat']") == "none");
    CHECK(with_wolves("items: [flute-of-animal-control]") == "none");
    CHECK(maud_and_line("at: [960, 600], race: saurian", "type: monster, kind: drake").control("u") == "direct maud");
}

TEST_CASE("A character directs one unit: the one he chooses, or else the first listed") {
    Scene undecided = maud_and_line("at: [960, 600]").unit("v", "at: [1020, 600]");
    CHECK(undecided.findings() == "direct-ambiguous maud");
    CHECK(undecided.control("u") == "direct maud");
    CHECK(undecided.control("v") == "none");

    Scene decided = maud_and_line("at: [960, 600], leads: v").unit("v", "at: [1020, 600]");
    CHECK(decided.findings() == "none");
    CHECK(decided.control("v") == "direct maud");
}

TEST_CASE("Of two characters with one unit, the higher MF leads") {
    Scene scene = maud_and_line("at: [960, 600], mf: 2").character("edric", "at: [840, 600], mf: 5");
    CHECK(scene.control("u") == "direct edric");
    CHECK(scene.fact("u", "morale_bonus") == 5);
}

TEST_CASE("The unit that he directs counts toward his CF, but only once") {
    const auto with_brigade = [](const std::string& maud, const std::string& line) {
        return maud_and_line("at: [960, 600], " + maud, line)
            .unit("a", "brigade: maud, at: [900, 660]")
            .unit("b", "brigade: maud, at: [1020, 660]");
    };
    CHECK(with_brigade("cf: 3", "").control("u") == "direct maud");
    CHECK(with_brigade("cf: 2", "").findings() == "direct-refused maud");

    Scene member = with_brigade("cf: 3", "brigade: maud");
    CHECK(member.control("u") == "direct maud");
    CHECK(member.control("a") == "brigade maud");
    CHECK(member.report().characters[0].capacity_used == 3);
}

TEST_CASE("A unit under no control takes an order test, unless it is fighting, routing or a column on a road") {
    CHECK(Scene::fantasy_warlord().unit("u").fact("u", "order_test") == 1);
    for (const std::string event : {"close-combat", "rout"}) {
        Scene scene = Scene::fantasy_warlord().unit("u").play("{do: start}, {do: event, id: u, event: " + event + "}");
        CHECK(scene.fact("u", "order_test") == 0);
    }
    const auto test_on = [](const std::string& terrain, const std::string& keys) {
        return Scene::fantasy_warlord().terrain(terrain, {880, 0}, {40, 1200}).unit("u", keys).fact("u", "order_test");
    };
    CHECK(test_on("road", "formation: column") == 0);
    CHECK(test_on("track", "formation: column") == 0);
    CHECK(test_on("road", "formation: line") == 1);
    CHECK(test_on("wood", "formation: column") == 1);
    CHECK(test_on("road", "formation: column, at: [921, 600]") == 1);
}
