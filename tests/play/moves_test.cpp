#include "sandtable/play/moves.hpp"
#include "sandtable/play/passing.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

namespace sandtable::support {
namespace {

std::vector<rules::Owed> owed_in(Scene& scene) {
    return rules::owed_now(rules::Position(scene.game()));
}

/// "test morale b, carry-out charge a"
std::string agenda_of(Scene& scene) {
    std::string text;
    for (const rules::Owed& owed : owed_in(scene)) {
        text += (text.empty() ? "" : ", ") + std::string(spelling(owed.kind)) + ' ' + owed.id + ' ' +
                scene.battle().id_of(owed.subject);
    }
    return text;
}

Scene& play_all(Scene& scene, const Actions& actions) {
    for (const Action& action : actions) {
        scene.play(action);
    }
    return scene;
}

play::Proposal make_moves(Scene& scene, const play::Adjustments& adjustments = {}) {
    play::Proposal plan = play::propose_moves(scene.game(), owed_in(scene), adjustments);
    play_all(scene, plan.actions);
    return plan;
}

/// Skips all that is owed on the way.
Scene& skip_to(Scene& scene, const std::string& phase) {
    while (scene.battle().stage->phase != phase) {
        const std::vector<rules::Owed> owed = owed_in(scene);
        scene.play(owed.empty() ? Action{act::NextPhase{}} : rules::skipping(scene.battle(), owed.front()));
    }
    return scene;
}

Scene& give_orders(Scene& scene, const std::string& orders) {
    return skip_to(scene.play("{do: start, sequence: true}"), "orders").play(orders);
}

std::string note_of(const play::Proposal& plan) {
    return plan.moves.front().note.text(LengthUnit::Centimetre);
}

const char* const foe = "side: blue, race: orc, move: 160, charge_bonus: 60, ";
const char* const own = "move: 160, charge_bonus: 60, ";

} // namespace

TEST_CASE("A brigade advances at the pace of its slowest, with its commander") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 160, brigade: c, at: [300, 800]")
                      .unit("b", "move: 120, brigade: c, at: [420, 800]")
                      .character("c", "at: [360, 860]");
    skip_to(give_orders(scene, "{do: order, ids: [a, b], order: advance}"), "moves");
    CHECK(agenda_of(scene) == "carry-out advance a, carry-out advance b");
    CHECK(make_moves(scene).moves.size() == 1);
    CHECK(scene.place("a") == "300 680 0");
    CHECK(scene.place("c") == "360 740 0");
    CHECK(agenda_of(scene).empty());
}

TEST_CASE("A commander who has gone round with a wheel still keeps up with the advance") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 240, brigade: c, at: [300, 800]")
                      .unit("b", "move: 240, brigade: c, at: [420, 800]")
                      .character("c", "move: 300, at: [360, 880]");
    give_orders(scene, "{do: order, ids: [a, b], order: wheel, degrees: 10}, "
                       "{do: order, ids: [a, b], order: advance, add: true}");
    make_moves(skip_to(scene, "moves"));
    CHECK(scene.laid("a").at->position.y < 600);
    CHECK(scene.findings() == "none");
}

TEST_CASE("A commander catches up with those of his brigade who have charged") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", std::string(own) + "brigade: c, at: [300, 800]")
                      .unit("b", std::string(own) + "brigade: c, at: [420, 800]")
                      .character("c", "move: 300, at: [360, 860]")
                      .unit("x", std::string(foe) + "count: 24, files: 12, at: [360, 680, 180]")
                      .unit("y", std::string(foe) + "at: [1200, 200, 180]");
    give_orders(scene, "{do: order, ids: [a, b], order: charge, target: x}, {do: order, id: x, order: hold}, "
                       "{do: order, id: y, order: advance}");
    make_moves(skip_to(scene, "charges"));
    REQUIRE(scene.findings() != "none");
    make_moves(skip_to(scene, "moves"));
    CHECK(scene.findings() == "none");
}

TEST_CASE("Each order that moves a unit is carried out") {
    const auto [order, facing] = GENERATE(table<std::string, double>({{"wheel, degrees: -45", 315},
                                                                      {"wheel, degrees: 20", 20},
                                                                      {"about-face", 180},
                                                                      {"retire, distance: 30", 0},
                                                                      {"advance", 0}}));
    Scene scene = Scene::fantasy_warlord().unit("a", "move: 160, at: [300, 800]");
    skip_to(give_orders(scene, "{do: order, ids: [a], order: " + order + "}"), "moves");
    CHECK(note_of(make_moves(scene)).empty());
    CHECK(normal_angle(scene.state("a").at->facing) == Approx(facing));
    CHECK(scene.place("a") != "300 800 0");
}

TEST_CASE("A charge is forecast at the pace that it will have, and two chargers may stand side by side") {
    Scene scene = Scene::fantasy_warlord().with("ruleset: rank-and-file");
    scene.unit("a", "race: null, formation: block, at: [835, 800]")
        .unit("b", "race: null, formation: block, at: [965, 800]");
    scene.unit("foe", "side: blue, race: null, formation: block, count: 20, files: 10, at: [900, 640, 180]");
    give_orders(scene, "{do: order, ids: [a, b], order: charge, target: foe}");
    CHECK_THAT(play::charge_forecast(scene.game(), "a", "foe").text(LengthUnit::Inch), mentions("reaches the front"));
    make_moves(skip_to(scene, "charges"));
    CHECK(scene.is("a", "engaged"));
    CHECK(scene.is("b", "engaged"));
    CHECK(scene.report().legal());
}

TEST_CASE("Fire on a battery takes crew, and not guns") {
    Scene scene = Scene::john_company().unit("a", "missile_range: 300");
    scene.unit("guns",
               "side: blue, type: artillery, count: 2, files: 2, gun: unlimbered, base: [20, 20], at: [900, 450, 180]");
    scene.play("{do: start}, {do: test, id: a, test: fire, target: guns, result: 1}");
    CHECK(scene.state("guns").count == 2);
    CHECK(scene.state("guns").crew_lost == 1);
}

TEST_CASE("Those who advance do not leave behind a unit of their brigade that stays") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 160, brigade: c, at: [300, 800]")
                      .unit("b", "move: 160, brigade: c, at: [420, 800]")
                      .character("c", "at: null, leads: b");
    skip_to(give_orders(scene, "{do: order, id: a, order: advance}, {do: order, id: b, order: hold}"), "moves");
    CHECK_THAT(note_of(make_moves(scene)), mentions("the limit is 5 cm"));
    CHECK(scene.findings() == "none");
    CHECK(scene.laid("a").at->position.y == Approx(717).margin(3));
}

TEST_CASE("Two units that advance on each other share the ground, and halt 5 cm apart") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 200, at: [300, 600]")
                      .unit("b", "side: blue, move: 100, at: [300, 400, 180]");
    make_moves(skip_to(give_orders(scene, "{do: order, ids: [a, b], order: advance}"), "moves"));
    CHECK(scene.place("a") == "300 500 0");
    CHECK(scene.place("b") == "300 450 180");
    CHECK_THAT(scene.answer_to("{do: move, id: a, dy: -5}"), mentions("must halt 5 cm from"));
}

TEST_CASE("The halt is for an enemy in the way, and only in the sequence of play") {
    Scene passing =
        Scene::fantasy_warlord().unit("a", "move: 300, at: [300, 600]").unit("b", "side: blue, at: [420, 450, 180]");
    CHECK(skip_to(passing.play("{do: start, sequence: true}"), "moves").answer_to("{do: move, id: a, dy: -250}") ==
          "allowed");
    Scene character = Scene::fantasy_warlord()
                          .unit("a", "move: 300, at: [300, 600]")
                          .character("c", "side: blue, at: [300, 450, 180]");
    CHECK(Scene(character).play("{do: start}").answer_to("{do: move, id: a, dy: -140}") == "allowed");
    skip_to(character.play("{do: start, sequence: true}"), "moves");
    CHECK(character.answer_to("{do: move, id: a, dy: -100}") == "allowed");
    CHECK_THAT(character.answer_to("{do: move, id: a, dy: -101}"), mentions("must halt"));
}

TEST_CASE("A unit is held to its orders, and changes formation once a turn at the ruleset's cost") {
    Scene scene = Scene::fantasy_warlord()
                      .house_rule("version: 2, tables: {change_costs: {rows: {human: 0.5}}}")
                      .unit("a", "move: 160, at: [300, 600]")
                      .unit("b", "move: 160, count: 20, at: [700, 600]");
    give_orders(scene,
                "{do: order, id: a, order: advance}, {do: order, id: b, order: change-formation, formation: column}");
    CHECK_THAT(scene.answer_to("{do: order, id: a, order: hold, add: true}"), mentions("together with another"));
    CHECK_THAT(skip_to(scene, "charges").answer_to("{do: move, id: a, dy: -50}"), mentions("nothing to do"));
    skip_to(scene, "moves");
    CHECK(scene.answer_to("{do: move, id: a, dy: -50}") == "allowed");
    for (const char* against :
         {"{do: move, id: a, dy: 50}", "{do: move, id: a, dx: 50}", "{do: wheel, id: a, degrees: 30}",
          "{do: form, id: a, files: 10}", "{do: pivot, id: a, degrees: 180}",
          "{do: place, id: a, at: {x: 300, y: 650}}", "{do: form, id: b, formation: hedgehog}",
          "{do: form, id: b, formation: column, open: true}"}) {
        CHECK_THAT(scene.answer_to(against), mentions("does not allow that"));
    }
    scene.play("{do: form, id: b, formation: column}");
    CHECK(scene.state("b").this_turn.move_left == 0.5);
    CHECK_THAT(scene.answer_to("{do: form, id: b, files: 2}"), mentions("once this turn"));
}

TEST_CASE("A charge goes half way, is tested against, and then goes home through a ford") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", own + std::string("at: [300, 600]"))
                      .unit("b", foe + std::string("at: [330, 420, 190]"))
                      .terrain("ford", {0, 450}, {900, 20});
    skip_to(give_orders(scene, "{do: order, id: a, order: charge}"), "charges");
    CHECK(scene.state("a").orders.front().target == "b");
    CHECK(*make_moves(scene).moves.front().distance == Approx(110).margin(0.1));
    CHECK(agenda_of(scene) == "test morale b");
    scene.play("{do: test, id: b, test: morale, outcome: carry-on}, {do: next-phase}");
    CHECK(agenda_of(scene) == "test reaction-test b");
    scene.play("{do: test, id: b, test: reaction-test, outcome: pass}");
    CHECK(scene.answer_to("{do: order, id: b, order: counter-charge}") == "allowed");

    CHECK(note_of(make_moves(skip_to(scene, "contact"))) == "reaches the front of b");
    CHECK(scene.laid("a").at->facing == Approx(10));
    CHECK(scene.state("a").opponents == Ids{"b"});
    CHECK(cause_text(*scene.game().ruleset, disordered_since(*scene.game().ruleset, scene.state("a"))) ==
          "charged through a ford");
    CHECK(scene.findings() == "none");
    CHECK(agenda_of(scene.play("{do: next-phase}")) == "test combat a, test combat b");
}

TEST_CASE("A charge in the flank disorders its target, which must test its morale") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", own + std::string("at: [300, 600]"))
                      .unit("b", foe + std::string("at: [280, 480, 270]"));
    CHECK(play::charge_forecast(scene.game(), "a", "b").display() == "reaches the flank of b");
    Scene free = scene;
    play_all(free.play("{do: start}"), play::propose_charge(free.game(), "a", "b").actions);
    CHECK(free.is("b", "disordered"));
    CHECK(free.is("a", "engaged"));
    CHECK(agenda_of(free).empty());
    make_moves(skip_to(give_orders(scene, "{do: order, id: a, order: charge}"), "charges"));
    CHECK(scene.is("b", "disordered"));
    CHECK(agenda_of(scene) == "test morale b");
}

TEST_CASE("A charge reaches every kind of formation, and says by how much it falls short") {
    const std::string target =
        GENERATE("formation: hedgehog, count: 16, files: null", "formation: line, open: true, race: goblin",
                 "type: mounted, weapons: [bow], formation: circle, count: 8, files: null, base: [25, 50]");
    Scene scene = Scene::fantasy_warlord().unit("a", own + std::string("at: [310, 600, 8]"));
    scene.unit("b", "side: blue, at: [300, 450, 180], " + target)
        .unit("far", "side: blue, at: [600, 200, 180]")
        .play("{do: start}");
    CHECK_THAT(note_of(play::propose_charge(scene.game(), "a", "far")), mentions("short of far"));
    CHECK(play_all(scene, play::propose_charge(scene.game(), "a", "b").actions).state("a").opponents == Ids{"b"});
}

TEST_CASE("Both sides strike before any casualty comes off, and the loser is pushed back and tests") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "engaged: true, at: [300, 600]")
                      .unit("b", "side: blue, engaged: true, at: [300, 600, 180]");
    const bool blocked = GENERATE(false, true);
    if (blocked) {
        scene.unit("behind", "side: blue, at: [300, 550, 180]");
    }
    skip_to(scene.play("{do: start, sequence: true}"), "combat").play("{do: test, id: a, test: combat, result: 6}");
    CHECK(scene.state("b").count == 10);
    scene.play("{do: test, id: b, test: combat, result: 1}");
    CHECK(scene.state("a").count == 9);
    CHECK(scene.state("b").count == 4);
    CHECK(agenda_of(scene) == "move pushback b");

    const play::Proposal unknown = play::propose_moves(scene.game(), owed_in(scene));
    CHECK(unknown.actions.empty());
    CHECK(unknown.moves.front().blanks.front().keys == Ids{"compulsory_moves", "pushback", "distance"});
    make_moves(scene, {{"b", {60}}});
    CHECK(scene.is("b", "disordered") == blocked);
    CHECK(scene.laid("a").at->position.y == Approx(blocked ? 570 : 540));
    CHECK(scene.is("a", "engaged"));
    CHECK(agenda_of(scene.play("{do: next-phase}")) == "test morale b");
}

TEST_CASE("Each result of a morale test brings its move, at once or in the next turn") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", own + std::string("at: [300, 600]"))
                      .unit("b", foe + std::string("at: [300, 300, 180]"));
    scene.unit("friend", "at: [300, 700]").play("{do: start, sequence: true}");
    SECTION("A rout turns, runs away and clears its friends") {
        make_moves(scene.play("{do: test, id: a, test: morale, outcome: rout, force: true}"), {{"a", {100}}});
        CHECK(scene.laid("a").at->facing == 180);
        CHECK(scene.laid("a").at->position.y >= 778);
        CHECK(agenda_of(skip_to(scene, "morale")) == "test morale a");
        CHECK_FALSE(scene.play("{do: test, id: a, test: morale, outcome: carry-on}").is("a", "routing"));
    }
    SECTION("A retire that is rolled in the last phase waits for the first") {
        skip_to(scene, "morale").play("{do: test, id: a, test: morale, outcome: retire, force: true}");
        CHECK(agenda_of(scene).empty());
        CHECK(agenda_of(scene.play("{do: next-phase}")) == "move retire a");
        make_moves(scene, {{"a", {30}}});
        CHECK(scene.place("a") == "300 630 0");
        CHECK(agenda_of(scene.play("{do: next-phase}")) == "test order-test b, test order-test friend");
    }
    SECTION("An uncontrolled advance charges the nearest enemy ahead") {
        skip_to(scene, "morale")
            .play("{do: test, id: a, test: morale, outcome: uncontrolled, force: true}, {do: next-phase}");
        CHECK(agenda_of(scene) == "carry-out uncontrolled a");
        make_moves(scene);
        CHECK(scene.place("a") == "300 490 0");
        CHECK(agenda_of(scene) == "test morale b");
    }
}

TEST_CASE("A battery that is charged may re-aim as the charge is declared, and nobody else may move") {
    Scene scene = Scene::john_company()
                      .unit("guns", "type: artillery, count: 1, gun: unlimbered, at: [300, 600]")
                      .unit("foot", "at: [700, 600]")
                      .unit("b", "side: blue, move: 200, at: [300, 300, 180]");
    skip_to(give_orders(scene, "{do: order, ids: [guns, foot], order: fire}, {do: order, id: b, order: charge}"),
            "declarations");
    CHECK(rules::phase_is_open(rules::Position(scene.game())));
    CHECK(scene.answer_to("{do: pivot, id: guns, degrees: 25}") == "allowed");
    CHECK(scene.answer_to("{do: pivot, id: guns, degrees: 40}") != "allowed");
    CHECK(scene.answer_to("{do: wheel, id: foot, degrees: 20}") != "allowed");
}

TEST_CASE("John Company's generals give as many orders as their cards allow, and a status stays on its unit") {
    Scene scene = Scene::john_company()
                      .unit("a", "move: 200, resolve: 18, brigade: c, at: [300, 600]")
                      .unit("b", "move: 200, resolve: 8, brigade: c, at: [700, 600]")
                      .character("c", "at: [500, 700]");
    give_orders(scene, "{do: order, ids: [a, b], order: advance}");
    skip_to(scene, "units");
    CHECK_FALSE(scene.state("a").orders.front().revealed);
    scene.play("{do: test, id: a}, {do: test, id: b}");
    CHECK(scene.state("a").orders.front().revealed);
    CHECK(*scene.state("b").record.find("reaction_status") == Datum("shaken"));
    CHECK(agenda_of(scene) == "move fall-back b, carry-out advance a");
    make_moves(scene, {{"b", {50}}});
    CHECK(scene.place("a") == "300 400 0");
    CHECK(scene.place("b") == "700 650 0");

    skip_to(scene, "cards").play("{do: test, id: c, test: orders-card, result: 1}, {do: next-phase}");
    CHECK_THAT(scene.answer_to("{do: order, ids: [a, b], order: advance}"), mentions("all the orders"));
    CHECK(agenda_of(scene.play("{do: order, id: b, order: hold}")).empty());
}

TEST_CASE("A charge of exactly its allowance reaches, and one a hair longer does not") {
    const double facing = GENERATE(0, 37, 200);
    const double extra = GENERATE(0.0, 0.1);
    const Vec there = Vec{900, 600} + ahead_of(facing) * (203.2 + extra);
    Scene scene = Scene::rank_and_file()
                      .unit("a", fmt::format("at: [900, 600, {}]", facing))
                      .unit("b", fmt::format("side: blue, at: [{}, {}, {}]", there.x, there.y, facing + 180));
    make_moves(skip_to(give_orders(scene, "{do: order, id: a, order: charge}"), "charges"));
    CHECK(scene.is("a", "engaged") == (extra == 0));
    CHECK(agenda_of(scene).empty());
}

TEST_CASE("An advance ends exactly at whatever limits it") {
    Scene scene = Scene::rank_and_file().unit("a");
    double ends_at = 0;
    SECTION("An inch from an enemy") {
        scene.unit("b", "side: blue, at: [900, 500, 180]");
        ends_at = 525.4;
    }
    SECTION("An inch from a friend") {
        scene.unit("b", "at: [900, 420]").unit("foe", "side: blue, at: [200, 100, 180]");
        ends_at = 525.4;
    }
    SECTION("An inch from the corner of a friend") {
        scene.unit("b", "at: [1015.24, 420]").unit("foe", "side: blue, at: [200, 100, 180]");
        ends_at = 520.32;
    }
    SECTION("At a building") {
        scene.terrain("building", {800, 450}, {200, 80});
        ends_at = 530;
    }
    make_moves(skip_to(give_orders(scene, "{do: order, id: a, order: advance}"), "moves"));
    CHECK(scene.laid("a").at->position.y == Approx(ends_at).margin(0.05));
    CHECK(scene.report().legal());
}

TEST_CASE("A unit that is to advance and then face about keeps enough of its move to do so") {
    Scene scene = Scene::rank_and_file().unit("a");
    give_orders(scene, "{do: order, id: a, order: advance}, {do: order, id: a, order: about-face, add: true}");
    make_moves(skip_to(scene, "moves"));
    CHECK(scene.place("a") == "900 629.2 180");
}

TEST_CASE("An advance stops at the edge of the table, and a unit with no room owes no more") {
    Scene scene = Scene::rank_and_file().unit("a", "at: [900, 40]").unit("b", "at: [400, 0]");
    make_moves(skip_to(give_orders(scene, "{do: order, ids: [a, b], order: advance}"), "moves"));
    CHECK(scene.place("a") == "900 0 0");
    CHECK(scene.place("b") == "400 0 0");
    CHECK(agenda_of(scene).empty());
}

TEST_CASE("A counter-charge goes straight ahead, and stops level with a charger that it would miss") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 300, charge_bonus: 100, at: [300, 600]")
                      .unit("b", foe + std::string("at: [560, 250, 180]"));
    skip_to(give_orders(scene, "{do: order, id: b, order: charge, target: a}"), "charges");
    scene.play("{do: event, id: b, event: charge, target: a}, {do: move, id: b, dy: 50}");
    scene.play("{do: test, id: a, test: morale, outcome: carry-on}, {do: next-phase},"
               "{do: test, id: a, test: reaction-test, outcome: pass}, {do: order, id: a, order: counter-charge}");
    skip_to(scene, "moves");
    CHECK_THAT(scene.answer_to("{do: move, id: a, dy: -320}"), mentions("cannot go past b"));
    make_moves(scene);
    CHECK(scene.place("a") == "300 300 0");
}

TEST_CASE("A pursuit turns after its quarry, and may reach it") {
    Scene scene = Scene::john_company()
                      .unit("a", "move: 300, resolve: 18")
                      .unit("b", "side: blue, routing: true, at: [1150, 440, 0]");
    skip_to(give_orders(scene, "{do: order, id: a, order: pursue, target: b}"), "units");
    CHECK_THAT(note_of(make_moves(scene.play("{do: test, id: a, test: reaction, outcome: confident}"))),
               mentions("reaches the rear of b"));
}

TEST_CASE("A router goes just far enough to clear a friend, and veers round an enemy") {
    Scene scene = Scene::rank_and_file().unit("a").unit("foe", "side: blue, at: [900, 600, 180]");
    const auto flee = [&] {
        scene.play("{do: start, sequence: true}, {do: test, id: a, test: nerve, outcome: flees, force: true}");
        return *make_moves(scene).moves.front().distance;
    };
    SECTION("A friend") {
        scene.unit("friend", "at: [900, 800]");
        CHECK(flee() == Approx(280).margin(0.05));
    }
    SECTION("An enemy") {
        scene.unit("behind", "side: blue, at: [980, 820]");
        CHECK(flee() == Approx(203.2));
        CHECK(scene.laid("a").at->facing == Approx(195));
    }
    CHECK(scene.report().legal());
}

TEST_CASE("A commander behind a unit that is pushed back gives ground with it") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "engaged: true")
                      .unit("b", "side: blue, engaged: true, at: [900, 600, 180]")
                      .character("c", "side: blue, at: [900, 550, 180]");
    skip_to(scene.play("{do: start, sequence: true}"), "combat")
        .play("{do: test, id: a, test: combat, result: 1}, {do: test, id: b, test: combat, result: 0}");
    make_moves(scene, {{"b", {30}}});
    CHECK(scene.place("c") == "900 520 180");
    CHECK_FALSE(scene.is("b", "disordered"));
}

TEST_CASE("A move whose rules cannot be worked out is left undone, with the reason") {
    Scene scene = Scene::rank_and_file().unit("a").house_rule(
        "version: 2, movement: {allowance: 'ordered ? pace / (count - 20) : pace'}");
    const play::Proposal plan = make_moves(skip_to(give_orders(scene, "{do: order, id: a, order: advance}"), "moves"));
    CHECK(plan.actions.empty());
    CHECK_THAT(note_of(plan), mentions("zero"));
}

} // namespace sandtable::support
