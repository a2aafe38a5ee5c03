#include "sandtable/model/message.hpp"
#include "support/ford.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QJsonArray>
#include <QJsonDocument>

using namespace sandtable::support;

namespace {

/// A folder that holds a legal battle, and one whose two units are too far apart.
struct CliFolder : Scratch {
    CliFolder() {
        write("legal.json", ford_battle());
        write("gap.json", replaced(ford_battle(), "412.5", "462.5"));
    }

    [[nodiscard]] CliRun play(const std::string& actions) const {
        write("actions.json", from_shorthand("[" + actions + "]"));
        return cli({"play", "legal.json", "actions.json", "-o", "out.json"});
    }
    [[nodiscard]] QJsonDocument printed(const QStringList& arguments) const {
        return QJsonDocument::fromJson(QByteArray::fromStdString(cli(arguments).out));
    }
};

} // namespace

TEST_CASE_METHOD(CliFolder, "check ends with 0 for a legal battle and 1 for an illegal one") {
    const CliRun legal = cli({"check", "legal.json"});
    CHECK(legal.status == 0);
    CHECK_THAT(legal.out, mentions("Spears: 10 figures in line") && mentions("Legal."));
    CHECK(legal.err.empty());

    const CliRun illegal = cli({"check", "gap.json"});
    CHECK(illegal.status == 1);
    CHECK_THAT(illegal.out, mentions("Archers are 6.3 cm from the nearest unit of Maud's brigade") &&
                                mentions("[brigade-gap; book;") && mentions("2 problems."));
}

TEST_CASE_METHOD(CliFolder, "check --json prints the report") {
    const QJsonDocument report = printed({"check", "gap.json", "--json"});
    CHECK(report["legal"] == false);
    CHECK(report["turn"] == 0);
    CHECK(report["sides"][0]["general"] == "maud");
    CHECK(report["findings"][1]["code"] == "brigade-gap");
    CHECK(report["findings"][1]["subjects"] == QJsonArray{"archers"});
    CHECK(report["findings"][1]["measured"] == 62.5);
    CHECK(report["findings"][1]["limit"] == 50);

    const QJsonValue spears = report["units"][0];
    for (const char* key :
         {"id", "name", "count", "formation", "open", "matches", "files", "ranks", "frontage", "depth", "at", "brigade",
          "control", "controller", "disordered", "routing", "engaged", "move_left"}) {
        INFO(key);
        CHECK(spears.toObject().contains(key));
    }
    CHECK(spears["controller"].isNull());
    CHECK(spears["facts"]["rank_bonus"] == 2);
    CHECK(spears["facts"]["order_test"] == true);
    CHECK(spears["stands"][0] ==
          QJsonObject{{"x", 260}, {"y", 1000}, {"facing", 0}, {"width", 20}, {"depth", 20}, {"role", "troop"}});
}

TEST_CASE_METHOD(CliFolder, "check --ruleset judges by other rules") {
    write("roomy.json", from_shorthand("{format: sandtable-ruleset, version: 1, extends: fantasy-warlord, "
                                       "command: {brigade: {unit_distance: '7 cm'}}}"));
    CHECK(cli({"check", "gap.json", "--ruleset", "roomy.json"}).status == 0);
    const CliRun foreign = cli({"check", "legal.json", "--ruleset", "john-company"});
    CHECK(foreign.status == 1);
    CHECK_THAT(foreign.out, mentions("unknown-id"));
}

TEST_CASE_METHOD(CliFolder, "measure gives the distance that the verdict uses") {
    CHECK(cli({"measure", "gap.json", "spears", "archers"}).out == "Spears to Archers: 6.3 cm\n");
    CHECK(printed({"measure", "gap.json", "maud", "spears", "--json"})["distance"] == 20);
}

TEST_CASE_METHOD(CliFolder, "play writes the battle after its actions, whatever the findings") {
    const CliRun run = play("{do: start}, {do: move, ids: [archers], dx: 200}");
    CHECK(run.status == 0);
    CHECK_THAT(run.out, mentions("Archers move 20 cm."));
    CHECK(read("legal.json") == ford_battle());
    const QJsonDocument report = printed({"check", "out.json", "--json"});
    CHECK(report["turn"] == 1);
    CHECK(report["units"][1]["at"]["x"] == 612.5);
}

TEST_CASE_METHOD(CliFolder, "play writes nothing if an action is refused or makes no sense") {
    const auto [action, status, reason] = GENERATE(table<std::string, int, std::string>({
        {"{do: reform, id: spears}", 1, "not disordered"},
        {"{do: lose, id: spaers}", 2, R"(did you mean "spears"?)"},
        {"{do: dance}", 2, "unknown action"},
    }));
    const CliRun run = play("{do: start},\n" + action);
    CHECK(run.status == status);
    CHECK_THAT(run.err, mentions("actions.json:2:") && mentions(reason));
    CHECK(run.out.empty());
    CHECK_FALSE(files().contains("out.json"));

    write("out.json", "an earlier result");
    CHECK(play("{do: start}, " + action).status == status);
    CHECK(read("out.json") == "an earlier result");
}

TEST_CASE_METHOD(CliFolder, "Unusable input or a wrong call ends with 2 and one line on standard error") {
    write("typo.json", replaced(ford_battle(), R"("line")", R"("lien")"));
    write("none.json", "[]");
    const std::vector<std::pair<QStringList, std::string>> calls{
        {{}, "no command"},
        {{"chekc", "legal.json"}, R"(did you mean "check"?)"},
        {{"check"}, "expected check BATTLE"},
        {{"check", "legal.json", "--jsno"}, "jsno"},
        {{"check", "lost.json", "--json"}, "lost.json: there is no such file"},
        {{"check", "typo.json", "--json"}, "typo.json:11:"},
        {{"check", "legal.json", "--ruleset", "john-compnay"}, R"(did you mean "john-company"?)"},
        {{"measure", "legal.json", "maud", "archer"}, R"(did you mean "archers"?)"},
        {{"play", "legal.json", "none.json"}, "-o FILE"},
        {{"play", "typo.json", "none.json", "-o", "legal.json"}, "typo.json:11:"},
        {{"play", "legal.json", "none.json", "-o", "lost/out.json"}, "folder does not exist"},
    };
    for (const auto& [arguments, cause] : calls) {
        INFO(arguments.join(' ').toStdString());
        const CliRun run = cli(arguments);
        CHECK(run.status == 2);
        CHECK(run.out.empty());
        CHECK_THAT(run.err, mentions(cause));
        CHECK(std::ranges::count(run.err, '\n') == 1);
    }
    CHECK(read("legal.json") == ford_battle());
}

TEST_CASE_METHOD(CliFolder, "A file's name may hold spaces and any letters") {
    write("Schlacht am Fluß 龍.json", ford_battle());
    CHECK(cli({"check", "Schlacht am Fluß 龍.json"}).status == 0);
}

TEST_CASE_METHOD(CliFolder, "The program lists its commands and gives its version") {
    const CliRun help = cli({"--help"});
    CHECK(help.status == 0);
    CHECK_THAT(help.out, mentions("check BATTLE") && mentions("play BATTLE") && mentions("measure BATTLE"));
    CHECK_THAT(help.out, mentions("WORD=FORMATION  What a word"));
    CHECK(cli({"--version"}).out == "sandtable-cli " SANDTABLE_VERSION "\n");
}

TEST_CASE_METHOD(CliFolder, "measure and organise take ids in any letter case and spacing") {
    CHECK(cli({"measure", "gap.json", "SPEARS", " Archers "}).out == "Spears to Archers: 6.3 cm\n");
    CHECK(cli({"organise", "gap.json", "--pin", "Maud", "-o", "out.json"}).status == 0);
    CHECK(cli({"organise", "gap.json", "--pin", "Spears", "-o", "out.json"}).status == 2);
}

TEST_CASE_METHOD(CliFolder, "report gives a saved log in the unit that is asked for") {
    REQUIRE(play("{do: start}, {do: move, ids: [archers], dx: 127}").status == 0);
    REQUIRE(cli({"report", "out.json", "--unit", "in", "-o", "in.html"}).status == 0);
    CHECK_THAT(read("in.html"), mentions("Archers move 5 in"));
    REQUIRE(cli({"report", "out.json", "--unit", "cm", "-o", "cm.html"}).status == 0);
    CHECK_THAT(read("cm.html"), mentions("Archers move 12.7 cm"));
}

TEST_CASE_METHOD(CliFolder, "A right-to-left name is isolated for people, and plain for programs") {
    const std::string name = "\u05d2\u05d3\u05d5\u05d3";
    const std::string wrapped = sandtable::isolated(name);
    REQUIRE(wrapped != name);
    write("gap.json", replaced(read("gap.json"), "Archers", name));
    CHECK_THAT(cli({"check", "gap.json"}).out, mentions(wrapped + ": 10 figures") && mentions(wrapped + " are 6.3 cm"));
    CHECK_THAT(cli({"measure", "gap.json", "archers", "spears"}).out, mentions(wrapped + " to Spears"));
    CHECK_THAT(cli({"check", "gap.json", "--json"}).out, mentions(name + " are 6.3 cm") && !mentions(wrapped));
}
