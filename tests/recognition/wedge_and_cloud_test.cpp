#include "sandtable/planning/deploy.hpp"
#include "support/armies.hpp"
#include "support/troops.hpp"

using namespace sandtable;
using namespace sandtable::fixtures;
using namespace sandtable::support;

namespace {

constexpr const char* bramble_file = SANDTABLE_SOURCE_DIR "/tests/data/games/lance-and-bramble.json";

/// Levy and archers stand on 20 x 20 and knights on 25 x 50. Archers may form a cloud, with gaps of an inch.
const Ruleset& bramble() {
    static const auto ruleset = io::load_ruleset(bramble_file);
    return *ruleset;
}

Unit models(const std::string& type, const std::string& formation, int count) {
    Unit unit = troops(type, formation, count);
    unit.race.clear();
    return unit;
}

Unit loose_models(const std::string& type, const std::string& formation, int count) {
    return loosened(bramble(), models(type, formation, count));
}

Unit models_after(const Unit& unit, const Actions& actions, const Ruleset& ruleset = bramble()) {
    return *after(ruleset, battle_of({unit}), actions).units.front();
}

/// The stands in another order, each up to 0.4 mm and 0.2 degrees out, and all turned about the table's middle.
Unit set_down_by_hand(Unit unit, Lots& lots, double degrees) {
    const Motion turn{{}, {900, 600}, degrees};
    const auto slip = [&] { return lots.between(-4, 4) / 10.0; };
    for (std::size_t i = 0; i < unit.stands.size(); ++i) {
        unit = nudged(unit, i, {slip(), slip()}, slip() / 2);
        unit.stands[i].pose = turn(unit.stands[i].pose);
        std::swap(unit.stands[i], unit.stands[lots.between(0, static_cast<int>(i))]);
    }
    return unit;
}

/// The unit's formation, and the codes of whatever is wrong with it.
std::string standing_of(const Unit& unit, const Ruleset& ruleset = bramble()) {
    const Arrangement read = judged(ruleset, unit);
    std::string text = read.formation ? read.formation->id : "none";
    for (const Finding& finding : read.findings) {
        text += " " + std::string(finding.code);
    }
    return text;
}

std::vector<Vec> places_of_models(const Unit& unit) {
    std::vector<Vec> places;
    for (const Stand& stand : judged(bramble(), unit).stands) {
        places.push_back(stand.pose.position);
    }
    return places;
}

} // namespace

TEST_CASE("A wedge is laid out with one in front and one more in each rank") {
    CHECK(places_of_models(models("levy", "wedge", 6)) ==
          std::vector<Vec>{{900, 600}, {890, 620}, {910, 620}, {880, 640}, {900, 640}, {920, 640}});
    const Measurements eight = judged(bramble(), models("knights", "lance", 8)).measurements;
    CHECK(eight.rows == std::vector{1, 2, 3, 2});
    CHECK(eight.full_ranks() == 3);
    CHECK(eight.outside() == 7);
    CHECK(eight.size == Size{75, 200});
}

TEST_CASE("A wedge is recognised from loose stands, however they are turned and listed") {
    const auto [type, formation] = GENERATE(table<std::string, std::string>({{"levy", "wedge"}, {"knights", "lance"}}));
    Lots lots(1);
    for (int count = 3; count <= 22; ++count) {
        const double facing = lots.between(0, 359);
        CAPTURE(formation, count, facing);
        Unit unit = set_down_by_hand(loose_models(type, formation, count), lots, facing);
        unit.formation.clear();
        REQUIRE(standing_of(unit) == formation);
        const Arrangement read = judged(bramble(), unit);
        CHECK(read.measurements.rows == judged(bramble(), models(type, formation, count)).measurements.rows);
        CHECK(std::abs(turn_between(facing, read.at->facing)) < 0.5);
        CHECK(norm(read.at->position - Vec{900, 600}) < 2);
        CHECK(norm(read.stands[read.leader_stand].pose.position - Vec{900, 600}) < 1);
    }
}

TEST_CASE("A stand out of its place in a wedge is named, although the stands would pass for a cloud") {
    const Unit wedge = loose_models(GENERATE("levy", "archers"), "wedge", 10);
    CHECK(standing_of(nudged(wedge, 9, {2, 0})) == "wedge");
    const Unit astray = nudged(wedge, 9, {7, 0});
    CHECK_THAT(fault_of(bramble(), astray), mentions("7 mm from its place"));
    CHECK_THAT(fault_of(bramble(), astray), !mentions("cloud"));
    CHECK(judged(bramble(), astray).fault()->places.size() == 1);
    CHECK(standing_of(nudged(wedge, 0, {10, 0})) == "wedge formation-shape");
    CHECK(standing_of(nudged(wedge, 0, {0, -5})) == "wedge formation-shape");
    CHECK(standing_of(nudged(wedge, 0, {0, 20}, 180)) == "wedge formation-shape");
}

TEST_CASE("A short last rank may stand anywhere within the width of a full one") {
    const Unit nine = loose_models("levy", "wedge", 9);
    const auto last_rank_moved = [&](double by) {
        return nudged(nudged(nudged(nine, 6, {by, 0}), 7, {by, 0}), 8, {by, 0});
    };
    CHECK(standing_of(last_rank_moved(10)) == "wedge");
    CHECK(standing_of(last_rank_moved(-10)) == "wedge");
    CHECK(standing_of(last_rank_moved(13)) == "wedge formation-shape");
}

TEST_CASE("Rows may narrow again, and a full last rank is centred") {
    const auto ruleset =
        io::parse_ruleset(from_shorthand("{version: 2, id: diamonds, extends: 'lance-and-bramble.json', "
                                         "formations: {diamond: {shape: rows, row_width: '3 - abs(rank - 3)'}}}"),
                          bramble_file + QString(".house.json"));
    const Unit diamond = loosened(*ruleset, models("levy", "diamond", 9));
    CHECK(judged(*ruleset, diamond).measurements.rows == std::vector{1, 2, 3, 2, 1});
    CHECK(standing_of(diamond, *ruleset) == "diamond");
    CHECK(standing_of(nudged(diamond, 8, {10, 0}), *ruleset) == "diamond formation-shape");
}

TEST_CASE("A wedge loses models from its rear and stays a wedge") {
    const bool loose = GENERATE(false, true);
    const act::LossFrom from = GENERATE(act::LossFrom::Rear, act::LossFrom::Left, act::LossFrom::Right);
    Unit unit = loose ? loose_models("archers", "wedge", 15) : models("archers", "wedge", 15);
    for (int left = 14; left >= 3; --left) {
        CAPTURE(loose, spelling(from), left);
        unit = models_after(unit, {{act::Lose{"u1", 1, from}}});
        REQUIRE(standing_of(unit) == "wedge");
        CHECK(judged(bramble(), unit).measurements.count == left);
        CHECK(places_of_models(unit).front() == Vec{900, 600});
    }
    CHECK(standing_of(models_after(unit, {{act::Lose{"u1"}}})) == "wedge formation-depleted");
}

TEST_CASE("A hole that a loss leaves in a wedge or in ranks makes no cloud of them") {
    const std::string formation = GENERATE("wedge", "ranks");
    const Unit holed = models_after(loose_models("archers", formation, 10), {{act::Lose{.id = "u1", .stand = 2}}});
    CHECK(standing_of(holed) == formation + " formation-depleted");
}

TEST_CASE("Dressing brings a stray back into the wedge, and moves nobody else") {
    const Unit wedge = loose_models(GENERATE("levy", "archers"), "wedge", 10);
    const Unit straightened = models_after(nudged(wedge, 6, {-9, 6}, 20), {{act::Dress{"u1"}}});
    CHECK(standing_of(straightened) == "wedge");
    for (std::size_t i = 0; i < wedge.stands.size(); ++i) {
        CHECK(norm(straightened.stands[i].pose.position - wedge.stands[i].pose.position) < 0.01);
    }
}

TEST_CASE("A cloud as it is laid out is recognised from loose stands, however they are turned and listed") {
    Lots lots(2);
    for (int count = 2; count <= 24; ++count) {
        const double facing = lots.between(0, 359);
        CAPTURE(count, facing);
        const Arrangement laid = judged(bramble(), models("archers", "cloud", count));
        Unit unit = loose_models("archers", "cloud", count);
        CHECK(judged(bramble(), unit).measurements.front == laid.measurements.front);
        CHECK(judged(bramble(), unit).leader_stand == laid.leader_stand);
        unit = set_down_by_hand(unit, lots, facing);
        unit.formation.clear();
        REQUIRE(standing_of(unit) == "cloud");
        const Arrangement read = judged(bramble(), unit);
        CHECK(std::abs(turn_between(facing, read.at->facing)) < 0.5);
        CHECK(std::abs(read.measurements.size.width - laid.measurements.size.width) < 2);
    }
}

TEST_CASE("A cloud's gaps are measured between the nearest edges") {
    Unit unit = models("archers", "cloud", 3);
    unit.at.reset();
    unit.stands = {{{{900, 600}, 0}}, {{{945.4, 620}, 180}}, {{{1000.8, 610}, 90}}};
    CHECK(standing_of(unit) == "cloud");
    const Unit astray = nudged(unit, 2, {4.6, 0});
    CHECK_THAT(fault_of(bramble(), astray), mentions("30 mm from the rest, and may be 25.4 mm at most"));
    CHECK(judged(bramble(), astray).fault()->places.size() == 1);
    CHECK(standing_of(nudged(unit, 2, {-35, 0})) == "cloud overlap");
    unit.type = "levy";
    CHECK(standing_of(unit) == "cloud formation-not-allowed");
}

TEST_CASE("Dressing a cloud brings in its strays, and leaves the rest as they stand") {
    Lots lots(3);
    for (int trial = 0; trial < 30; ++trial) {
        CAPTURE(trial);
        const Unit cloud = set_down_by_hand(loose_models("archers", "cloud", 9), lots, lots.between(0, 359));
        Unit scattered = cloud;
        for (const int stray : {0, 1, 2}) {
            const Vec way = ahead_of(120 * stray + lots.between(0, 60));
            scattered.stands.push_back({{Vec{900, 600} + way * lots.between(220, 400), 1.0 * lots.between(0, 359)}});
        }
        REQUIRE(standing_of(scattered) == "cloud formation-shape");
        const Unit gathered = models_after(scattered, {{act::Dress{"u1"}}});
        CHECK(standing_of(gathered) == "cloud");
        const auto stays = [&](const LooseStand& stand) {
            return std::ranges::any_of(cloud.stands, [&](const LooseStand& was) {
                return norm(was.pose.position - stand.pose.position) < 0.01;
            });
        };
        CHECK(std::ranges::count_if(gathered.stands, stays) == 9);
    }
}

TEST_CASE("A cloud that loses models from its rear holds together") {
    const bool loose = GENERATE(false, true);
    Unit unit = loose ? loose_models("archers", "cloud", 12) : models("archers", "cloud", 12);
    for (int left = 11; left >= 1; --left) {
        CAPTURE(loose, left);
        unit = models_after(unit, {{act::Lose{"u1"}}});
        REQUIRE(standing_of(unit) == "cloud");
        CHECK(judged(bramble(), unit).measurements.count == left);
    }
}

TEST_CASE("A unit forms a wedge, a cloud and ranks where it stands") {
    const bool loose = GENERATE(false, true);
    Unit unit = models("archers", "ranks", 10);
    for (const std::string formation : {"wedge", "cloud", "wedge", "ranks", "cloud", "ranks"}) {
        CAPTURE(loose, formation);
        unit = models_after(loose ? loosened(bramble(), unit) : unit,
                            {{act::Start{}}, {act::Form{.id = "u1", .formation = formation}}});
        CHECK(standing_of(unit) == formation);
        CHECK(unit.count == 10);
        CHECK(norm(unit.at->position - Vec{900, 600}) < 0.01);
        CHECK(unit.this_turn.changed_formation);
        unit.this_turn = {};
    }
}

TEST_CASE("A character who joins a wedge takes its point, and in a cloud a place at the front") {
    Character captain;
    captain.id = "c1";
    captain.side = "red";
    for (const Unit& unit : {models("knights", "lance", 6), loose_models("knights", "lance", 6),
                             models("archers", "cloud", 8), loose_models("archers", "cloud", 8)}) {
        CAPTURE(unit.formation, unit.loose());
        const Battle battle =
            after(bramble(), battle_of({unit}, {captain}), {{act::Join{"c1", "u1"}}, {act::Lose{"u1", 2}}});
        const Report report = rules::check(bramble(), battle);
        CHECK(report.findings.empty());
        CHECK(report.units[0].control == Control::Direct);
        const Vec place = report.characters[0].stand->pose.position;
        CHECK(std::abs(place.y - 600) < 0.01);
        CHECK(std::abs(place.x - 900) < (unit.formation == "lance" ? 0.01 : 20));
    }
}

TEST_CASE("Wedges and clouds deploy legally beside ranks") {
    Game game = empty_game(bramble_file);
    for (const std::string side : {"red", "blue"}) {
        for (Unit unit : {models("levy", "wedge", 21), models("knights", "lance", 10), models("archers", "cloud", 14),
                          models("levy", "ranks", 20), models("archers", "cloud", 5), models("levy", "wedge", 4)}) {
            unit.id = game.battle.unused_id("u");
            unit.side = side;
            unit.at.reset();
            game.battle.units.emplace_back(unit);
        }
    }
    const planning::Deployment deployment = planning::deploy(game);
    CHECK(deployment.placed == 12);
    const Game ready = after(game, deployment.actions);
    CHECK(rules::check(*ready.ruleset, ready.battle).findings.empty());
    for (std::size_t i = 0; i < ready.battle.units.size(); ++i) {
        CHECK(ready.battle.units[i]->formation == game.battle.units[i]->formation);
    }
}
