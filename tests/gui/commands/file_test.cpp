#include "gui/commands/file_commands.hpp"
#include "gui/driver.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QFileOpenEvent>
#include <QGuiApplication>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QTest>
#include <QUrl>

// Never losing work.
namespace sandtable::gui {

using namespace support;

namespace {

void rename_on_disk(const QString& path) {
    Game game = io::load_battle(path);
    game.battle.name = "Changed elsewhere";
    io::save_battle(game, path);
}

} // namespace

TEST_CASE("save and undo work while a panel has the focus") {
    const QString name = GENERATE(as<QString>(), "order-of-battle", "x", "files");
    Driver driver(small_battle());
    driver.drag({700, 440}, {700, 300});
    part<QWidget>(driver.window, name).setFocus();
    REQUIRE(QApplication::focusWidget()->objectName() == name);
    driver.key(Qt::Key_S, Qt::ControlModifier);
    CHECK_FALSE(driver.editor.document().modified());
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    CHECK(driver.unit("elves").at == Pose{{700, 400}, 0});
}

TEST_CASE("saving takes in a number that is still being typed") {
    Driver driver(small_battle());
    driver.click({700, 440});
    type_into(driver.window, "x", "65");
    driver.key(Qt::Key_S, Qt::ControlModifier);
    CHECK(io::load_battle(driver.editor.document().path()).battle.unit("elves")->at->position.x == 650);
}

TEST_CASE("a name with a dot in it gets its ending, and is offered whole the next time") {
    Driver driver(small_battle());
    const QString name = GENERATE(as<QString>(), "St. Albans", "turn 1.5");
    const auto save_as = [&](QDialog& dialog) {
        part<QAbstractItemView>(dialog, "listView").clearSelection(); // As typing does, where the field has the focus.
        part<QLineEdit>(dialog, "fileNameEdit").setText(name);
        dynamic_cast<QFileDialog&>(dialog).setOption(
            QFileDialog::DontConfirmOverwrite); // Nothing could answer it here.
        press(dialog, "Save");
    };
    driver.command("save-as", {save_as});
    CHECK(driver.editor.document().path() == driver.folder.filePath(name + ".battle.json"));
    driver.command("save-as",
                   {save_as, [](QDialog& replace) { press(replace, "No"); },
                    [&](QDialog& again) { CHECK(part<QLineEdit>(again, "fileNameEdit").text().startsWith(name)); }});
    driver.command("export", {confirm, [&](QDialog& dialog) {
                                  CHECK(part<QLineEdit>(dialog, "fileNameEdit").text() == name + ".png");
                              }});
}

TEST_CASE("changes are not discarded without asking, nor for a file that will not open") {
    Driver driver(small_battle());
    driver.drag({700, 440}, {700, 300});
    const Battle changed = driver.editor.battle();
    driver.dialog([&] { CHECK_FALSE(driver.window.close()); }, [](QWidget& box) { press(box, "Cancel"); });
    io::write_bytes(driver.folder.filePath("cut.json"), "{\n\"format\": ");
    driver.dialog([&] { CHECK_FALSE(driver.window.files().open(driver.folder.filePath("cut.json"))); },
                  [](QWidget& box) {
                      CHECK(qobject_cast<QMessageBox*>(&box)->text().contains("cut.json:2:11: the file is cut off"));
                  });
    CHECK(driver.editor.battle() == changed);
    CHECK(driver.editor.document().modified());
}

TEST_CASE("a change on disk is noticed, and is neither overwritten nor taken in silently") {
    Driver driver(small_battle());
    driver.drag({700, 440}, {700, 300});
    const Battle mine = driver.editor.battle();
    rename_on_disk(driver.editor.document().path());
    REQUIRE(QTest::qWaitFor([&] { return driver.window.findChild<QWidget*>("notice-disk") != nullptr; }, 30'000));
    driver.dialog([&] { driver.key(Qt::Key_S, Qt::ControlModifier); }, [](QWidget& box) { press(box, "Cancel"); });
    CHECK(io::load_battle(driver.editor.document().path()).battle.name == "Changed elsewhere");

    press(part<QWidget>(driver.window, "notice-disk"), "Reload");
    CHECK(driver.editor.battle().name == "Changed elsewhere");
    driver.command("undo");
    CHECK(driver.editor.battle() == mine);
}

TEST_CASE("a change is autosaved, and offered once its program is gone") {
    Driver driver(small_battle());
    driver.drag({700, 440}, {700, 300});
    const QDir autosaves(workspace::state_folder() + "/autosave");
    const auto written = [&] {
        const QStringList folders = autosaves.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        return !folders.isEmpty() && !QDir(autosaves.filePath(folders.front())).entryList({"*.json"}).isEmpty();
    };
    REQUIRE(QTest::qWaitFor(written, 30'000));
    CHECK(workspace::Autosave::abandoned().empty());

    // A killed program leaves its folder, and no living lock on it.
    REQUIRE(QDir(autosaves).rename(autosaves.entryList(QDir::Dirs | QDir::NoDotAndDotDot).front(), "killed"));
    Driver next;
    next.window.files().offer_recovery();
    next.activate();
    press(part<QWidget>(next.window, "notice-recovery-killed"), "Recover…");
    CHECK(next.editor.battle() == driver.editor.battle());
    CHECK(next.editor.document().path() == driver.editor.document().path());
    REQUIRE(next.window.files().save());
    CHECK(workspace::Autosave::abandoned().empty());
}

TEST_CASE("autosave keeps the last five generations") {
    workspace::Autosave autosave;
    Game game = io::load_battle(":/examples/1-chinhat.battle.json");
    for (int generation = 1; generation <= 8; ++generation) {
        game.battle.name = std::to_string(generation);
        autosave.write(game, {});
    }
    Ids kept;
    for (const QFileInfo& file : QDir(autosave.folder()).entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
        kept.push_back(io::load_battle(file.filePath()).battle.name);
    }
    CHECK(kept == Ids{"4", "5", "6", "7", "8"});
}

TEST_CASE("a file dropped on the window opens") {
    Driver driver(small_battle());
    const QString path = driver.folder.filePath("dropped.battle.json");
    io::save_battle(io::load_battle(":/examples/1-chinhat.battle.json"), path);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(QPoint(50, 50), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(QPointF(50, 50), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &enter);
    QApplication::sendEvent(&driver.window, &drop);
    QApplication::processEvents();
    CHECK(driver.editor.document().path() == path);
}

TEST_CASE("a file that the system asks for opens, as from the Finder") {
    Driver driver(small_battle());
    const QString path = driver.folder.filePath("asked for.battle.json");
    io::save_battle(io::load_battle(":/examples/1-chinhat.battle.json"), path);
    QFileOpenEvent request(path);
    QApplication::sendEvent(qApp, &request);
    QApplication::processEvents();
    CHECK(driver.editor.document().path() == path);
}

TEST_CASE("the window never comes back off the screen") {
    {
        Driver driver(small_battle());
        driver.window.move(9000, 9000);
        REQUIRE(driver.window.close());
    }
    MainWindow again;
    again.show();
    REQUIRE(again.files().open(":/examples/1-chinhat.battle.json"));
    CHECK(QGuiApplication::screenAt(again.geometry().center()) != nullptr);
    QSettings().remove("window");
}

} // namespace sandtable::gui
