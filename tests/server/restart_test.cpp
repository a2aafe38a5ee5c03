// What outlasts the program.
#include "sandtable/io/files.hpp"
#include "sandtable/server/keep_awake.hpp"
#include "sitting.hpp"
#include "support/first_difference.hpp"
#include "support/mentions.hpp"
#include "tables.hpp"

#include <QDir>
#include <QTest>

namespace sandtable::support {

TEST_CASE("A server that is killed at random points of a game loses no answer, and repeats none") {
    Sitting unbroken(millers_cross(), 3);
    while (unbroken.hurry()) {
    }
    const Scratch folder;
    const QString path = folder.path("a.battle.json");
    io::save_battle(millers_cross(), path);
    std::optional<ServedFile> served(std::in_place, path, QStringList{"--seed", "3"});
    const QJsonObject greeting = served->greeting;
    Phone crown(served->address(), served->key("crown").toLatin1());
    Phone hills(served->address(), served->key("hills").toLatin1());
    std::array<HurriedPlayer, 2> players;
    std::mt19937 random(7);
    int kills = 0;
    for (int step = 0; !crown.view()["over"].toBool(); ++step) {
        const bool is_crowns = crown.view()["asked"].toBool();
        Phone& phone = is_crowns ? crown : hills;
        const QJsonObject button =
            players.at(is_crowns ? 0 : 1).next_button(phone.view(), phone.get("api/page").json());
        INFO("step " << step);
        REQUIRE_FALSE(button.isEmpty());
        const QByteArray id = "change-" + QByteArray::number(step);
        QNetworkReply* reply = phone.begin("POST", "api/press", QJsonDocument(pressing(button)).toJson(), id);
        if (random() % 2 == 0) {
            QTest::qWait(static_cast<int>(random() % 14));
            served.emplace(path, QStringList{"--seed", "3"});
            REQUIRE(served->greeting == greeting);
            ++kills;
        }
        HttpAnswer answer = Phone::finish(reply);
        if (answer.body.isEmpty()) { // As the page does, it sends again what has had no answer.
            answer = phone.post("api/press", pressing(button), id);
        }
        REQUIRE(answer.error().empty());
        REQUIRE(answer.status == 200);
    }
    CHECK(kills > 20);
    CHECK(first_difference(io::battle_text(io::load_battle(path)), io::battle_text(unbroken.document.game())) ==
          "none");
    CHECK(crown.view()["to_do"].toInt() > 0);
}

TEST_CASE(
    "A resumed game keeps its codes where only its user can read them, and a new game in the same file does not") {
    const Scratch folder;
    const QString path = folder.path("a.battle.json");
    Game game = awaiting_orders();
    io::save_battle(game, path);
    const QString key = ServedFile(path).key("crown");
    CHECK(ServedFile(path).key("crown") == key);
    const QFileInfo tables(workspace::state_folder() + "/tables");
    CHECK_FALSE(
        tables.permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther | QFile::ExeGroup | QFile::ExeOther));

    game.battle.log.edit().push_back({Message::plain("Played on in the window.")});
    io::save_battle(game, path);
    CHECK(ServedFile(path).key("crown") == key);
    io::save_battle(crossroads(), path);
    CHECK(ServedFile(path).key("crown") != key);

    for (const QFileInfo& kept : QDir(tables.filePath()).entryInfoList(QDir::Files)) {
        io::write_bytes(kept.filePath(), R"([{"seats": [{"side": "crown", "key": ""}], "turn": "x")");
    }
    CHECK(ServedFile(path).key("crown").size() == 32);
}

TEST_CASE("A phone that has gone quiet still counts, until its code is changed") {
    LocalTable served(awaiting_orders());
    REQUIRE(served.phone("crown").get("api/view").status == 200);
    CHECK(served.table->seats().front().phones == 1);
    served.table->revoke("crown");
    CHECK(served.table->seats().front().phones == 0);
}

#ifdef Q_OS_LINUX
TEST_CASE("The system is asked not to sleep, for as long as that is wanted") {
    const Scratch folder;
    folder.write("systemd-inhibit", "#!/bin/sh\necho \"$1\" >\"$0.asked\"\ncat\necho ended >>\"$0.asked\"\n");
    QFile::setPermissions(folder.path("systemd-inhibit"), QFile::ReadOwner | QFile::ExeOwner);
    const QByteArray usual = qgetenv("PATH");
    qputenv("PATH", QFileInfo(folder.path("systemd-inhibit")).path().toLocal8Bit() + ':' + usual);
    std::optional<server::KeepAwake> awake(std::in_place);
    qputenv("PATH", usual);
    REQUIRE(QTest::qWaitFor([&] { return QFileInfo(folder.path("systemd-inhibit.asked")).size() > 0; }, 60'000));
    CHECK(folder.read("systemd-inhibit.asked") == "--what=sleep:idle\n");
    awake.reset();
    CHECK_THAT(folder.read("systemd-inhibit.asked"), mentions("ended"));
}
#endif

} // namespace sandtable::support
