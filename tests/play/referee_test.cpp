#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/briefing.hpp"
#include "sandtable/play/headings.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <set>

namespace sandtable::support {
namespace {

/// Rank and File: a block of each side, facing each other 15 cm apart.
Scene two_blocks() {
    return Scene::rank_and_file().unit("a", "at: [900, 700]").unit("b", "side: blue, at: [900, 550, 180]");
}

/// "orders red, orders blue", as the umpire or one side is told.
std::string waited_for(Scene& scene, const std::string& side = {}) {
    std::string text;
    for (const play::Briefing& briefing : play::briefings(play::Position(scene.game()), side)) {
        text += (text.empty() ? "" : ", ") + std::string(spelling(briefing.decision.kind));
        for (const std::string& id : briefing.decision.sides) {
            text += ' ' + id;
        }
    }
    return text;
}

std::string heading_of(Scene& scene) {
    return play::heading(scene.game()).text(LengthUnit::Inch);
}

const play::OrderChoice& choice_of(const std::vector<play::OrderChoice>& choices, const std::string& order) {
    return *std::ranges::find(choices, order, [](const play::OrderChoice& each) { return each.order->id; });
}

} // namespace

TEST_CASE("Proceeding starts the battle, passes the empty phases, and leaves orders to the players") {
    Scene scene = two_blocks();
    CHECK(waited_for(scene) == "go-on");
    CHECK(heading_of(scene) == "Deployment");
    scene.play("{do: proceed}");
    CHECK(heading_of(scene) == "Turn 1 · Orders: red");
    CHECK(waited_for(scene) == "orders red");
    CHECK(waited_for(scene, "blue") == "wait");
    CHECK_THAT(scene.answer_to("{do: proceed}"), mentions("waits for the orders of red"));
    CHECK_FALSE(scene.play("{do: proceed, player: random, seed: 3}").state("a").orders.empty());
}

TEST_CASE("A charge is carried out, and both sides of its fight are one decision") {
    Scene scene = two_blocks().play("{do: proceed}, {do: order, id: a, order: charge}, {do: proceed}");
    CHECK(waited_for(scene) == "moves red");
    scene.play("{do: proceed}");
    CHECK(scene.state("a").opponents == Ids{"b"});
    while (waited_for(scene) == "go-on") {
        scene.play("{do: proceed}");
    }
    REQUIRE(waited_for(scene) == "tests red blue");
    const play::Briefing fight = play::briefings(play::Position(scene.game())).front();
    REQUIRE(fight.tests.size() == 2);
    CHECK(fight.tests[0].sheet.score == 4);
    CHECK(fight.tests[1].sheet.score == 5);
    CHECK_FALSE(fight.tests[0].why.empty());

    const auto after = [&](int seed) {
        return Scene(scene).play("{do: proceed, seed: " + std::to_string(seed) + "}").log();
    };
    CHECK(after(7) == after(7));
    CHECK(std::set{after(1), after(2), after(3), after(4)}.size() > 1);
}

TEST_CASE("Orders that are not legal are listed with the reason") {
    Scene scene = two_blocks().unit("behind", "side: blue, at: [900, 1000]").play("{do: proceed}");
    const std::vector<play::OrderChoice> choices = play::order_choices(play::Position(scene.game()), 0);
    CHECK(choice_of(choices, "advance").legal());
    CHECK_THAT(choice_of(choices, "reform").why_not.display(), mentions("disordered"));
    const play::Choices& targets = choice_of(choices, "charge").choices;
    REQUIRE(targets.size() == 2);
    CHECK(targets[0].id == "b");
    CHECK(targets[0].legal());
    CHECK(targets[0].distance == Approx(150));
    CHECK_FALSE(targets[1].legal());
}

TEST_CASE("A side is offered no hidden enemy as a target") {
    Scene scene = two_blocks().unit("lurkers", "side: blue, hidden: true, at: [1050, 600, 180]").play("{do: proceed}");
    const std::vector<play::Briefing> asked = play::briefings(play::Position(scene.game()), "red");
    const play::Choices& targets = choice_of(asked.front().units.at(0).orders, "charge").choices;
    REQUIRE(targets.size() == 1);
    CHECK(targets.front().id == "b");
}

TEST_CASE("Proceeding is refused where the rules lack a value, and goes on once the outcome is given") {
    Scene scene = Scene::fantasy_warlord().unit("a", "move: 100").play("{do: proceed}");
    CHECK(waited_for(scene) == "tests red");
    CHECK_THAT(scene.answer_to("{do: proceed}"), mentions("cannot roll the test"));
    scene.play("{do: test, id: a, test: order-test, outcome: pass}, {do: proceed}");
    CHECK(scene.battle().stage->phase == "orders");
}

TEST_CASE("A rule that cannot be worked out is reported, and is not read as nothing owed") {
    Scene scene = Scene::john_company()
                      .house_rule("sequence: false, orders: {go: {allows: [move]}},"
                                  "phases: {plan: {allows: [order], needs_order: '1 / (count - 8)'}}")
                      .unit("a")
                      .play("{do: start, sequence: true}");
    CHECK(waited_for(scene) == "stuck");
    CHECK_THAT(scene.answer_to("{do: proceed}"), mentions("cannot say what is owed"));
    CHECK(scene.answer_to("{do: next-phase}") != "allowed");
}

TEST_CASE("A battle that is over leads nowhere, unless the umpire goes on in free play") {
    Scene scene = two_blocks().play("{do: proceed}, {do: lose, id: b, count: 20}");
    while (!scene.battle().victory) {
        scene.play("{do: proceed, player: random, seed: 1}");
    }
    CHECK(scene.battle().turn == 1);
    CHECK(heading_of(scene) == "Turn 1 · Over: victory to red");
    CHECK(waited_for(scene) == "over");
    CHECK(waited_for(scene, "blue") == "over");
    for (const char* step : {"{do: proceed}", "{do: next-phase}", "{do: end-turn}", "{do: end-turn, force: true}"}) {
        CHECK_THAT(scene.answer_to(step), mentions("over"));
    }
    CHECK(scene.play("{do: free-play}").battle().state() == BattleState::FreePlay);
}

TEST_CASE("The umpire can drop to free play in mid-game, and take up the phases again with the next turn") {
    Scene scene = two_blocks().play("{do: proceed}");
    CHECK(scene.answer_to("{do: move, id: b, dy: 20}") != "allowed");
    scene.play("{do: free-play}, {do: move, id: b, dy: 20}");
    CHECK(heading_of(scene) == "Turn 1 · Free play");
    CHECK(waited_for(scene) == "go-on");
    scene.play("{do: end-turn, sequence: true}, {do: proceed}");
    CHECK(heading_of(scene) == "Turn 2 · Orders: red");
}

TEST_CASE("Ending the turn passes the phases that are left, if they owe nothing") {
    Scene scene = Scene::fantasy_warlord().unit("a", "move: 100, at: [300, 600]").play("{do: proceed}");
    CHECK_THAT(scene.answer_to("{do: next-phase}"), mentions("still owed"));
    CHECK_THAT(scene.play("{do: skip, id: a}").log(), mentions("The umpire skips"));
    scene.play("{do: next-phase}, {do: order, id: a, order: hold}, {do: proceed}");
    CHECK(scene.battle().stage->phase == "moves");
    for (const Action& action : play::ending_turn(scene.game())) {
        scene.play(action);
    }
    CHECK(scene.battle().turn == 2);
    CHECK(scene.battle().stage->phase == "order-tests");
}

TEST_CASE("The dice are fair, and differ by seed, thrower and purpose") {
    const Battle battle = two_blocks().battle();
    const auto faces = [&](play::Seed seed, const std::string& thrower, const std::string& purpose) {
        play::Dice dice(seed, battle, thrower, {purpose});
        std::vector<int> shown(12);
        std::ranges::generate(shown, [&] { return dice.roll(6); });
        return shown;
    };
    CHECK(faces(1, "a", "melee") == faces(1, "a", "melee"));
    CHECK(std::set{faces(1, "a", "melee"), faces(2, "a", "melee"), faces(1, "b", "melee"), faces(1, "a", "nerve")}
              .size() == 4);

    std::map<int, int> first_faces;
    for (play::Seed seed = 0; seed < 6000; ++seed) {
        ++first_faces[faces(seed, "a", "melee").front()];
    }
    REQUIRE(first_faces.size() == 6);
    for (const auto& [face, times] : first_faces) {
        CHECK(times == Approx(1000).margin(100));
    }
}

} // namespace sandtable::support
