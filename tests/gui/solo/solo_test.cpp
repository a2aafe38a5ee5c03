#include "gui/driver.hpp"
#include "gui/sheet/pages.hpp"
#include "gui/solo/opponent.hpp"
#include "gui/widgets/fields.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/play/solo.hpp"

#include <QApplication>
#include <QListWidget>
#include <QSettings>

namespace sandtable::support {
namespace {

using gui::Opponent;

const Battle& whole_truth(const Driver& driver) {
    return driver.editor.document().game().battle;
}

Game solo_example(const QString& name, std::size_t side, const std::string& player = "novice") {
    Game game = io::load_battle(":/examples/" + name + ".battle.json");
    game.battle.sides.at(side).player = player;
    return game;
}

void let_it_think(const Driver& driver) {
    const Opponent& opponent = driver.sheet.opponent();
    REQUIRE(eventually(
        [&] { return opponent.state() == Opponent::State::Idle || opponent.state() == Opponent::State::Paused; }));
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

/// Presses the first of these buttons that the sheet has.
void press_first_of(const Driver& driver, const QStringList& names) {
    const auto found =
        std::ranges::find_if(names, [&](const QString& name) { return driver.sheet.findChild<QPushButton*>(name); });
    INFO(part<QLabel>(driver.window, "sheet-title").text().toStdString());
    REQUIRE(found != names.end());
    press(driver.sheet, *found);
    let_it_think(driver);
}

/// The person takes the suggested orders, and has Sandtable throw each of his rolls as it is asked for.
void answer_as_person(const Driver& driver) {
    const QString suggest = "suggest-" + QString::fromStdString(play::peoples_sides(whole_truth(driver)).front());
    for (const rules::Owed& owed : driver.editor.decisions().front().owed) {
        CHECK_FALSE(play::is_computers(whole_truth(driver), driver.editor.battle().side_of(owed.subject)));
    }
    if (driver.sheet.findChild<QPushButton*>(suggest)) {
        press_first_of(driver, {suggest});
    }
    const bool lacks_orders =
        play::takes_orders(driver.editor.game()) && !gui::units_needing_orders(driver.editor).empty();
    press_first_of(driver, lacks_orders ? QStringList{"skip"} : QStringList{"anyway", "roll-rest", "enter", "skip"});
}

void play_until(const Driver& driver, const std::function<bool()>& is_done) {
    constexpr int most_answers = 600;
    for (int answers = 0; !is_done(); ++answers) {
        REQUIRE(answers < most_answers);
        answer_as_person(driver);
    }
}

bool holds_orders(const Forces& forces, const std::string& side) {
    return std::ranges::any_of(forces.of_side(side).units, [](const auto& unit) { return !unit->orders.empty(); });
}

} // namespace

TEST_CASE("solo: two clicks on the start page begin a game against the novice, which is played to its end") {
    Driver driver;
    driver.dialog([&] { press(driver.window, "start-solo"); }, [](QDialog& dialog) { press(dialog, "confirm"); });
    REQUIRE(whole_truth(driver).name == "Miller's Cross");
    REQUIRE(whole_truth(driver).turn == 1);
    CHECK(whole_truth(driver).sides.back().player == "novice");
    let_it_think(driver);
    bool has_shown_its_orders = false;
    QStringList chores;
    play_until(driver, [&] {
        has_shown_its_orders = has_shown_its_orders || shows(driver.sheet, "THE COMPUTER'S ORDERS FOR");
        chores << to_do(driver);
        if (!to_do(driver).isEmpty()) {
            press(driver.window, "all-done");
        }
        return whole_truth(driver).victory.has_value();
    });
    CHECK(has_shown_its_orders);
    const Forces its = whole_truth(driver).past_turns.front()->of_side(whole_truth(driver).sides.back().id);
    CHECK(std::ranges::any_of(its.units, [&](const auto& unit) {
        return chores.join('\n').contains(QString::fromStdString(unit->label()));
    }));
    CHECK(reads(driver.window, "sheet-title", "The battle is over"));
}

TEST_CASE("solo: what to do on the table is folded away until it is asked for, and then stays open") {
    QSettings().remove("solo-with-miniatures");
    for (const bool asked_before : {false, true}) {
        Driver driver;
        driver.dialog([&] { press(driver.window, "start-solo"); }, [](QDialog& dialog) { press(dialog, "confirm"); });
        let_it_think(driver);
        play_until(driver, [&] { return !to_do(driver).isEmpty(); });
        const auto& list = part<QWidget>(driver.window, "to-do");
        CHECK(list.isVisible() == asked_before);
        press(driver.window, "fold-to-do");
        CHECK(list.isVisible() != asked_before);
    }
}

TEST_CASE("solo: a turn of Amberford shows no secret order or hidden unit") {
    Game game = solo_example("2-amberford", 1);
    const std::string side = game.battle.sides[1].id;
    Unit& ambush = game.battle.units[*game.battle.unit_index(game.battle.of_side(side).units.back()->id)].edit();
    ambush.hidden = true;
    ambush.name = "Lurkers";
    Driver driver(game);
    driver.command("start-battle");
    let_it_think(driver);
    int secrets = 0;
    play_until(driver, [&] {
        const Battle& shown = driver.editor.battle();
        for (const auto& unit : whole_truth(driver).of_side(side).units) {
            if (!unit->hidden && !unit->orders.empty() && !unit->orders.front().revealed) {
                ++secrets;
                CHECK(shown.unit(unit->id)->orders.empty());
                CHECK_FALSE(driver.sheet.findChild<QWidget*>(QString::fromStdString("its-orders-" + unit->id)));
                CHECK_FALSE(driver.sheet.findChild<QWidget*>(QString::fromStdString("row-" + unit->id)));
            }
        }
        CHECK(std::ranges::none_of(*shown.log, [&](const LogEntry& line) { return line.audience.side == side; }));
        if (const Unit* unit = whole_truth(driver).unit(ambush.id); unit && unit->hidden) {
            CHECK_FALSE(shown.unit(ambush.id));
            CHECK_FALSE(shows(driver.window, "Lurkers"));
            CHECK_FALSE(logged(driver, "Lurkers"));
            CHECK_FALSE(to_do(driver).join(' ').contains("Lurkers"));
        }
        return whole_truth(driver).turn > 1;
    });
    CHECK(secrets > 0);
    REQUIRE(whole_truth(driver).past_turns.back()->unit(ambush.id)->hidden);
    driver.command("review");
    press(driver.window, "earlier");
    REQUIRE(driver.editor.read_only());
    CHECK(holds_orders(driver.editor.battle(), side));
    CHECK(part<QListWidget>(driver.window, "log").findItems("Lurkers", Qt::MatchContains).isEmpty());
}

TEST_CASE("solo: a turn of Chinhat is played card by card, and the computer's units need nobody") {
    Driver driver(solo_example("1-chinhat", 1));
    driver.command("start-battle");
    let_it_think(driver);
    play_until(driver, [&] { return whole_truth(driver).turn > 1; });
    CHECK(holds_orders(*whole_truth(driver).past_turns.back(), whole_truth(driver).sides[1].id));
}

TEST_CASE("solo: where a ruleset has no orders, the computer moves by hand and then gives the turn back") {
    Game game = io::load_battle(QString(SANDTABLE_SOURCE_DIR "/tests/data/matches/") +
                                GENERATE("warbands", "regiments") + ".battle.json");
    game.battle.sides[1].player = "novice";
    Driver driver(game);
    driver.command("start-battle");
    let_it_think(driver);
    play_until(driver, [&] { return whole_truth(driver).turn > 1 || whole_truth(driver).victory; });
    CHECK(std::ranges::any_of(game.battle.of_side(game.battle.sides[1].id).units, [&](const auto& unit) {
        const Unit* now = whole_truth(driver).unit(unit->id);
        return now && now->at != unit->at;
    }));
}

TEST_CASE("solo: Enter can draw the card of a unit that the computer has hidden") {
    Game game = solo_example("1-chinhat", 1);
    Unit lurkers = *game.battle.of_side(game.battle.sides[1].id).units.front();
    lurkers.hidden = true;
    lurkers.brigade.clear();
    game.battle.units = {game.battle.units.front(), lurkers};
    game.battle.characters.clear();
    for (Side& side : game.battle.sides) {
        side.general.clear();
    }
    Driver driver(game);
    driver.command("start-battle");
    let_it_think(driver);
    const auto is_drawing = [&] { return driver.editor.decisions().front().kind == play::Decision::Kind::Draw; };
    play_until(driver, is_drawing);
    const auto has_been_drawn = [&] {
        return std::ranges::count(whole_truth(driver).turn_order.drawn, lurkers.id, &DrawnCard::owner) > 0;
    };
    for (int answers = 0; answers < 10 && !has_been_drawn(); ++answers) {
        press_first_of(driver, {"enter"});
    }
    CHECK(has_been_drawn());
}

TEST_CASE("solo: undo takes back an answer with the computer's reply, and redo brings both back") {
    Driver driver(solo_example("4-millers-cross", 0));
    const Battle deployed = whole_truth(driver);
    driver.command("start-battle");
    CHECK(driver.sheet.opponent().state() == Opponent::State::Thinking);
    CHECK(shows(driver.sheet, "It is thinking"));
    let_it_think(driver);
    const Battle replied = whole_truth(driver);
    REQUIRE(holds_orders(replied, deployed.sides[0].id));
    driver.command("undo");
    let_it_think(driver);
    CHECK(whole_truth(driver) == deployed);
    CHECK(to_do(driver).isEmpty());
    driver.command("redo");
    let_it_think(driver);
    CHECK(whole_truth(driver) == replied);
}

TEST_CASE("solo: after an undo that leaves it the computer's go, it waits until it is told to play on") {
    Game game = solo_example("4-millers-cross", 0, "");
    Driver starter(game);
    starter.command("start-battle");
    game.battle = whole_truth(starter);
    game.battle.sides[0].player = "novice";
    Driver driver(game);
    let_it_think(driver);
    driver.command("undo");
    let_it_think(driver);
    CHECK(driver.sheet.opponent().state() == Opponent::State::Paused);
    CHECK(whole_truth(driver) == game.battle);
    press_first_of(driver, {"enter"});
    CHECK(holds_orders(whole_truth(driver), game.battle.sides[0].id));
}

TEST_CASE("solo: a thought is dropped when the battle changes under it, and can be hurried") {
    const Game game = solo_example("4-millers-cross", 0, "veteran");
    Driver driver(game);
    driver.command("start-battle");
    REQUIRE(driver.sheet.opponent().state() == Opponent::State::Thinking);
    SECTION("undo") {
        driver.command("undo");
        CHECK(driver.sheet.opponent().state() == Opponent::State::Idle);
        fire_timers(driver.window);
        CHECK(whole_truth(driver) == game.battle);
    }
    SECTION("another battle") {
        const Game other = solo_example("5-tollgate", 0, "");
        driver.editor.document().start(other);
        CHECK(driver.sheet.opponent().state() == Opponent::State::Idle);
        fire_timers(driver.window);
        CHECK(whole_truth(driver) == other.battle);
    }
    SECTION("hurry") {
        CHECK(part<QWidget>(driver.window, "thinking").isVisible());
        driver.command("end-turn");
        CHECK(whole_truth(driver).turn == 1);
        press_first_of(driver, {"hurry"});
        CHECK(holds_orders(whole_truth(driver), game.battle.sides[0].id));
        CHECK_FALSE(part<QWidget>(driver.window, "thinking").isVisible());
    }
}

TEST_CASE("solo: suggested orders are one step, and an order's reason is shown until it is altered") {
    Driver driver(solo_example("4-millers-cross", 0, ""));
    const std::string side = whole_truth(driver).sides[0].id;
    driver.command("start-battle");
    const Battle before = whole_truth(driver);
    press_first_of(driver, {QString::fromStdString("suggest-" + side)});
    CHECK(holds_orders(whole_truth(driver), side));
    CHECK(whole_truth(driver).stage == before.stage);
    driver.command("undo");
    CHECK(whole_truth(driver) == before);

    const std::string unit = before.of_side(side).units.front()->id;
    const std::string advance = play::plain_order(driver.editor.ruleset(), OrderKind::Advance)->id;
    driver.editor.perform("Order", {{act::GiveOrder{{unit}, {.order = advance, .reason = Message::plain("Onward.")}}}});
    driver.editor.select({unit});
    CHECK(shows(driver.sheet, "Onward."));
    driver.activate();
    part<QLineEdit>(driver.sheet, "distance").setFocus();
    driver.enter("1");
    CHECK(driver.unit(unit).orders.at(0).distance);
    CHECK(driver.unit(unit).orders.at(0).reason.empty());
}

TEST_CASE("solo: a side is given to the computer, which deploys it, and is taken back") {
    Game game = solo_example("4-millers-cross", 1, "");
    const std::string side = game.battle.sides[1].id;
    for (auto& unit : game.battle.units) {
        if (unit->side == side) {
            unit.edit().at.reset();
        }
    }
    Driver driver(game);
    const auto give_to = [&](const std::string& player) {
        driver.command("choose-players", {[&](QDialog& dialog) {
                           gui::choose(part<QComboBox>(dialog, QString::fromStdString("player-" + side)), player);
                           confirm(dialog);
                       }});
        let_it_think(driver);
    };
    give_to("veteran");
    CHECK(std::ranges::all_of(whole_truth(driver).units, [](const auto& unit) { return unit->on_table(); }));
    CHECK(whole_truth(driver).side(side)->player == "veteran");
    give_to("");
    CHECK_FALSE(play::has_computer(whole_truth(driver)));
}

} // namespace sandtable::support
