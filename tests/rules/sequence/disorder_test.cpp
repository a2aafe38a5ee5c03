#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

std::string happens(const std::string& event, const std::string& with = {}) {
    return fmt::format("{{do: event, id: u, event: {}, with: [{}]}}", event, with);
}

Scene company_in_battle(const std::string& keys = {}) {
    return Scene::john_company().unit("u", keys).play("{do: start}");
}

Scene fantasy_in_battle(const std::string& keys = {}) {
    return Scene::fantasy_warlord().unit("u", keys).play("{do: start}");
}

bool disordered_by(Scene scene, const std::string& actions) {
    return scene.play(actions).is("u", "disordered");
}

} // namespace

TEST_CASE("John Company: what disorders a unit at once") {
    for (const char* event : {"close-combat", "rough-terrain", "forced-back", "rout", "panic", "pursue", "pursued",
                              "charged-in-flank", "charged-in-rear"}) {
        INFO(event);
        CHECK(disordered_by(company_in_battle(), happens(event)));
    }
    CHECK_FALSE(disordered_by(company_in_battle("formation: square"), happens("charged-in-flank")));
}

TEST_CASE("John Company: a charge disorders from the next turn") {
    CHECK_FALSE(disordered_by(company_in_battle(), happens("charge") + ", {do: end-movement}"));
    CHECK(disordered_by(company_in_battle(), happens("charge") + ", {do: end-turn}"));
}

TEST_CASE("John Company: any stand that passes over rough ground disorders its unit") {
    const auto patch_at = [](double x, const std::string& keys) {
        return Scene::john_company().terrain("rough", {x, 400}, {20, 20}).unit("u", keys);
    };
    const std::string past_it = "{do: move, ids: [u], dy: -400}";
    CHECK(disordered_by(patch_at(1019, ""), "{do: start}, " + past_it));
    CHECK_FALSE(disordered_by(patch_at(1020, ""), "{do: start}, " + past_it));
    CHECK_FALSE(disordered_by(patch_at(890, "formation: skirmish, count: 2"), "{do: start}, " + past_it));
    CHECK_FALSE(disordered_by(patch_at(890, ""), past_it));
}

TEST_CASE("John Company: a Reaction test is read from its total") {
    const std::map<int, std::string> results{{20, "Resolute"}, {19, "Confident"}, {17, "Confident"}, {16, "Steady"},
                                             {11, "Steady"},   {10, "Shaken"},    {7, "Shaken"},     {6, "Wavering"},
                                             {4, "Wavering"},  {3, "Panicked"}};
    for (const auto& [total, name] : results) {
        Scene scene = company_in_battle().play(fmt::format("{{do: test, id: u, result: {}}}", total));
        CHECK_THAT(scene.log(), mentions(name));
        CHECK(scene.is("u", "disordered") == (total <= 6));
        CHECK(scene.is("u", "routing") == (total <= 3));
    }
}

TEST_CASE("John Company: a test of 10 reforms a unit and leaves it half a move") {
    Scene scene = company_in_battle("disordered: true, move: 200").play("{do: reform, id: u, result: 10}");
    CHECK_FALSE(scene.is("u", "disordered"));
    CHECK(scene.answer_to("{do: move, ids: [u], dy: -100}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: move, ids: [u], dy: -101}"), mentions("allowance"));
}

TEST_CASE("John Company: a unit that fails to reform tries again next turn") {
    Scene scene = company_in_battle("disordered: true").play("{do: reform, id: u, result: 9}");
    CHECK(scene.is("u", "disordered"));
    CHECK_THAT(scene.answer_to("{do: reform, id: u, result: 15}"), mentions("this turn"));
    CHECK_FALSE(disordered_by(scene, "{do: end-turn}, {do: reform, id: u, result: 15}"));
}

TEST_CASE("John Company: under fire or after a rally, reforming takes the whole turn") {
    Scene scene = company_in_battle("disordered: true");
    scene.play(GENERATE(as<std::string>(), "{do: reform, id: u, result: 12, with: [under-fire]}",
                        "{do: reform, id: u, result: 12, with: [rallied]}",
                        happens("rout") + ", " + happens("rally") + ", {do: reform, id: u, result: 12}"));
    CHECK(scene.state("u").this_turn.move_left == 0);
    CHECK(disordered_by(scene, "{do: end-movement}"));
    CHECK_FALSE(disordered_by(scene, "{do: end-turn}"));
    CHECK(disordered_by(scene, happens("pursued") + ", {do: end-turn}"));
}

TEST_CASE("A unit cannot reform unless disordered, nor while routing or fighting, nor after moving") {
    const std::string reform = "{do: reform, id: u, result: 12}";
    CHECK_THAT(company_in_battle().answer_to(reform), mentions("not disordered"));
    CHECK_THAT(company_in_battle().play(happens("panic")).answer_to(reform), mentions("routing"));
    Scene fighting = company_in_battle().play(happens("close-combat"));
    CHECK_THAT(fighting.answer_to(reform), mentions("close combat"));
    CHECK(fighting.play(happens("disengage")).answer_to(reform) == "allowed");
    CHECK_THAT(fighting.play("{do: move, ids: [u], dy: 5}").answer_to(reform), mentions("already moved"));
    CHECK(company_in_battle().play("{do: move, ids: [u], dy: 50, because: forced-back}").answer_to(reform) ==
          "allowed");
}

TEST_CASE("Fantasy Warlord: what disorders close order, open order and monsters") {
    struct Cause {
        std::string event;
        std::string with;
        bool close, open, monster;
    };
    const std::vector<Cause> causes{
        {"charged", "", false, false, false},       {"charged", "monster", true, true, true},
        {"pursue", "", true, true, true},           {"rout", "", true, true, true},
        {"charge", "", false, false, false},        {"charge", "no-contact", true, true, false},
        {"charge", "ford", true, true, false},      {"charge", "jungle", true, true, false},
        {"charge", "swamp", true, true, false},     {"charge", "wood", true, false, false},
        {"charge", "fen", true, false, false},      {"attacked-in-flank", "", true, true, false},
        {"attacked-in-rear", "", true, true, true}, {"pushback-blocked", "", true, true, true},
        {"close-combat", "", false, false, false}};
    const Scene close = fantasy_in_battle();
    const Scene open = fantasy_in_battle("open: true");
    const Scene monster = fantasy_in_battle("type: monster, kind: drake, count: 1");
    for (const Cause& cause : causes) {
        const std::string action = happens(cause.event, cause.with);
        INFO(action);
        CHECK(disordered_by(close, action) == cause.close);
        CHECK(disordered_by(open, action) == cause.open);
        CHECK(disordered_by(monster, action) == cause.monster);
    }
}

TEST_CASE("Fantasy Warlord: only open order evades, and it disorders them") {
    CHECK(disordered_by(fantasy_in_battle("open: true"), happens("evade")));
    CHECK_THAT(fantasy_in_battle().answer_to(happens("evade")), mentions("only troops in open order"));
}

TEST_CASE("Fantasy Warlord: a hedgehog has no flank or rear to be attacked in") {
    CHECK_FALSE(disordered_by(fantasy_in_battle("formation: hedgehog"), happens("attacked-in-flank")));
    CHECK_FALSE(disordered_by(fantasy_in_battle("formation: hedgehog"), happens("attacked-in-rear")));
}

TEST_CASE("Fantasy Warlord: a charge that catches a unit changing formation disorders it") {
    const Scene changing = fantasy_in_battle().play("{do: form, id: u, formation: hedgehog}");
    CHECK(disordered_by(changing, happens("charged")));
    CHECK_FALSE(disordered_by(changing, happens("charged", "no-contact")));
    CHECK_FALSE(disordered_by(changing, "{do: end-turn}, " + happens("charged")));
    CHECK_FALSE(disordered_by(fantasy_in_battle(), "{do: form, id: u, formation: line}, " + happens("charged")));
    CHECK(disordered_by(fantasy_in_battle("disordered: true"),
                        "{do: reform, id: u}, {do: end-movement}, " + happens("charged")));
}

TEST_CASE("Fantasy Warlord: reforming waits for a later turn, takes the whole move and needs no test") {
    Scene scene = fantasy_in_battle().play(happens("pushback-blocked"));
    CHECK_THAT(scene.answer_to("{do: reform, id: u}"), mentions("from turn 2"));
    scene.play("{do: end-turn}, {do: reform, id: u}");
    CHECK(scene.is("u", "disordered"));
    CHECK(scene.state("u").this_turn.move_left == 0);
    CHECK_FALSE(disordered_by(scene, "{do: end-movement}"));
}

TEST_CASE("Fantasy Warlord: a circle that loses to a charge routs") {
    Scene scene = fantasy_in_battle("type: mounted, weapons: [bow], formation: circle").play(happens("ring-broken"));
    CHECK(scene.is("u", "routing"));
    CHECK(scene.state("u").formation == "line");
}
