#include "gui/driver.hpp"
#include "gui/commands/file_commands.hpp"
#include "gui/panels/order_of_battle.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QApplication>
#include <QListWidget>
#include <QPointer>
#include <QTest>
#include <QTimerEvent>
#include <spdlog/spdlog.h>

namespace sandtable::support {

bool reads(const QWidget& parent, const QString& label, const QString& words) {
    const QString text = part<QWidget>(parent, label).property("text").toString();
    UNSCOPED_INFO(text.toStdString());
    return text.contains(words);
}

QAbstractButton* shown_button(const QWidget& parent, const QString& text) {
    for (QAbstractButton* button : parent.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text().remove('&').startsWith(text)) {
            return button;
        }
    }
    return nullptr;
}

void press(const QWidget& parent, const QString& button) {
    auto* named = parent.findChild<QAbstractButton*>(button);
    QAbstractButton* found = named ? named : shown_button(parent, button);
    INFO(button.toStdString());
    REQUIRE(found);
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QTest::mouseClick(found, Qt::LeftButton);
}

void type_into(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    for (const QChar letter : text) {
        QKeyEvent event(QEvent::KeyPress, 0, {}, letter);
        QApplication::sendEvent(&field, &event);
    }
}

void type_into(const QWidget& parent, const QString& field, const QString& text) {
    type_into(part<QWidget>(parent, field), text);
}

void move_mouse(QWidget& widget, QPoint to, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers) {
    // QTest's own move carries no modifiers.
    QMouseEvent event(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, buttons, modifiers);
    QApplication::sendEvent(&widget, &event);
}

void hold_mouse(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    move_mouse(widget, (from + to) / 2, Qt::LeftButton, modifiers);
    move_mouse(widget, to, Qt::LeftButton, modifiers);
}

void drag_mouse(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    hold_mouse(widget, from, to, modifiers);
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to);
}

bool eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 60'000);
}

void fire_timers(const QObject& parent) {
    const QList<QTimer*> found = parent.findChildren<QTimer*>();
    // One timer's work may delete another.
    for (const QPointer<QTimer>& timer : QList<QPointer<QTimer>>(found.begin(), found.end())) {
        if (timer && timer->isActive()) {
            PauseEvent event(timer->timerId());
            QApplication::sendEvent(timer, &event);
        }
    }
}

BattleText small_battle() {
    return {R"({
      "format": "sandtable-battle", "version": 1, "ruleset": "fantasy-warlord", "table": {"width": 900, "depth": 600},
      "sides": [{"id": "red"}, {"id": "blue"}],
      "characters": [{"id": "maud", "name": "Maud", "side": "red", "race": "human", "cf": 3, "mf": 2,
                      "base": {"width": 20, "depth": 20}, "at": {"x": 200, "y": 470}}],
      "units": [
        {"id": "spears", "name": "Spears", "side": "red", "type": "infantry", "race": "human", "count": 10, "files": 5,
         "formation": "line", "base": {"width": 20, "depth": 20}, "brigade": "maud", "at": {"x": 200, "y": 400}},
        {"id": "archers", "name": "Archers", "side": "red", "type": "infantry", "race": "human", "count": 10, "files": 5,
         "formation": "line", "base": {"width": 20, "depth": 20}, "brigade": "maud", "at": {"x": 320, "y": 400}},
        {"id": "elves", "name": "Elves", "side": "red", "type": "infantry", "race": "high-elf", "count": 20, "files": 5,
         "formation": "line", "base": {"width": 20, "depth": 20}, "at": {"x": 700, "y": 400}},
        {"id": "orcs", "name": "Orcs", "side": "blue", "type": "infantry", "race": "orc", "count": 10, "files": 10,
         "formation": "line", "base": {"width": 20, "depth": 20}, "at": {"x": 450, "y": 120, "facing": 180}}]})"};
}

Driver::Driver() {
    spdlog::set_level(spdlog::level::off);
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 768);
    window.show();
    activate();
}

Driver::Driver(const Game& game) : Driver() {
    editor.document().start(game);
    activate();
}

Driver::Driver(const QString& ruleset, Battle battle) : Driver() {
    battle.ruleset = ruleset.toStdString();
    editor.document().start({io::load_ruleset(ruleset), std::move(battle)});
    activate();
}

Driver::Driver(const BattleText& battle) : Driver() {
    const QString path = folder.filePath("test.battle.json");
    io::write_bytes(path, QByteArray::fromStdString(battle.json));
    REQUIRE(window.files().open(path));
    activate();
}

QTreeWidget& Driver::tree() const {
    return *window.panels().order_of_battle;
}

QPoint Driver::row(const QString& text) const {
    // A character's row gives his points after his name.
    const QString pattern = "^" + QRegularExpression::escape(text) + R"(( \(\S+ pts\))?$)";
    const QList<QTreeWidgetItem*> found = tree().findItems(pattern, Qt::MatchRegularExpression | Qt::MatchRecursive);
    REQUIRE(found.size() == 1);
    return tree().visualItemRect(found.front()).center();
}

const Unit& Driver::unit(const std::string& id) const {
    REQUIRE(editor.battle().unit(id));
    return *editor.battle().unit(id);
}

Ids Driver::codes() const {
    Ids all;
    for (const Finding& finding : editor.report().findings) {
        all.emplace_back(finding.code);
    }
    return all;
}

QString Driver::verdict() const {
    return part<QAbstractButton>(window, "verdict").text().mid(2).remove(" (preview)");
}

void Driver::click(Vec at, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(&table, Qt::LeftButton, modifiers, pixel(at));
}

void Driver::drag(Vec from, Vec to, Qt::KeyboardModifiers modifiers) {
    drag_mouse(table, pixel(from), pixel(to), modifiers);
}

void Driver::key(Qt::Key which, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : &window, which, modifiers);
}

void Driver::enter(const QString& value) {
    if (!value.isEmpty()) {
        REQUIRE(QApplication::focusWidget());
        type_into(*QApplication::focusWidget(), value);
    }
    key(Qt::Key_Return);
}

void Driver::choose_from(const QString& button, const QString& entry) {
    bool found = false;
    QTimer::singleShot(0, [&] {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        if (!menu) {
            return;
        }
        for (QAction* action : menu->actions()) {
            if (!found && action->text().startsWith(entry)) {
                found = true;
                menu->setActiveAction(action);
            }
        }
        QTest::keyClick(menu, found ? Qt::Key_Return : Qt::Key_Escape);
    });
    press(window, button);
    INFO(entry.toStdString());
    REQUIRE(found);
    activate();
}

void Driver::command(const QString& name, const std::vector<DialogUse>& uses) {
    auto& action = part<QAction>(window, name);
    INFO(name.toStdString());
    REQUIRE(action.isEnabled());
    dialogs([&] { action.trigger(); }, uses);
}

void Driver::dialogs(const std::function<void()>& open, const std::vector<DialogUse>& uses) {
    std::size_t shown = 0;
    std::exception_ptr failure;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        auto* modal = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!modal) {
            return;
        }
        // An exception must not pass through Qt's event loop.
        try {
            uses.at(shown++)(*modal);
        } catch (...) {
            failure = std::current_exception();
        }
        if (modal->isVisible()) {
            modal->reject();
        }
    });
    poll.start(0);
    open();
    poll.stop();
    if (failure) {
        std::rethrow_exception(failure);
    }
    REQUIRE(shown == uses.size());
    if (shown > 0) {
        activate();
    }
}

void Driver::activate() {
    window.activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(&window));
    QApplication::processEvents();
}

void confirm(QDialog& dialog) {
    press(dialog, "confirm");
}

QString shown_phase(const Driver& driver) {
    return part<QWidget>(driver.window, "phase").accessibleDescription();
}

bool shows(const QWidget& parent, const QString& words) {
    QStringList texts;
    for (const QWidget* widget : parent.findChildren<QWidget*>()) {
        if (widget->isVisible()) {
            texts << widget->property("text").toString();
        }
    }
    texts.removeAll(QString());
    UNSCOPED_INFO(texts.join(" | ").toStdString());
    return !texts.filter(words).isEmpty();
}

QStringList to_do(const Driver& driver) {
    QStringList lines;
    for (const QListWidgetItem* item : part<QListWidget>(driver.window, "to-do").findItems({}, Qt::MatchContains)) {
        lines << item->text();
    }
    return lines;
}

bool logged(const Driver& driver, std::string_view words) {
    return std::ranges::any_of(*driver.editor.battle().log, [&](const LogEntry& entry) {
        return entry.message.display().find(words) != std::string::npos;
    });
}

} // namespace sandtable::support
