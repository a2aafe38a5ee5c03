#include "gui/playtest/run_bar.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/widgets/theme.hpp"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QThread>

namespace sandtable::gui {

RunBar::RunBar(QPushButton* start, const QString& name)
    : start_(start), bar_(new QProgressBar),
      cancel_(button("cancel-" + name, tr("Cancel"), [this] { worker_.request_stop(); })) {
    bar_->setAccessibleName(tr("Games played"));
    bar_->setFormat(tr("%v of %m"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(start_);
    row->addWidget(bar_, 1);
    row->addWidget(cancel_);
    row->addStretch();
    connect(&poll_, &QTimer::timeout, this, [this] { bar_->setValue(static_cast<int>(played_)); });
    show_running(false);
}

void RunBar::play(play::Playtests playtests, play::Count games, std::function<void(const play::Tallies&)> done) {
    start(games, [this, games, playtests = std::move(playtests), done = std::move(done)](const std::stop_token& stop) {
        const play::PlaytestRun run{.games = games,
                                    .threads = QThread::idealThreadCount(),
                                    .stop = stop,
                                    .on_game = [this](play::Count, const Game&) { ++played_; }};
        return [done, tallies = play::run_playtests(playtests, run)] { done(tallies); };
    });
}

void RunBar::replay(play::Playtest playtest, play::Count number, std::function<void(const Game&)> done) {
    start(0, [number, playtest = std::move(playtest), done = std::move(done)](const std::stop_token& stop) {
        return [done, stop, game = play::replay(playtest, number, stop).game] {
            if (!stop.stop_requested()) {
                done(game);
            }
        };
    });
}

void RunBar::start(play::Count games, Work work) {
    if (running()) {
        return;
    }
    played_ = 0;
    bar_->setRange(0, static_cast<int>(games));
    bar_->setValue(0);
    show_running(true);
    window()->installEventFilter(this);
    worker_ = std::jthread([this, work = std::move(work)](const std::stop_token& stop) {
        std::function<void()> then;
        try {
            then = work(stop);
        } catch (const std::exception& error) {
            then = [this, why = QString(error.what())] {
                show_problem(this, tr("The games could not be played"), why);
            };
        }
        QMetaObject::invokeMethod(this, [this, then] {
            worker_.join();
            show_running(false);
            then();
        });
    });
}

void RunBar::show_running(bool running) {
    const bool had_focus = start_->hasFocus() || cancel_->hasFocus();
    start_->setVisible(!running);
    bar_->setVisible(running);
    cancel_->setVisible(running);
    if (had_focus) {
        (running ? cancel_ : start_)->setFocus();
    }
    constexpr int poll_ms = 100;
    if (running) {
        poll_.start(poll_ms);
    } else {
        poll_.stop();
    }
}

bool RunBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Hide && !event->spontaneous()) {
        worker_.request_stop();
    }
    return false;
}

} // namespace sandtable::gui
