#include "sandtable/server/table_server.hpp"

#include "answers.hpp"
#include "listener.hpp"
#include "photo_desk.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/server/invitation.hpp"
#include "seats.hpp"

#include <QDir>
#include <QJsonDocument>

#include <list>

namespace sandtable::server {
namespace {

/// The page's files, by their path in a request. Nothing else is ever served.
std::map<QString, Response> page_files() {
    const std::map<QString, QByteArray> types{{"html", "text/html"}, {"css", "text/css"}, {"js", "text/javascript"}};
    std::map<QString, Response> files;
    for (const QFileInfo& file : QDir(":/web").entryInfoList(QDir::Files)) {
        files[file.suffix() == "html" ? "/" : '/' + file.fileName()] = {
            Status::Ok, types.at(file.suffix()) + "; charset=utf-8", io::read_bytes(file.filePath())};
    }
    return files;
}

std::map<std::string, HeldOrders> orders_of(const Battle& battle, const std::string& side) {
    std::map<std::string, HeldOrders> orders;
    for (const auto& unit : battle.units) {
        if (unit->side == side) {
            orders[unit->id] = unit->orders;
        }
    }
    return orders;
}

Response accepted() {
    return Response::json({{"accepted", true}});
}

} // namespace

class TableServer::Desk : public QObject {
public:
    Desk(TableServer& owner, workspace::Document& document, const QHostAddress& address, quint16 port, Host host)
        : owner_(owner), document_(document), host_(std::move(host)),
          listener(
              address, port, [this](const Request& head) { return body_allowed(head); },
              [this](const Request& request, const Reply& reply) { handle(request, reply); }) {
        connect(&document, &workspace::Document::changed, this, &Desk::refresh);
        connect(&clock_, &QTimer::timeout, this, [this] {
            std::ranges::for_each(seats, &Seat::tidy);
            emit owner_.seats_changed();
        });
        clock_.start(std::chrono::seconds(1));
        refresh();
    }

    [[nodiscard]] const Game& game() const { return document_.real().game(); }
    [[nodiscard]] Seat& seat_of(const std::string& side) { return *std::ranges::find(seats, side, &Seat::side); }

private:
    void refresh() {
        if (!document_.is_open()) {
            return;
        }
        const Battle& battle = game().battle;
        if (const QString moment = moment_of(battle); moment_ != moment) {
            moment_ = moment;
            ready.clear();
        }
        if (turn_ != battle.turn) {
            turn_ = battle.turn;
            photographs_.discard();
        }
        // A side is ready with the orders that it had, and not with what an undo or the umpire makes of them.
        std::erase_if(ready, [&](const std::string& side) {
            return orders_of(seat_of({}).view().game.battle, side) != orders_of(battle, side);
        });
        Ids sides{""};
        std::ranges::transform(battle.sides, std::back_inserter(sides), &Side::id);
        for (Seat& seat : seats) {
            if (!has(sides, seat.side())) {
                seat.change_key();
            }
        }
        std::erase_if(seats, [&](const Seat& seat) { return !has(sides, seat.side()); });
        for (const std::string& side : sides) {
            if (std::ranges::count(seats, side, &Seat::side) == 0) {
                seats.emplace_back(side, workers_);
            }
            seat_of(side).show(View::of(game(), side, ready, photographs_.pending()));
        }
        emit owner_.seats_changed();
    }

    Seat& seat_for(const Request& request) {
        const auto seat = std::ranges::find_if(seats, [&](const Seat& each) { return each.has_key(request.key); });
        if (seat == seats.end()) {
            throw Rejection(wrong_key());
        }
        return *seat;
    }

    std::size_t body_allowed(const Request& head) {
        if (head.method == "GET" && !head.path.startsWith("/api/")) {
            return 0;
        }
        const Seat& seat = seat_for(head);
        if (head.method == "GET") {
            return 0;
        }
        if (head.method != "POST" ||
            !(seat.side().empty() || head.path == "/api/actions" || head.path == "/api/ready")) {
            throw Rejection(Status::Forbidden, Phones::tr("Your code does not allow that."));
        }
        if (!change_rate_.allows(qt_text(seat.side()))) {
            throw Rejection(Status::TooMany, "Too many changes; wait a moment.");
        }
        return head.path == "/api/photograph" ? limits_of::photograph_bytes : limits_of::body_bytes;
    }

    void handle(const Request& request, const Reply& reply) {
        if (!request.path.startsWith("/api/")) {
            reply(page_.contains(request.path) ? page_.at(request.path)
                                               : Response::error(Status::NotFound, "There is no such page."));
        } else if (request.method == "GET") {
            seat_for(request).look(request, reply);
        } else if (request.id.isEmpty()) {
            change(request, reply);
        } else {
            seat_for(request).changes.answer(QString::fromLatin1(request.id), reply,
                                             [&](const Reply& finish) { change(request, finish); });
        }
    }

    /// Does something as soon as the host allows, and again if another program changed the battle's file meanwhile.
    void when_free(const Reply& reply, const std::function<Response()>& work) {
        const auto try_later = [&] {
            QTimer::singleShot(std::chrono::milliseconds(50), this, [=, this] { when_free(reply, work); });
        };
        try {
            if (!host_.may_change()) {
                try_later();
                return;
            }
        } catch (const io::FileError&) {
            reply(Response::error(Status::NotSaved, Phones::tr("The battle's file cannot be read. Tell the umpire.")));
            return;
        }
        bool overtaken = false;
        const Response response = response_of([&] {
            try {
                return work();
            } catch (const io::ChangedOnDisk&) {
                overtaken = true;
                throw;
            }
        });
        if (overtaken) {
            try_later();
        } else {
            reply(response);
        }
    }

    void change(const Request& request, const Reply& reply) {
        const QJsonObject body =
            request.path == "/api/photograph" ? QJsonObject() : QJsonDocument::fromJson(request.body).object();
        if (request.path == "/api/photograph") {
            if (request.body.isEmpty()) {
                throw Rejection(Status::BadRequest, Phones::tr("That is not a picture that can be read."));
            }
            photographs_.read(game(), request.body, [this, reply](const Response& response) {
                refresh();
                reply(response);
            });
        } else if (request.path == "/api/review") {
            settle_photographs(body, reply);
        } else {
            when_free(reply, [=, this] { return change_now(request, body); });
        }
    }

    Response change_now(const Request& request, const QJsonObject& body) {
        const View view = seat_for(request).view();
        if (body.contains("moment") && body["moment"] != moment_) {
            throw Rejection(Status::Conflict, Phones::tr("The battle had moved on to another phase."));
        }
        if (request.path == "/api/actions") {
            const Actions orders = actions_in(view, body, document_.seed());
            ready.erase(view.side);
            const Side* side = game().battle.side(view.side);
            return perform(side ? Phones::tr("Orders of %1").arg(qt_text(isolated(side->label())))
                                : Phones::tr("Umpire's Phone"),
                           orders, view.is_umpire());
        }
        if (request.path == "/api/ready" && !view.is_umpire() && body["ready"].isBool()) {
            ready.erase(view.side);
            if (body["ready"].toBool()) {
                ready.insert(view.side);
            }
            refresh();
            return accepted();
        }
        if (request.path == "/api/next" && body.contains("moment")) {
            const NextStep next = next_step(view);
            if (!next.warning.isEmpty() && body["heeded"] != next.warning) {
                return Response::json({{"error", next.warning}, {"may_heed", true}}, Status::Conflict);
            }
            return perform(next.label, next.actions, true);
        }
        throw Rejection(Status::BadRequest, Phones::tr("There is no such request, or it lacks a key."));
    }

    /// Accepting reads the photographs again, as the battle may have changed since they were shown.
    void settle_photographs(const QJsonObject& body, const Reply& reply) {
        const auto shown = photographs_.pending();
        if (!shown || body["number"] != shown->number || !body["accept"].isBool()) {
            throw Rejection(Status::Conflict,
                            Phones::tr("Those are not the photographs that are waiting. Look again."));
        }
        if (!body["accept"].toBool()) {
            photographs_.discard();
            refresh();
            reply(accepted());
            return;
        }
        photographs_.read(game(), {}, [this, reply, shown](const Response& response) {
            when_free(reply, [this, response, shown] {
                const auto now = photographs_.pending();
                if (response.status != Status::Ok || !now || now->count != shown->count || !now->observation.picture) {
                    refresh();
                    throw Rejection(Status::Conflict,
                                    Phones::tr("The photographs cannot be accepted as they were. Look again."));
                }
                Response done = perform(Phones::tr("Read Photographs"), now->review.actions, true);
                photographs_.discard();
                refresh();
                return done;
            });
        });
    }

    /// The rules judge a side's orders on its view, so only their effects can fail here, for a reason that it may not
    /// know.
    Response perform(const QString& step, const Actions& actions, bool may_know_why) {
        const Outcome outcome = document_.perform_for_real(step, actions);
        refresh();
        if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
            throw Rejection(Status::Conflict, may_know_why ? qt_text(refusal->message.display(game().ruleset->unit))
                                                           : Phones::tr("Give that order to the umpire in person."));
        }
        try {
            host_.keep();
        } catch (const io::ChangedOnDisk&) {
            throw;
        } catch (const io::FileError&) {
            throw Rejection(Status::NotSaved,
                            Phones::tr("That was entered, but the battle could not be saved. Tell the umpire."));
        }
        return accepted();
    }

    TableServer& owner_;
    workspace::Document& document_;
    Host host_;
    std::map<QString, Response> page_ = page_files();
    QString moment_;
    int turn_ = 0;
    RateLimit change_rate_{60, 10};
    QTimer clock_;
    PhotoDesk photographs_;
    Workers workers_{std::max(2, QThread::idealThreadCount())};

public:
    std::set<std::string> ready;
    std::list<Seat> seats;
    Listener listener;
};

TableServer::TableServer(workspace::Document& document, const QHostAddress& address, quint16 port, Host host)
    : desk_(std::make_unique<Desk>(*this, document, address, port, std::move(host))) {}

TableServer::~TableServer() = default;

QString TableServer::address() const {
    return page_address(desk_->listener.serverAddress(), desk_->listener.serverPort());
}

std::vector<SeatState> TableServer::seats() const {
    const Ids awaited = sides_awaited(desk_->seat_of({}).view());
    std::vector<SeatState> all;
    const auto add = [&](const std::string& side, const QString& name) {
        const Seat& seat = desk_->seat_of(side);
        all.push_back({side, name, seat.key(), address() + '#' + QString::fromLatin1(seat.key()), seat.phones(),
                       desk_->ready.contains(side), has(awaited, side)});
    };
    for (const Side& side : desk_->seat_of({}).view().game.battle.sides) {
        add(side.id, qt_text(side.label()));
    }
    add({}, Phones::tr("Umpire"));
    return all;
}

void TableServer::revoke(const std::string& side) {
    desk_->seat_of(side).change_key();
    emit seats_changed();
}

NextStep TableServer::next() const {
    return next_step(desk_->seat_of({}).view());
}

} // namespace sandtable::server
