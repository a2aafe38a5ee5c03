#include "desk.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"

#include <QApplication>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSpinBox>
#include <QTest>

// Never losing work.
namespace sandtable::gui {
namespace {

void press_button(const QWidget& in, const QString& text) {
    const QList<QPushButton*> buttons = in.findChildren<QPushButton*>();
    const auto found =
        std::ranges::find(buttons, text, [](const QPushButton* button) { return button->text().remove('&'); });
    REQUIRE(found != buttons.end());
    QTest::mouseClick(*found, Qt::LeftButton);
}

void rename_on_disk(const QString& path) {
    Game game = io::load_battle(path);
    game.battle.name = "Changed elsewhere";
    io::save_battle(game, path);
}

} // namespace

TEST_CASE("save and undo work while a dock has the focus") {
    const QString name = GENERATE(as<QString>(), "order-of-battle", "findings", "x", "files");
    Desk desk;
    desk.drag({700, 440}, {700, 300});
    Desk::part<QWidget>(desk.window, name).setFocus();
    REQUIRE(QApplication::focusWidget()->objectName() == name);
    desk.key(Qt::Key_S, Qt::ControlModifier);
    CHECK_FALSE(desk.editor.document().modified());
    desk.key(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.unit("elves").at == Pose{{700, 400}, 0});
}

TEST_CASE("saving takes in a number that is still being typed") {
    Desk desk;
    desk.click({700, 440});
    Desk::type(Desk::part<QWidget>(desk.window, "x"), "65");
    desk.key(Qt::Key_S, Qt::ControlModifier);
    CHECK(io::load_battle(desk.editor.document().path()).battle.unit("elves")->at->position.x == 650);
}

TEST_CASE("changes are not discarded without asking, nor for a file that will not open") {
    Desk desk;
    desk.drag({700, 440}, {700, 300});
    const Battle changed = desk.editor.battle();
    desk.dialog([&] { CHECK_FALSE(desk.window.close()); }, [](QWidget& box) { press_button(box, "Cancel"); });
    io::write_bytes(desk.folder.filePath("cut.json"), "{\n\"format\": ");
    desk.dialog([&] { CHECK_FALSE(desk.window.files().open(desk.folder.filePath("cut.json"))); },
                [](QWidget& box) {
                    CHECK(qobject_cast<QMessageBox*>(&box)->text().contains("cut.json:2:11: the file is cut off"));
                });
    CHECK(desk.editor.battle() == changed);
    CHECK(desk.editor.document().modified());
}

TEST_CASE("a change on disk is noticed, and is neither overwritten nor taken in silently") {
    Desk desk;
    desk.drag({700, 440}, {700, 300});
    const Battle mine = desk.editor.battle();
    rename_on_disk(desk.editor.document().path());
    REQUIRE(QTest::qWaitFor([&] { return desk.window.findChild<QWidget*>("notice-disk") != nullptr; }, 30'000));
    desk.dialog([&] { desk.key(Qt::Key_S, Qt::ControlModifier); }, [](QWidget& box) { press_button(box, "Cancel"); });
    CHECK(io::load_battle(desk.editor.document().path()).battle.name == "Changed elsewhere");

    press_button(Desk::part<QWidget>(desk.window, "notice-disk"), "Reload");
    CHECK(desk.editor.battle().name == "Changed elsewhere");
    desk.window.command("undo").trigger();
    CHECK(desk.editor.battle() == mine);
}

TEST_CASE("a change is autosaved, and offered once its program is gone") {
    Desk desk;
    desk.drag({700, 440}, {700, 300});
    const QDir autosaves(workspace::state_folder() + "/autosave");
    const auto written = [&] {
        const QStringList folders = autosaves.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        return !folders.isEmpty() && !QDir(autosaves.filePath(folders.front())).entryList({"*.json"}).isEmpty();
    };
    REQUIRE(QTest::qWaitFor(written, 30'000));
    CHECK(workspace::Autosave::abandoned().empty());

    // A killed program leaves its folder, and no living lock on it.
    REQUIRE(QDir(autosaves).rename(autosaves.entryList(QDir::Dirs | QDir::NoDotAndDotDot).front(), "killed"));
    Desk next{QString()};
    next.window.files().offer_recovery();
    press_button(Desk::part<QWidget>(next.window, "notice-recovery-killed"), "Recover…");
    CHECK(next.editor.battle() == desk.editor.battle());
    CHECK(next.editor.document().path() == desk.editor.document().path());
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
    Desk desk;
    const QString path = desk.folder.filePath("dropped.battle.json");
    io::save_battle(io::load_battle(":/examples/1-chinhat.battle.json"), path);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(QPointF(50, 50), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&desk.window, &enter);
    QApplication::sendEvent(&desk.window, &drop);
    QApplication::processEvents();
    CHECK(desk.editor.document().path() == path);
}

TEST_CASE("the window's layout comes back, and never off the screen") {
    {
        Desk desk;
        Desk::part<QWidget>(desk.window, "inspector_dock").close();
        desk.window.move(9000, 9000);
        REQUIRE(desk.window.close());
    }
    MainWindow again;
    again.show();
    REQUIRE(again.files().open(":/examples/1-chinhat.battle.json"));
    CHECK(QGuiApplication::screenAt(again.geometry().center()) != nullptr);
    CHECK(Desk::part<QWidget>(again, "inspector_dock").isHidden());
    CHECK(Desk::part<QWidget>(again, "army_dock").isVisible());
    QSettings().remove("window");
}

} // namespace sandtable::gui
