#include "gui/panels/plans_panel.hpp"
#include "gui/ruleset_editor/editing.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/scene.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QProgressBar>
#include <QSpinBox>

namespace sandtable::support {
namespace {

Scene one_turn_battle() {
    return Scene::rank_and_file()
        .with("name: Ford, scenario: {turns: 1}")
        .unit("a", "name: '<b>Bows', at: [900, 700], count: 4, weapons: [bow]")
        .unit("b", "side: blue, at: [900, 550, 180], count: 4");
}

void start_games(const QWidget& page, int games) {
    part<QSpinBox>(page, "playtest-games").setValue(games);
    press(page, "run-playtest");
}

bool has_stopped(const QWidget& page, const QString& button = "run-playtest") {
    return eventually([&] { return !part<QPushButton>(page, button).isHidden(); });
}

void save_as(QDialog& dialog, const QString& path) {
    part<QLineEdit>(dialog, "fileNameEdit").setText(path);
    dialog.accept();
}

struct Playtesting {
    Driver driver{one_turn_battle().game()};

    QWidget& open(const QString& command = "playtest") {
        driver.command(command);
        return part<QWidget>(driver.window, "playtest-window");
    }
};

} // namespace

TEST_CASE_METHOD(Playtesting, "A playtest shows its result, saves it, and reviews a game apart", "[playtest]") {
    driver.editor.perform({}, {{act::Move{{"a"}, {10, 0}}}});
    const Battle mine = driver.editor.battle();
    QWidget& window = open();
    part<QComboBox>(window, "player-blue").setCurrentText("Random");
    start_games(window, 3);
    REQUIRE(has_stopped(window));
    CHECK(eventually([&] { return shows(window, "3 games") && shows(window, "novice for red, random for blue"); }));
    CHECK(window.minimumSizeHint().expandedTo({1000, 600}) == QSize(1000, 600));

    driver.dialog([&] { press(window, "save-playtest"); },
                  [&](QDialog& dialog) { save_as(dialog, driver.folder.filePath("out.html")); });
    CHECK(io::read_bytes(driver.folder.filePath("out.html")).contains("&lt;b&gt;Bows"));

    part<QSpinBox>(window, "playtest-number").setValue(2);
    press(window, "review-game");
    REQUIRE(has_stopped(window));
    const auto& viewer = part<QWidget>(window, "game-viewer");
    CHECK(viewer.windowTitle() == "Ford, game 2");
    CHECK(shows(viewer, "As the battle ended"));
    driver.dialog([&] { press(viewer, "save-game"); },
                  [&](QDialog& dialog) { save_as(dialog, driver.folder.filePath("two.battle.json")); });
    CHECK(io::load_battle(driver.folder.filePath("two.battle.json")).battle.victory);
    CHECK(driver.editor.battle() == mine);
    CHECK(driver.editor.document().modified());

    CHECK_FALSE(shows(window, "have changed"));
    driver.editor.undo();
    CHECK(shows(window, "have changed"));
}

TEST_CASE_METHOD(Playtesting, "A cancelled playtest shows what it has, whatever became of the battle", "[playtest]") {
    QWidget& window = open();
    start_games(window, 1'000'000);
    REQUIRE(eventually([&] { return part<QProgressBar>(window).value() > 0; }));
    driver.editor.document().close();
    press(window, "cancel-playtest");
    REQUIRE(has_stopped(window));
    CHECK(eventually([&] { return shows(window, "A draw scores half"); }));
    CHECK_FALSE(part<QPushButton>(window, "run-playtest").isEnabled());
}

TEST_CASE_METHOD(Playtesting, "A playtest stops with its window, and with the program", "[playtest]") {
    QWidget& window = open();
    start_games(window, 1'000'000);
    window.close();
    CHECK(has_stopped(window));
    start_games(open(), 1'000'000);
    CHECK(part<QPushButton>(window, "cancel-playtest").isVisible());
}

TEST_CASE("A playtest gives away no secret of the computer's", "[playtest]") {
    Scene scene = one_turn_battle().unit("c", "side: blue, name: Lurkers, hidden: true, at: [200, 200, 180]");
    Game game = scene.game();
    game.battle.sides.back().player = "novice";
    Driver driver(game);
    driver.command("playtest");
    auto& window = part<QWidget>(driver.window, "playtest-window");
    CHECK(part<QComboBox>(window, "duel-second").count() == 2);
    start_games(window, 1);
    REQUIRE(has_stopped(window));
    driver.dialog([&] { press(window, "save-playtest"); },
                  [&](QDialog& dialog) { save_as(dialog, driver.folder.filePath("out.html")); });
    const auto report = io::read_bytes(driver.folder.filePath("out.html"));
    CHECK(report.contains("Bows"));
    CHECK_FALSE(report.contains("Lurkers"));
}

TEST_CASE_METHOD(Playtesting, "A duel begins with the selected units", "[playtest]") {
    driver.editor.select({"b", "a"});
    QWidget& window = open("duel");
    start_games(window, 1);
    REQUIRE(has_stopped(window));
    CHECK(eventually([&] { return shows(window, "b against <b>Bows"); }));
}

TEST_CASE_METHOD(Playtesting, "The list of plans has each one's score until the battle changes", "[playtest]") {
    driver.editor.perform({}, {{act::UsePlan{"red", "Centre"}}, {act::Move{{"a"}, {600, 0}}}});
    driver.command("plans");
    const auto score = [&] { return part<QTreeWidget>(driver.window, "plans").topLevelItem(0)->text(1); };
    CHECK(score().isEmpty());
    press(driver.window, "playtest-plans");
    REQUIRE(eventually(
        [&] { return part<QProgressBar>(*driver.window.panels().plans).value() > 0 || !score().isEmpty(); }));
    part<QPushButton>(driver.window, "cancel-plans").click();
    REQUIRE(has_stopped(driver.window, "playtest-plans"));
    CHECK(score().contains("% ("));
    CHECK(shows(driver.window, "As it stands"));
    driver.editor.perform({}, {{act::Move{{"b"}, {10, 0}}}});
    CHECK(score().isEmpty());
}

TEST_CASE_METHOD(RulesetEditing, "The ruleset editor plays the edited rules beside the saved ones", "[playtest]") {
    scratch.write("own.json", R"({"extends": "rank-and-file", "tests": {"volley": {"score": 5}}})");
    driver->editor.document().open(scratch.write("b.json", one_turn_battle().with("ruleset: 'own.json'").text()));
    open_editor();
    type_over("5}", "2}");

    show_tab_with("run-playtest");
    start_games(*editor, 2);
    REQUIRE(has_stopped(*editor));
    CHECK(eventually([&] { return shows(*editor, "“Edited rules” and “Saved rules” is only noise"); }));
    CHECK_FALSE(driver->editor.document().modified());
    CHECK_FALSE(shows(*editor, "have changed since"));
    type_over("2}", "3}");
    fire_timers(*editor);
    CHECK(shows(*editor, "have changed since"));
}

} // namespace sandtable::support
