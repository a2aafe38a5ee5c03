// Playing a turn by the sequence of play.
#include "gui/driver.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/scene.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QSlider>
#include <QTableWidget>
#include <QTest>
#include <QToolBar>

namespace sandtable::support {
namespace {

/// Works the window by clicks, keys and typed values alone, and counts them.
struct CountingUmpire {
    Driver& driver;
    int inputs = 0;

    void click(const QWidget& parent, const QString& button) {
        ++inputs;
        press(parent, button);
    }
    void enter(QDialog& dialog) {
        ++inputs;
        QTest::keyClick(dialog.focusWidget() ? dialog.focusWidget() : &dialog, Qt::Key_Return);
    }
    /// Into whichever field has the keyboard.
    void type(const QDialog& dialog, const QString& value) {
        ++inputs;
        QTest::keyClicks(dialog.focusWidget(), value);
    }
    void pick(const QDialog& dialog, const QString& unit) {
        ++inputs;
        auto& tree = part<QTreeWidget>(dialog, "units");
        QTreeWidgetItem* row = tree.findItems(unit, Qt::MatchExactly | Qt::MatchRecursive).at(0);
        tree.scrollToItem(row);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(row).center());
    }
    void next(const std::vector<Driver::DialogUse>& uses = {}) {
        ++inputs;
        driver.dialogs([&] { driver.key(Qt::Key_F7); }, uses);
    }

    [[nodiscard]] Driver::DialogUse accepting(const QString& name) {
        return [this, name](QDialog& dialog) {
            REQUIRE(dialog.objectName() == name);
            enter(dialog);
        };
    }
    [[nodiscard]] Driver::DialogUse answering(const QString& title, const QString& button) {
        return [this, title, button](QDialog& dialog) {
            REQUIRE(dialog.windowTitle().toStdString() == title.toStdString());
            click(dialog, button);
            enter(dialog);
        };
    }
    [[nodiscard]] Driver::DialogUse typing(const QString& title, const QStringList& values) {
        return [this, title, values](QDialog& dialog) {
            REQUIRE(dialog.windowTitle().toStdString() == title.toStdString());
            for (const QString& value : values) {
                type(dialog, value);
                enter(dialog);
            }
        };
    }
};

void fill_blank(QDialog& dialog, const QString& name, const QString& value) {
    auto& table = part<QTableWidget>(dialog, "values");
    table.item(table.findItems(name, Qt::MatchStartsWith).at(0)->row(), 2)->setText(value);
}

void forget_house_rules(const Driver& driver) {
    CHECK(QFile::remove(io::find_ruleset(QString::fromStdString(driver.editor.ruleset().id))));
}

} // namespace

TEST_CASE("A turn of Amberford takes at most 37 inputs, and its charge at most 4", "[window]") {
    Driver driver(io::load_battle(":/examples/2-amberford.battle.json"));
    const Battle before = driver.editor.battle();
    CountingUmpire umpire{driver};
    int for_the_charge = 0;
    const auto charging = [&](const std::function<void()>& work) {
        const int at_first = umpire.inputs;
        work();
        for_the_charge += umpire.inputs - at_first;
    };
    const Driver::DialogUse moving_the_charger = [&](QDialog& dialog) {
        charging([&] { umpire.accepting("moves_dialog")(dialog); });
    };

    umpire.next();
    CHECK(shown_phase(driver) == "Order tests");
    umpire.next({umpire.answering("Order test", "rest-pass"),
                 [&](QDialog& orders) {
                     umpire.click(orders, "order-advance");
                     umpire.pick(orders, "Ford Wardens");
                     umpire.click(orders, "order-hold");
                     umpire.pick(orders, "Elven Outriders");
                     umpire.click(orders, "order-fire");
                     charging([&] {
                         umpire.pick(orders, "Cinder Wyrm");
                         umpire.click(orders, "order-charge");
                     });
                     umpire.enter(orders);
                 },
                 moving_the_charger, umpire.answering("Morale test", "result-carry-on"),
                 umpire.answering("Reaction test", "result-fail"), umpire.accepting("moves_dialog")});
    CHECK(shown_phase(driver) == "Moves");
    for (const auto& unit : before.units) {
        INFO(unit->id);
        const Vec moved = driver.unit(unit->id).at->position - unit->at->position;
        CHECK((unit->brigade.empty() || dot(moved, ahead_of(unit->at->facing)) > 20));
        CHECK(driver.unit(unit->id).brigade == unit->brigade);
    }

    umpire.next({umpire.typing("Shooting", {"1"}), umpire.answering("Morale test", "result-carry-on"),
                 moving_the_charger, umpire.answering("Morale test", "result-carry-on"),
                 umpire.typing("Combat", {"0", "1"}), umpire.typing("Compulsory Moves", {"1"}),
                 umpire.answering("Morale test", "result-carry-on")});
    CHECK(driver.unit("wyrm").opponents.size() == 1);
    CHECK(logged(driver, "Elven Outriders, shooting against"));
    umpire.next();
    CHECK(reads(driver.window, "turn", "Turn 2"));
    CHECK(umpire.inputs <= 37);
    CHECK(for_the_charge <= 4);
}

TEST_CASE("A newcomer plays Rank and File to its end with little but Enter", "[window]") {
    Driver driver(io::load_battle(":/examples/4-millers-cross.battle.json"));
    QTimer player;
    QObject::connect(&player, &QTimer::timeout, [] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog && dialog->objectName() == "order_dialog") {
            press(*dialog, "order-advance");
        }
        if (dialog && dialog->objectName() == "warnings") {
            confirm(*dialog);
        } else if (dialog) {
            QTest::keyClick(dialog, Qt::Key_Return);
        }
    });
    player.start(0);
    for (int presses = 0; presses < 60 && !driver.editor.battle().victory; ++presses) {
        driver.commands.next_step.trigger();
    }
    CHECK(shown_phase(driver).startsWith("Over"));
}

TEST_CASE("In free play a charge is one key and Enter, and last turn's orders can be repeated", "[window]") {
    Scene scene =
        Scene::fantasy_warlord().unit("a", "move: 200, at: [300, 600]").unit("b", "side: blue, at: [320, 450, 170]");
    Driver driver(scene.unit("c", "move: 100, at: [900, 600]").game());
    driver.command("start-free-play");
    driver.click({300, 610});
    driver.dialog([&] { driver.key(Qt::Key_X); },
                  [](QDialog& dialog) {
                      CHECK(reads(dialog, "forecast", "Reaches the front of b"));
                      confirm(dialog);
                  });
    CHECK(driver.unit("b").opponents == Ids{"a"});

    driver.editor.select({"c"});
    driver.command("give-order", {[](QDialog& dialog) {
                       press(dialog, "order-wheel");
                       type_into(dialog, "degrees", "-30");
                       press(dialog, "then");
                       press(dialog, "order-advance");
                       confirm(dialog);
                   }});
    const HeldOrders given = driver.unit("c").orders;
    CHECK_FALSE(logged(driver, "Wheel: 30° left"));
    driver.command("end-movement");
    CHECK(logged(driver, "Wheel: 30° left"));
    driver.command("end-turn");
    CHECK(driver.unit("c").orders.empty());
    driver.command("give-order", {[](QDialog& dialog) {
                       press(dialog, "repeat");
                       confirm(dialog);
                   }});
    CHECK(given.size() == 2);
    CHECK(driver.unit("c").orders == given);
}

TEST_CASE("A value is asked for when a test first needs it, and is remembered", "[window]") {
    Driver driver(Scene::fantasy_warlord().unit("a", "class: B, move: 100").game());
    driver.command("start-battle");
    driver.command("next-step", {[&](QDialog& tests) {
                                     CHECK(reads(tests, "blanks", "(Human, class: B)"));
                                     driver.dialog([&] { press(tests, "set-blanks"); },
                                                   [](QDialog& blanks) {
                                                       fill_blank(blanks, "Order test", "many");
                                                       confirm(blanks);
                                                       CHECK(reads(blanks, "complaint", "Line 1 needs a number"));
                                                       fill_blank(blanks, "Order test", "65%");
                                                       confirm(blanks);
                                                   });
                                 },
                                 [](QDialog& tests) { CHECK(reads(tests, "odds", "Pass 65%")); }});
    CHECK(io::load_ruleset(QString::fromStdString(driver.editor.ruleset().id))->source ==
          driver.editor.ruleset().source);
    forget_house_rules(driver);
}

TEST_CASE("A battle whose house rules are on another computer takes values from the rulebook", "[window]") {
    Game game = Scene::john_company()
                    .house_rule("name: Club")
                    .unit("a", "brigade: colonel")
                    .character("colonel", "at: [900, 900]")
                    .game();
    game.battle.ruleset = "our-club-rules";
    Driver driver(BattleText{io::battle_text(game)});
    const Ids installed = io::ruleset_ids();
    driver.command("fill-blanks", {[](QDialog& dialog) {
                       fill_blank(dialog, "Command radius", "8");
                       confirm(dialog);
                   }});
    REQUIRE(driver.codes() == Ids{"out-of-command"});
    CHECK(driver.editor.report().findings.front().citation->origin == Origin::House);
    CHECK(driver.editor.ruleset().phases.ids() == game.ruleset->phases.ids());
    for (const std::string& id : io::ruleset_ids()) {
        if (!has(installed, id)) {
            QFile::remove(io::find_ruleset(QString::fromStdString(id)));
        }
    }
}

TEST_CASE("The form of blanks takes pasted cells, by their place or by their names", "[window]") {
    Driver driver(Scene::john_company().unit("a", "brigade: colonel").character("colonel", "at: [900, 900]").game());
    driver.command("fill-blanks", {[](QDialog& dialog) {
                       auto& table = part<QTableWidget>(dialog, "values");
                       table.setCurrentCell(table.findItems("Command radius (in)", Qt::MatchExactly).at(0)->row(), 2);
                       QApplication::clipboard()->setText("8\r\n\r\n");
                       press(dialog, "paste");
                       QApplication::clipboard()->setText("Normal move (in)\tRegular infantry\t6,5\n");
                       press(dialog, "paste");
                       confirm(dialog);
                   }});
    CHECK(driver.codes() == Ids{"out-of-command"});
    const std::string id = driver.editor.ruleset().id;
    driver.editor.select({"a"});
    driver.dialog([&] { press(driver.window, "set-blanks"); },
                  [](QDialog& dialog) {
                      CHECK(part<QTableWidget>(dialog, "values").rowCount() == 1);
                      fill_blank(dialog, "Range", "1 ft");
                      confirm(dialog);
                  });
    CHECK(driver.editor.ruleset().id == id);
    driver.command("start-free-play");
    CHECK(driver.editor.outlook()->allowance == Approx(6.5 * 25.4));
    CHECK(driver.editor.outlook()->shooting->range == Approx(304.8));
    forget_house_rules(driver);
}

TEST_CASE("Nothing moves under the pointer as the battle goes on, and End Turn names the errors", "[window]") {
    Driver driver(Scene::fantasy_warlord().unit("a").unit("b", "at: [900, 800]").game());
    const auto places = [&] {
        QApplication::processEvents();
        const auto& bar = part<QToolBar>(driver.window, "turn_bar");
        return std::vector{bar.actionGeometry(&driver.commands.losses), bar.actionGeometry(&driver.commands.arcs),
                           QRect(driver.table.mapTo(&driver.window, QPoint()), driver.table.size())};
    };
    const QRect table_in_deployment = places().back();
    driver.command("start-free-play");
    const std::vector<QRect> at_first = places();
    CHECK(at_first.back() == table_in_deployment);
    driver.editor.perform("Move", {{act::Move{{"b"}, {0, -190}}}});
    driver.command("end-turn", {[](QDialog& dialog) {
                       CHECK(dynamic_cast<QMessageBox&>(dialog).text().contains("overlap"));
                       confirm(dialog);
                   }});
    CHECK(places() == at_first);

    const QPoint on_the_way = driver.pixel({900, 730});
    const QColor cloth = driver.table.grab().toImage().pixelColor(on_the_way);
    part<QSlider>(driver.window, "replay").setValue(1);
    CHECK(part<QWidget>(driver.window, "notice-replay").isVisible());
    CHECK(places() == at_first);
    CHECK(driver.table.grab().toImage().pixelColor(on_the_way) != cloth);
}

} // namespace sandtable::support
