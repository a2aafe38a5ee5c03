#include "desk.hpp"

#include "sandtable/io/files.hpp"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QTest>

namespace sandtable::gui {

Desk::Desk(const QString& example) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 768);
    window.show();
    if (!example.isEmpty()) {
        REQUIRE(window.files().open(example));
    }
    activate();
}

Desk::Desk() : Desk(QString()) {
    io::write_bytes(folder.filePath("desk.battle.json"), R"({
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
         "formation": "line", "base": {"width": 20, "depth": 20}, "at": {"x": 450, "y": 120, "facing": 180}}]})");
    REQUIRE(window.files().open(folder.filePath("desk.battle.json")));
    activate();
}

void Desk::activate() {
    window.activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(&window));
    QApplication::processEvents();
}

QPoint Desk::row(const QString& text) const {
    const QList<QTreeWidgetItem*> found = tree().findItems(text, Qt::MatchExactly | Qt::MatchRecursive);
    REQUIRE(found.size() == 1);
    return tree().visualItemRect(found.front()).center();
}

const Unit& Desk::unit(const std::string& id) const {
    REQUIRE(editor.battle().unit(id));
    return *editor.battle().unit(id);
}

Ids Desk::codes() const {
    Ids all;
    for (const Finding& finding : editor.report().findings) {
        all.emplace_back(finding.code);
    }
    return all;
}

QString Desk::verdict() const {
    return part<QLabel>(window, "verdict").text().mid(2).remove(" (preview)");
}

void Desk::hold(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    for (const QPoint at : {(from + to) / 2, to}) {
        // QTest's own move carries no modifiers.
        QMouseEvent move(QEvent::MouseMove, at, widget.mapToGlobal(at), Qt::NoButton, Qt::LeftButton, modifiers);
        QApplication::sendEvent(&widget, &move);
    }
}

void Desk::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    hold(widget, from, to, modifiers);
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to);
}

void Desk::click(Vec at, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(&table, Qt::LeftButton, modifiers, pixel(at));
}

void Desk::key(Qt::Key which, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : &window, which, modifiers);
}

void Desk::type(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    for (const QChar letter : text) {
        QKeyEvent press(QEvent::KeyPress, 0, {}, letter);
        QApplication::sendEvent(&field, &press);
    }
}

void Desk::dialog(const std::function<void()>& open, const std::function<void(QWidget&)>& use) {
    bool shown = false;
    std::exception_ptr failure;
    QTimer look;
    QObject::connect(&look, &QTimer::timeout, [&] {
        auto* modal = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!modal) {
            return;
        }
        look.stop();
        shown = true;
        try {
            use(*modal);
        } catch (...) {
            failure = std::current_exception();
        }
        if (modal->isVisible()) {
            modal->reject();
        }
    });
    look.start(1);
    open();
    if (failure) {
        std::rethrow_exception(failure);
    }
    REQUIRE(shown);
    activate();
}

} // namespace sandtable::gui
