#include "browser.hpp"

#include "sandtable/rules/markers.hpp"
#include "support/scratch.hpp"
#include "tables.hpp"
#include "vision/studio.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

Game after_action(Game game, const Action& action) {
    game.battle = std::get<Applied>(rules::apply(*game.ruleset, game.battle, action)).battle;
    return game;
}

/// The Crown orders its spears by themselves, and all the rest at once.
void give_crowns_orders(Browser& crown) {
    crown.tap("#tab-orders");
    CHECK(crown.shows("#units", "needs an order"));
    crown.tap_text("Town Spears");
    crown.look("orders");
    crown.tap_text("Advance");
    crown.type("#distance", "3");
    crown.look("order-detail");
    crown.tap("#order-give");
    CHECK(crown.shows("#choose-rest", "Tick the 4 left"));
    crown.tap("#choose-rest");
    crown.tap_text("Hold");
    CHECK(crown.shows("#choose-rest", "Tick all"));
    crown.tap("#ready");
    CHECK(crown.shows("#ready", "✓"));
    crown.look("ready");
}

/// The Clans meet a refusal, and then give orders while they have no network. One of those is refused too.
void give_clans_orders(Browser& hills) {
    hills.tap("#tab-orders");
    hills.tap_text("Hearthguard");
    hills.tap_text("Advance");
    hills.type("#distance", "far");
    hills.tap("#order-give");
    CHECK(hills.shows("#problem", "far"));
    hills.look("refused");
    hills.tap("#order-back");
    hills.set_offline(true);
    hills.tap_text("Hold");
    CHECK(hills.holds("document.getElementById('link').textContent !== ''"));
    CHECK(hills.shows("#units", "Hold (sending…)"));
    hills.tap("#choose-rest");
    hills.tap_text("Advance");
    hills.type("#distance", "further");
    hills.tap("#order-give");
    hills.tap("#ready");
    hills.look("offline");
    hills.set_offline(false);
    CHECK(hills.shows("#problem", "Not given: Advance"));
    CHECK(hills.holds("/HearthguardHold[^ ]/.test(document.getElementById('units').textContent + '.')"));
    CHECK(hills.holds("document.getElementById('ready').textContent === 'Ready'"));
    hills.tap("#choose-rest");
    hills.tap("#ready");
}

} // namespace

TEST_CASE("In Chromium two players give orders, the umpire reveals them and sends a photograph, and all three see it") {
    const Scratch folder;
    Game game = crossroads();
    game.battle.units[*game.battle.unit_index("levy")].edit().name = "<b>Big</b> Bess";
    game = after_action(game, {rules::missing_markers(game.battle)});
    io::save_battle(game, folder.path("a.battle.json"));
    const Game moved = after_action(game, {act::Move{{"spears"}, {70, -30}}});
    REQUIRE(studio::photograph(studio::cards_of(moved), {{610, 1250}, 1100, {610, 520}})
                .save(folder.path("south.jpg"), nullptr, 90));

    const ServedFile served(folder.path("a.battle.json"));
    WebDriver driver;
    Browser crown(driver, served.address() + '#' + served.key("crown"));
    Browser hills(driver, served.address() + '#' + served.key("hills"));
    Browser umpire(driver, served.address() + '#' + served.key());
    umpire.tap("#tab-umpire");
    CHECK(umpire.shows("#next", "Start the battle"));
    umpire.tap("#next");
    CHECK(umpire.shows("#stage", "Turn 1 · Order tests"));
    umpire.tap("#next");
    CHECK(umpire.shows("#warning", "still owed by Knights"));
    umpire.tap("#go-anyway");
    CHECK(crown.shows("#stage", "Turn 1 · Orders"));
    crown.look("table");

    give_crowns_orders(crown);
    CHECK(crown.shows("#units", "<b>Big</b> Bess"));
    CHECK(umpire.shows("#readiness", "The Crown: ✓ ready"));
    umpire.tap("#next");
    CHECK(umpire.shows("#warning", "Not ready: The Hill Clans."));
    umpire.look("warning");
    umpire.tap("#wait");
    give_clans_orders(hills);
    CHECK(umpire.shows("#readiness", "The Hill Clans: ✓ ready"));
    umpire.look("umpire");

    // The spears' middle, as the whole table fits a canvas of 360 by 534 that starts 53 pixels down.
    hills.tap("#tab-table");
    hills.look("enemy");
    hills.touch({{152, 396, 152, 396}});
    CHECK(hills.shows("#piece-name", "Town Spears"));
    CHECK(hills.shows("#piece-lines", "20 figures"));
    CHECK(hills.holds("!/advance/i.test(document.getElementById('piece-lines').textContent)"));
    umpire.tap("#next");
    CHECK(hills.shows("#piece-lines", "Advance"));
    hills.look("piece");

    umpire.type("#gallery", folder.path("south.jpg"));
    CHECK(umpire.shows("#review", "Town Spears: moved"));
    CHECK(umpire.shows("#review", "overlap"));
    umpire.look("review");
    umpire.tap("#look");
    umpire.look("photograph");
    umpire.tap("#accept");
    CHECK(crown.shows("#verdict", "✗"));
    CHECK(umpire.shows("#verdict", "✗"));
    CHECK(hills.shows("#piece-lines", "Move: "));
    CHECK(hills.holds("!/Move: 0/.test(document.getElementById('piece-lines').textContent)"));
    CHECK(io::load_battle(folder.path("a.battle.json")).battle.unit("spears")->at->position.x == Approx(545).margin(1));

    crown.tap("#tab-findings");
    crown.look("findings");
    crown.tap("//ul[@id='finding-lines']/li[contains(., 'overlap')]");
    crown.look("finding");
    crown.tap("#piece-measure");
    crown.look("measuring");
    crown.touch({{160, 290, 160, 290}});
    CHECK(crown.shows("#piece-lines", " to Town Spears"));
    crown.touch({{150, 250, 100, 250}, {210, 250, 260, 250}});
    crown.look("measure");
    CHECK(crown.holds("performance.getEntriesByType('resource').some(each => /scale=[1-6]/.test(each.name))"));
    for (Browser* each : {&crown, &hills, &umpire}) {
        CHECK(each->errors().empty());
    }
}

TEST_CASE("In Chromium a wrong code is turned away with advice") {
    const LocalTable served(crossroads());
    WebDriver driver;
    Browser stranger(driver, served.table->address() + "#0123");
    CHECK(stranger.shows("#link", "Ask the umpire"));
    stranger.look("wrong-code");
}
