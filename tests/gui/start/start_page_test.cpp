#include "gui/driver.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/render/preview.hpp"

#include <QDialog>
#include <QFile>
#include <QPushButton>
#include <QSettings>
#include <QTemporaryDir>

namespace sandtable::gui {

using namespace support;

namespace {

/// What a file's tile says, once the file has been read.
std::string tile_text(const Driver& driver, const QString& path) {
    const auto& tile = part<QPushButton>(driver.window, path);
    REQUIRE(eventually([&] { return !tile.accessibleDescription().isEmpty(); }));
    return (tile.accessibleName() + ": " + tile.accessibleDescription()).toStdString();
}

} // namespace

TEST_CASE("The start page shows recent battles, and is not held up by one that is huge, missing or broken") {
    const QTemporaryDir folder;
    const QStringList paths{folder.filePath("huge.json"), folder.filePath("broken.json"), folder.filePath("gone.json"),
                            folder.filePath("good.json")};
    io::write_bytes(paths[0], "{");
    REQUIRE(QFile::resize(paths[0], 90'000'000));
    io::write_bytes(paths[1], "{");
    Game game = io::load_battle(":/examples/4-millers-cross.battle.json");
    game.battle.name = "<b>Friday</b>";
    io::save_battle(game, paths[3]);
    QSettings().setValue("recent", paths);

    Driver driver;
    CHECK(tile_text(driver, paths[0]) == "huge.json: Too large for a picture");
    CHECK(tile_text(driver, paths[1]) == "broken.json: Cannot be read; click for why");
    CHECK_FALSE(driver.window.findChild<QPushButton*>(paths[2]));
    CHECK(tile_text(driver, paths[3]) == "<b>Friday</b>: Rank and File");
    driver.dialog([&] { press(driver.window, paths[1]); }, [](QDialog& dialog) { dialog.reject(); });
    CHECK_FALSE(driver.editor.is_open());
    press(driver.window, paths[3]);
    CHECK(driver.editor.document().path() == paths[3]);
    QSettings().remove("recent");
}

TEST_CASE("Every example opens from the start page") {
    Driver driver;
    for (const io::Example& example : io::examples()) {
        CHECK(tile_text(driver, example.path).starts_with(example.name.toStdString()));
        press(driver.window, example.path);
        REQUIRE(driver.editor.is_open());
        CHECK(driver.editor.battle().name == example.name.toStdString());
        driver.command("close");
    }
}

TEST_CASE("An army's picture shows its units, and an empty army has one too") {
    const QTemporaryDir folder;
    const QString path = folder.filePath("a.army.json");
    const Game game = io::load_battle(":/examples/4-millers-cross.battle.json");
    io::Army army = io::army_of(game, game.battle.sides[0].id);
    io::save_army(army, *game.ruleset, path);
    const render::Preview full = render::preview_of(path, {200, 120}, 2);
    CHECK(full.detail == "5 units · Rank and File");
    army.units.clear();
    army.characters.clear();
    army.general.clear();
    io::save_army(army, *game.ruleset, path);
    const render::Preview empty = render::preview_of(path, {200, 120}, 2);
    CHECK(empty.picture.size() == QSize(400, 240));
    CHECK(empty.picture != full.picture);
}

} // namespace sandtable::gui
