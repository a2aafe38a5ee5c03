#pragma once

#include "sandtable/play/playtest.hpp"

#include <QCoreApplication>
#include <QTimer>
#include <QWidget>

#include <thread>

class QProgressBar;
class QPushButton;

namespace sandtable::gui {

/// A button that starts games on other threads, and gives way to their progress and Cancel. The work has its own copy
/// of the battle. It is cancelled when the bar's window closes, and nothing is called once the bar is gone.
class RunBar : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RunBar)
public:
    RunBar(QPushButton* start, const QString& name);

    [[nodiscard]] bool running() const { return worker_.joinable(); }
    /// After Cancel, `done` is given the games that were finished.
    void play(play::Playtests playtests, play::Count games, std::function<void(const play::Tallies&)> done);
    /// `done` is not called after Cancel.
    void replay(play::Playtest playtest, play::Count number, std::function<void(const Game&)> done);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Runs on another thread, and answers what is then to be done on the window's.
    using Work = std::function<std::function<void()>(const std::stop_token&)>;

    void start(play::Count games, Work work);
    void show_running(bool running);

    QPushButton* start_;
    QProgressBar* bar_;
    QPushButton* cancel_;
    QTimer poll_{this};
    std::atomic<play::Count> played_ = 0;
    std::jthread worker_; ///< Last, so that it is stopped and joined while the rest is still there.
};

} // namespace sandtable::gui
