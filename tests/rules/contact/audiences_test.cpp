#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/views.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

std::string log_seen_by(const Game& game, const std::string& side) {
    const Battle seen = rules::view_for(*game.ruleset, game.battle, side);
    std::string lines;
    for (const LogEntry& entry : *seen.log) {
        lines += entry.message.text(game.ruleset->unit) + '\n';
    }
    return lines;
}

Scene with_an_ambush() {
    return Scene::john_company()
        .unit("a", "name: Highlanders, missile_range: 300")
        .unit("x", "name: Sepoys, side: blue, at: [900, 400, 180]")
        .unit("y", "name: Lurkers, side: blue, at: [1200, 400, 180], hidden: true")
        .play("{do: start}");
}

} // namespace

TEST_CASE("Everyone reads the dice of a piece in the open, and only its side those of a hidden one") {
    Scene scene = with_an_ambush().play("{do: test, id: x, result: 13}, {do: test, id: y, result: 17}");
    CHECK_THAT(log_seen_by(scene.game(), "blue"), mentions("13") && mentions("17"));
    for (const std::string side : {"red", ""}) {
        CHECK_THAT(log_seen_by(scene.game(), side), mentions("13") && !mentions("17") && !mentions("Lurkers"));
    }
    SECTION("even once it is revealed") {
        Unit revealed = scene.state("y");
        revealed.hidden = false;
        CHECK_THAT(log_seen_by(scene.play({act::Put{.units = {revealed}}}).game(), "red"), !mentions("17"));
    }
    SECTION("or destroyed") {
        CHECK_THAT(log_seen_by(scene.play("{do: lose, id: y, count: 8}").game(), "red"), !mentions("Lurkers"));
    }
}

TEST_CASE("A secret order is in its own side's log only, and the umpire's decisions are in nobody's") {
    Scene scene = with_an_ambush().play("{do: order, id: a, order: hold}");
    scene.play("{do: order, id: x, order: reform, force: true, note: Because}");
    CHECK_THAT(log_seen_by(scene.game(), "red"), mentions("Highlanders are given") && !mentions("Sepoys"));
    CHECK_THAT(log_seen_by(scene.game(), "blue"),
               mentions("Sepoys are given") && !mentions("Highlanders") && !mentions("Because"));
    CHECK_THAT(scene.log(), mentions("Because"));
}

TEST_CASE("A handout has the lines of each turn that its side may read") {
    Scene scene = with_an_ambush().play("{do: test, id: x, result: 13}, {do: test, id: y, result: 17}");
    const Log read_then = *rules::view_for(*scene.game().ruleset, scene.battle(), "red").log;
    const rules::Handout handout(scene.play("{do: end-turn}").game(), {"red"});
    const Log& read_later = handout.game.battle.past_turns.back()->log;
    REQUIRE(read_later.size() >= read_then.size());
    CHECK(std::equal(read_then.begin(), read_then.end(), read_later.begin()));
    CHECK(std::ranges::none_of(read_later, [](const LogEntry& entry) { return has(entry.subjects, "y"); }));
}

TEST_CASE("A roll that replaces an undone one says so to those who read the roll, also after saving") {
    const std::string id = GENERATE("x", "y");
    Scene scene = with_an_ambush().play("{do: event, event: rough-terrain, id: " + id + "}");
    Action roll = GENERATE(true, false) ? Action{act::Test{.id = id, .roll = {.result = 15}}}
                                        : Action{act::Reform{.id = id, .roll = {.result = 15}}};
    roll.replaces = Message::plain("1, 2");
    const Game opened = io::parse_battle(io::battle_text(scene.play(roll).game()), "saved.battle.json");
    CHECK(opened.battle.log == scene.battle().log);
    CHECK_THAT(log_seen_by(opened, "blue"), mentions("undone: 1, 2"));
    CHECK((log_seen_by(opened, "red").find("undone: 1, 2") != std::string::npos) == (id == "x"));
}
