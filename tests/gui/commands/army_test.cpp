#include "gui/commands/file_commands.hpp"
#include "gui/commands/map_picture.hpp"
#include "gui/driver.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/number_edit.hpp"
#include "sandtable/io/battle_file.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QLocale>
#include <QProcess>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QUrl>
#include <random>

namespace sandtable::gui {

using namespace support;

namespace {

void add_pieces(Driver& driver, Qt::Key key, const QString& name, const QString& type = {},
                const QString& copies = "1") {
    driver.dialog([&] { driver.key(key); },
                  [&](QWidget& dialog) {
                      type_into(dialog, "name", name);
                      if (!type.isEmpty()) {
                          QTest::keyClicks(&part<QComboBox>(dialog, "type"), type);
                      }
                      type_into(dialog, "copies", copies);
                      QTest::keyClick(&dialog, Qt::Key_Return);
                  });
}

void drag_row(const Driver& driver, const QString& from, QPoint to) {
    drag_mouse(*driver.tree().viewport(), driver.row(from), to);
}

QPoint over_table(const Driver& driver, Vec point) {
    return driver.tree().viewport()->mapFromGlobal(driver.table.mapToGlobal(driver.pixel(point)));
}

} // namespace

TEST_CASE("a legal army of two brigades is built by mouse and keyboard, and the command line agrees") {
    Driver driver;
    driver.dialog([&] { QTest::mouseClick(&part<QPushButton>(driver.window, "start-new"), Qt::LeftButton); },
                  [](QWidget& dialog) {
                      QTest::keyClicks(&part<QComboBox>(dialog, "ruleset"), "Fantasy");
                      type_into(dialog, "width", "5 ft");
                      QTest::keyClick(&dialog, Qt::Key_Return);
                  });
    REQUIRE(driver.editor.battle().table.width == Approx(1524));
    add_pieces(driver, Qt::Key_C, "Maud");
    add_pieces(driver, Qt::Key_C, "Hugh");
    add_pieces(driver, Qt::Key_U, "Spears", {}, "2");
    add_pieces(driver, Qt::Key_U, "Knights", "Mounted", "2");
    for (const auto& [unit, commander] :
         {std::pair("Spears", "Maud"), {"Spears 2", "Maud"}, {"Knights", "Hugh"}, {"Knights 2", "Hugh"}}) {
        drag_row(driver, unit, driver.row(commander));
    }
    for (const auto& [commander, x] : {std::pair("Maud", 400.0), {"Hugh", 1000.0}}) {
        drag_row(driver, commander, over_table(driver, {x, 1060}));
    }
    const QString path = driver.folder.filePath("Légère & 第一營.battle.json");
    driver.dialog([&] { driver.key(Qt::Key_S, Qt::ControlModifier); },
                  [&](QWidget& dialog) {
                      dynamic_cast<QFileDialog&>(dialog).setDirectory(driver.folder.path());
                      type_into(dialog, "fileNameEdit", QFileInfo(path).fileName());
                      QPushButton* save = part<QDialogButtonBox>(dialog, "buttonBox").button(QDialogButtonBox::Save);
                      QTest::mouseClick(save, Qt::LeftButton);
                  });

    CHECK(driver.verdict() == "Legal");
    CHECK(std::ranges::count(driver.editor.report().units, Control::Brigade, &UnitReport::control) == 4);
    QProcess cli;
    cli.start(SANDTABLE_CLI, {"check", path, "--json"});
    REQUIRE(cli.waitForFinished());
    INFO(cli.readAllStandardError().toStdString());
    CHECK(cli.exitCode() == 0);
    CHECK(cli.readAllStandardOutput().count(R"("control": "brigade")") == 4);
}

TEST_CASE("one dialog adds units and then characters, to the side that was chosen") {
    Driver driver(small_battle());
    driver.command("add-pieces", {[](QDialog& dialog) {
                       choose(part<QComboBox>(dialog, "side"), "blue");
                       type_into(dialog, "name", "Raiders");
                       press(dialog, "more");
                       press(dialog, "Characters");
                       type_into(dialog, "name", "Grod");
                       confirm(dialog);
                   }});
    const Unit& unit = *driver.editor.battle().units.back();
    const Character& character = *driver.editor.battle().characters.back();
    CHECK(std::tuple(unit.name, unit.side) == std::tuple("Raiders", "blue"));
    CHECK(std::tuple(character.name, character.side) == std::tuple("Grod", "blue"));
}

TEST_CASE("while a unit is dragged over a commander who cannot lead it, he says why") {
    Driver driver(small_battle());
    hold_mouse(*driver.tree().viewport(), driver.row("Elves"), driver.row("Maud"));
    CHECK(driver.tree().itemAt(driver.row("Maud"))->text(1) == "✗ race");
    CHECK(part<QLabel>(driver.window, "status")
              .text()
              .contains("High Elf troops follow only High Elf or Wood Elf leaders"));
    driver.key(Qt::Key_Escape);
    QTest::mouseRelease(driver.tree().viewport(), Qt::LeftButton, {}, driver.row("Maud"));
    CHECK(driver.unit("elves").brigade.empty());
    CHECK(driver.tree().itemAt(driver.row("Maud"))->text(1) == "CF 2/3");
}

TEST_CASE("a unit dragged onto the order of battle goes into reserve") {
    Driver driver(small_battle());
    drag_mouse(driver.table, driver.pixel({700, 440}),
               driver.table.mapFromGlobal(driver.tree().mapToGlobal(driver.tree().rect().center())));
    CHECK_FALSE(driver.unit("elves").on_table());
}

TEST_CASE("editing several units changes only what was touched") {
    Driver driver(small_battle());
    driver.click({200, 420});
    driver.click({700, 440}, Qt::ShiftModifier);
    driver.dialog([&] { driver.key(Qt::Key_F2); },
                  [](QWidget& dialog) {
                      type_into(dialog, "points", "12,5");
                      QTest::keyClick(&dialog, Qt::Key_Return);
                  });
    CHECK(driver.unit("spears").points == 12.5);
    CHECK(driver.unit("elves").points == 12.5);
    CHECK(driver.unit("elves").race == "high-elf");
    CHECK(driver.unit("elves").count == 20);
    CHECK(driver.tree().topLevelItem(0)->text(0) == "red (275+ pts)");
}

TEST_CASE("in a German locale, in inches, dialogs confirmed unchanged alter nothing") {
    const QLocale usual;
    QLocale::setDefault(QLocale(QLocale::German));
    Driver driver(small_battle());
    driver.editor.prefer_unit(LengthUnit::Inch);
    Unit odd = driver.unit("spears");
    odd.base = Size{20.123456, 19.87654};
    odd.move = 123.456789;
    odd.points = 1234.5678;
    driver.editor.perform("Edit", {{act::Put{.units = {odd}}}});
    const Battle before = driver.editor.battle();
    driver.click({200, 420});
    for (int times = 0; times < 3; ++times) {
        for (const char* command : {"edit-pieces", "battle-setup"}) {
            driver.dialog([&] { part<QAction>(driver.window, command).trigger(); },
                          [](QWidget& dialog) {
                              QTest::keyClick(&dialog, Qt::Key_Return);
                              CHECK_FALSE(dialog.isVisible());
                          });
        }
    }
    CHECK(driver.editor.battle() == before);
    driver.key(Qt::Key_S, Qt::ControlModifier);
    QLocale::setDefault(usual);
    driver.editor.prefer_unit(std::nullopt);
    REQUIRE(driver.window.files().open(driver.folder.filePath("test.battle.json")));
    CHECK(driver.editor.battle() == before);
}

TEST_CASE("names stay text in labels, tooltips and menus") {
    const QString name = GENERATE(as<QString>(), "Légère & <1>", "d´Orange", "第一營", "<b>%1</b>");
    Driver driver(small_battle());
    Unit named = driver.unit("archers");
    named.name = name.toStdString();
    driver.editor.perform("Edit", {{act::Put{.units = {named}}}});
    driver.drag({320, 420}, {420, 420});
    const auto& title = part<QLabel>(driver.window, "inspector-title");
    CHECK(title.text() == name);
    CHECK(title.textFormat() == Qt::PlainText);
    CHECK(driver.tree().itemAt(driver.row(name))->toolTip(0).contains(name.toHtmlEscaped()));
    CHECK(driver.commands.undo.iconText() == "Undo Move " + name);
    CHECK(shows(part<QWidget>(driver.window, "findings"), "✗ " + name));
}

TEST_CASE("a brigade is copied from one battle and pasted into another") {
    Driver driver(small_battle());
    driver.click({200, 420});
    driver.key(Qt::Key_B);
    driver.key(Qt::Key_C, Qt::ControlModifier);
    REQUIRE(driver.window.files().open(":/examples/2-amberford.battle.json"));
    driver.key(Qt::Key_V, Qt::ControlModifier);
    REQUIRE(driver.editor.selection().size() == 3);
    const Unit& pasted = driver.unit(driver.editor.selection().front());
    CHECK(pasted.name == "Spears");
    CHECK(driver.editor.battle().label_of(pasted.brigade) == "Maud");
}

TEST_CASE("a map picture is scaled by two points and their distance, moved, faded and removed") {
    Driver driver(small_battle());
    QImage map(300, 200, QImage::Format_RGB32);
    map.fill(Qt::darkYellow);
    REQUIRE(map.save(driver.folder.filePath("map.png")));
    lay_map_picture(driver.window, driver.folder.filePath("map.png"));
    driver.click({100, 300});
    driver.dialog([&] { driver.click({500, 300}); },
                  [](QWidget& dialog) {
                      type_into(part<NumberEdit>(dialog), "80 cm");
                      QTest::keyClick(&dialog, Qt::Key_Return);
                  });
    const auto picture = [&] { return driver.editor.battle().pictures.at(0); };
    CHECK(picture().area.size().width == Approx(1800).epsilon(0.005));
    const Vec corner = picture().area.low;
    driver.drag({100, 300}, {160, 250});
    CHECK(norm(picture().area.low - corner - Vec{60, -50}) < 3);

    driver.command("map-picture", {[&](QDialog& dialog) {
                       part<QSlider>(dialog).setValue(30);
                       CHECK(picture().opacity == 0.3);
                   }});
    CHECK(picture().opacity == 0.8);
    driver.command("map-picture", {[](QDialog& dialog) {
                       part<QSlider>(dialog).setValue(30);
                       confirm(dialog);
                   }});
    CHECK(picture().opacity == 0.3);
    driver.command("map-picture", {[](QDialog& dialog) {
                       press(dialog, "remove");
                       confirm(dialog);
                   }});
    CHECK(driver.editor.battle().pictures.empty());
}

TEST_CASE("hundreds of random edits are all undone and redone") {
    Driver driver(io::load_battle(":/examples/2-amberford.battle.json"));
    const Battle first = driver.editor.battle();
    const std::array commands{
        "wheel-left", "wheel-right-fine", "about-face", "wider", "narrower", "next-formation", "open-order",
        "duplicate",  "delete",           "to-reserve", "place", "align",    "space",          "appoint"};
    std::mt19937 random(1857);
    const auto any = [&](const auto& all) { return all[random() % all.size()]; };
    const auto anywhere = [&] {
        return Vec{static_cast<double>(random() % 1800), static_cast<double>(random() % 1200)};
    };
    for (int edit = 0; edit < 500; ++edit) {
        const Ids ids = driver.editor.battle().piece_ids();
        driver.editor.select({any(ids)});
        if (edit % 10 == 0) {
            driver.command("select-brigade");
        }
        const Report& report = driver.editor.report();
        if (edit % 3 == 0 && !report.units.empty()) {
            driver.drag(any(report.units).body().centre, anywhere());
        } else if (const char* command = any(commands);
                   ids.size() > driver.editor.selection().size() + 10 || command != std::string("delete")) {
            part<QAction>(driver.window, command).trigger();
        }
    }
    const Battle last = driver.editor.battle();
    int steps = 0;
    for (; driver.commands.undo.isEnabled(); ++steps) {
        driver.command("undo");
    }
    CHECK(steps >= 200);
    CHECK(driver.editor.battle() == first);
    CHECK_FALSE(driver.editor.document().modified());
    for (; steps > 0; --steps) {
        driver.command("redo");
    }
    CHECK(driver.editor.battle() == last);
}

TEST_CASE("a value that the first of several units has can be given to all, and weapons may be plural") {
    Driver driver(small_battle());
    driver.click({200, 420});
    driver.click({700, 440}, Qt::ShiftModifier);
    driver.dialog([&] { driver.key(Qt::Key_F2); },
                  [](QWidget& dialog) {
                      auto& race = part<QComboBox>(dialog, "race");
                      CHECK(race.currentIndex() == -1);
                      choose(race, "human");
                      type_into(dialog, "weapons", "Bows, flail");
                      CHECK(std::ranges::any_of(dialog.findChildren<QLabel*>(), [](const QLabel* label) {
                          return label->text().endsWith("no effect: flail.");
                      }));
                      QTest::keyClick(&dialog, Qt::Key_Return);
                  });
    CHECK(driver.unit("elves").race == "human");
    CHECK(driver.unit("elves").weapons == Ids{"bow", "flail"});
}

TEST_CASE("typing an assumed factor confirms it") {
    Driver driver(small_battle());
    Character maud = *driver.editor.battle().characters.front();
    maud.record = {};
    driver.editor.perform("Edit", {{act::Put{.characters = {maud}}}});
    driver.editor.select({maud.id});
    driver.dialog([&] { driver.commands.edit_pieces.trigger(); },
                  [](QWidget& dialog) {
                      type_into(dialog, "cf", "2");
                      QTest::keyClick(&dialog, Qt::Key_Return);
                  });
    CHECK(driver.editor.battle().character(maud.id)->record.number("cf") == 2);
    CHECK_FALSE(driver.editor.battle().character(maud.id)->record.find("mf"));
}

} // namespace sandtable::gui
