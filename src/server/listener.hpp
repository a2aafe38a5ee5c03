#pragma once

#include "rate_limit.hpp"
#include "sandtable/server/http.hpp"

#include <QTcpServer>

namespace sandtable::server {

/// Speaks HTTP on a port without ever waiting for a client, within the limits on connections, rates and time.
class Listener : public QTcpServer {
public:
    /// May reply at once or later, or throw Rejection. A reply to a client that has gone is dropped.
    using Handler = std::function<void(const Request&, const Reply&)>;

    /// Throws io::FileError if the port cannot be had.
    Listener(const QHostAddress& address, quint16 port, RequestReader::Gate gate, Handler handler);
    ~Listener() override;

private:
    class Connection;

    void admit(QTcpSocket* socket);

    RequestReader::Gate gate_;
    Handler handler_;
    RateLimit rate_{400, 100};
    std::vector<Connection*> connections_; ///< The oldest first.
};

} // namespace sandtable::server
