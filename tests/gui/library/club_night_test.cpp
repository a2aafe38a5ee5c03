// A player's preparation for a game, from the start page.
#include "gui/driver.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "support/mentions.hpp"
#include "support/poppler.hpp"
#include "support/scene.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTest>
#include <QTimer>

using namespace sandtable;
using namespace sandtable::support;

namespace {

const char* const old_world_list =
    "===\nMarsh Watch [560 pts]\nWarhammer: The Old World, Example Realm\n===\n\n"
    "++ Characters ++\nBaron [160 pts]\n- General\n- Warhorse\n\n++ Core Units ++\n"
    "6 Knights Errant [150 pts]\n- Lances\n20 Levy [150 pts]\n10 Poachers [100 pts]\n- Longbows\n";

/// Gives the file dialog that is about to open this path.
void answer_file_dialog(QWidget& parent, const QString& path) {
    QTimer::singleShot(0, &parent, [&parent, path] {
        QDialog& files = part<QFileDialog>(parent);
        part<QLineEdit>(files, "fileNameEdit").setText(path);
        files.accept();
    });
}

} // namespace

TEST_CASE_METHOD(
    Driver, "A pasted list of another game is a printed pack, on a made table and at true scale, within 15 inputs") {
    QSettings().remove("table-theme");
    QApplication::clipboard()->setText(old_world_list);
    const QString pdf = folder.filePath("pack.pdf");
    int inputs = 0;
    const auto click_on = [&](const QWidget& parent, const QString& button) {
        ++inputs;
        press(parent, button);
    };
    const auto enter = [&](QDialog& dialog) {
        ++inputs;
        QTest::keyClick(&dialog, Qt::Key_Return);
    };
    dialogs([&] { click_on(window, "start-import"); }, {[&](QDialog& add) { click_on(add, "paste"); }, enter});
    CHECK(std::ranges::none_of(editor.battle().units, [](const auto& unit) { return unit->on_table(); }));
    dialog([&] { click_on(window, "Make a Table"); }, enter);
    dialog([&] { click_on(part<QWidget>(window, "notice-next-step"), "Deploy"); }, enter);
    dialog([&] { click_on(window, "Print"); },
           [&](QDialog& print) {
               inputs += 2; // The file's name, and Enter.
               answer_file_dialog(print, pdf);
               click_on(print, "to-pdf");
           });
    CHECK(inputs == 11);

    CHECK(editor.ruleset().id == "layout-only");
    CHECK(verdict() == "Legal");
    CHECK(editor.battle().terrain->size() >= 5);
    CHECK(unit("u1").formation == "wedge");
    CHECK(editor.report().units[1].measurements.size == Size{125, 100});
    CHECK_THAT(words_in(pdf), mentions("Deployment: Marsh Watch") && mentions("4 15/16 in wide") &&
                                  mentions("The table") && mentions("Roster") && mentions("Unit cards") &&
                                  mentions("Quick reference") && !mentions("In reserve"));
}

TEST_CASE_METHOD(Driver, "The rules and the bases are chosen after the list, which is read again by them") {
    QApplication::clipboard()->setText(old_world_list);
    command("paste-cells", {[](QDialog& preview) {
                CHECK(shows(preview, "The list is for The Old World"));
                for (const auto& [box, id] : {std::pair("ruleset", "rank-and-file"), {"basing", "40-mm-elements"}}) {
                    part<QComboBox>(preview, box).setCurrentIndex(part<QComboBox>(preview, box).findData(id));
                }
                confirm(preview);
            }});
    CHECK(editor.ruleset().id == "rank-and-file");
    CHECK(unit("u2").base == Size{40, 20});
}

TEST_CASE("A list that is also kept among my armies leaves out what its side had already") {
    Driver driver(Scene::fantasy_warlord().with("sides: [{id: red}]").unit("earlier").game());
    QApplication::clipboard()->setText("name\ttype\trace\tcount\nLevy\tinfantry\thuman\t20");
    driver.command("paste-cells", {[](QDialog& preview) {
                       part<QAbstractButton>(preview, "for-library").setChecked(true);
                       confirm(preview);
                   }});
    REQUIRE(driver.editor.battle().units.size() == 2);
    const std::vector<io::ArmyListing> kept = io::library_armies();
    REQUIRE(kept.size() == 1);
    const std::string army = io::read_text(kept.front().path);
    QFile::remove(kept.front().path);
    CHECK_THAT(army, mentions("Levy") && !mentions("earlier"));
}

TEST_CASE("A side that is kept as an army keeps its points limit") {
    Driver driver(Scene::fantasy_warlord().with("sides: [{id: red, name: Lavish, points_limit: 5}]").unit("a").game());
    driver.command("keep-side", {[](QDialog& dialog) { confirm(dialog); }});
    const auto kept = io::library_armies();
    const auto army = std::ranges::find(kept, "Lavish", &io::ArmyListing::name);
    REQUIRE(army != kept.end());
    CHECK(army->limit == 5);
    QFile::remove(army->path);
}

TEST_CASE("One's own terrain is kept for next time, and a piece's card gives its size") {
    Driver driver(Scene::rank_and_file().game());
    const auto own_pieces = [](QDialog& dialog) -> QPlainTextEdit& {
        auto& themes = part<QListWidget>(dialog, "theme");
        themes.setCurrentRow(themes.count() - 1);
        return part<QPlainTextEdit>(dialog, "pieces");
    };
    driver.command("make-table", {[&](QDialog& dialog) {
                       QTest::keyClicks(&own_pieces(dialog), "hill 12 x 8");
                       CHECK_FALSE(part<QPushButton>(dialog, "confirm").isEnabled());
                       QTest::keyClicks(&own_pieces(dialog), " in");
                   }});
    CHECK(driver.editor.battle().terrain->empty());
    driver.command("make-table", {[&](QDialog& dialog) {
                       CHECK(own_pieces(dialog).toPlainText() == "hill 12 x 8 in");
                       confirm(dialog);
                   }});
    driver.click(driver.editor.battle().terrain->at(0).region.bounds().centre());
    CHECK(shows(driver.window, "Size: 12 in × 8 in"));
    QFile::remove(io::own_terrain_path());
    QSettings().remove("table-theme");
}

TEST_CASE("Threats follow a drag, and the card names them") {
    Scene scene = Scene::rank_and_file().unit("a", "name: Spears, at: [900, 1000]");
    Driver driver(scene.unit("b", "name: Riders, side: blue, type: cavalry, count: 5, at: [900, 300, 180]").game());
    const auto colour_at = [&](Vec point) { return driver.table.grab().toImage().pixel(driver.pixel(point)); };
    const QRgb bare = colour_at({900, 600});
    press(driver.window, "Threats");
    CHECK(colour_at({900, 600}) != bare);
    CHECK(shows(driver.window, "No unit is in reach"));
    hold_mouse(driver.table, driver.pixel({900, 1040}), driver.pixel({900, 700}));
    CHECK(driver.editor.threats().around({Holder::Unit, 0}).size() == 1);
    QTest::mouseRelease(&driver.table, Qt::LeftButton, {}, driver.pixel({900, 700}));
    CHECK(shows(driver.window, "Can be charged by Riders"));
    CHECK(shows(driver.window, "It can reach no enemy"));
    press(driver.window, "Threats");
    CHECK(colour_at({900, 600}) == bare);
}

TEST_CASE("A character's points stay his own when he has a brigade") {
    Scene scene = Scene::fantasy_warlord().character("maud", "name: Maud, points: 90, at: [900, 660]");
    Driver driver(
        scene.unit("a", "points: 200, brigade: maud").unit("b", "points: 100, brigade: maud, at: [1010, 600]").game());
    CHECK(driver.tree().findItems("Maud (90 pts)", Qt::MatchRecursive).size() == 1);
    driver.editor.select({"maud"});
    CHECK(shows(driver.window, "Brigade: 2 units, 20 figures, 300 pts"));
}

TEST_CASE("A photograph of a unit's miniatures is shown on its card") {
    Driver driver(Scene::rank_and_file().unit("a").game());
    QImage picture(300, 200, QImage::Format_RGB32);
    picture.fill(Qt::darkRed);
    REQUIRE(picture.save(driver.folder.filePath("a.png")));
    driver.editor.select({"a"});
    CHECK_FALSE(part<QPushButton>(*driver.window.findChild<QWidget*>("inspector"), "portrait-picture").isVisible());
    driver.command("portrait", {[&](QDialog& files) {
                       part<QLineEdit>(files, "fileNameEdit").setText(driver.folder.filePath("a.png"));
                       files.accept();
                   }});
    CHECK(driver.unit("a").portrait);
    CHECK(part<QPushButton>(driver.window, "portrait-picture").isVisible());
    driver.choose_from("portrait-picture", "Remove");
    CHECK_FALSE(driver.unit("a").portrait);
}
