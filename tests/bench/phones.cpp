#include "phones.hpp"

#include "grand_battle.hpp"
#include "server/phone.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <list>

namespace sandtable::bench {

/// Waits for each change, and then fetches its turn sheet and its picture as the page does.
class Audience::Watcher {
public:
    Watcher(const QString& address, const QByteArray& key, QString picture, std::atomic<int>& shown)
        : phone_(address, key), picture_(std::move(picture)), shown_(shown) {
        wait_after(0);
    }

private:
    void fetch(const QString& path, const std::function<void(QNetworkReply&)>& then) {
        QNetworkReply* reply = phone_.begin("GET", path);
        QObject::connect(reply, &QNetworkReply::finished, reply, [reply, then] {
            if (reply->error() == QNetworkReply::NoError) {
                then(*reply);
            }
            reply->deleteLater();
        });
    }

    void fetch_picture() {
        if (picture_.isEmpty()) {
            ++shown_;
        } else {
            fetch(picture_ + "&have=" + strips_, [this](const QNetworkReply& jpeg) {
                strips_ = jpeg.rawHeader("Strips");
                ++shown_;
            });
        }
    }

    void wait_after(int revision) {
        fetch(QString("api/view?after=%1").arg(revision), [this, revision](QNetworkReply& reply) {
            const QByteArray view = reply.readAll();
            // A phone parses the view on its own processor, so that is left out.
            const qsizetype at = view.indexOf("\"revision\":") + 11;
            const int latest = view.mid(at, view.indexOf(',', at) - at).toInt();
            wait_after(latest);
            if (latest != revision) {
                fetch("api/page", [this](const QNetworkReply& /*sheet*/) { fetch_picture(); });
            }
        });
    }

    support::Phone phone_;
    QString picture_;
    QString strips_;
    std::atomic<int>& shown_;
};

Audience::Audience(const server::TableServer& table, Size ground, int phones, Fetching fetching) : phones_(phones) {
    thread_.reset(QThread::create([this, ground, fetching, address = table.address(), seats = table.seats()] {
        std::list<Watcher> watchers;
        for (int i = 0; i < phones_; ++i) {
            const int own = fetching == Fetching::OwnPictures ? i : 0;
            const QString picture = QString("api/picture?x=%1&y=0&scale=%2&width=360&height=534&ratio=2&look=light")
                                        .arg(own * 20)
                                        .arg((1 + own % 4) * 340 / ground.width);
            watchers.emplace_back(address, seats[i % seats.size()].key,
                                  fetching == Fetching::Views ? QString() : picture, shown_);
        }
        QEventLoop().exec();
    }));
    thread_->start();
    wait_until_shown();
    // Each phone that joins is news to the umpire's.
    QEventLoop settling;
    QTimer::singleShot(std::chrono::seconds(1), &settling, &QEventLoop::quit);
    settling.exec();
    shown_ = 0;
}

Audience::~Audience() {
    thread_->quit();
    thread_->wait();
}

void Audience::wait_until_shown() {
    QTimer tick;
    tick.setTimerType(Qt::PreciseTimer);
    tick.start(1);
    const QDeadlineTimer patience(30'000);
    while (shown_ < phones_) {
        if (patience.hasExpired()) {
            throw std::logic_error("a change did not reach every phone");
        }
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    shown_ -= phones_;
}

double change_reaches_ms(const Game& game, int phones, Fetching fetching) {
    constexpr int changes = 11;
    workspace::Document document;
    document.start(game);
    const server::TableServer table(document, QHostAddress::LocalHost, 0, {});
    Audience audience(table, game.battle.table, phones, fetching);
    std::vector<qint64> times;
    for (int change = 0; change < changes; ++change) {
        QElapsedTimer clock;
        clock.start();
        document.perform({}, {{act::Move{{"u0"}, {1, 0}}}});
        audience.wait_until_shown();
        times.push_back(clock.nsecsElapsed());
    }
    std::ranges::sort(times);
    return static_cast<double>(times[changes / 2]) / 1e6;
}

} // namespace sandtable::bench
