// Cards, choices and who acts next, as the referee asks for them.

#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/automatic.hpp"
#include "sandtable/play/briefing.hpp"
#include "support/designer.hpp"
#include "support/mentions.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Two pairs who are fighting, and one more unit of blue's in range of red.
Scene skirmish_under(const std::string& rules, const std::string& last = "hidden: false") {
    return designer_game(rules)
        .unit("a", "at: [300, 600]")
        .unit("b", "at: [700, 600]")
        .unit("x", "side: blue, at: [300, 600, 180]")
        .unit("y", "side: blue, at: [700, 600, 180]")
        .unit("z", "side: blue, at: [500, 400, 180], " + last)
        .play("{do: start, sequence: true}");
}

play::Decision::Kind waited_for(Scene& scene) {
    return play::decisions(play::Position(scene.game())).front().kind;
}

} // namespace

TEST_CASE("Games with cards, choices and rolls to act play to their end, and can be saved at every step", "[picks]") {
    for (const char* rules : {"cards", "bag", "activation", "fights", "choices"}) {
        for (int seed = 0; seed < 4; ++seed) {
            INFO(rules << " " << seed);
            Scene scene = skirmish_under(rules);
            const auto reopen = [](const play::PlayedStep& step) {
                CHECK(!step.actions.empty());
                CHECK(io::parse_battle(io::battle_text(step.after.game()), "b.json").battle == step.after.battle());
            };
            const play::PlayedOut end = play::play_out(play::Position(scene.game()),
                                                       play::every_side(scene.battle(), play::player_named("random")),
                                                       seed, {.last_turn = 9, .on_step = reopen});
            CHECK(end.stopped_by.value_or(Refusal()).message.display().empty());
            CHECK(end.game.battle.victory);
        }
    }
}

TEST_CASE("Each card is as likely to be drawn as any other", "[picks]") {
    Scene scene = skirmish_under("bag");
    const play::Position position(scene.game());
    int blue = 0;
    for (int seed = 0; seed < 500; ++seed) {
        const Actions drawn =
            std::get<Actions>(play::actions_for(position, play::decisions(position).front(), {}, seed));
        blue += std::get<act::TakeCard>(drawn.front().what).owner == "blue" ? 1 : 0;
    }
    CHECK(blue > 265);
    CHECK(blue < 335);
}

TEST_CASE("A choice is a player's, unless there is only one option", "[picks]") {
    Scene scene = skirmish_under("bag");
    scene.play("{do: card, for: red}");
    CHECK_THAT(scene.answer_to("{do: proceed}"), mentions("name a \"player\""));
    scene.play("{do: choose, id: red, option: unit, target: a}, {do: card, for: red}, {do: proceed}");
    CHECK(scene.state("b").record.active);
    CHECK(!scene.state("a").record.active);
}

TEST_CASE("No card is drawn unasked while a unit may still move", "[picks]") {
    Scene scene = skirmish_under("cards");
    const Actions all =
        play::with_what_follows(play::Position(scene.game()), {{act::TakeCard{.owner = "z"}}}, {.rolls = true});
    CHECK(all.size() == 1);
}

TEST_CASE("The card of a hidden unit tells the enemy nothing", "[picks]") {
    Scene scene = skirmish_under("cards", "hidden: true");
    scene.play("{do: card, for: z}");
    const play::Position view = play::view_of(play::Position(scene.game()), "red");
    CHECK(io::battle_text(view.game()).find("\"z\"") == std::string::npos);
    CHECK(scene.battle().log->back().audience.side == "blue");
}

TEST_CASE("What is optional is offered before going on, and lapses with its phase", "[picks]") {
    Scene scene = skirmish_under("choices");
    const std::vector<play::Briefing> all = play::briefings(play::Position(scene.game()));
    REQUIRE(all.size() == 2);
    CHECK(all.front().picks.at(0).alternatives.at(0).piece == "x");
    CHECK(all.back().decision.kind == play::Decision::Kind::GoOn);
    CHECK_THAT(scene.play("{do: skip, id: a}").log(), mentions("a, shoot: pass."));
    scene.play("{do: next-phase}");
    CHECK_THAT(scene.answer_to("{do: choose, id: b, choice: shoot, option: volley, target: y}"),
               mentions("No such choice"));
}

TEST_CASE("A unit is asked in its go and only then, and one with no card has none", "[picks]") {
    Scene scene =
        Scene::rank_and_file()
            .house_rule("sequence: false, decks: {units: {cards: {unit: {of: unit, when: 'count > 10'}}}}, "
                        "tests: {nerve: {dice: '1d6'}}, choices: {cheer: {optional: true, options: {loudly: {}}}}, "
                        "phases: {action: {draws: units, owes: [nerve], asks: [cheer]}}")
            .unit("a", "at: [300, 900]")
            .unit("b", "at: [600, 900]")
            .unit("few", "count: 10, at: [900, 900]")
            .play("{do: start, sequence: true}");
    CHECK(waited_for(scene) == play::Decision::Kind::Draw);
    CHECK_THAT(scene.answer_to("{do: choose, id: a, option: loudly}"), mentions("not the turn"));
    scene.play("{do: card, for: a}");
    CHECK_THAT(scene.answer_to("{do: card, for: b}"), mentions("comes first"));
    scene.play("{do: test, id: a, test: nerve, result: 3}");
    CHECK(waited_for(scene) == play::Decision::Kind::Choice);
    scene.play("{do: card, for: b}, {do: test, id: b, test: nerve, result: 3}");
    CHECK_THAT(scene.answer_to("{do: choose, id: a, choice: cheer, option: loudly}"), mentions("No such choice"));
    scene.play("{do: next-phase}");
    CHECK(scene.battle().turn == 2);
    CHECK(scene.state("few").record.owes.size() == 1);
}

TEST_CASE("A fight that a recoil has parted is not fought", "[picks]") {
    Scene scene = designer_game("fights")
                      .unit("a", "at: [250, 600]")
                      .unit("b", "at: [350, 600]")
                      .unit("x", "side: blue, at: [300, 600, 180]")
                      .play("{do: start, sequence: true}, {do: test, id: a, test: fight, dice: [4, 3]}, {do: proceed}");
    CHECK_THAT(scene.log(), mentions("b, fight: no longer against x."));
    CHECK(waited_for(scene) == play::Decision::Kind::GoOn);
}

TEST_CASE("A test that a choice offers is taken only when it is chosen", "[picks]") {
    Scene scene = skirmish_under("choices");
    const std::string volley = "{do: test, id: a, test: volley, target: z, result: 1}";
    CHECK_THAT(scene.answer_to(volley), mentions("calls for no such test"));
    scene.play("{do: choose, id: a, option: volley, target: z}, " + volley);
    CHECK_THAT(scene.answer_to(volley), mentions("calls for no such test"));
}

TEST_CASE("The turn in which a battle is suddenly ended counts toward its score", "[picks]") {
    Scene scene = Scene::rank_and_file()
                      .house_rule("events: {dusk: {of: battle, effects: [{end: battle}]}}")
                      .with("scenario: {objectives: [{id: mill, at: [900, 620]}], goals: [{for: holding, points: 1, "
                            "each_turn: true}]}")
                      .unit("a")
                      .unit("x", "side: blue, at: [300, 200, 180]")
                      .play("{do: start, sequence: true}, {do: event, id: battle, event: dusk}");
    CHECK(scene.battle().victory.value().winner == "red");
}

TEST_CASE("Bases come back only where there is room, and ground is crossed once however many legs a move has",
          "[picks]") {
    Scene scene =
        designer_game("effects")
            .unit("a", "count: 8, losses: 7, at: [300, 600]")
            .unit("b", "at: [300, 640]")
            .play("{do: start}, {do: event, id: a, event: stragglers}, {do: event, id: a, event: stragglers}");
    CHECK(scene.state("a").count == 10);
    CHECK_THAT(scene.log(), mentions("no room for more"));

    Scene moss = Scene::rank_and_file()
                     .house_rule("states: {frights: {type: counter}}, terrain: {marsh: {crossing_raises: mired}}, "
                                 "events: {mired: {effects: [{add: frights}]}}")
                     .unit("a")
                     .terrain("marsh", {700, 400}, {400, 400})
                     .play("{do: start}, {do: move, id: a, dy: -15}, {do: move, id: a, dy: -15}");
    CHECK(moss.state("a").record.number("frights") == 1);
}

TEST_CASE("A phase is played again until both sides have run out of units", "[picks]") {
    Scene scene = Scene::rank_and_file()
                      .house_rule("sequence: false, choices: {who: {of: side, options: {unit: {target: friend, when: "
                                  "'!target.activated', effects: [{activate: true, on: target}]}}}}, "
                                  "phases: {action: {sides: in-turn, asks: [who], allows: [move], open_to: active, "
                                  "again: 'any(army, !activated)'}}")
                      .unit("a", "at: [300, 900]")
                      .unit("b", "at: [600, 900]")
                      .unit("x", "side: blue, at: [300, 300, 180]")
                      .play("{do: start, sequence: true}, {do: choose, id: red, option: unit, target: b}, {do: "
                            "next-phase}, {do: proceed}");
    CHECK_THAT(scene.answer_to("{do: end-turn}"), mentions("not over"));
    scene.play("{do: next-phase}, {do: proceed}");
    CHECK(scene.state("a").record.active);
    scene.play("{do: next-phase}, {do: next-phase}");
    CHECK(scene.battle().turn == 2);
}

TEST_CASE("A turn that is cut short waits for what the same result has called for", "[picks]") {
    Scene scene =
        Scene::rank_and_file()
            .house_rule(
                "sequence: false, states: {night: {of: battle}}, tests: {nerve: {dice: '1d6'}}, "
                "events: {blunder: {effects: [{set: night}, {end: turn}, {owe: nerve}]}}, facts: {blind: {is: night}}, "
                "phases: {first: {allows: [move]}, second: {allows: [move]}}")
            .unit("a")
            .play("{do: start, sequence: true}, {do: event, id: a, event: blunder}");
    CHECK(scene.fact("a", "blind") == 1);
    CHECK(waited_for(scene) == play::Decision::Kind::Tests);
    CHECK_THAT(scene.answer_to("{do: move, id: a, dy: -10}"), mentions("Nobody may begin"));
    scene.play("{do: proceed}");
    CHECK(scene.battle().turn == 2);
}
