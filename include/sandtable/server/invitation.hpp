#pragma once

#include <QHostAddress>
#include <QImage>

// How a phone finds the table.
namespace sandtable::server {

struct LocalNetwork {
    QHostAddress address;
    QString name;
};

/// This computer's IPv4 addresses, the likeliest for phones first and its loopback last. Asking sends nothing.
[[nodiscard]] std::vector<LocalNetwork> local_networks();
/// Where a server that listens so is reached. For one that listens on every network, that is the likeliest.
[[nodiscard]] QString page_address(const QHostAddress& address, quint16 port);
/// Black on white, one pixel to a square, with its margin.
[[nodiscard]] QImage qr_code(const QString& text);

} // namespace sandtable::server
