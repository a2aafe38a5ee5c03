#include "listener.hpp"

#include "sandtable/io/problem.hpp"

#include <QNetworkProxy>
#include <QPointer>
#include <QTcpSocket>
#include <QTimer>

namespace sandtable::server {
namespace {

using std::chrono::seconds;

constexpr std::ptrdiff_t most_connections = 200;
constexpr std::ptrdiff_t most_from_one_address = 50;
constexpr seconds time_for_headers(15);
/// For a body to arrive, and again for an answer to be made and taken.
constexpr seconds time_for_body(120);
/// A client that is still sending would not see its refusal if the connection closed at once.
constexpr seconds time_to_see_refusal(3);

} // namespace

class Listener::Connection : public QObject {
public:
    Connection(Listener& owner, QTcpSocket* socket)
        : QObject(&owner), peer(socket->peerAddress().toString()), owner_(owner), socket_(socket),
          reader_([this](const Request& head) { return let_in(head); }) {
        socket->setParent(this);
        socket->setReadBufferSize(1 << 20);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        connect(socket, &QTcpSocket::readyRead, this, &Connection::read);
        connect(socket, &QTcpSocket::bytesWritten, this, &Connection::finish_answer, Qt::QueuedConnection);
        connect(socket, &QTcpSocket::disconnected, this, &Connection::close);
        connect(&deadline_, &QTimer::timeout, this, &Connection::close);
        deadline_.start(time_for_headers);
    }

    const QString peer;

    /// It has no request that was let in.
    [[nodiscard]] bool is_idle() const {
        return state_ == State::Refused || (state_ == State::Reading && !reader_.in_body());
    }
    void close() {
        if (std::erase(owner_.connections_, this) > 0) {
            socket_->abort();
            deleteLater();
        }
    }

private:
    enum class State { Reading, Handling, Answering, Refused };

    std::size_t let_in(const Request& head) {
        if (!owner_.rate_.allows(peer)) {
            throw Rejection(Status::TooMany, "Too many requests; wait a moment.");
        }
        const std::size_t most = owner_.gate_(head);
        deadline_.start(time_for_body);
        return most;
    }

    void read() {
        if (state_ == State::Refused) {
            socket_->skip(socket_->bytesAvailable());
        }
        if (state_ != State::Reading || !socket_->isOpen()) {
            return;
        }
        try {
            if (auto request = reader_.read(socket_->readAll())) {
                request->peer = peer;
                handle(*request);
            }
        } catch (const Rejection& rejection) {
            state_ = State::Refused;
            socket_->write(rejection.response.bytes(false));
            deadline_.start(time_to_see_refusal);
        }
    }

    void handle(const Request& request) {
        state_ = State::Handling;
        keep_alive_ = request.keep_alive;
        deadline_.start(time_for_body);
        const Reply reply = [self = QPointer(this)](const Response& response) {
            if (self && self->state_ == State::Handling && self->socket_->isOpen()) {
                self->state_ = State::Answering;
                self->socket_->write(response.bytes(self->keep_alive_));
                self->socket_->flush();
            }
        };
        try {
            owner_.handler_(request, reply);
        } catch (const Rejection& rejection) {
            reply(rejection.response);
        }
    }

    /// The next request is not read until this answer has gone, so answers cannot pile up for a client that takes none.
    void finish_answer() {
        if (state_ != State::Answering || socket_->bytesToWrite() > 0) {
            return;
        }
        if (!keep_alive_) {
            socket_->disconnectFromHost();
            return;
        }
        state_ = State::Reading;
        deadline_.start(time_for_headers);
        read();
    }

    Listener& owner_;
    QTcpSocket* socket_;
    RequestReader reader_;
    QTimer deadline_;
    State state_ = State::Reading;
    bool keep_alive_ = false;
};

Listener::Listener(const QHostAddress& address, quint16 port, RequestReader::Gate gate, Handler handler)
    : gate_(std::move(gate)), handler_(std::move(handler)) {
    setProxy(QNetworkProxy::NoProxy);
    if (!listen(address, port)) {
        throw io::FileError(
            {}, tr("Port %1 of %2 cannot be used: %3.").arg(port).arg(address.toString(), errorString()).toStdString());
    }
    connect(this, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* socket = nextPendingConnection()) {
            admit(socket);
        }
    });
}

Listener::~Listener() {
    qDeleteAll(std::exchange(connections_, {}));
}

/// When there are too many, the oldest that is doing nothing makes room, so silent clients cannot lock others out.
void Listener::admit(QTcpSocket* socket) {
    const QString peer = connections_.emplace_back(new Connection(*this, socket))->peer;
    const bool greedy = std::ranges::count(connections_, peer, &Connection::peer) > most_from_one_address;
    if (greedy || std::ssize(connections_) > most_connections) {
        (*std::ranges::find_if(connections_, [&](const Connection* each) {
            return each->is_idle() && (!greedy || each->peer == peer);
        }))->close();
    }
}

} // namespace sandtable::server
