#include "gui/driver.hpp"
#include "server/sitting.hpp"
#include "server/tables.hpp"

#include <QComboBox>
#include <QListWidget>
#include <QTest>

namespace sandtable::fixtures {

using namespace support;

namespace {

/// Shares the table on loopback, and joins it as the first side.
Phone share_and_join(Driver& driver) {
    driver.command("share-table", {[](QDialog& dialog) {
                       auto& networks = part<QComboBox>(dialog, "network");
                       networks.setCurrentIndex(networks.findData("127.0.0.1"));
                       REQUIRE(networks.currentText().startsWith("This computer only"));
                       confirm(dialog);
                   }});
    const QString link = part<QLabel>(driver.window, "link").text();
    return {link.section('#', 0, 0), link.section('#', 1).toLatin1()};
}

} // namespace

TEST_CASE("A phone's order reaches the window, is autosaved before it is acknowledged, and is revealed from there") {
    Driver driver(awaiting_orders());
    CHECK_FALSE(driver.window.findChild<QWidget*>("sharing"));
    Phone crown = share_and_join(driver);
    REQUIRE(crown.get("api/view").status == 200);
    REQUIRE(crown.order({{"id", "spears"}, {"order", "advance"}, {"distance", 37}}).status == 200);
    CHECK(driver.unit("spears").orders.size() == 1);
    const QDir autosaves(workspace::state_folder() + "/autosave");
    const QFileInfo newest =
        QDir(autosaves.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time).at(0).filePath())
            .entryInfoList({"*.json"})
            .back();
    CHECK(io::load_battle(newest.filePath()).battle.unit("spears")->orders.at(0).distance == 37);

    REQUIRE(crown.post("api/ready", {{"ready", true}}).status == 200);
    CHECK(part<QListWidget>(driver.window, "seats").item(0)->text() == "The Crown\n1 phone, ready");
    driver.dialog([&] { press(driver.window, "reveal"); }, [](QDialog& warning) { press(warning, "OK"); });
    CHECK(driver.unit("spears").orders.at(0).revealed);

    driver.editor.document().start(crossroads());
    CHECK(crown.get("api/view").status == 0);
}

TEST_CASE("The turn sheet follows phones, and a later order replaces an earlier one") {
    Driver driver(awaiting_orders());
    Phone crown = share_and_join(driver);
    driver.editor.select({"spears"});
    press(driver.sheet, "order-hold");
    REQUIRE(crown.order({{"id", "spears"}, {"order", "advance"}}).status == 200);
    REQUIRE(crown.order({{"id", "archers"}, {"order", "hold"}}).status == 200);
    CHECK(reads(driver.sheet, "orders-archers", "Hold"));
    CHECK(driver.unit("spears").orders.at(0).order == "advance");
    CHECK(driver.unit("archers").orders.at(0).order == "hold");
}

TEST_CASE("Undoing a side's order makes it unready, and the window then asks before it goes on") {
    Driver driver(awaiting_orders());
    Phone crown = share_and_join(driver);
    REQUIRE(crown.get("api/view").status == 200);
    REQUIRE(crown.order({{"id", "spears"}, {"order", "advance"}}).status == 200);
    REQUIRE(crown.post("api/ready", {{"ready", true}}).status == 200);
    driver.commands.undo.trigger();
    const Battle before = driver.editor.battle();
    driver.command("next-phase");
    CHECK(shows(driver.sheet, "Not ready on their phones: The Crown"));
    CHECK(driver.editor.battle() == before);
}

TEST_CASE("A battle that is shared again keeps its codes, unless the sharing was stopped") {
    const Scratch folder;
    io::save_battle(awaiting_orders(), folder.path("a.battle.json"));
    const auto link_after = [&](const std::function<void(Driver&, Phone&)>& use) {
        Driver driver;
        driver.editor.document().open(folder.path("a.battle.json"));
        Phone crown = share_and_join(driver);
        QString link = part<QLabel>(driver.window, "link").text();
        use(driver, crown);
        return link.section('#', 1);
    };
    const QString first = link_after(
        [](Driver& /*driver*/, Phone& crown) { REQUIRE(crown.post("api/ready", {{"ready", true}}).status == 200); });
    CHECK(first == link_after([](Driver& driver, Phone& /*crown*/) {
              CHECK(part<QListWidget>(driver.window, "seats").item(0)->text() == "The Crown\n1 phone, ready");
              press(driver.window, "Stop Sharing");
              driver.dialog([] { QCoreApplication::processEvents(); }, [](QDialog& warning) { press(warning, "OK"); });
          }));
    CHECK(first != link_after([](Driver& /*driver*/, Phone& /*crown*/) {}));
}

TEST_CASE("The window's computer player answers a phone, and the phone is then asked again") {
    Game game = millers_cross();
    game.battle.sides.back().player = "novice";
    Driver driver(game);
    Phone crown = share_and_join(driver);
    HurriedPlayer player;
    REQUIRE(eventually([&] {
        if (const QJsonObject button = player.next_button(crown.view(), crown.get("api/page").json());
            !button.isEmpty()) {
            crown.post("api/press", pressing(button));
        }
        return driver.editor.battle().turn >= 2;
    }));
    CHECK(driver.unit("clansmen").at != game.battle.unit("clansmen")->at);
}

TEST_CASE("Share Table shows no code when it is opened again") {
    Driver driver(crossroads());
    const Phone crown = share_and_join(driver);
    press(part<QDialog>(driver.window, "share_dialog"), "Close");
    driver.command("share-table");
    driver.activate();
    CHECK(part<QLabel>(driver.window, "link").text().isEmpty());
}

TEST_CASE("An order from a phone waits for the umpire's drag to end, and does not cancel it") {
    Game game = crossroads();
    Driver driver(game);
    Phone crown = share_and_join(driver);
    driver.activate();
    const QPoint to = driver.pixel({300, 760});
    hold_mouse(driver.table, driver.pixel({300, 680}), to);
    REQUIRE(driver.editor.previewing());
    QNetworkReply* order =
        crown.begin("POST", "api/actions", R"({"actions": [{"do": "order", "id": "spears", "order": "hold"}]})");
    REQUIRE(crown.get("api/view").status == 200);
    QTest::qWait(100);
    QTest::mouseRelease(&driver.table, Qt::LeftButton, {}, to);
    CHECK(Phone::finish(order).status == 200);
    CHECK(driver.unit("archers").at != game.battle.unit("archers")->at);
}

TEST_CASE("An order from a phone does not interrupt the umpire's replay, but Undo does") {
    Driver driver(crossroads());
    REQUIRE(driver.editor.perform("Play", {{act::Start{false}}, {act::EndTurn{}}}));
    Phone crown = share_and_join(driver);
    driver.editor.show_past_turn(0);
    REQUIRE(crown.order({{"id", "spears"}, {"order", "hold"}}).status == 200);
    CHECK(driver.editor.read_only());
    driver.commands.undo.trigger();
    CHECK_FALSE(driver.editor.read_only());
}

} // namespace sandtable::fixtures
