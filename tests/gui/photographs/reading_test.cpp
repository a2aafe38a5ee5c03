#include "gui/commands/photograph_commands.hpp"
#include "gui/driver.hpp"
#include "gui/photographs/photo_view.hpp"
#include "sandtable/vision/observe.hpp"
#include "vision/marked_table.hpp"

#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QRadioButton>
#include <QTest>

namespace sandtable::studio {

using namespace support;

namespace {

QString saved(const Driver& driver, const QString& name, const QImage& photo) {
    REQUIRE(photo.save(driver.folder.filePath(name), nullptr, 90));
    return driver.folder.filePath(name);
}

void wait_for_reading(QDialog& progress) {
    REQUIRE(eventually([&] { return !progress.isVisible(); }));
}

void drop_files(Driver& driver, const QStringList& paths) {
    QList<QUrl> urls;
    std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
    QMimeData files;
    files.setUrls(urls);
    QDragEnterEvent enter(QPoint(400, 300), Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &enter);
    QDropEvent drop({400, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &drop);
    QApplication::processEvents();
}

} // namespace

TEST_CASE("Photographs dropped on the window are reviewed, then applied as one step", "[photo]") {
    const Game game = marked_table().play("{do: start}").game();
    Driver driver(game);
    Flats flats = cards_of(table_after_moves().game());
    std::erase_if(flats, [&](const Flat& flat) { return flat.tag == tag_of(game, "c"); });
    const QStringList paths{saved(driver, "south.JPG", photograph(flats, south)),
                            saved(driver, "north.png", photograph(flats, north))};

    driver.dialog([&] { drop_files(driver, paths); },
                  [](QDialog& progress) {
                      press(progress, "Cancel");
                      wait_for_reading(progress);
                  });
    CHECK(driver.editor.battle() == game.battle);

    driver.dialogs(
        [&] { drop_files(driver, paths); },
        {wait_for_reading, [](QDialog& review) {
             CHECK(reads(review, "summary", "Seen: 7 of 8. Moved: 2."));
             const auto& list = part<QListWidget>(review, "review");
             CHECK(list.findItems("Clubs: Take a photograph from the bottom edge", Qt::MatchStartsWith).size() == 1);
             CHECK(list.findItems("moved 8 cm, allowed 10 cm", Qt::MatchContains).size() == 1);
             list.findItems("maud", Qt::MatchStartsWith).at(0)->setCheckState(Qt::Unchecked);
             confirm(review);
         }});
    CHECK(driver.unit("b").at->position.y == Approx(770).margin(1));
    CHECK(*driver.editor.battle().character("maud") == *game.battle.character("maud"));
    driver.command("undo");
    CHECK(driver.editor.battle() == game.battle);
}

TEST_CASE("A size that the cards contradict is asked about before the review", "[photo]") {
    Driver driver(entered_as({1828.8, 1219.2}));
    const Flats flats = cards_of(table_after_moves().game());
    const QStringList paths{saved(driver, "south.jpg", photograph(flats, south)),
                            saved(driver, "north.jpg", photograph(flats, north))};
    SECTION("and put right") {
        const auto measure = [](QDialog& question) {
            CHECK(reads(question, "about", "the table is not 182.88 cm by 121.92 cm"));
            part<QLineEdit>(question, "width").setText("180");
            part<QLineEdit>(question, "depth").setText("120");
            CHECK(reads(question, "complaint", "This size agrees with the cards."));
            confirm(question);
        };
        driver.dialogs([&] { drop_files(driver, paths); },
                       {wait_for_reading, measure, wait_for_reading, [](QDialog& review) { confirm(review); }});
        CHECK(driver.editor.battle().table == Size{1800, 1200});
        CHECK(driver.unit("b").at->position.y == Approx(770).margin(1));
        CHECK(driver.unit("b").trail.error < 4);
    }
    SECTION("or left for later") {
        driver.dialogs(
            [&] { drop_files(driver, paths); },
            {wait_for_reading, [](QDialog& question) { question.reject(); }, [](QDialog& review) { confirm(review); }});
        CHECK(driver.editor.battle().table == Size{1828.8, 1219.2});
        CHECK(driver.unit("b").trail.error > norm(driver.unit("b").at->position - Vec{900, 770}));
    }
}

TEST_CASE("A close-up gives the verdict on a column with one base missing and one astray in four inputs", "[photo]") {
    Scene scene = Scene::fantasy_warlord().unit("a", "formation: column, count: 18, files: 3");
    const Game game = scene.play(Action{rules::missing_markers(scene.battle())}).game();
    Driver driver(game);
    Flats flats = cards_of(game);
    std::erase_if(flats, [](const Flat& flat) { return flat.tag < 20; });
    flats.push_back(card(reference_card.tag, reference_card.size, {{800, 620}, 15}));
    const QString path = saved(driver, "close.jpg", photograph(flats, {{880, 800}, 450, {880, 660}}));
    const Frame unit(vision::close_up_of(game, vision::scan_photos({path}).front()).value().pieces.at("a"));

    driver.dialogs([&] { drop_files(driver, {path}); },
                   {wait_for_reading, [&](QDialog& dialog) {
                        auto& photo = dynamic_cast<gui::PhotoView&>(part<QWidget>(dialog, "photo"));
                        const auto pixel = [&](Vec local) {
                            return photo.viewport().to_screen(unit.to_table(local)).toPoint();
                        };
                        QTest::mouseClick(&photo, Qt::LeftButton, {}, pixel({20, 110}));
                        CHECK(reads(dialog, "verdict", "✗ Not a legal column"));
                        CHECK(reads(dialog, "reasons", "They make a legal line"));
                        drag_mouse(photo, pixel({20, 50}), pixel({29, 50}));
                        CHECK(reads(dialog, "reasons", "third rank"));
                        confirm(dialog);
                    }});
    CHECK(driver.unit("a").stands.size() == 17);
    CHECK(driver.editor.report().findings.at(0).places.size() == 1);
}

TEST_CASE("The umpire says which side of the limit a close call is on", "[photo]") {
    Driver driver(Scene::fantasy_warlord().unit("a", "place_error: 3, at: [46, 600]").game());
    driver.command("close-calls", {[](QDialog& dialog) {
                       part<QRadioButton>(dialog, "broken").click();
                       confirm(dialog);
                   }});
    CHECK(driver.codes() == Ids{"off-table"});
}

TEST_CASE("Placing stands by hand names each, queries clicks that do not fit, and Delete takes one stand", "[photo]") {
    Driver driver(Scene::fantasy_warlord().unit("a").game());
    driver.editor.select({"a"});
    driver.table.zoom_to(Bounds::of({800, 550}, {200, 150}));
    driver.command("stands-by-corners");
    CHECK(reads(driver.window, "status", "Stand 1 of 10: rank 1, number 1 from their left"));
    driver.click({850, 600});
    driver.click({890, 600});
    CHECK(reads(driver.window, "status", "but the front is 2 cm wide"));
    CHECK_FALSE(driver.unit("a").loose());
    driver.click({850, 600});
    driver.click({870, 600});
    driver.key(Qt::Key_Delete);
    CHECK(driver.unit("a").count == 9);
    CHECK(reads(driver.window, "status", "Stand 2 of 9: rank 1, number 3 from their left"));
}

} // namespace sandtable::studio
