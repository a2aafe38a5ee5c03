#include "desk.hpp"
#include "gui/player/map_picture.hpp"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>
#include <QTextBrowser>

#include <random>

namespace sandtable::gui {
namespace {

void add_pieces(Desk& desk, Qt::Key key, const QString& name, const QString& type = {}, const QString& copies = "1") {
    desk.dialog([&] { desk.key(key); },
                [&](QWidget& dialog) {
                    Desk::type(Desk::part<QLineEdit>(dialog, "name"), name);
                    if (!type.isEmpty()) {
                        QTest::keyClicks(&Desk::part<QComboBox>(dialog, "type"), type);
                    }
                    Desk::type(Desk::part<QSpinBox>(dialog, "copies"), copies);
                    QTest::keyClick(&dialog, Qt::Key_Return);
                });
}

void drag_row(const Desk& desk, const QString& from, QPoint to) {
    Desk::drag(*desk.tree().viewport(), desk.row(from), to);
}

QPoint over_table(const Desk& desk, Vec point) {
    return desk.tree().viewport()->mapFromGlobal(desk.table.mapToGlobal(desk.pixel(point)));
}

} // namespace

TEST_CASE("a legal army of two brigades is built by mouse and keyboard, and the command line agrees") {
    Desk desk{QString()};
    desk.dialog([&] { QTest::mouseClick(&Desk::part<QPushButton>(desk.window, "welcome-new"), Qt::LeftButton); },
                [](QWidget& dialog) {
                    QTest::keyClicks(&Desk::part<QComboBox>(dialog, "ruleset"), "Fantasy");
                    Desk::type(Desk::part<QLineEdit>(dialog, "width"), "5 ft");
                    QTest::keyClick(&dialog, Qt::Key_Return);
                });
    REQUIRE(desk.editor.battle().table.width == Approx(1524));
    add_pieces(desk, Qt::Key_C, "Maud");
    add_pieces(desk, Qt::Key_C, "Hugh");
    add_pieces(desk, Qt::Key_U, "Spears", {}, "2");
    add_pieces(desk, Qt::Key_U, "Knights", "Mounted", "2");
    for (const auto& [unit, commander] :
         {std::pair("Spears", "Maud"), {"Spears 2", "Maud"}, {"Knights", "Hugh"}, {"Knights 2", "Hugh"}}) {
        drag_row(desk, unit, desk.row(commander));
    }
    for (const auto& [commander, x] : {std::pair("Maud", 400.0), {"Hugh", 1000.0}}) {
        drag_row(desk, commander, over_table(desk, {x, 1060}));
    }
    const QString path = desk.folder.filePath("Légère & 第一營.battle.json");
    desk.dialog([&] { desk.key(Qt::Key_S, Qt::ControlModifier); },
                [&](QWidget& dialog) {
                    dynamic_cast<QFileDialog&>(dialog).setDirectory(desk.folder.path());
                    Desk::type(Desk::part<QLineEdit>(dialog, "fileNameEdit"), QFileInfo(path).fileName());
                    QPushButton* save =
                        Desk::part<QDialogButtonBox>(dialog, "buttonBox").button(QDialogButtonBox::Save);
                    QTest::mouseClick(save, Qt::LeftButton);
                });

    CHECK(desk.verdict() == "Legal");
    CHECK(std::ranges::count(desk.editor.report().units, Control::Brigade, &UnitReport::control) == 4);
    QProcess cli;
    cli.start(SANDTABLE_CLI, {"check", path, "--json"});
    REQUIRE(cli.waitForFinished());
    INFO(cli.readAllStandardError().toStdString());
    CHECK(cli.exitCode() == 0);
    CHECK(cli.readAllStandardOutput().count(R"("control": "brigade")") == 4);
}

TEST_CASE("while a unit is dragged over a commander who cannot lead it, he says why") {
    Desk desk;
    Desk::hold(*desk.tree().viewport(), desk.row("Elves"), desk.row("Maud"));
    CHECK(desk.tree().itemAt(desk.row("Maud"))->text(1) == "✗ race");
    CHECK(Desk::part<QLabel>(desk.window, "hint")
              .text()
              .contains("High Elf troops follow only High Elf or Wood Elf leaders"));
    desk.key(Qt::Key_Escape);
    QTest::mouseRelease(desk.tree().viewport(), Qt::LeftButton, {}, desk.row("Maud"));
    CHECK(desk.unit("elves").brigade.empty());
    CHECK(desk.tree().itemAt(desk.row("Maud"))->text(1) == "CF 2/3");
}

TEST_CASE("a unit dragged onto the order of battle goes into reserve") {
    Desk desk;
    Desk::drag(desk.table, desk.pixel({700, 440}),
               desk.table.mapFromGlobal(desk.tree().mapToGlobal(desk.tree().rect().center())));
    CHECK_FALSE(desk.unit("elves").on_table());
}

TEST_CASE("editing several units changes only what was touched") {
    Desk desk;
    desk.click({200, 420});
    desk.click({700, 440}, Qt::ShiftModifier);
    desk.dialog([&] { desk.key(Qt::Key_F2); },
                [](QWidget& dialog) {
                    Desk::type(Desk::part<QLineEdit>(dialog, "points"), "12,5");
                    QTest::keyClick(&dialog, Qt::Key_Return);
                });
    CHECK(desk.unit("spears").points == 12.5);
    CHECK(desk.unit("elves").points == 12.5);
    CHECK(desk.unit("elves").race == "high-elf");
    CHECK(desk.unit("elves").count == 20);
    CHECK(desk.tree().topLevelItem(0)->text(0) == "red (25 pts)");
}

TEST_CASE("in a German locale, in inches, dialogs confirmed unchanged alter nothing") {
    const QLocale usual;
    QLocale::setDefault(QLocale(QLocale::German));
    Desk desk;
    desk.editor.prefer_unit(LengthUnit::Inch);
    Unit odd = desk.unit("spears");
    odd.base = Size{20.123456, 19.87654};
    odd.move = 123.456789;
    odd.points = 1234.5678;
    desk.editor.perform("Edit", {{act::Put{.units = {odd}}}});
    const Battle before = desk.editor.battle();
    desk.click({200, 420});
    for (int times = 0; times < 3; ++times) {
        for (const char* command : {"edit-pieces", "battle-setup"}) {
            desk.dialog([&] { desk.window.command(command).trigger(); },
                        [](QWidget& dialog) {
                            QTest::keyClick(&dialog, Qt::Key_Return);
                            CHECK_FALSE(dialog.isVisible());
                        });
        }
    }
    CHECK(desk.editor.battle() == before);
    desk.key(Qt::Key_S, Qt::ControlModifier);
    QLocale::setDefault(usual);
    desk.editor.prefer_unit(std::nullopt);
    REQUIRE(desk.window.files().open(desk.folder.filePath("desk.battle.json")));
    CHECK(desk.editor.battle() == before);
}

TEST_CASE("names stay text in labels, tooltips and menus") {
    const QString name = GENERATE(as<QString>(), "Légère & <1>", "d´Orange", "第一營", "<b>%1</b>");
    Desk desk;
    Unit named = desk.unit("archers");
    named.name = name.toStdString();
    desk.editor.perform("Edit", {{act::Put{.units = {named}}}});
    desk.drag({320, 420}, {420, 420});
    const auto& title = Desk::part<QLabel>(desk.window, "inspector-title");
    CHECK(title.text() == name);
    CHECK(title.textFormat() == Qt::PlainText);
    CHECK(desk.tree().itemAt(desk.row(name))->toolTip(0).contains(name.toHtmlEscaped()));
    CHECK(desk.window.command("undo").iconText() == "Undo Move " + name);
    CHECK(Desk::part<QListWidget>(desk.window, "findings").item(1)->text().startsWith(name + " are"));
}

TEST_CASE("a brigade is copied from one battle and pasted into another") {
    Desk desk;
    desk.click({200, 420});
    desk.key(Qt::Key_B);
    desk.key(Qt::Key_C, Qt::ControlModifier);
    REQUIRE(desk.window.files().open(":/examples/2-amberford.battle.json"));
    desk.key(Qt::Key_V, Qt::ControlModifier);
    REQUIRE(desk.editor.selection().size() == 3);
    const Unit& pasted = desk.unit(desk.editor.selection().front());
    CHECK(pasted.name == "Spears");
    CHECK(desk.editor.battle().label_of(pasted.brigade) == "Maud");
}

TEST_CASE("a map picture is scaled by two points and their distance") {
    Desk desk;
    QImage map(300, 200, QImage::Format_RGB32);
    map.fill(Qt::darkYellow);
    REQUIRE(map.save(desk.folder.filePath("map.png")));
    lay_map_picture(desk.window, desk.folder.filePath("map.png"));
    desk.click({100, 300});
    desk.dialog([&] { desk.click({500, 300}); },
                [](QWidget& dialog) {
                    Desk::type(Desk::part<NumberEdit>(dialog), "80 cm");
                    QTest::keyClick(&dialog, Qt::Key_Return);
                });
    CHECK(desk.editor.battle().pictures.front().area.size().width == Approx(1800).epsilon(0.005));
}

TEST_CASE("hundreds of random edits are all undone and redone") {
    Desk desk(":/examples/2-amberford.battle.json");
    const Battle first = desk.editor.battle();
    const std::array commands{
        "wheel-left", "wheel-right-fine", "about-face", "wider", "narrower", "next-formation", "open-order",
        "duplicate",  "delete",           "to-reserve", "place", "align",    "space",          "appoint"};
    std::mt19937 random(1857);
    const auto any = [&](const auto& all) { return all[random() % all.size()]; };
    const auto anywhere = [&] {
        return Vec{static_cast<double>(random() % 1800), static_cast<double>(random() % 1200)};
    };
    for (int edit = 0; edit < 500; ++edit) {
        const Ids ids = desk.editor.battle().piece_ids();
        desk.editor.select({any(ids)});
        if (edit % 10 == 0) {
            desk.window.command("select-brigade").trigger();
        }
        const Report& report = desk.editor.report();
        if (edit % 3 == 0 && !report.units.empty()) {
            desk.drag(any(report.units).body().centre, anywhere());
        } else if (const char* command = any(commands);
                   ids.size() > desk.editor.selection().size() + 10 || command != std::string("delete")) {
            desk.window.command(command).trigger();
        }
    }
    const Battle last = desk.editor.battle();
    int steps = 0;
    for (; desk.window.command("undo").isEnabled(); ++steps) {
        desk.window.command("undo").trigger();
    }
    CHECK(steps >= 200);
    CHECK(desk.editor.battle() == first);
    CHECK_FALSE(desk.editor.document().modified());
    for (; steps > 0; --steps) {
        desk.window.command("redo").trigger();
    }
    CHECK(desk.editor.battle() == last);
}

TEST_CASE("a value that the first of several units has can be given to all, and weapons may be plural") {
    Desk desk;
    desk.click({200, 420});
    desk.click({700, 440}, Qt::ShiftModifier);
    desk.dialog([&] { desk.key(Qt::Key_F2); },
                [](QWidget& dialog) {
                    auto& race = Desk::part<QComboBox>(dialog, "race");
                    CHECK(race.currentIndex() == -1);
                    choose(race, "human");
                    Desk::type(Desk::part<QLineEdit>(dialog, "weapons"), "Bows, flail");
                    CHECK(std::ranges::any_of(dialog.findChildren<QLabel*>(), [](const QLabel* label) {
                        return label->text().endsWith("no effect: flail.");
                    }));
                    QTest::keyClick(&dialog, Qt::Key_Return);
                });
    CHECK(desk.unit("elves").race == "human");
    CHECK(desk.unit("elves").weapons == Ids{"bow", "flail"});
}

TEST_CASE("typing an assumed factor confirms it") {
    Desk desk;
    Character maud = *desk.editor.battle().characters.front();
    maud.cf = maud.mf = std::nullopt;
    desk.editor.perform("Edit", {{act::Put{.characters = {maud}}}});
    desk.editor.select({maud.id});
    desk.dialog([&] { desk.window.command("edit-pieces").trigger(); },
                [](QWidget& dialog) {
                    Desk::type(Desk::part<QWidget>(dialog, "cf"), "2");
                    QTest::keyClick(&dialog, Qt::Key_Return);
                });
    CHECK(desk.editor.battle().character(maud.id)->cf == 2);
    CHECK_FALSE(desk.editor.battle().character(maud.id)->mf);
}

TEST_CASE("the guides open in the window, with their links") {
    Desk desk;
    desk.window.command("guide-tutorial").trigger();
    auto& page = Desk::part<QTextBrowser>(desk.window);
    CHECK(page.toPlainText().startsWith("Writing rules"));
    page.setSource(QUrl("rulesets.md#expressions"));
    CHECK(page.toPlainText().startsWith("Rulesets"));
    page.setSource(QUrl("../rulesets/unbroken-chain.json"));
    CHECK(page.toPlainText().contains("\"extends\""));
}

} // namespace sandtable::gui
