// The window, the phones and a script all play by one referee.
#include "gui/driver.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/views.hpp"
#include "server/sitting.hpp"
#include "server/tables.hpp"
#include "support/first_difference.hpp"
#include "support/random_battle.hpp"
#include "support/scene.hpp"

#include <QApplication>
#include <QTest>

namespace sandtable::support {
namespace {

constexpr int most_steps = 1000;
constexpr int last_turn_compared = 8;

bool goes_on(const Battle& battle) {
    return !battle.victory && battle.turn <= last_turn_compared;
}

Game played_by_script(Game game, play::Seed seed) {
    while (goes_on(game.battle)) {
        const play::Proceed step{seed, &play::player_named("random")};
        game.battle = std::get<Applied>(play::run_script(game, {step}, 0).outcome).battle;
    }
    return game;
}

Game played_by_phone(const Game& game, play::Seed seed) {
    LocalTable table(game);
    table.document.fix_seed(seed);
    Phone umpire = table.phone();
    for (int steps = 0; steps < most_steps && goes_on(table.document.game().battle); ++steps) {
        const HttpAnswer answer = umpire.order({{"do", "proceed"}, {"player", "random"}});
        constexpr int too_many_requests = 429;
        if (answer.status == too_many_requests) {
            QTest::qWait(200);
        } else {
            INFO(answer.error());
            REQUIRE(answer.status == 200);
        }
    }
    return table.document.game();
}

/// F7 rolls and moves through the turn sheet. The orders are the random player's.
Game played_in_window(const Game& game, play::Seed seed) {
    Driver driver(game);
    driver.editor.document().fix_seed(seed);
    const play::Players players = play::every_side(game.battle, play::player_named("random"));
    for (int steps = 0; steps < most_steps && goes_on(driver.editor.battle()); ++steps) {
        if (driver.editor.decisions().front().kind == play::Decision::Kind::Orders) {
            driver.editor.perform("Orders", std::get<Actions>(play::proceed(driver.editor.position(), players, seed)));
        } else if (driver.sheet.findChild<QWidget*>("anyway")) {
            press(driver.sheet, "anyway");
        } else {
            driver.commands.next_step.trigger();
        }
    }
    return driver.editor.game();
}

} // namespace

TEST_CASE("One seed gives the same battle through the window, a phone and a script", "[window]") {
    const play::Seed seed = GENERATE(7, 8);
    const Game start =
        seed == 7 ? io::load_battle(":/examples/4-millers-cross.battle.json") : random_battle("rank-and-file", 8);
    const Game by_script = played_by_script(start, seed);
    REQUIRE(by_script.battle.victory);
    CHECK(first_difference(io::battle_text(played_by_phone(start, seed)), io::battle_text(by_script)) == "none");
    CHECK(first_difference(io::battle_text(played_in_window(start, seed)), io::battle_text(by_script)) == "none");
}

TEST_CASE("One seed gives the same battle on two players' phones as in the window", "[window]") {
    const auto [example, seed, last_turn] = GENERATE(table<const char*, play::Seed, int>(
        {{"4-millers-cross", 3, 8}, {"4-millers-cross", 4, 8}, {"1-chinhat", 5, 2}, {"2-amberford", 6, 2}}));
    const Game start = io::load_battle(QString(":/examples/%1.battle.json").arg(example));
    const auto is_played = [last = last_turn](const Battle& battle) { return battle.victory || battle.turn > last; };
    Sitting phones(start, seed);
    while (!is_played(phones.battle())) {
        REQUIRE(phones.hurry());
    }

    Driver driver(start);
    driver.editor.document().fix_seed(seed);
    driver.commands.roll_for_me.setChecked(true);
    driver.commands.start_battle.trigger();
    std::set<QString> suggested;
    for (int steps = 0; steps < most_steps && !is_played(driver.editor.battle()); ++steps) {
        const play::Decision next = driver.editor.decisions().front();
        const bool needs_orders = next.kind == play::Decision::Kind::Orders && play::takes_orders(driver.editor.game());
        if (needs_orders &&
            suggested.insert(server::moment_of(driver.editor.battle()) + next.sides.front().c_str()).second) {
            driver.editor.perform("Orders", play::suggested_orders(driver.editor.position(), next.sides.front(), seed,
                                                                   {.explains = true}));
        } else if (driver.sheet.findChild<QWidget*>("anyway")) {
            press(driver.sheet, "anyway");
        } else if (needs_orders) {
            press(driver.sheet, "skip");
        } else {
            driver.sheet.press_enter();
        }
    }
    driver.commands.roll_for_me.setChecked(false);
    REQUIRE(driver.editor.battle().past_turns.size() == phones.battle().past_turns.size());
    // Of a turn that has only begun, the window has rolled the first tests.
    Game in_window = driver.editor.game();
    Game on_phones = phones.document.game();
    if (!in_window.battle.victory) {
        in_window.battle = rules::replayed(in_window.battle, in_window.battle.past_turns.size() - 1);
        on_phones.battle = rules::replayed(on_phones.battle, on_phones.battle.past_turns.size() - 1);
    }
    CHECK(first_difference(io::battle_text(on_phones), io::battle_text(in_window)) == "none");
}

TEST_CASE("When the battle is over the window says so, and only free play leads on", "[window]") {
    Driver driver(played_by_script(io::load_battle(":/examples/4-millers-cross.battle.json"), 7));
    CHECK(shown_phase(driver).startsWith("Over"));
    CHECK(shows(driver.sheet, "units stand"));
    CHECK(shows(part<QWidget>(driver.window, "score"), "The Crown"));
    const gui::MenuActions& commands = driver.commands;
    for (const QAction* leading_on : {&commands.next_step, &commands.next_phase, &commands.end_turn}) {
        CHECK_FALSE(leading_on->isEnabled());
    }
    driver.command("free-play");
    CHECK(shown_phase(driver) == "Free play");
    CHECK(commands.end_turn.isEnabled());
}

} // namespace sandtable::support
