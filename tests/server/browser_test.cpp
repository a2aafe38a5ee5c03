#include "browser.hpp"

#include "sandtable/rules/markers.hpp"
#include "sitting.hpp"
#include "support/first_difference.hpp"
#include "support/scratch.hpp"
#include "tables.hpp"
#include "vision/studio.hpp"

#include <QTest>

using namespace sandtable;
using namespace sandtable::support;

namespace {

const Handset large_and_dark{.screen = {412, 800}, .dark = true};
constexpr QSizeF small_table(1220, 915);

Game after_action(Game game, const Action& action) {
    game.battle = std::get<Applied>(rules::apply(*game.ruleset, game.battle, action)).battle;
    return game;
}

/// Somebody with a phone, who plays in a hurry by tapping its screen.
struct PhoneHolder {
    PhoneHolder(WebDriver& driver, const ServedFile& served, const QString& side, Handset handset = {})
        : browser(driver, served.address() + '#' + served.key(side), handset),
          watcher(served.address(), served.key(side).toLatin1()) {
        browser.wait_until_idle();
    }

    void catch_up() {
        REQUIRE(
            browser.holds(QString("document.body.dataset.revision === '%1'").arg(watcher.view()["revision"].toInt())));
        browser.wait_until_idle();
    }

    /// False if nothing is asked. The first page with each title is looked at.
    bool answer(const QString& name) {
        const QJsonObject sheet = watcher.get("api/page").json();
        const QJsonObject button = player.next_button(watcher.view(), sheet);
        if (button.isEmpty()) {
            return false;
        }
        catch_up();
        REQUIRE(browser.shows("#title", sheet["title"].toString()));
        if (const QString title = sheet["title"].toString().section(' ', 0, 0); seen.insert(title).second) {
            browser.look(name + '-' + title);
        }
        browser.press(button["id"].toString());
        if (button.contains("opens")) {
            browser.press("anyway");
        }
        REQUIRE(
            browser.value_of("document.querySelector('.refusal')?.textContent ?? ''").toString().toStdString().empty());
        return true;
    }

    Browser browser;
    Phone watcher;
    HurriedPlayer player;
    std::set<QString> seen;
};

} // namespace

TEST_CASE("In Chromium two players with no window play Miller's Cross to its end, through a restart") {
    const Scratch folder;
    const QString path = folder.path("a.battle.json");
    io::save_battle(millers_cross(), path);
    std::optional<ServedFile> served(std::in_place, path, QStringList{"--seed", "3"});
    WebDriver driver;
    PhoneHolder crown(driver, *served, "crown");
    PhoneHolder hills(driver, *served, "hills", large_and_dark);
    for (int step = 0; crown.answer("crown") || hills.answer("hills"); ++step) {
        if (step % 30 == 15) {
            served.emplace(path, QStringList{"--seed", "3"});
        }
    }
    for (PhoneHolder* each : {&crown, &hills}) {
        CHECK(each->browser.shows("#title", "The battle is over"));
        each->browser.look(each == &crown ? "crown-over" : "hills-over");
        CHECK_THAT(each->browser.errors(), Catch::Matchers::Equals(""));
    }
    Sitting same(millers_cross(), 3);
    while (same.hurry()) {
    }
    CHECK(first_difference(io::battle_text(io::load_battle(path)), io::battle_text(same.document.game())) == "none");
}

TEST_CASE("In Chromium an umpire and two players play two turns of each published game") {
    const QString example = GENERATE("1-chinhat", "2-amberford");
    const Scratch folder;
    const QString path = folder.path("a.battle.json");
    const Game game = io::load_battle(":/examples/" + example + ".battle.json");
    io::save_battle(game, path);
    const ServedFile served(path, {"--seed", "5"});
    WebDriver driver;
    PhoneHolder umpire(driver, served, {});
    PhoneHolder first(driver, served, game.battle.sides.front().id.c_str(), large_and_dark);
    PhoneHolder second(driver, served, game.battle.sides.back().id.c_str());
    while (umpire.watcher.view()["turn"].toInt() <= 2) {
        // In the second turn the umpire has the cards drawn.
        if (umpire.watcher.view()["turn"] == 2 && !part_in(umpire.watcher.get("api/page").json(), "draw").isEmpty()) {
            umpire.catch_up();
            umpire.browser.press("roll-rest");
        }
        REQUIRE((first.answer(example + "-first") || second.answer(example + "-second") ||
                 umpire.answer(example + "-umpire")));
    }
    const Battle played = io::load_battle(path).battle;
    CHECK(std::ranges::count_if(played.units,
                                [&](const auto& unit) { return unit->at != game.battle.unit(unit->id)->at; }) > 14);
    for (PhoneHolder* each : {&umpire, &first, &second}) {
        CHECK_THAT(each->browser.errors(), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("In Chromium a double tap counts once, Back closes a sheet, and a drag gives an order") {
    const LocalTable served(millers_cross());
    WebDriver driver;
    Browser umpire(driver, served.table->seats().back().link, {.has_storage = false});
    umpire.wait_until_idle();
    umpire.tap_twice("go-on");
    CHECK(umpire.shows("#title", "Orders"));
    umpire.wait_until_idle();
    CHECK(umpire.value_of("document.getElementById('close').hidden") == true);
    umpire.tap_twice("tick-spears");
    CHECK(umpire.shows("order-ticked", "Order those ticked (1)"));
    umpire.press("order-ticked");
    umpire.look("group-orders");
    umpire.go_back();
    CHECK(umpire.shows("#title", "Orders"));

    umpire.press("#tab-table");
    umpire.look("table");
    const Vec knights = served.unit("knights").at->position + Vec{0, 20};
    const Vec riders = served.unit("riders").at->position - Vec{0, 20};
    umpire.touch(
        {{umpire.pixel_of({knights.x, knights.y}, small_table), umpire.pixel_of({riders.x, riders.y}, small_table)}});
    CHECK(QTest::qWaitFor([&] { return served.unit("knights").holds("charge"); }, 60'000));
    CHECK(served.unit("knights").orders.at(0).target == "riders");
    umpire.tap("#turn");
    umpire.look("turned");
    CHECK(umpire.holds("performance.getEntriesByType('resource').some(each => /facing=90/.test(each.name))"));
    umpire.touch({{150, 250, 100, 250}, {210, 250, 260, 250}});
    CHECK(
        umpire.holds("performance.getEntriesByType('resource').some(each => /scale=(0.[7-9]|[1-6])/.test(each.name))"));
    umpire.go_back();
    CHECK(umpire.holds("document.querySelector('#tab-play[aria-current=true]') !== null"));
    CHECK_THAT(umpire.errors(), Catch::Matchers::Equals(""));
}

TEST_CASE("In Chromium orders that are given with no network outlast the tab, and each refusal is shown") {
    Game game = awaiting_orders();
    game.battle.units[*game.battle.unit_index("levy")].edit().name = "<b>Big</b> Bess";
    LocalTable served(game);
    const QString link = served.table->seats().front().link;
    WebDriver driver;
    Browser crown(driver, link);
    CHECK(crown.shows("#cards", "<b>Big</b> Bess"));
    crown.press("unit-spears");
    crown.press("order-advance");
    crown.press("#close");
    crown.press("unit-spears");
    CHECK(crown.holds("performance.getEntriesByType('resource').some(each => /levy/.test(each.name))"));
    crown.set_offline(true);
    crown.type("distance", "far");
    crown.tap("set-distance");
    crown.tap("next-unit");
    crown.tap("order-hold");
    crown.tap("#close");
    crown.tap("unit-knights");
    crown.tap("order-about-face");
    crown.tap("#close");
    crown.tap("ready");
    CHECK(crown.shows("#link", "Archers, Hold"));
    crown.look("offline");
    crown.go_to("about:blank");
    REQUIRE(std::holds_alternative<Applied>(served.document.perform({}, forced({{act::Lose{"knights", 5}}}))));
    crown.set_offline(false);
    crown.go_to(link);
    CHECK(crown.shows("#notices", "\"far\" will not do"));
    CHECK(crown.shows("#notices", "Knights, About Face: "));
    crown.look("refusals");
    CHECK(served.unit("archers").holds("hold"));
    CHECK_FALSE(served.table->seats().front().ready);
    CHECK_THAT(crown.errors(), Catch::Matchers::Equals(""));
}

TEST_CASE("In Chromium the umpire sends a photograph, and is told of one that cannot be sent") {
    const Scratch folder;
    const Game game = after_action(awaiting_orders(), {rules::missing_markers(crossroads().battle)});
    const Game moved = after_action(game, {.what = act::Move{{"spears"}, {70, -30}}, .match = true});
    REQUIRE(studio::photograph(studio::cards_of(moved), {{610, 1250}, 1100, {610, 520}})
                .save(folder.path("south.jpg"), nullptr, 90));
    const LocalTable served(game);
    WebDriver driver;
    Browser umpire(driver, served.table->seats().back().link);
    umpire.press("#tab-more");
    umpire.look("more");
    const QString gallery = "//label[@data-key='gallery']/input";
    umpire.set_offline(true);
    umpire.type(gallery, folder.path("south.jpg"));
    CHECK(umpire.shows("#notices", "could not be sent"));
    REQUIRE(
        umpire.holds("(window.usualFetch = fetch, window.fetch = (path, options) => path.includes('photograph') ? "
                     "new Promise((_, reject) => options.signal.onabort = reject) : usualFetch(path, options), true)"));
    umpire.type(gallery, folder.path("south.jpg"));
    umpire.tap("#cancel");
    CHECK(umpire.holds("document.getElementById('cancel').hidden"));
    REQUIRE(umpire.holds("(window.fetch = usualFetch, true)"));
    umpire.set_offline(false);
    umpire.type(gallery, folder.path("south.jpg"));
    CHECK(umpire.shows("#title", "1 photograph"));
    CHECK(umpire.holds("/Town Spears: moved/.test(document.getElementById('cards').textContent)"));
    umpire.look("photograph");
    umpire.press("accept");
    CHECK(umpire.shows("#verdict", "✗"));
    CHECK(served.unit("spears").at->position.x == Approx(545).margin(1));
    umpire.press("#verdict");
    umpire.look("findings");
    umpire.press("finding-0");
    umpire.press("measure");
    const Vec archers = served.unit("archers").at->position;
    umpire.look("measuring");
    const QPoint at = umpire.pixel_of({archers.x, archers.y + 20}, small_table);
    umpire.touch({{at, at}});
    CHECK(umpire.shows("#cards", " to Archers"));
    CHECK_THAT(umpire.errors(), Catch::Matchers::Equals(""));
}

TEST_CASE("In Chromium a wrong code is turned away with advice") {
    const LocalTable served(crossroads());
    WebDriver driver;
    Browser stranger(driver, served.table->address() + "#0123");
    CHECK(stranger.shows("#link", "Scan the new one"));
    stranger.look("wrong-code");
}
