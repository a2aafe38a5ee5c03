#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QJsonArray>
#include <QJsonDocument>

namespace sandtable::support {
namespace {

/// A folder with a battle of Rank and File, which scripts play on in place.
struct GameFolder : Scratch {
    GameFolder() {
        write("game.json",
              Scene::rank_and_file().unit("a", "at: [900, 700]").unit("b", "side: blue, at: [900, 550, 180]").text());
    }

    [[nodiscard]] CliRun play(const std::string& steps) const {
        write("script.json", from_shorthand("[" + steps + "]"));
        return cli({"play", "game.json", "script.json", "-o", "game.json"});
    }
    [[nodiscard]] QJsonDocument next(const QStringList& options = {}) const {
        const CliRun run = cli(QStringList{"next", "game.json", "--json"} + options);
        return QJsonDocument::fromJson(QByteArray::fromStdString(run.out));
    }
};

} // namespace

TEST_CASE_METHOD(GameFolder, "next lists the legal orders, and says why the others are not") {
    REQUIRE(play("{do: proceed}").status == 0);
    const QJsonDocument waiting = next();
    CHECK(waiting["state"] == "sequence");
    CHECK(waiting["decisions"][0]["kind"] == "orders");
    const QJsonValue unit = waiting["decisions"][0]["units"][0];
    CHECK(unit["id"] == "a");
    for (const auto& order : unit["orders"].toArray()) {
        CHECK((order.toObject()["order"] != "charge" ||
               order.toObject()["targets"].toArray()[0].toObject()["id"] == "b"));
    }
    CHECK_FALSE(unit["not_orders"][0]["why"].toString().isEmpty());
    CHECK(next({"--side", "blue"})["decisions"][0]["kind"] == "wait");
    CHECK_THAT(cli({"next", "game.json"}).out, mentions("Turn 1 · Orders") && mentions("charge: b at"));
    CHECK(cli({"next", "game.json", "--side", "green"}).status == 2);
}

TEST_CASE_METHOD(GameFolder, "proceed is refused where a player must choose, and a wrong player or seed is unusable") {
    const std::string before = read("game.json");
    const CliRun refused = play("{do: proceed}, {do: proceed}");
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, mentions("[1]") && mentions("waits for the orders"));
    const CliRun unknown = play("{do: proceed, player: grandmaster}");
    CHECK(unknown.status == 2);
    CHECK_THAT(unknown.err, mentions("random"));
    CHECK(play("{do: proceed, seed: lucky}").status == 2);
    CHECK(read("game.json") == before);
}

TEST_CASE_METHOD(GameFolder, "Every command says that a battle is over") {
    REQUIRE(play("{do: proceed}, {do: lose, id: b, count: 20}").status == 0);
    CliRun last;
    for (int steps = 0; steps < 30 && next()["over"] == false; ++steps) {
        last = play("{do: proceed, player: random, seed: 1}");
    }
    CHECK_THAT(last.out, mentions("The battle is over"));
    CHECK(next()["winner"] == "red");
    CHECK_THAT(cli({"check", "game.json"}).out, mentions("Over: victory to red"));
    CHECK(play("{do: proceed}").status == 1);
    REQUIRE(cli({"report", "game.json", "-o", "report.html"}).status == 0);
    CHECK_THAT(read("report.html"), mentions("<strong>The battle is over"));
}

} // namespace sandtable::support
