#include "support/ford.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace sandtable::support;

namespace {

const std::string steady_flanks = R"("events": {"attacked-in-flank": {"disorders": false}})";

const std::string small_game = R"x({"version": 2, "name": "Small",
  "types": {"foot": {"base": {"width": 20, "depth": 20}}}, "formations": {"line": {"shape": "grid"}},
  "stats": {"nerve": {"default": 0}, "wit": {"of": "character", "default": 1}},
  "states": {"hits": {"type": "counter"}, "pips": {"of": "side", "type": "counter"}},
  "facts": {"left": {"type": "number", "of": "side", "is": "count(army)", "says": "Has {left} left"},
            "sway": {"type": "number", "of": "character", "is": "2 * wit", "says": "Sways {sway}"}},
  "events": {"volley": {"effects": [{"add": "hits", "amount": 1, "on": "target"}]}},
  "tests": {"rally": {"dice": "2d6", "level": "nerve", "results": {"holds": {"at_least": 8}, "runs": {}}}},
  "orders": {"advance": {}},
  "phases": {"morale": {"owes": {"rally": "hits > 0"}}, "march": {}}})x";

const std::string small_battle = R"({"format": "sandtable-battle", "ruleset": "small.json",
  "table": {"width": 900, "depth": 900}, "sides": [{"id": "red", "pips": 3}, {"id": "blue"}],
  "characters": [{"id": "Ann", "side": "red", "wit": 2, "at": {"x": 300, "y": 700}}],
  "units": [{"id": "Guard", "side": "red", "type": "foot", "count": 4, "nerve": 1, "hits": 2, "orders": [{"order": "advance"}], "at": {"x": 300, "y": 600}},
            {"id": "Levy", "side": "blue", "type": "foot", "count": 4, "at": {"x": 300, "y": 300, "facing": 180}}]})";

struct RulesFolder : Scratch {
    RulesFolder() {
        write("ford.json", ford_battle());
        write("small.json", small_game);
        write("fight.json", small_battle);
    }

    /// Compares Fantasy Warlord with a house rule for it.
    [[nodiscard]] CliRun house(const std::string& patch, const QStringList& more = {}) const {
        write("house.json", R"({"extends": "fantasy-warlord", "name": "Ours", )" + patch + "}");
        return cli(QStringList{"compare", "fantasy-warlord", "house.json"} + more);
    }
    [[nodiscard]] CliRun small(std::string_view from, std::string_view to) const {
        write("other.json", replaced(small_game, from, to));
        return cli({"compare", "small.json", "other.json", "fight.json"});
    }
};

} // namespace

TEST_CASE_METHOD(RulesFolder, "compare ends with 0 where only names, notes and spelling differ") {
    const CliRun run = house(R"("formations": {"line": {"name": "battle line", "note": "Ours", "origin": "ruling"}},
        "command": {"brigade": {"unit_distance": 50}}, "facts": {"move_factor": {"is": "open?1.25:1"}})",
                             {"ford.json"});
    CHECK(run.status == 0);
    CHECK(run.out == "Nothing changes: Fantasy Warlord and Ours have the same rules.\n");
}

TEST_CASE_METHOD(RulesFolder, "compare needs no battle to name the rules that differ and the examples overturned") {
    const CliRun run = house(
        R"("command": {"brigade": {"unit_distance": "80 cm"}}, "values": {"rank_cap": {"is": 1}},
        "skills": {"luck": {}}, "reminders": {"road": null})");
    CHECK(run.status == 1);
    CHECK_THAT(run.out, mentions(R"(command.brigade.unit_distance: from "5 cm" to "80 cm")") &&
                            mentions("skills.luck: added") && mentions("reminders.road: removed") &&
                            mentions("Overturns the example: ") && mentions("4 rules differ"));

    const CliRun validated = cli({"validate", "house.json"});
    CHECK(validated.status == 0);
    CHECK_THAT(validated.out, mentions("Overturns the inherited example: ") && mentions("Ours is sound"));
}

TEST_CASE_METHOD(RulesFolder, "compare shows what no longer follows from an event") {
    const CliRun run = house(steady_flanks, {"ford.json", "ford.json"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out,
               mentions("Event \"are attacked in the flank\" (Café Rouge: 2 changes)") &&
                   mentions("Spears, event \"are attacked in the flank\": nothing follows. Before: disordered.") &&
                   mentions("4 changes in 2 battles"));
    CHECK_THAT(
        house(
            R"x("events": {"charge": {"disorders": "with('no-contact') || with('ford') || with('jungle') || with('swamp') || with('fen')"}})x",
            {"ford.json"})
            .out,
        mentions("Archers, event \"charge\" (wood): nothing follows.") && mentions("2 changes in 1 battle"));
    CHECK_THAT(small(R"("amount": 1)", R"("amount": 2)").out,
               mentions("Levy, event \"volley\": for Guard, hits 4. Before: for Guard, hits 3."));
}

TEST_CASE_METHOD(RulesFolder, "compare covers odds, the facts of characters and the order of phases") {
    CHECK_THAT(
        small(R"("at_least": 8)", R"("at_least": 7)").out,
        mentions("Levy, test \"rally\": 2d6 +0, holds 58.3%, runs 41.7%. Before: 2d6 +0, holds 41.7%, runs 58.3%."));
    CHECK_THAT(small("2 * wit", "wit").out, mentions("Sway (red: 1 change, -2 in all; blue: no change)"));
    CHECK_THAT(small(R"("march": {})", R"("march": {"order": 1})").out,
               mentions(R"(phases: reordered from ["morale", "march"] to ["march", "morale"])") &&
                   mentions("fight.json: nothing changes as the pieces stand."));
}

TEST_CASE_METHOD(RulesFolder, "compare tries tests that have a target, on samples and on the battle's units") {
    write("strong.json", R"({"version": 2, "extends": "rank-and-file", "types": {"cavalry": {"traits": {"blows": 3}}},
                             "tests": {"volley": {"score": 4}}})");
    write("horse.json",
          R"({"format": "sandtable-battle", "ruleset": "rank-and-file", "table": {"width": 900, "depth": 900},
      "sides": [{"id": "red"}, {"id": "blue"}],
      "units": [{"id": "Lancers", "side": "red", "type": "cavalry", "count": 3, "at": {"x": 300, "y": 700}},
                {"id": "Levy", "side": "blue", "type": "infantry", "count": 10, "at": {"x": 300, "y": 100, "facing": 180}}]})");
    const CliRun run = cli({"compare", "rank-and-file", "strong.json", "horse.json"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out,
               mentions("Cavalry, test \"melee\": in contact with Infantry, 15d6 needing 5, 5 hits on average. Before: "
                        "in contact with Infantry, 10d6 needing 5, 3.33 hits on average.") &&
                   mentions("test \"volley\": 4 in from Infantry, 5d6 needing 3") &&
                   mentions("Lancers, test \"melee\": in contact with Levy, 9d6 needing 5") &&
                   mentions("1 change in 1 battle"));
}

TEST_CASE_METHOD(RulesFolder, "compare says what it did not try") {
    write("far.json",
          R"({"version": 2, "extends": "rank-and-file", "weapons": {"bow": {"traits": {"shot-range": "20 in"}}},
      "victory": {"ends": "turn >= 6"}, "facts": {"fighting": {"is": "front"}},
      "tests": {"nerve": {"results": {"flees": {"effects": {"runs": null}}}}}})");
    const CliRun run = cli({"compare", "rank-and-file", "far.json"});
    CHECK_THAT(run.out, mentions("Not tried") && mentions("\n  victory.ends\n") && mentions("\n  facts.fighting\n") &&
                            mentions("\n  tests.nerve.results.flees.effects.runs\n") &&
                            mentions("shooting.range, which uses a value that changes") && mentions("Name a battle"));
    const QJsonArray untried = QJsonDocument::fromJson(QByteArray::fromStdString(
        cli({"compare", "rank-and-file", "far.json", "ford.json", "--json"}).out))["untried"]
                                   .toArray();
    CHECK(untried.contains(QJsonObject{{"path", "shooting.range"}, {"kind", "reads"}}));
    CHECK(untried.contains(QJsonObject{{"path", "victory.ends"}, {"kind", "changed"}}));
    CHECK_FALSE(untried.contains(QJsonObject{{"path", "facts.fighting"}, {"kind", "changed"}}));
}

TEST_CASE_METHOD(RulesFolder, "compare --json groups the changes by rule, with totals for each side") {
    const CliRun run = house(R"("facts": {"rank_bonus": {"is": 0}})", {"ford.json", "--json"});
    CHECK(run.status == 1);
    const QJsonDocument result = QJsonDocument::fromJson(QByteArray::fromStdString(run.out));
    CHECK(result["changed"] == true);
    CHECK(result["rules"][0]["path"] == "facts.rank_bonus.is");
    CHECK(result["rules"][0]["after"] == 0);
    CHECK_FALSE(result["overturned"].toArray().isEmpty());
    const QJsonValue effects = result["battles"][0]["effects"][0];
    CHECK(effects["rule"] == "rank_bonus");
    CHECK(effects["totals"][0] == QJsonObject{{"side", "red"}, {"changes", 2}, {"gain", -4}});
    CHECK(effects["changes"][1]["subjects"] == QJsonArray{"archers"});
}

TEST_CASE_METHOD(RulesFolder, "compare ends with 2, and prints no result, for unusable input") {
    write("cut.json", "{");
    for (const QStringList& arguments : {QStringList{"small.json"},
                                         {"small.json", "cut.json"},
                                         {"nowhere", "small.json"},
                                         {"small.json", "small.json", "fight.json", "cut.json"}}) {
        const CliRun run = cli(QStringList("compare") + arguments);
        CHECK(run.status == 2);
        CHECK(run.out.empty());
        CHECK_FALSE(run.err.empty());
    }
}

TEST_CASE_METHOD(RulesFolder,
                 "check tells the stats, states, order, phase, what is owed and the facts of leaders and sides") {
    write("start.json", R"([{"do": "start", "sequence": true}])");
    CHECK_THAT(cli({"play", "fight.json", "start.json", "-o", "fight.json"}).out,
               mentions("owed: A test is still owed by Guard: rally."));
    CHECK_THAT(cli({"check", "fight.json"}).out, mentions("Turn 1 · Morale") && mentions("pips 3\n    Has 1 left") &&
                                                     mentions("Ann: character; wit 2\n    Sways 4") &&
                                                     mentions("nerve 1; hits 2") && mentions("advance") &&
                                                     mentions("owed: A test is still owed by Guard: rally."));
}

TEST_CASE_METHOD(RulesFolder, "play --ruleset plays by other rules, which the saved battle keeps") {
    write("rules/house.json", R"({"extends": "fantasy-warlord", "name": "Ours", )" + steady_flanks + "}");
    write("hit.json", R"([{"do": "event", "id": "spears", "event": "attacked-in-flank"}])");
    write("out/keep", "");
    CHECK_THAT(cli({"play", "ford.json", "hit.json", "-o", "out/a.json"}).out, mentions("disordered"));
    const CliRun run = cli({"play", "ford.json", "hit.json", "-o", "out/a.json", "--ruleset", "rules/house.json"});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, mentions("Ours") && !mentions("disordered"));
    CHECK_THAT(read("out/a.json"), mentions("\"../rules/house.json\""));
    CHECK(cli({"play", "ford.json", "hit.json", "-o", "rules/house.json", "--ruleset", "rules/house.json"}).status ==
          2);
    CHECK(cli({"play", "ford.json", "hit.json", "-o", "b.json", "--ruleset", "nowhere"}).status == 2);
}

TEST_CASE_METHOD(RulesFolder, "import --heading takes a stat") {
    write("list.csv", "Name,Type,Count,Pluck\nGuard,foot,4,5\n");
    QStringList call{"import", "list.csv", "--ruleset", "small.json", "-o", "new.json", "--heading", "Pluck=nerve"};
    CHECK(cli(call).status == 0);
    CHECK_THAT(cli({"check", "new.json"}).out, mentions("nerve 5"));
    call.back() = "Pluck=nerv";
    CHECK_THAT(cli(call).err, mentions("did you mean \"nerve\""));
}
