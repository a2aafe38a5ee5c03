#include "sandtable/rules/markers.hpp"

#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/views.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

Scene numbered(Scene scene) {
    return scene.play(Action{rules::missing_markers(scene.battle(), {.umpire = true})});
}

Scene two_marked_units() {
    return numbered(
        Scene::fantasy_warlord().unit("u1", "name: Spears").unit("u2", "name: Bows, hidden: true, at: [300, 300]"));
}

int tag_on(const Battle& battle, const std::string& piece) {
    return rules::marker_on(*battle.markers, piece)->tag;
}

} // namespace

TEST_CASE("A marker's number is never given out again, and no new piece inherits its card") {
    Scene scene = two_marked_units();
    const int spent = tag_on(scene.battle(), "u2");
    CHECK(rules::missing_markers(scene.battle()).markers.empty());
    CHECK_FALSE(rules::marker_on(*rules::view_for(*scene.game().ruleset, scene.battle(), "blue").markers, "u2"));

    scene.play("{do: remove, pieces: [u2]}");
    CHECK(scene.battle().unused_id("u") == "u3");
    scene = numbered(scene.play("{do: put, units: [{id: u3, side: red, type: infantry, count: 5}]}"));
    const Battle saved = io::parse_battle(io::battle_text(scene.game()), "a.battle.json").battle;
    CHECK(saved.markers == scene.battle().markers);
    CHECK(tag_on(saved, "u3") != spent);
}

TEST_CASE("The corner cards stay in the corners when the table changes size") {
    Scene scene = two_marked_units();
    Setting setting = scene.battle();
    setting.table = {2000, 1000};
    CHECK(scene.play(Action{act::SetUp{setting}}).battle().markers->at(2).at == Pose{{1975, 950}, 0});
}

TEST_CASE("An army keeps its markers, and takes them into a battle that has not used their numbers") {
    Scene first = two_marked_units();
    const Ruleset& ruleset = *first.game().ruleset;
    const Scratch folder;
    io::save_army(io::army_of(first.game(), "red"), ruleset, folder.path("red.army.json"));
    const io::Roster roster =
        io::roster_of(io::parse_army(folder.read("red.army.json"), "red.army.json", ruleset), io::Strength::Mustered);

    Scene second = Scene::fantasy_warlord().unit("u1", "side: blue");
    second.play(Action{act::Mark{{{.tag = tag_on(first.battle(), "u2"), .size = 20, .on = "u1"}}}});
    const auto joined =
        std::get<Applied>(rules::apply_all(ruleset, second.battle(), io::enlist(second.battle(), roster, "red")));
    CHECK(tag_on(joined.battle, "u2") == tag_on(first.battle(), "u1"));
    CHECK(rules::unmarked_pieces(joined.battle, {.umpire = true}) == 1);
    CHECK_THAT(joined.log.back().message.display(), mentions("Bows will need a new card"));
}

TEST_CASE("A file with a marker that makes no sense is refused, with the place") {
    const auto opening = [](const std::string& markers) {
        return Scene::fantasy_warlord().unit("a").with("markers: " + markers).game();
    };
    CHECK_THROWS_WITH(opening("[{tag: 1, size: 20}, {tag: 1, size: 20}]"),
                      mentions("markers[1].tag") && mentions("twice"));
    CHECK_THROWS_WITH(opening("[{tag: 587, size: 20}]"), mentions("markers[0].tag"));
    CHECK(opening("[smoke, casualties]").battle.extras.size() == 1);
}
