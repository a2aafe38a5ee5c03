#include "sandtable/planning/threats.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/measuring.hpp"
#include "support/catch.hpp"
#include "support/random_battle.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

using ThreatKind = planning::Threat::Kind;

/// "b charges a, a shoots b", for the red side.
std::string threats_in(Scene& scene) {
    const std::array verbs{" charges ", " shoots ", " advances and shoots "};
    Ids lines;
    for (const planning::Threat& threat : planning::Threats().of_side(scene.game(), scene.report(), "red")) {
        lines.push_back(scene.battle().id_of(threat.from) + verbs.at(static_cast<std::size_t>(threat.kind)) +
                        scene.battle().id_of(threat.to));
    }
    return lines.empty() ? "none" : listed(lines, "and");
}

/// A red block with its front at 900, 900, and an enemy that many millimetres ahead of it.
Scene block_against(const std::string& enemy, int gap) {
    return Scene::rank_and_file()
        .unit("a", "at: [900, 900]")
        .unit("b", "side: blue, at: [900, " + std::to_string(900 - gap) + ", 180], " + enemy);
}

bool is_shaded(Scene& scene, ThreatKind kind, Vec point) {
    const auto ground = planning::Threats().ground_for(scene.game(), "red");
    return std::ranges::any_of(ground->areas.at(static_cast<std::size_t>(kind)),
                               [&](const planning::Area& area) { return Region{area}.contains(point); });
}

} // namespace

TEST_CASE("A charge threatens as far as it reaches, and only what the charger may charge") {
    const auto threats = [](Scene scene) { return threats_in(scene); };
    const std::string horse = "type: cavalry, count: 5";
    CHECK(threats(block_against(horse, 406)) == "b charges a");
    CHECK(threats(block_against(horse, 408)) == "none");
    CHECK(threats(block_against(horse, 200)) == "b charges a and a charges b");
    CHECK(threats(block_against(horse + ", hidden: true", 300)) == "none");
    CHECK(threats(block_against("type: cavalry, count: 8, formation: column, files: 2", 300)) == "none");
    CHECK(threats(block_against(horse + ", at: [900, 550, 0]", 0)) == "none");
    CHECK(threats(block_against(horse, 300).terrain("wood", {600, 700}, {600, 100})) == "none");
    CHECK(threats(block_against(horse, 300).terrain("river", {0, 700}, {1800, 60})) == "none");
}

TEST_CASE("Shooters threaten their range, and a move further if they may move and shoot") {
    const auto threats = [](Scene scene) { return threats_in(scene); };
    CHECK(threats(block_against("weapons: [bow]", 457)) == "b shoots a");
    CHECK(threats(block_against("weapons: [bow]", 558)) == "b advances and shoots a");
    CHECK(threats(block_against("weapons: [bow]", 560)) == "none");
    CHECK(threats(block_against("weapons: [bow]", 400).terrain("hill", {600, 700}, {600, 100})) == "none");
    const std::string standing_still = "sequence: {tests: {volley: {allow: {still: {that: '!moved', else: 'No.'}}}}}";
    CHECK(threats(block_against("weapons: [bow]", 500).house_rule(standing_still)) == "none");
}

TEST_CASE("The shading agrees with the threats, and stays while one's own unit moves") {
    Scene scene = block_against("type: cavalry, count: 5, weapons: [bow]", 700);
    CHECK(is_shaded(scene, ThreatKind::Charge, {900, 605}));
    CHECK_FALSE(is_shaded(scene, ThreatKind::Charge, {900, 612}));
    CHECK(is_shaded(scene, ThreatKind::Shot, {900, 655}));
    CHECK_FALSE(is_shaded(scene, ThreatKind::Shot, {900, 660}));
    CHECK(is_shaded(scene, ThreatKind::Shot, {1100, 355}));
    CHECK_FALSE(is_shaded(scene, ThreatKind::Shot, {1100, 345}));
    CHECK(is_shaded(scene, ThreatKind::ShotAfterAdvance, {900, 858}));

    planning::Threats threats;
    const auto before = threats.ground_for(scene.game(), "red");
    CHECK(threats.ground_for(scene.play("{do: move, ids: [a], dx: 0, dy: -300}").game(), "red") == before);
    CHECK(threats.ground_for(scene.play("{do: move, ids: [b], dx: 10, dy: 0}").game(), "red") != before);
}

TEST_CASE("Under rules for any game a lone character is a threat, and a unit's own distances hold") {
    Scene scene("layout-only", "type: infantry, count: 10", "name: Lord");
    scene.unit("a", "at: [900, 900], charge_range: '20 in'")
        .character("lord", "side: blue, mount: Dragon, base: [60, 100], at: [900, 600, 180]");
    scene.unit("gun", "type: war-machine, count: 1, at: [300, 900]");
    CHECK(threats_in(scene) == "lord charges a and a charges lord");
    const planning::FirstTurn gun = planning::Threats().first_turn_of(scene.game(), scene.state("gun"));
    CHECK((gun.charge == 0 && gun.shooting && !gun.unsure));
}

TEST_CASE("Under rules for any game a wedge charges, and is charged, at a slant") {
    Scene scene("layout-only", "type: cavalry, count: 6", "name: Lord");
    scene.unit("a", "formation: wedge, at: [900, 900]").unit("b", "side: blue, at: [1070, 700, 180]");
    CHECK(threats_in(scene) == "b charges a and a charges b");
}

TEST_CASE("Where chargers do not square up, one that misses the point of a wedge runs on to its next rank") {
    Scene scene("layout-only", "type: cavalry, count: 6", "name: Lord");
    scene.house_rule("events: {charge: {aligns_by: null, wheel: 0}}");
    scene.unit("a", "formation: wedge, at: [900, 900]").unit("b", "side: blue, at: [992, 700, 180]");
    CHECK(threats_in(scene) == "b charges a and a charges b");
}

TEST_CASE("A threat that is in range but is stopped by a wood is given as thwarted") {
    Scene scene = block_against("type: cavalry, count: 5, weapons: [bow]", 400).terrain("wood", {300, 780}, {1200, 80});
    const auto threats = planning::Threats().around(scene.game(), scene.report(), *scene.battle().subject("a"));
    CHECK(threats.size() == 2);
    CHECK(std::ranges::all_of(threats, &planning::Threat::thwarted));
}

TEST_CASE("Where the rules lack a move, the threats say so and guess nothing") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b", "side: blue, at: [900, 550, 180]");
    CHECK(threats_in(scene) == "none");
    CHECK(planning::Threats().first_turn_of(scene.game(), scene.state("b")).unsure);
}

TEST_CASE("In random battles each charge that is threatened is one that the referee would bring home") {
    const std::string ruleset = GENERATE("rank-and-file", "fantasy-warlord", "john-company");
    int charges = 0;
    for (unsigned seed = 1; seed <= 40; ++seed) {
        const Game game = random_battle(ruleset, seed);
        Game in_play = game;
        in_play.battle.stage = Stage();
        for (const planning::Threat& threat :
             planning::Threats().of_side(game, rules::check(*game.ruleset, game.battle), "red")) {
            CAPTURE(ruleset, seed, game.battle.id_of(threat.from), game.battle.id_of(threat.to));
            if (threat.kind == ThreatKind::Charge) {
                ++charges;
                CHECK(play::charge_reaches(in_play, game.battle.id_of(threat.from), game.battle.id_of(threat.to)));
            }
        }
    }
    CHECK(charges > 0);
}
