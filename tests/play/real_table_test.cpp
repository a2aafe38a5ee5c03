// What passes between the referee and a real table: its dice, its pointing, and its miniatures.
#include "sandtable/play/answers.hpp"
#include "sandtable/play/automatic.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/play/throws.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/score.hpp"
#include "support/catch.hpp"
#include "support/scene.hpp"

namespace sandtable::support {
namespace {

Scene facing_blocks(const std::string& keys = "name: a") {
    return Scene::rank_and_file().unit("a", "at: [900, 700], " + keys).unit("b", "side: blue, at: [900, 550, 180]");
}

/// "total 9", "dice 3 4", "outcome holds", or the complaint.
std::string reading_of(Scene& scene, const act::Test& test, std::string_view typed) {
    const auto reading = play::Throw(play::Position(scene.game()), test).read(typed, 1);
    const auto* roll = std::get_if<act::Roll>(&reading);
    if (!roll) {
        return std::get<Message>(reading).display();
    }
    if (roll->result || !roll->outcome.empty()) {
        return roll->result ? fmt::format("total {}", *roll->result) : "outcome " + roll->outcome;
    }
    return fmt::format("dice {}", fmt::join(roll->dice, " "));
}

std::string phrase_of(Scene& scene, const HeldOrders& orders) {
    return rules::orders_phrase(*scene.game().ruleset, scene.battle(), orders).display(LengthUnit::Inch);
}

std::string chores_after(Scene& scene, const std::string& actions) {
    const Battle before = scene.battle();
    std::string text;
    for (const play::Chore& chore :
         play::chores_between(*scene.game().ruleset, before, scene.play(actions).battle(), LengthUnit::Inch)) {
        text += (text.empty() ? "" : "; ") + chore.text.display();
    }
    return text;
}

} // namespace

TEST_CASE("A typed number is what the dice come to, and the modifiers are added") {
    Scene scene = facing_blocks().play("{do: start}");
    const act::Test nerve{"a", {.bonus = 2}, "nerve"};
    const int added = play::Throw(play::Position(scene.game()), nerve).sheet().added;
    CHECK(reading_of(scene, nerve, " 7 ") == fmt::format("total {}", 7 + added));
    CHECK(reading_of(scene, nerve, "=7") == "total 7");
    CHECK(reading_of(scene, nerve, "3, 4") == "dice 3 4");
    CHECK(reading_of(scene, nerve, "WAV") == "outcome wavers");
    CHECK(reading_of(scene, nerve, "13") == "2d6 cannot come to 13.");
    CHECK(reading_of(scene, nerve, "1") == "2d6 cannot come to 1.");
    CHECK(reading_of(scene, nerve, "seven").starts_with("Type a number"));
    CHECK(reading_of(scene, nerve, "").starts_with("dice "));
}

TEST_CASE("Where doubles matter, the sum of the dice will not do") {
    Scene scene = facing_blocks().house_rule("tests: {rally: {results: {mad: {when: doubles}}}}").play("{do: start}");
    CHECK(reading_of(scene, {"a", {}, "rally"}, "8").starts_with("These rules look at each die"));
    CHECK(reading_of(scene, {"a", {}, "rally"}, "4 4") == "dice 4 4");
}

TEST_CASE("A count of casualties that the target does not have is taken for a slip") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b", "side: blue, at: [900, 500, 180]").play("{do: start}");
    const act::Test shot{"a", {}, "combat", "b"};
    CHECK(reading_of(scene, shot, "3") == "total 3");
    CHECK(reading_of(scene, shot, "47").starts_with("That is more than the 10"));
    CHECK(reading_of(scene, shot, "=47") == "total 47");
    CHECK(reading_of(scene, shot, "") == "Type the number of casualties caused.");
}

TEST_CASE("The owner is asked for an end only where the hits may reach the front rank") {
    const auto may_narrow = [](const std::string& attacker, const std::string& target) {
        Scene scene = Scene::rank_and_file()
                          .unit("a", "at: [900, 700], " + attacker)
                          .unit("b", "side: blue, at: [900, 700, 180], " + target)
                          .play("{do: start}");
        return play::Throw(play::Position(scene.game()), {"a", {}, "melee", "b"}).unit_it_may_narrow() != nullptr;
    };
    CHECK_FALSE(may_narrow("count: 20, files: 5", "count: 20, files: 5"));
    CHECK(may_narrow("count: 20, files: 5", "count: 10, files: 5"));
    CHECK_FALSE(may_narrow("count: 20, files: 5", "count: 1, files: 1"));
}

TEST_CASE("A test that a phase calls for says why") {
    const auto why = [](const std::string& owes) {
        Scene scene = facing_blocks()
                          .house_rule("phases: {rally: {owes: {rally: " + owes + "}}}")
                          .play("{do: start, sequence: true}");
        return play::decisions(play::Position(scene.game())).at(0).owed.at(0).why.display();
    };
    CHECK(why("{when: true, why: 'They are restless.'}") == "They are restless.");
    CHECK(why("true") == "The phase \"Rally\" calls for it.");
}

TEST_CASE("A card and the log show all that is added to the dice") {
    Scene scene = facing_blocks("name: a, resolve: 1").play("{do: start}");
    const play::Throw thrown(play::Position(scene.game()), {"a", {.bonus = 9}, "rally"});
    CHECK_THAT(thrown.what_is_needed().display(), mentions(fmt::format("before the +{}", thrown.sheet().added)));
    scene.play("{do: test, id: a, test: rally, dice: [5, 3], bonus: -2, force: true}");
    CHECK_THAT(scene.log(), mentions("score 7 in the rally test (dice 5, 3; Discipline +1; other -2)"));
}

TEST_CASE("A card asks for no number beyond what the dice can show") {
    Scene scene = facing_blocks().play("{do: start}");
    const auto needed = [&](int bonus) {
        return play::Throw(play::Position(scene.game()), {"a", {.bonus = bonus}, "rally"}).what_is_needed().display();
    };
    CHECK(needed(0) == "Steady on 7+, Shaken on 4+");
    CHECK(needed(3) == "Steady on 4+, Shaken on 2+ (the dice alone, before the +3)");
    CHECK(needed(9) == "Steady on 2+ (the dice alone, before the +9)");
    CHECK(needed(-6) == "Shaken on 10+ (the dice alone, before the -6)");
}

TEST_CASE("A shot at another than the ordered target says why, and its arrow follows it") {
    Scene scene = Scene::rank_and_file()
                      .unit("a", "at: [900, 700]")
                      .unit("s", "weapons: [bow], at: [600, 800]")
                      .unit("b", "name: Orcs, side: blue, at: [900, 550, 180]")
                      .unit("c", "side: blue, at: [500, 500, 180]")
                      .play("{do: proceed}, {do: order, id: a, order: charge, target: b}, "
                            "{do: order, id: s, order: hold, target: b}");
    while (scene.battle().stage->phase != "shooting") {
        scene.play("{do: proceed}");
    }
    const play::Position position(scene.game());
    const rules::Owed shot = play::decisions(position).at(0).owed.at(0);
    CHECK(shot.target == "c");
    CHECK_THAT(shot.why.display(), mentions("Their order named Orcs"));
    CHECK(play::order_paths(scene.game(), position.report()).at(0).points.back().x < 600);
}

TEST_CASE("A unit that may take a new order is told who charges it") {
    Scene scene = Scene::john_company()
                      .unit("a", "name: Highlanders, move: 200, charge_bonus: 100, at: [900, 700]")
                      .unit("b", "side: blue, move: 200, at: [900, 550, 180]")
                      .play("{do: proceed}, {do: order, id: a, order: charge, target: b}, "
                            "{do: order, id: b, order: hold}, {do: proceed}, "
                            "{do: test, id: a, test: reaction, outcome: resolute}, "
                            "{do: test, id: a, test: extra-move, result: 2}, {do: proceed}");
    const rules::Owed owed = play::decisions(play::Position(scene.game())).at(0).owed.at(0);
    CHECK(scene.battle().id_of(owed.subject) == "b");
    CHECK(owed.why.display() == "They are being charged by Highlanders.");
}

TEST_CASE("A unit that takes to flight is to be marked") {
    Scene scene = facing_blocks().play("{do: start}");
    CHECK_THAT(chores_after(scene, "{do: set, id: a, values: {routing: true}}"), mentions("Mark a: routing"));
}

TEST_CASE("A charge is an order while orders are given, and is simply made in free play") {
    const auto order_after = [](const std::string& action) {
        Scene scene = facing_blocks().play(action);
        return play::order_to_charge(scene.game(), *scene.battle().unit("a")) != nullptr;
    };
    CHECK(order_after("{do: proceed}"));
    CHECK_FALSE(order_after("{do: start}"));
}

TEST_CASE("Pointing at the ground gives the orders that go there") {
    Scene scene = facing_blocks().play("{do: proceed}");
    const auto toward = [&](Vec shift) {
        return phrase_of(scene, play::orders_toward(play::Position(scene.game()), {"a"}, shift, LengthUnit::Inch));
    };
    CHECK(toward({2, -50}) == "Advance: 2 in");
    CHECK(toward({0, -400}) == "Advance");
    CHECK(toward({5, 26}) == "Retire: 1 in");
    CHECK(toward({0, -1}).empty());
    // A quarter wheel about the right corner puts the middle of a front of 100 mm there and 50 mm ahead.
    CHECK(toward({50 + 76.2, -50}) == "Wheel: 90° right, then Advance: 3 in");
    CHECK(toward({-50, -50}) == "Wheel: 90° left");
}

TEST_CASE("Pointing at an enemy shoots at that one, although another is nearer") {
    Scene scene = facing_blocks("weapons: [bow]").unit("far", "side: blue, at: [1100, 400, 180]").play("{do: proceed}");
    for (const Action& action : play::giving({"a"}, play::orders_against(play::Position(scene.game()), {"a"}, "far"))) {
        scene.play(action);
    }
    while (play::decisions(play::Position(scene.game())).front().kind == play::Decision::Kind::GoOn) {
        scene.play("{do: next-phase}");
    }
    CHECK(play::decisions(play::Position(scene.game())).front().owed.at(0).target == "far");
}

TEST_CASE("What needs nobody follows by itself, and stops at the dice") {
    Scene scene = facing_blocks().play("{do: proceed}, {do: order, ids: [a], order: charge, target: b}");
    const bool rolls = GENERATE(false, true);
    for (int enters = 0;
         enters < 2 && play::decisions(play::Position(scene.game())).front().kind == play::Decision::Kind::GoOn &&
         scene.battle().stage->turn_of == "red";
         ++enters) {
        for (const Action& action :
             play::with_what_follows(play::Position(scene.game()), {{act::NextPhase{}}}, {.rolls = rolls})) {
            scene.play(action);
        }
    }
    CHECK(scene.state("a").this_turn.met_enemy);
    CHECK((scene.log().find("melee against") != std::string::npos) == rolls);
}

TEST_CASE("Lengths are those that a tape shows") {
    CHECK(play::tape_text(11.8 * 25.4, LengthUnit::Inch) == "11¾ in");
    CHECK(play::tape_text(0.45 * 25.4, LengthUnit::Inch) == "½ in");
    CHECK(play::tape_text(3.95 * 25.4, LengthUnit::Inch) == "4 in");
    CHECK(play::tape_text(63.2, LengthUnit::Centimetre) == "6.5 cm");
}

TEST_CASE("The list for the real table says what to do with the miniatures") {
    Scene scene = facing_blocks().unit("c", "at: [300, 900]").play("{do: start}");
    CHECK(chores_after(scene, "{do: move, ids: [a, c], dy: -25.4}") == "Move a and c forward 1 in");
    CHECK(chores_after(
              scene, "{do: wheel, ids: [c], degrees: 90, force: true}, {do: move, ids: [c], dx: 50.8, force: true}") ==
          "Wheel c 90° right, then forward 2 in");
    CHECK(chores_after(scene, "{do: pivot, ids: [c], degrees: 180, force: true}") == "Turn c about");
    CHECK(chores_after(scene, "{do: set, id: b, values: {hits_held: 2}}").empty());
    CHECK(chores_after(scene, "{do: lose, id: b, count: 2}").starts_with("Take 2 models from b"));
    CHECK(chores_after(scene, "{do: lose, id: c, count: 20}").starts_with("Take c off the table"));
}

TEST_CASE("The list names the end that losses come from, and takes off a unit that has run over the edge") {
    Scene scene = facing_blocks("count: 5, files: 5").play("{do: start}");
    CHECK(chores_after(scene, "{do: lose, id: a, from: left}") == "Take 1 model from a, at the left end");
    CHECK(chores_after(scene, "{do: move, ids: [b], dy: -700, because: rout, force: true}") == "Take b off the table");
}

TEST_CASE("Troops that only carry missiles charge an enemy whom they can reach") {
    for (const auto& [weapon, order] : {std::pair("javelin", "Charge: b"), {"bow", "Hold, and shoot at b"}}) {
        Scene scene = facing_blocks(fmt::format("weapons: [{}]", weapon)).play("{do: proceed}");
        CHECK(phrase_of(scene, play::orders_against(play::Position(scene.game()), {"a"}, "b")) == order);
    }
}

TEST_CASE("Matching the table costs nothing, in any phase, and is logged") {
    Scene scene = facing_blocks().play("{do: proceed}");
    CHECK(scene.answer_to("{do: move, ids: [b], dx: 500}") != "allowed");
    const std::optional<Stage> stage = scene.battle().stage;
    scene.play("{do: move, ids: [b], dx: 500, match: true}, {do: wheel, ids: [b], degrees: 90, match: true}");
    CHECK(scene.state("b").at->facing == 270);
    CHECK(scene.state("b").this_turn == TurnState());
    CHECK(scene.battle().stage == stage);
    CHECK(scene.log().find("Set to match the real table: b.") != std::string::npos);
    CHECK(scene.answer_to("{do: lose, id: b, match: true}").find("can match the table") != std::string::npos);
}

TEST_CASE("The score counts the units that stand, and knows the last turn") {
    Scene scene = facing_blocks().unit("c", "at: [300, 900]").unit("d", "at: [1500, 900]");
    scene.play("{do: start}, {do: lose, id: c, count: 20}, {do: event, id: d, event: rout}");
    const rules::Score score = rules::score_of(play::Position(scene.game()));
    CHECK(score.sides.at(0).standing == 1);
    CHECK(score.sides.at(0).units == 3);
    CHECK(score.sides.at(0).points == Approx(1.0 / 3));
    CHECK(score.last_turn == 8);
}

TEST_CASE("Those who give ground are moved before those who follow them up") {
    Scene scene = facing_blocks();
    CHECK(chores_after(scene, "{do: move, ids: [a, b], dy: -25.4}") == "Move b back 1 in; Move a forward 1 in");
}

} // namespace sandtable::support
