#include "sandtable/server/table_server.hpp"

#include "answers.hpp"
#include "desk.hpp"
#include "listener.hpp"
#include "sandtable/server/invitation.hpp"
#include "sandtable/server/keep_awake.hpp"

#include <QDir>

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

} // namespace

/// Lets each request through to the seat whose key it has.
class TableServer::Door {
public:
    Door(workspace::Document& document, const QHostAddress& address, quint16 port, Host host) {
        std::optional<TableFile> file;
        KeptTable kept;
        if (host.resumes) {
            kept = file.emplace(document).read().value_or(KeptTable());
        }
        try {
            listen(address, port == 0 ? kept.port : port);
        } catch (const io::FileError&) {
            if (port != 0) {
                throw;
            }
            listen(address, 0);
        }
        kept.port = listener->serverPort();
        desk.emplace(document, std::move(host), std::move(file), kept);
        if (!address.isLoopback()) {
            awake_.emplace();
        }
        QObject::connect(&clock_, &QTimer::timeout, [this] { std::ranges::for_each(desk->seats(), &Seat::tidy); });
        clock_.start(std::chrono::seconds(1));
    }

    std::optional<Desk> desk;
    std::optional<Listener> listener;

private:
    void listen(const QHostAddress& address, quint16 port) {
        listener.emplace(
            address, port, [this](const Request& head) { return body_allowed(head); },
            [this](const Request& request, const Reply& reply) { handle(request, reply); });
    }

    Seat& seat_for(const Request& request) {
        const auto seat =
            std::ranges::find_if(desk->seats(), [&](const Seat& each) { return each.has_key(request.key); });
        if (seat == desk->seats().end()) {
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
        const bool is_for_sides = QStringList{"/api/press", "/api/actions", "/api/ready"}.contains(head.path);
        if (head.method != "POST" || !(seat.side().empty() || is_for_sides)) {
            throw Rejection(Status::Forbidden, Phones::tr("Your code does not allow that."));
        }
        if (!change_rate_.allows(qs(seat.side()))) {
            throw Rejection(Status::TooMany, "Too many changes; wait a moment.");
        }
        return head.path == "/api/photograph" ? limits_of::photograph_bytes : limits_of::body_bytes;
    }

    void handle(const Request& request, const Reply& reply) {
        if (!request.path.startsWith("/api/")) {
            reply(page_.contains(request.path) ? page_.at(request.path)
                                               : Response::error(Status::NotFound, "There is no such page."));
            return;
        }
        Seat& seat = seat_for(request);
        if (seat.admit(request.peer)) {
            desk->edit_state([&](TableState& state) { state.joined.insert(seat.side()); });
        }
        const auto change = [&](const Reply& finish) { desk->change(seat.side(), request, finish); };
        if (request.method == "GET") {
            seat.look(request, reply);
        } else if (request.id.isEmpty()) {
            change(reply);
        } else {
            seat.changes.answer(QString::fromLatin1(request.id), reply, change);
        }
    }

    std::map<QString, Response> page_ = page_files();
    RateLimit change_rate_{60, 10};
    QTimer clock_;
    std::optional<KeepAwake> awake_;
};

TableServer::TableServer(workspace::Document& document, const QHostAddress& address, quint16 port, Host host)
    : door_(std::make_unique<Door>(document, address, port, std::move(host))) {
    connect(&*door_->desk, &Desk::seats_changed, this, &TableServer::seats_changed);
}

TableServer::~TableServer() = default;

QString TableServer::address() const {
    return page_address(door_->listener->serverAddress(), door_->listener->serverPort());
}

std::vector<SeatState> TableServer::seats() const {
    Desk& desk = *door_->desk;
    const View& umpire = desk.seat_of({}).view();
    const Ids awaited = sides_awaited(umpire);
    std::vector<SeatState> all;
    const auto add = [&](const std::string& side, const QString& name) {
        const Seat& seat = desk.seat_of(side);
        all.push_back({side, name, seat.key(), address() + '#' + QString::fromLatin1(seat.key()),
                       std::max(seat.phones(), desk.state().joined.contains(side) ? 1 : 0),
                       desk.state().ready.contains(side), has(awaited, side)});
    };
    for (const Side& side : umpire.game.battle.sides) {
        add(side.id, qs(side.label()));
    }
    add({}, Phones::tr("Umpire"));
    return all;
}

void TableServer::revoke(const std::string& side) {
    door_->desk->change_key(side);
}

void TableServer::forget_codes() {
    door_->desk->forget();
}

bool TableServer::has_umpire() const {
    return door_->desk->state().has_umpire();
}

void TableServer::set_has_umpire(bool has) {
    door_->desk->edit_state([has](TableState& state) { state.umpire_leads = has; });
}

NextStep TableServer::next() const {
    return next_step(door_->desk->whole_view());
}

} // namespace sandtable::server
