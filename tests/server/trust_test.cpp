#include "sandtable/io/files.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"
#include "support/secrets.hpp"
#include "tables.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// All that the Crown can ask without changing anything.
std::vector<HttpAnswer> questions_of(Phone& crown) {
    std::vector<HttpAnswer> answers;
    for (const char* path : {"view", "piece?id=halberds", "piece?id=hearthguard", "piece?id=ambush-1",
                             "measure?from=halberds&to=ambush-1", "measure?from=halberds&to=hearthguard",
                             "picture?x=0&y=0&scale=0.3&width=360&height=300&ratio=1&piece=halberds"}) {
        answers.push_back(crown.get(QString("api/") + path));
    }
    for (const char* target : {"ambush-1", "ambush", "spears"}) {
        answers.push_back(crown.order({{"id", "knights"}, {"order", "charge"}, {"target", target}}));
    }
    answers.push_back(crown.order({{"id", "ambush-1"}, {"order", "hold"}}));
    return answers;
}

} // namespace

TEST_CASE("However one side's secrets change, the other side's replies do not") {
    std::mt19937 random(1857);
    Game game = awaiting_orders();
    LocalTable first(game);
    Phone listener = first.phone("crown");
    const std::vector<HttpAnswer> expected = questions_of(listener);
    REQUIRE(expected[0].body.contains("Hearthguard"));
    REQUIRE(expected[6].body.startsWith("\xFF\xD8"));
    QNetworkReply* waiting = listener.begin("GET", "api/view?after=1");
    for (int round = 0; round < 25; ++round) {
        change_secrets(game, random);
        const LocalTable fresh(game);
        Phone crown = fresh.phone("crown");
        CHECK((questions_of(crown) == expected));
        CHECK(fresh.phone("hills").view() != first.phone("hills").view());
    }
    // Nor is a phone that waits for news woken by a secret.
    REQUIRE(first.phone("hills").order({{"id", "hearthguard"}, {"order", "hold"}}).status == 200);
    REQUIRE(first.phone("hills").post("api/ready", {{"ready", true}}).status == 200);
    CHECK(listener.get("api/view") == expected[0]);
    CHECK((!waiting->isFinished() || Phone::finish(waiting) == expected[0]));
}

TEST_CASE("A key is long, opens only its own seat, and can be revoked") {
    LocalTable served(awaiting_orders());
    const QByteArray key = served.table->seats().front().key;
    CHECK(key.size() == 32);
    for (const QByteArray& wrong : {QByteArray(), key.left(31), QByteArray(key + '0'), QByteArray(32, '0')}) {
        CHECK(Phone(served.table->address(), wrong).get("api/view").status == 401);
    }
    Phone crown = served.phone("crown");
    for (const char* path : {"api/next", "api/photograph", "api/review"}) {
        CHECK(crown.post(path, {}).status == 403);
    }
    QNetworkReply* waiting = crown.begin("GET", "api/view?after=1");
    REQUIRE(crown.get("api/view").status == 200);
    served.table->revoke("crown");
    CHECK(Phone::finish(waiting).status == 401);
    CHECK(crown.order({{"id", "spears"}, {"order", "hold"}}).status == 401);
    CHECK(served.phone("crown").get("api/view").status == 200);
}

TEST_CASE("A side may only order its own units, in the phase for it, and never with force") {
    LocalTable served(awaiting_orders());
    const Battle before = served.document.game().battle;
    Phone crown = served.phone("crown");
    CHECK(crown.order({{"id", "hearthguard"}, {"order", "hold"}}).status == 403);
    CHECK(crown.order({{"id", "spears"}, {"order", "hold"}, {"force", true}}).status == 403);
    CHECK(crown.order({{"do", "move"}, {"id", "spears"}, {"dy", -10}}).status == 403);
    CHECK(served.phone().order({{"do", "ruleset"}, {"ruleset", "../secret.json"}}).status == 403);
    CHECK_THAT(crown.order({{"id", "spears"}, {"order", "advance"}, {"distance", "far"}}).error(), mentions("far"));
    CHECK(crown.get("../CMakeLists.txt").status == 404);
    CHECK(crown.get("%2e%2e/examples/4-millers-cross.battle.json").status == 404);
    CHECK(served.document.game().battle == before);

    const QJsonValue moment = crown.view()["moment"];
    REQUIRE(std::holds_alternative<Applied>(served.document.perform({}, forced({{act::NextPhase{}}}))));
    CHECK(crown.order({{"id", "spears"}, {"order", "hold"}}).status == 409);
    REQUIRE(std::holds_alternative<Applied>(
        served.document.perform({}, forced({{act::EndTurn{}}, {act::NextPhase{}}, {act::NextPhase{}}}))));
    const QJsonArray hold{QJsonObject{{"do", "order"}, {"id", "spears"}, {"order", "hold"}}};
    CHECK_THAT(crown.post("api/actions", {{"moment", moment}, {"actions", hold}}).error(), mentions("moved on"));
    CHECK(crown.post("api/actions", {{"moment", crown.view()["moment"]}, {"actions", hold}}).status == 200);
}

TEST_CASE("An order that is sent twice counts once, can be undone, and outlasts a trial of moves") {
    LocalTable served(awaiting_orders());
    Phone crown = served.phone("crown");
    const QJsonObject wheel{{"id", "spears"}, {"order", "wheel"}, {"degrees", 20}, {"add", true}};
    CHECK(crown.order(wheel, "one").status == 200);
    CHECK(crown.order(wheel, "one").status == 200);
    CHECK(served.unit("spears").orders.size() == 1);
    served.document.undo();
    CHECK(served.unit("spears").orders.empty());

    served.document.begin_trial();
    CHECK(crown.order(wheel, "two").status == 200);
    served.document.end_trial();
    CHECK(served.unit("spears").orders.size() == 1);
}

TEST_CASE("The umpire is warned before revealing while a side is not ready, and a second tap does nothing") {
    LocalTable served(awaiting_orders());
    Phone umpire = served.phone();
    Phone crown = served.phone("crown");
    const QJsonObject reveal{{"moment", umpire.view()["moment"]}};
    REQUIRE(crown.post("api/ready", {{"ready", true}}).status == 200);
    REQUIRE(crown.order({{"id", "spears"}, {"order", "advance"}}).status == 200);
    REQUIRE(served.phone("hills").post("api/ready", {{"ready", true}}).status == 200);
    CHECK_THAT(umpire.post("api/next", reveal).error(), mentions("Not ready: The Crown."));

    REQUIRE(crown.post("api/ready", {{"ready", true}}).status == 200);
    CHECK(umpire.post("api/next", reveal).status == 200);
    CHECK(served.unit("spears").orders.at(0).revealed);
    CHECK(umpire.post("api/next", reveal).status == 409);
}

TEST_CASE("A phone is not told that an order was accepted unless it was saved") {
    const LocalTable served(awaiting_orders(),
                            {.keep = [] { throw io::FileError("/home/umpire/a.json", "the disk is full"); }});
    const HttpAnswer answer = served.phone("crown").order({{"id", "spears"}, {"order", "hold"}});
    CHECK(answer.status == 507);
    CHECK_FALSE(answer.body.contains("/home"));
}

TEST_CASE("Killing the server loses no order that it accepted, and no key is saved") {
    const Scratch folder;
    const QString path = folder.path("a.battle.json");
    io::save_battle(awaiting_orders(), path);
    for (int distance = 1; distance <= 10; ++distance) {
        ServedFile served(path);
        Phone crown(served.address(), served.key("crown").toLatin1());
        REQUIRE(crown.order({{"id", "archers"}, {"order", "advance"}, {"distance", distance}}).status == 200);
        REQUIRE(crown.order({{"id", "spears"}, {"order", "advance"}, {"distance", distance}}).status == 200);
        served.process.kill();
        CHECK(io::load_battle(path).battle.unit("spears")->orders.at(0).distance == distance);
        CHECK_THAT(folder.read("a.battle.json"), !mentions(served.key("crown").toStdString()));
    }
}

TEST_CASE("What another program writes to a served file is followed, and not overwritten") {
    const Scratch folder;
    const QString path = folder.path("a.battle.json");
    Game game = awaiting_orders();
    io::save_battle(game, path);
    const ServedFile served(path);
    game.battle.name = "Renamed";
    io::save_battle(game, path);
    REQUIRE(
        Phone(served.address(), served.key("crown").toLatin1()).order({{"id", "spears"}, {"order", "hold"}}).status ==
        200);
    CHECK(io::load_battle(path).battle.name == "Renamed");
}

TEST_CASE("A charge that a hidden unit would spoil is answered as though it were not there") {
    Game game = awaiting_orders();
    const QJsonObject charge{{"id", "halberds"}, {"order", "charge"}, {"target", "hearthguard"}};
    const auto answers = [&] {
        const LocalTable served(game);
        Phone crown = served.phone("crown");
        return std::vector{crown.order(charge), crown.get("api/view")};
    };
    const std::vector<HttpAnswer> expected = answers();
    REQUIRE(expected[0].status == 200);
    Unit ambush = *game.battle.unit("hearthguard");
    ambush.id = "ambush";
    ambush.hidden = true;
    ambush.files = 20;
    ambush.at = Pose{{620, 500}, 180};
    game.battle.units.emplace_back(ambush);
    CHECK((answers() == expected));
}

TEST_CASE("In free play the enemy's phone does not see an order until its unit acts") {
    LocalTable served(crossroads());
    REQUIRE(std::holds_alternative<Applied>(served.document.perform({}, {{act::Start{}}})));
    Phone hills = served.phone("hills");
    const HttpAnswer before = hills.get("api/view");
    REQUIRE(served.phone("crown").order({{"id", "knights"}, {"order", "advance"}}).status == 200);
    CHECK(hills.get("api/view") == before);
    REQUIRE(std::holds_alternative<Applied>(served.document.perform({}, {{act::Move{{"knights"}, {0, -10}}}})));
    CHECK(hills.get("api/view").body.contains(R"("orders":["advance"])"));
}

TEST_CASE("An order is given again if the file changes between its reading and its saving") {
    const Scratch folder;
    const QString path = folder.path("a.battle.json");
    Game game = awaiting_orders();
    io::save_battle(game, path);
    workspace::Document document;
    document.open(path);
    bool interrupted = false;
    const auto follow_file = [&] {
        if (document.differs_on_disk()) {
            document.reload({});
        }
        if (!std::exchange(interrupted, true)) {
            game.battle.name = "Renamed";
            io::save_battle(game, path);
        }
        return true;
    };
    const server::TableServer table(document, QHostAddress::LocalHost, 0, {follow_file, [&] { document.save(path); }});
    Phone crown(table.address(), table.seats().front().key);
    CHECK(crown.order({{"id", "spears"}, {"order", "wheel"}, {"degrees", 20}, {"add", true}}).status == 200);
    const Battle saved = io::load_battle(path).battle;
    CHECK(saved.name == "Renamed");
    CHECK(saved.unit("spears")->orders.size() == 1);
}
