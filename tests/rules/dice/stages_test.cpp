// Tests in stages: their odds, and what is said when a roll will not do.

#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/throws.hpp"
#include "support/designer.hpp"
#include "support/mentions.hpp"

#include <cmath>

using namespace sandtable;
using namespace sandtable::support;

namespace {

Scene shooting_range(const std::string& shooters = "quality: trained") {
    return designer_game("dice")
        .unit("a", "at: [300, 700], " + shooters)
        .unit("b", "count: 20, side: blue, at: [300, 500, 180]")
        .play("{do: start}");
}

play::Throw throw_of(Scene& scene, const std::string& test) {
    return {play::Position(scene.game()), {"a", {}, test, "b"}};
}

double mean_of(const rules::TestSheet& sheet) {
    double mean = 0;
    for (const auto& [total, ways] : sheet.totals) {
        mean += total * ways / sheet.outcomes;
    }
    return mean;
}

std::string complaint_about(const play::Throw& thrown, const std::string& typed) {
    const auto reading = thrown.read(typed, 1);
    return std::holds_alternative<Message>(reading) ? std::get<Message>(reading).display() : "none";
}

} // namespace

TEST_CASE("A test in stages has the odds of the whole, and then of what is left", "[stages]") {
    Scene scene = shooting_range();
    const double each_die = 0.5 * 4 / 6 * 4 / 6;
    const rules::TestSheet whole = throw_of(scene, "volley").sheet();
    CHECK(std::abs(mean_of(whole) - 5 * each_die) < 1e-9);
    CHECK(std::abs(whole.chance_of(5).ways / whole.outcomes - std::pow(each_die, 5)) < 1e-9);
    CHECK(whole.stages.at(2).likeliest.score == 5);

    scene.play("{do: test, id: a, test: volley, target: b, result: 3}");
    CHECK_THAT(scene.log(), mentions("Still to throw: to wound"));
    const play::Throw rest = throw_of(scene, "volley");
    CHECK(rest.what_to_throw().display() == "to wound, 3 dice, 3+");
    CHECK(std::abs(mean_of(rest.sheet()) - 3.0 * 4 / 6 * 4 / 6) < 1e-9);
    CHECK(io::parse_battle(io::battle_text(scene.game()), "b.json").battle == scene.battle());
}

TEST_CASE("Re-rolls, dice for each hit and a horde's dice are in the odds", "[stages]") {
    Scene elite = shooting_range("quality: elite, count: 120");
    CHECK(std::abs(mean_of(throw_of(elite, "volley").sheet()) - 5 * (0.5 + 0.5 / 6) * 4 / 6 * 4 / 6) < 1e-9);
    CHECK(std::abs(mean_of(throw_of(elite, "grapeshot").sheet()) - 2) < 1e-9);
    CHECK(std::abs(mean_of(throw_of(elite, "rush").sheet()) - 161.0 / 36) < 1e-9);
    CHECK(std::abs(mean_of(throw_of(elite, "skill").sheet()) - 5.5) < 1e-9);
    CHECK(std::abs(mean_of(throw_of(elite, "swarm").sheet()) - 20) < 1e-9);
}

TEST_CASE("An opposed roll has the odds of winning, with each side's own factor", "[stages]") {
    Scene scene =
        designer_game("fights").unit("a", "at: [300, 600]").unit("b", "quality: raw, side: blue, at: [300, 600, 180]");
    std::map<std::string, double> ways;
    const play::Throw fight = throw_of(scene, "fight");
    for (const auto& [result, chance] : fight.sheet().chances) {
        CHECK(chance.outcomes == 36);
        ways[result->id] = chance.ways;
    }
    CHECK(ways == std::map<std::string, double>{{"kills", 12}, {"wins", 14}, {"draws", 4}, {"loses", 6}});
}

TEST_CASE("The defender throws the saves, and a number of them is no total", "[stages]") {
    Scene scene = shooting_range();
    scene.play("{do: test, id: a, test: volley, target: b, result: 5}, {do: test, id: a, test: volley, result: 4}");
    const play::Throw saves = throw_of(scene, "volley");
    CHECK(scene.battle().id_of(saves.sheet().thrower) == "b");
    scene.play(Action{act::Test{"a", std::get<act::Roll>(saves.read("1", 1)), "volley"}});
    CHECK(scene.state("b").count == 17);
}

TEST_CASE("Dice that leave out a re-roll or run past the end are refused", "[stages]") {
    Scene scene = shooting_range("quality: elite");
    const std::string volley = "{do: test, id: a, test: volley, target: b, dice: ";
    CHECK_THAT(scene.answer_to(volley + "[1, 2, 3, 4, 5]}"), mentions("1 of these dice is rolled again"));
    CHECK_THAT(scene.answer_to(volley + "[2, 2, 3, 4, 5, 6]}"), mentions("\"to wound\" throws 2 dice"));
    CHECK_THAT(scene.answer_to(volley + "[2, 2, 2, 2, 2, 6]}"), mentions("over before these dice: 6"));
    CHECK_THAT(complaint_about(throw_of(scene, "volley"), "1 1 3 4 5"), mentions("2 of those are rolled again"));
    CHECK(complaint_about(throw_of(scene, "volley"), "1 1 3 4 5 2 2") == "none");
}

TEST_CASE("With nothing typed, every stage is rolled", "[stages]") {
    int casualties = 0;
    for (int seed = 0; seed < 20; ++seed) {
        Scene scene = shooting_range("quality: elite");
        scene.play(
            Action{act::Test{"a", std::get<act::Roll>(throw_of(scene, "volley").read("", seed)), "volley", "b"}});
        CHECK(scene.state("a").record.owes.empty());
        casualties += scene.state("b").losses;
    }
    CHECK(casualties > 10);
}

TEST_CASE("A count of hits does not drop what the sixes do", "[stages]") {
    Scene scene = Scene::rank_and_file()
                      .house_rule("tests: {sixes: {dice: '3d6', score: 4, total: 'successes + showing(6)'}}")
                      .unit("a")
                      .unit("b", "side: blue, at: [300, 300]")
                      .play("{do: start}");
    CHECK(std::abs(mean_of(throw_of(scene, "sixes").sheet()) - 2) < 1e-9);
    CHECK_THAT(complaint_about(throw_of(scene, "sixes"), "2"), mentions("each die"));
    CHECK_THAT(scene.play("{do: test, id: a, test: sixes, result: 2}").log(),
               mentions("dice themselves are not given"));
}

TEST_CASE("A score may use what is added", "[stages]") {
    Scene scene = Scene::rank_and_file()
                      .house_rule("tests: {shot: {dice: '1d6', times: '3 + added', score: '6 + added', modifiers: "
                                  "{cover: {value: -1, when: true}}}}")
                      .unit("a")
                      .unit("b", "side: blue, at: [300, 300]");
    CHECK(throw_of(scene, "shot").what_to_throw().display() == "2 dice, 6+");
}
