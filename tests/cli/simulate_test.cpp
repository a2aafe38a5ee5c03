#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace sandtable::support {
namespace {

struct PlaytestFolder : Scratch {
    Scene scene = Scene::rank_and_file()
                      .with("name: '<b>Ford & co', scenario: {turns: 2}")
                      .unit("a", "name: '<script>', at: [900, 700], weapons: [bow]")
                      .unit("b", "side: blue, at: [900, 550, 180], weapons: [bow]");

    PlaytestFolder() { write("game.json", scene.text()); }

    [[nodiscard]] CliRun simulate(const QString& options) const {
        return cli(QStringList{"simulate", "game.json"} + options.split(' '));
    }
    [[nodiscard]] QJsonDocument result(const QString& options) const {
        return QJsonDocument::fromJson(QByteArray::fromStdString(simulate(options + " --json").out));
    }
};

} // namespace

TEST_CASE_METHOD(PlaytestFolder, "simulate counts its games, and keeps each under its number", "[playtest]") {
    const QJsonDocument json = result("--games 3 --first 4 --player blue=random --keep all");
    CHECK(json["games"] == 3);
    CHECK(json["wins"]["red"].toInt(-9) + json["wins"]["blue"].toInt(-9) + json["draws"].toInt(-9) == 3);
    CHECK(json["unfinished"] == 0);
    CHECK(json["sides"][1]["player"] == "random");
    CHECK(QDir(path("all")).entryList(QDir::Files) == QStringList{"4.battle.json", "5.battle.json", "6.battle.json"});
    const CliRun one = simulate("--games 1 --first 5 --player blue=random --keep one --threads 1");
    CHECK(read("one/5.battle.json") == read("all/5.battle.json"));
    CHECK_THAT(one.out, mentions("novice for red, random for blue") && mentions("Who wins"));
}

TEST_CASE_METHOD(PlaytestFolder, "Merged runs are the same as one run, and others are refused", "[playtest]") {
    write("house.json", from_shorthand("{extends: rank-and-file, name: House, tests: {volley: {score: 2}}}"));
    const QString same = "--seed 18446744073709551615 --against house.json --json ";
    write("0.json", simulate(same + "--games 1").out);
    write("1.json", simulate(same + "--games 2 --first 1").out);
    const std::string whole = simulate(same + "--games 3").out;
    CHECK_THAT(whole, mentions("18446744073709551615") && mentions(R"("pairs": 3)"));
    CHECK(cli({"merge", "1.json", "0.json", "--json"}).out == whole);
    CHECK_THAT(cli({"merge", "1.json", "0.json"}).out, mentions("Side by side") && mentions("only noise"));

    const CliRun twice = cli({"merge", "0.json", "1.json", "1.json"});
    CHECK(twice.status == 2);
    CHECK_THAT(twice.err, mentions("1.json") && mentions("game 1 would be counted twice"));
    write("game.json", replaced(scene.text(), "700", "710"));
    write("moved.json", simulate(same + "--games 1 --first 9").out);
    CHECK_THAT(cli({"merge", "0.json", "moved.json"}).err, mentions("another battle"));
    write("edited.json", replaced(whole, R"("unfinished": 0)", R"("unfinished": 1)"));
    CHECK_THAT(cli({"merge", "edited.json"}).err, mentions("the numbers of 3 games, but the results of 4"));
    CHECK_THAT(cli({"merge", "game.json"}).err, mentions("game.json:") && mentions("must be \"sandtable-playtest\""));
}

TEST_CASE_METHOD(PlaytestFolder, "The report of a playtest is one page, on which names stay text", "[playtest]") {
    REQUIRE(simulate("--games 2 --report out.html").status == 0);
    const std::string page = read("out.html");
    CHECK_THAT(page, mentions("&lt;b&gt;Ford &amp; co") && mentions("&lt;script&gt;") && mentions("<svg") &&
                         mentions("Where losses fall"));
    CHECK_THAT(page, !mentions("<script") && !mentions("<b>") && !mentions("src=") && !mentions("<link"));
}

TEST_CASE_METHOD(PlaytestFolder, "simulate plays a duel", "[playtest]") {
    const QJsonDocument json = result("--games 2 --duel b --duel a");
    CHECK(json["sides"][1]["name"] == "<script>");
    CHECK(json["wins"].toObject().keys() == QStringList{"first", "second"});
    CHECK(json["unfinished"] == 0);
}

TEST_CASE_METHOD(PlaytestFolder, "simulate names the stand-ins that a result rests on", "[playtest]") {
    write("game.json", Scene::john_company()
                           .with("scenario: {turns: 1}")
                           .unit("a", "at: [900, 1100]")
                           .unit("b", "side: blue, at: [900, 100, 180]")
                           .text());
    CHECK_THAT(simulate("--games 1 --ruleset john-company-stand-ins").out,
               mentions("rests on stand-in values") && mentions("Stand-in values\n"));
}

TEST_CASE_METHOD(PlaytestFolder, "simulate says why a battle cannot start", "[playtest]") {
    write("game.json", scene.unit("c", "at: [910, 710]").text());
    const CliRun run = simulate("--games 5 --json");
    CHECK(run.status == 1);
    CHECK_THAT(run.out, mentions(R"("unfinished": 5)"));
    CHECK_THAT(run.err, mentions("cannot start"));
}

TEST_CASE_METHOD(PlaytestFolder, "A wrong call of simulate is unusable, and writes nothing", "[playtest]") {
    const auto [options, cause] = GENERATE(table<QString, std::string>({{"--games 0", "--games must be"},
                                                                        {"--games many", "not \"many\""},
                                                                        {"--first 999999999 --games 2", "from 1 to 1,"},
                                                                        {"--seed -1", "--seed must be"},
                                                                        {"--threads 0", "--threads must be"},
                                                                        {"--player novice", "SIDE=PLAYER"},
                                                                        {"--player green=novice", "unknown side"},
                                                                        {"--player red=novise", "did you mean"},
                                                                        {"--duel a", "twice"},
                                                                        {"--duel a --duel z", "unknown unit"},
                                                                        {"--plans red", "kept a plan"},
                                                                        {"--report game.json", "an input"}}));
    const CliRun run = simulate(options + " --keep kept");
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions(cause));
    CHECK_FALSE(QDir(path("kept")).exists());
    CHECK(read("game.json") == scene.text());
}

TEST_CASE_METHOD(PlaytestFolder, "simulate never keeps a game over the battle that it plays", "[playtest]") {
    write("1.battle.json", scene.text());
    CHECK(cli({"simulate", "1.battle.json", "--games", "2", "--keep", "."}).status == 2);
    CHECK(read("1.battle.json") == scene.text());
    CHECK_FALSE(files().contains("0.battle.json"));
}

} // namespace sandtable::support
