#pragma once

#include "sandtable/gui/main_window.hpp"
#include "support/troops.hpp"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTest>
#include <QTimer>

namespace sandtable::fixtures {

template <class Widget>
Widget& part(const QWidget& parent, const QString& name) {
    auto* found = parent.findChild<Widget*>(name);
    INFO(name.toStdString());
    REQUIRE(found);
    return *found;
}

inline void press(const QWidget& parent, const QString& name) {
    QTest::mouseClick(&part<QPushButton>(parent, name), Qt::LeftButton);
}

inline bool reads(const QWidget& parent, const QString& label, const QString& words) {
    const QString text = part<QLabel>(parent, label).text();
    UNSCOPED_INFO(text.toStdString());
    return text.contains(words);
}

/// The real window with a battle in it, worked as a user would.
struct Driver {
    using Answer = std::function<void(QDialog&)>;

    gui::MainWindow window;
    gui::Editor& editor = window.editor();

    Driver(const QString& ruleset, Battle battle) {
        battle.ruleset = ruleset.toStdString();
        editor.document().start({io::load_ruleset(ruleset), std::move(battle)});
        window.setWindowState(Qt::WindowNoState);
        window.resize(1366, 740);
        window.show();
        REQUIRE(QTest::qWaitForWindowExposed(&window));
    }

    [[nodiscard]] const Unit& unit(std::string_view id) const { return *editor.battle().unit(id); }
    [[nodiscard]] QPoint screen(Vec point) { return window.table().viewport().to_screen(point).toPoint(); }
    void click(Vec point) { QTest::mouseClick(&window.table(), Qt::LeftButton, {}, screen(point)); }
    void drag(Vec from, Vec to) {
        QTest::mousePress(&window.table(), Qt::LeftButton, {}, screen(from));
        QTest::mouseMove(&window.table(), screen(to));
        QTest::mouseRelease(&window.table(), Qt::LeftButton, {}, screen(to));
    }

    /// Does something that opens exactly these dialogs, one after another. One that an answer leaves open is cancelled.
    static void answering(const std::function<void()>& deed, const std::vector<Answer>& answers) {
        std::size_t asked = 0;
        std::exception_ptr failure;
        QTimer timer;
        QObject::connect(&timer, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                try {
                    answers.at(asked++)(*dialog);
                } catch (...) {
                    failure = std::current_exception();
                }
                if (dialog->isVisible()) {
                    dialog->reject();
                }
            }
        });
        timer.start(0);
        deed();
        if (failure) {
            std::rethrow_exception(failure);
        }
        REQUIRE(asked == answers.size());
    }
    void command(const QString& name, const std::vector<Answer>& answers = {}) {
        INFO(name.toStdString());
        REQUIRE(window.command(name).isEnabled());
        answering([&] { window.command(name).trigger(); }, answers);
    }
};

} // namespace sandtable::fixtures
