// The novice and the veteran: their rules of thumb, and the ways in which a computer player can spoil a game.

#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/referee.hpp"
#include "support/designer.hpp"
#include "support/mentions.hpp"
#include "support/random_battle.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Gives no orders, and never moves.
class Statue final : public play::Player {
public:
    [[nodiscard]] play::Answer answer(const play::Position& /*view*/, const play::Decision& /*decision*/,
                                      play::Dice& /*dice*/, const play::Manner& /*manner*/) const override {
        return {};
    }
};

/// Plays red against a blue that stands still, and answers each battle on the way.
std::vector<Battle> against_statue(Scene& scene, const char* player, int turns) {
    static const Statue statue;
    std::vector<Battle> seen;
    const play::PlayedOut end = play::play_out(
        play::Position(scene.game()), {{"red", &play::player_named(player)}, {"blue", &statue}}, 1,
        {.last_turn = turns, .on_step = [&](const play::PlayedStep& step) { seen.push_back(step.after.battle()); }});
    REQUIRE(end.stopped_by.value_or(Refusal()).message.display().empty());
    return seen;
}

bool ever(const std::vector<Battle>& battles, const char* id, const std::function<bool(const Unit&)>& holds) {
    return std::ranges::any_of(battles,
                               [&](const Battle& battle) { return battle.unit(id) && holds(*battle.unit(id)); });
}

bool fights(const Unit& unit) {
    return !unit.opponents.empty();
}

play::Position asking_red_for_orders(const Game& game) {
    play::Position position(game);
    const auto is_asked = [&] {
        const play::Decision next = play::decisions(position).front();
        return next.kind == play::Decision::Kind::Orders && has(next.sides, "red");
    };
    while (!is_asked()) {
        const Actions actions = std::get<Actions>(play::proceed(position, {}, 1));
        std::ranges::for_each(actions, [&](const Action& action) { position.apply(action); });
    }
    return position;
}

play::Answer red_answer(const play::Position& position, const char* player,
                        const play::Manner& manner = {.explains = true}) {
    return play::answer_of(play::player_named(player), position, play::decisions(position).front(), 1, manner);
}

/// "a: charge x (why), b: hold (why)"
std::string novice_orders(Scene& scene) {
    std::string text;
    for (const auto& [unit, orders] : red_answer(asking_red_for_orders(scene.game()), "novice").orders) {
        for (const HeldOrder& held : orders) {
            text += fmt::format("{}: {} {} ({})\n", unit, held.order, held.target, held.reason.text(LengthUnit::Inch));
        }
    }
    return text;
}

} // namespace

TEST_CASE("The novice charges what it can beat, and shoots what is in range", "[players]") {
    Scene scene = Scene::rank_and_file()
                      .unit("a", "at: [300, 600]")
                      .unit("b", "count: 10, weapons: [bow], at: [900, 700]")
                      .unit("x", "side: blue, count: 5, at: [300, 450, 180]")
                      .unit("y", "side: blue, at: [900, 350, 180]");
    CHECK_THAT(novice_orders(scene),
               mentions("a: charge x (They should get the better") && mentions("b: hold y (To shoot at y"));
}

TEST_CASE("The novice reforms, and turns to face a threat to its flank", "[players]") {
    Scene scene = Scene::rank_and_file()
                      .unit("a", "disordered: true, at: [200, 1000]")
                      .unit("b", "at: [1200, 600]")
                      .unit("x", "side: blue, type: cavalry, count: 5, at: [1500, 640, 270]");
    CHECK_THAT(novice_orders(scene), mentions("a: reform") && mentions("b: wheel  (To face x"));
}

TEST_CASE("The novice goes round bad going, and shoots from cover", "[players]") {
    Scene scene = Scene::rank_and_file()
                      .terrain("marsh", {840, 650}, {90, 80})
                      .unit("a", "at: [900, 900]")
                      .unit("x", "side: blue, count: 10, at: [900, 300, 180]");
    const std::vector<Battle> seen = against_statue(scene, "novice", 8);
    CHECK(ever(seen, "a", fights));
    CHECK(!ever(seen, "a", [](const Unit& unit) { return has(unit.this_turn.crossed, "marsh"); }));

    Scene archers = Scene::rank_and_file()
                        .terrain("village", {880, 660}, {160, 100})
                        .unit("a", "count: 10, weapons: [bow], at: [900, 850]")
                        .unit("x", "side: blue, at: [900, 340, 180]");
    CHECK_THAT(novice_orders(archers), mentions("To shoot from cover"));
}

TEST_CASE("The novice finds the ford or the bridge", "[players]") {
    const auto [crossing, width] = GENERATE(std::pair("ford", 220), std::pair("bridge", 140), std::pair("bridge", 90));
    const int middle = GENERATE(650, 1100);
    INFO(crossing << " " << width << " at " << middle);
    Scene scene = Scene::rank_and_file()
                      .with("scenario: {turns: 16}")
                      .terrain("river", {0, 570}, {1800, 60})
                      .terrain(crossing, {middle - width / 2.0, 560}, {1.0 * width, 80})
                      .unit("a", "at: [900, 950]")
                      .unit("x", "side: blue, count: 10, at: [900, 150, 180]");
    CHECK(ever(against_statue(scene, "novice", 16), "a", [](const Unit& unit) { return unit.at->position.y < 480; }));
}

TEST_CASE("The novice backs off a bank to get at the ford beside it", "[players]") {
    Scene scene = Scene::rank_and_file()
                      .with("scenario: {turns: 16}")
                      .terrain("river", {0, 570}, {1800, 60})
                      .terrain("ford", {900, 560}, {220, 80})
                      .unit("a", "at: [900, 632]")
                      .unit("x", "side: blue, count: 10, at: [900, 150, 180]");
    CHECK(ever(against_statue(scene, "novice", 16), "a", [](const Unit& unit) { return unit.at->position.y < 480; }));
}

TEST_CASE("The novice goes for an objective, and stays on it", "[players]") {
    Scene scene = Scene::rank_and_file()
                      .with("scenario: {turns: 7, goals: [{for: holding}], objectives: [{id: mill, at: [500, 700]}]}")
                      .unit("a", "at: [700, 1000]")
                      .unit("x", "side: blue, at: [1500, 100, 180]");
    CHECK(against_statue(scene, "novice", 7).back().victory == Victory{7, "red"});
}

TEST_CASE("The novice keeps a brigade in command as it closes", "[players]") {
    Scene scene = Scene::fantasy_warlord()
                      .character("c", "move: 300, at: [600, 1070]")
                      .unit("a", "move: 100, brigade: c, at: [540, 1000]")
                      .unit("b", "move: 150, brigade: c, at: [660, 1000]")
                      .character("d", "side: blue, leads: x, at: null")
                      .unit("x", "side: blue, move: 100, at: [1000, 150, 180]");
    const Battle end = against_statue(scene, "novice", 4).back();
    CHECK(end.unit("a")->at->position.y < 750);
    CHECK(end.unit("a")->brigade == "c");
    CHECK(end.unit("b")->brigade == "c");
}

TEST_CASE("Neither player shuffles, and both close with an enemy who will not come", "[players]") {
    const char* player = GENERATE("novice", "veteran");
    Scene scene = Scene::rank_and_file().unit("a", "at: [700, 800]").unit("x", "side: blue, at: [850, 350, 180]");
    const std::vector<Battle> seen = against_statue(scene, player, 8);
    CHECK(ever(seen, "a", fights));
    double travelled = 0;
    Vec last{700, 800};
    for (auto battle = seen.begin(); battle != seen.end() && !fights(*battle->unit("a")); ++battle) {
        travelled += norm(battle->unit("a")->at->position - std::exchange(last, battle->unit("a")->at->position));
    }
    CHECK(travelled < 1.2 * norm(last - Vec{700, 800}));
}

TEST_CASE("The novice never stalls a game of any ruleset", "[players]") {
    const auto ends = [](const Game& game, play::Seed seed) {
        const play::PlayedOut end = play::play_out(
            play::Position(game), play::every_side(game.battle, play::player_named("novice")), seed, {.last_turn = 8});
        CHECK(end.stopped_by.value_or(Refusal()).message.display().empty());
        return end.game.battle;
    };
    for (const char* rules : {"rank-and-file", "john-company", "fantasy-warlord"}) {
        for (unsigned seed = 1; seed <= 12; ++seed) {
            INFO(rules << " " << seed);
            ends(random_battle(rules, seed), seed);
        }
    }
    for (const char* rules : {"cards", "bag", "activation", "fights", "choices"}) {
        INFO(rules);
        CHECK(ends(designer_game(rules)
                       .unit("a", "at: [300, 900]")
                       .unit("b", "at: [700, 900]")
                       .unit("x", "side: blue, at: [400, 400, 180]")
                       .game(),
                   1)
                  .victory);
    }
}

TEST_CASE("Where a ruleset has no orders, the computer moves and attacks by hand", "[players]") {
    const Game game = io::load_battle(QString(SANDTABLE_SOURCE_DIR "/tests/data/matches/") +
                                      GENERATE("warbands", "regiments") + ".battle.json");
    const Battle end =
        play::play_out(play::Position(game), play::every_side(game.battle, play::player_named("novice")), 1)
            .game.battle;
    CHECK(end.victory);
    CHECK(std::ranges::any_of(game.battle.units,
                              [&](const auto& unit) { return !end.unit(unit->id) || end.unit(unit->id)->losses > 0; }));
}

TEST_CASE("The veteran's answer does not change with the enemy's secrets", "[players]") {
    const auto orders_when = [](const std::string& lurker, const std::string& plan, int powder) {
        Scene scene = Scene::fantasy_warlord();
        scene.house_rule("states: {powder: {type: counter, secret: true}}")
            .character("c", "leads: a, at: null")
            .unit("a", "move: 120, at: [600, 700]")
            .character("d", "side: blue, leads: x, at: null")
            .unit("x", fmt::format("side: blue, move: 120, powder: {}, at: [620, 560, 180]", powder))
            .character("e", "side: blue, leads: y, at: null")
            .unit("y", "side: blue, move: 120, hidden: true, " + lurker);
        play::Position position = asking_red_for_orders(scene.game());
        REQUIRE(!position.apply({act::GiveOrder{{"x"}, {plan, plan == "charge" ? "a" : ""}}}));
        const play::Answer answer = red_answer(position, "veteran");
        REQUIRE(!answer.orders.empty());
        return std::pair(answer.orders, answer.actions_tried);
    };
    CHECK(orders_when("at: [500, 720, 90]", "charge", 5) ==
          orders_when("count: 20, at: [1500, 100, 180]", "retire", 0));
}

TEST_CASE("The veteran does a bounded amount of work however large the armies, and can be hurried", "[players]") {
    constexpr std::size_t most_actions = 40'000;
    Scene scene = Scene::rank_and_file().with("table: {width: 6000, depth: 1200}");
    for (int i = 0; i < 30; ++i) {
        scene.unit(fmt::format("a{}", i), fmt::format("at: [{}, 750]", 100 + 190 * i))
            .unit(fmt::format("x{}", i), fmt::format("side: blue, at: [{}, 450, 180]", 130 + 190 * i));
    }
    const play::Position position = asking_red_for_orders(scene.game());
    const play::Answer answer = red_answer(position, "veteran");
    CHECK(answer.orders.size() == 30);
    CHECK(answer.actions_tried > 0);
    CHECK(answer.actions_tried < most_actions);

    const std::stop_source hurry;
    hurry.request_stop();
    const play::Answer hurried = red_answer(position, "veteran", {.hurry = hurry.get_token()});
    CHECK(hurried.actions_tried == 0);
    CHECK(hurried.orders == red_answer(position, "novice").orders);
}
