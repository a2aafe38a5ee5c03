// Dragging a unit with the first turn's threats shown.
#include "grand_battle.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>

namespace sandtable::bench {

ThreatTimes threat_times(const Game& game) {
    constexpr std::size_t units_dragged = 20;
    constexpr int steps = 20;
    gui::MainWindow window;
    window.resize(screen_size);
    window.show();
    window.editor().document().start(game);
    QApplication::processEvents();
    QElapsedTimer clock;
    const auto time_of = [&](const std::function<void()>& work) {
        clock.start();
        work();
        QApplication::processEvents();
        return static_cast<double>(clock.nsecsElapsed()) / 1e6;
    };
    const auto send = [&](QEvent::Type type, Vec point) {
        const QPointF at = window.table().viewport().to_screen(point);
        QMouseEvent event(type, at, window.table().mapToGlobal(at),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, Qt::LeftButton, {});
        return time_of([&] { QApplication::sendEvent(&window.table(), &event); });
    };
    ThreatTimes times{.switching_on = time_of([&] { window.commands().threats.trigger(); })};
    std::vector<double> all;
    std::size_t threats = 0;
    for (std::size_t dragged = 0; dragged < units_dragged; ++dragged) {
        const Subject unit{Holder::Unit, 2 * (dragged * game.battle.units.size() / 2 / units_dragged)};
        const Vec grip = window.editor().report().units[unit.index].body().centre;
        send(QEvent::MouseButtonPress, grip);
        for (int step = 1; step <= steps; ++step) {
            // It ends at the front of its zone, or a little beyond.
            all.push_back(send(QEvent::MouseMove, grip + Vec{100.0 + 10 * step, (700 - grip.y) * step / steps}));
            threats += window.editor().threats().around(unit).size();
        }
        if (!window.editor().previewing()) {
            throw std::logic_error("the benchmark's drag did not begin");
        }
        window.table().cancel_gesture();
        send(QEvent::MouseButtonRelease, grip);
    }
    std::ranges::sort(all);
    times.median_step = all[all.size() / 2];
    times.slow_step = all[all.size() * 95 / 100];
    times.threats_a_step = static_cast<double>(threats) / static_cast<double>(all.size());
    return times;
}

} // namespace sandtable::bench
