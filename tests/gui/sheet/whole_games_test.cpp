// How many inputs a turn takes. Run with -s for the figures.
#include "gui/driver.hpp"
#include "gui/sheet/pages.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/stand_ins.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/play/throws.hpp"
#include "sandtable/rules/check.hpp"
#include "support/lots.hpp"

#include <QApplication>
#include <QLineEdit>
#include <QTest>

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace sandtable::support {
namespace {

/// Plays both sides by clicks, drags, keys and typed values alone, and counts them. A value and its Enter are one.
/// It throws its own dice and never has Sandtable roll. It reads the battle to choose, as an umpire reads the table.
class CountingUmpire {
public:
    CountingUmpire(Driver& driver, unsigned seed) : driver_(driver), editor_(driver.editor), lots_(seed) {
        QObject::connect(&watch_, &QTimer::timeout, [this] {
            auto* modal = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (modal && modal->objectName() != "progress_dialog") { // That comes only on a very slow machine.
                for (const QLabel* text : modal->findChildren<QLabel*>()) {
                    dialogs << text->text();
                }
                dialogs << modal->windowTitle();
                modal->reject();
            }
        });
        watch_.start(0);
    }

    /// Answers the inputs of each turn.
    std::vector<int> play(int last_turn) {
        constexpr int most_in_a_turn = 300;
        click("do-start-battle");
        std::vector<int> turns;
        while (!editor_.battle().victory && editor_.battle().turn <= last_turn) {
            for (const int turn = editor_.battle().turn; editor_.battle().turn == turn && !editor_.battle().victory;) {
                INFO(shown_phase(driver_).toStdString()
                     << ": " << part<QLabel>(driver_.window, "sheet-title").text().toStdString());
                REQUIRE(inputs_ < most_in_a_turn);
                answer();
                if (!driver_.window.isActiveWindow()) { // No window manager is there to do it after a progress bar.
                    driver_.activate();
                }
                INFO(dialogs.join(", ").toStdString());
                REQUIRE(dialogs.isEmpty());
                QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            }
            if (!to_do(driver_).isEmpty()) {
                click("all-done");
            }
            turns.push_back(std::exchange(inputs_, 0));
        }
        return turns;
    }

    QStringList dialogs;
    std::set<OrderKind> kinds_ordered;
    int values_typed = 0;

private:
    void count(const QString& what) {
        ++inputs_;
        if (qEnvironmentVariableIsSet("SANDTABLE_TRACE")) {
            fmt::print(stderr, "{} {} | {} | {}\n", editor_.battle().turn, shown_phase(driver_).toStdString(),
                       part<QLabel>(driver_.window, "sheet-title").text().toStdString(), what.toStdString());
        }
    }

    void click(const QString& button) {
        count(button);
        press(driver_.window, button);
    }

    bool click_if_there(const QString& button) {
        const bool there = driver_.sheet.findChild<QAbstractButton*>(button) != nullptr;
        if (there) {
            click(button);
        }
        return there;
    }

    void enter(const QString& value = {}) {
        count("enter " + value);
        values_typed += value.isEmpty() ? 0 : 1;
        driver_.enter(value);
    }

    [[nodiscard]] Vec middle_of(const std::string& id) const {
        return rules::footprint_of(editor_.battle(), editor_.report(), id)->parts().front().centre;
    }

    /// Only if the pointer would take hold of that piece, and not of a leader who stands on it.
    bool drag(const std::string& id, Vec to) {
        if (driver_.table.piece_at(driver_.pixel(middle_of(id))) != id ||
            !driver_.table.rect().contains(driver_.pixel(to))) {
            return false;
        }
        count("drag " + QString::fromStdString(id));
        driver_.drag(middle_of(id), to);
        return true;
    }

    [[nodiscard]] Ids unordered(const std::string& side) const {
        Ids ids = gui::units_needing_orders(editor_);
        std::erase_if(ids, [&](const std::string& id) { return driver_.unit(id).side != side; });
        return ids;
    }

    /// Two drags: one or two attacks or shots where the rules allow them, and otherwise a march toward the enemy.
    void drag_orders(const std::string& side) {
        const int most_attacks = lots_.between(1, 2);
        int attacks = 0;
        Ids units = unordered(side);
        std::ranges::rotate(units, units.begin() + lots_.between(0, static_cast<int>(units.size())));
        for (const std::string& id : units) {
            const play::Position view = play::view_of(editor_.position(), side);
            const play::Choices enemies = play::pieces_around(view, *view.battle().subject(id), TestTarget::Enemy);
            if (attacks < most_attacks && has(unordered(side), id) && !enemies.empty() &&
                view.battle().unit(enemies.front().id) &&
                is_worth_giving(id, play::orders_against(view, {id}, enemies.front().id), *enemies.front().distance)) {
                attacks += drag(id, middle_of(enemies.front().id)) ? 1 : 0;
            }
        }
        if (const Ids left = unordered(side); !left.empty() && attacks < 2) {
            const Unit& unit = driver_.unit(lots_.one_of(left));
            const Vec shift = ahead_of(unit.at->facing + lots_.between(-25, 25)) * lots_.between(60, 150);
            const bool by_commander =
                !unit.brigade.empty() && attacks == 0 && editor_.ruleset().brigade && lots_.one_in(2);
            if (const std::string held = by_commander ? unit.brigade : unit.id;
                is_legal(unit.id, play::orders_toward(editor_.position(), {unit.id}, shift, editor_.unit()))) {
                drag(held, middle_of(held) + shift);
            }
        }
    }

    /// Now and then a side holds, or does as it did before. Everyone else advances.
    void order_the_rest() {
        const std::vector<Side> sides = editor_.battle().sides;
        Ids advancing;
        for (const Side& side : sides) {
            const QString name = QString::fromStdString(side.id);
            if (!lots_.one_in(4) || !click_if_there(lots_.one_in(2) ? "repeat-" + name : "rest-" + name + "-hold")) {
                advancing.push_back(side.id);
            }
        }
        if (advancing.size() < sides.size() || !click_if_there("everyone-advances")) {
            for (const std::string& side : advancing) {
                click_if_there(QString::fromStdString("rest-" + side + "-advance"));
            }
        }
    }

    [[nodiscard]] bool is_legal(const std::string& id, const HeldOrders& orders) const {
        return !orders.empty() &&
               std::holds_alternative<Applied>(editor_.document().try_out(play::giving({id}, orders)));
    }

    /// Nobody charges at an enemy who is far off.
    [[nodiscard]] bool is_worth_giving(const std::string& id, const HeldOrders& orders, double distance) const {
        constexpr double charging_distance = 400;
        return is_legal(id, orders) &&
               (distance < charging_distance || !editor_.ruleset().orders.find(orders.front().order)->aimed);
    }

    void answer_orders() {
        for (const Side& side : std::vector(editor_.battle().sides)) {
            drag_orders(side.id);
        }
        order_the_rest();
        for (const auto& unit : editor_.battle().units) {
            for (const HeldOrder& held : unit->orders) {
                kinds_ordered.insert(editor_.ruleset().orders.find(held.order)->does);
            }
        }
        if (!click_if_there("skip")) {
            enter();
        }
    }

    /// What the players would say of the test whose field has the keyboard.
    QString players_say(const play::Decision& decision) {
        const auto owed = std::ranges::find_if(decision.owed, [&](const rules::Owed& each) {
            const std::string key = "throw-" + editor_.battle().id_of(each.subject) + '-' + each.id + '-' + each.target;
            return QApplication::focusWidget()->objectName() == QString::fromStdString(key);
        });
        REQUIRE(owed != decision.owed.end());
        const play::Throw thrown(editor_.position(), play::test_card(editor_.position(), *owed).test);
        const rules::TestSheet& sheet = thrown.sheet();
        if (!sheet.needs_dice) {
            return {};
        }
        if (thrown.can_roll()) {
            const std::vector<int> faces = sheet.dice->roll([&](int sides) { return lots_.between(1, sides); });
            const expr::Thrown rolled = sheet.dice->outcome(faces, sheet.score);
            return QString::number(sheet.score ? rolled.successes : rolled.sum);
        }
        if (thrown.is_counted()) {
            // Up to a fifth of the target falls.
            const Unit* target = editor_.battle().unit(owed->target);
            return QString::number(target ? lots_.between(0, std::max(1, target->count / 5)) : lots_.between(2, 6));
        }
        // The dice are not known. These are those of the house rule that comes with the game.
        return QString::number(lots_.between(1, 6) - lots_.between(1, 6));
    }

    /// For tests whose numbers are in the book alone. One in five goes otherwise than usual, and more as losses mount.
    /// The players call out those, and then that the rest have passed.
    void give_outcomes(const play::Decision& decision) {
        const auto& results = editor_.ruleset().tests.find(decision.owed.front().id)->results;
        const std::size_t usual = results.size() > 2 ? 2 : 0;
        std::vector<std::pair<std::string, std::string>> unusual;
        for (const rules::Owed& owed : decision.owed) {
            const Unit& unit = *editor_.battle().units.at(owed.subject.index);
            const int other = lots_.between(0, static_cast<int>(results.size()) - 2);
            if (lots_.between(1, 100) <= 20 + (usual > 0 ? 100 * unit.losses / (unit.count + unit.losses) : 0)) {
                unusual.emplace_back(unit.id, results[other + (std::cmp_less(other, usual) ? 0 : 1)].id);
            }
        }
        for (const auto& [id, result] : unusual) {
            if (!click_if_there(QString::fromStdString(fmt::format("result-{}-{}", id, result)))) {
                click_if_there(QString::fromStdString("result-" + result));
            }
        }
        const QString passed = QString::fromStdString(results[usual].id);
        if (unusual.size() < decision.owed.size() && !click_if_there("rest-" + passed)) {
            click_if_there("result-" + passed);
        }
    }

    void answer() {
        using Kind = play::Decision::Kind;
        const play::Decision next = play::next_decision(editor_.battle(), editor_.decisions(), driver_.sheet.in_hand());
        if (click_if_there("anyway")) {
            return;
        }
        if (driver_.sheet.takes_orders() && play::takes_orders(editor_.game())) {
            answer_orders();
        } else if (next.kind == Kind::Tests && !editor_.ruleset().tests.find(next.owed.front().id)->results.empty() &&
                   !play::test_card(editor_.position(), next.owed.front()).sheet.problem.empty()) {
            give_outcomes(next);
        } else if (next.kind == Kind::Tests) {
            enter(players_say(next));
        } else if (next.kind == Kind::Moves && qobject_cast<QLineEdit*>(QApplication::focusWidget())) {
            enter(QString::number(lots_.between(3, 8)));
        } else {
            enter();
        }
    }

    Driver& driver_;
    gui::Editor& editor_;
    Lots lots_;
    QTimer watch_;
    int inputs_ = 0;
};

} // namespace

TEST_CASE("Whole games are played with few inputs and no dialog", "[window]") {
    constexpr int turns_played = 8;
    // With its stand-ins Amberford asks for the dice of every test. Without them, most outcomes are given together.
    const auto [example, stand_ins, most] = GENERATE(table<std::string, bool, double>({{"4-millers-cross", false, 30},
                                                                                       {"2-amberford", false, 35},
                                                                                       {"2-amberford", true, 45},
                                                                                       {"1-chinhat", true, 60}}));
    std::vector<int> turns;
    std::set<OrderKind> kinds;
    for (const unsigned seed : {1, 2, 3}) {
        CAPTURE(example, seed);
        Game game = io::load_battle(QString::fromStdString(":/examples/" + example + ".battle.json"));
        if (!stand_ins) {
            game.ruleset = io::without_stand_ins(*game.ruleset);
        }
        Driver driver(game);
        driver.editor.document().fix_seed(seed);
        CountingUmpire umpire(driver, seed);
        std::ranges::copy(umpire.play(turns_played), std::back_inserter(turns));
        CHECK(umpire.values_typed > turns_played);
        CHECK((driver.editor.battle().victory || !driver.editor.ruleset().victory));
        kinds.merge(umpire.kinds_ordered);
    }
    const double mean = std::accumulate(turns.begin(), turns.end(), 0.0) / static_cast<double>(turns.size());
    const int worst = std::ranges::max(turns);
    CAPTURE(example, stand_ins, worst, turns);
    CHECK(mean <= most);
    CHECK(std::ranges::includes(kinds,
                                std::set{OrderKind::Nothing, OrderKind::Advance, OrderKind::Wheel, OrderKind::Charge}));
}

} // namespace sandtable::support
