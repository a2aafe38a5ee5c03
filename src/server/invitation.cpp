#include "sandtable/server/invitation.hpp"

#include <QNetworkInterface>
#include <QUrl>
#include <qrcodegen.hpp>

namespace sandtable::server {

std::vector<LocalNetwork> local_networks() {
    QList<QNetworkInterface> interfaces = QNetworkInterface::allInterfaces();
    std::ranges::stable_sort(interfaces, {}, [](const QNetworkInterface& each) {
        return std::pair(each.type() == QNetworkInterface::Loopback, each.type() != QNetworkInterface::Wifi);
    });
    std::vector<LocalNetwork> networks;
    for (const QNetworkInterface& each : interfaces) {
        for (const QNetworkAddressEntry& entry : each.addressEntries()) {
            if (each.flags().testFlag(QNetworkInterface::IsRunning) &&
                entry.ip().protocol() == QAbstractSocket::IPv4Protocol) {
                networks.push_back({entry.ip(), each.humanReadableName()});
            }
        }
    }
    return networks;
}

QString page_address(const QHostAddress& address, quint16 port) {
    const bool everywhere = address.isEqual(QHostAddress::Any, QHostAddress::TolerantConversion);
    const std::vector<LocalNetwork> networks = everywhere ? local_networks() : std::vector<LocalNetwork>();
    QUrl url("http://host/");
    url.setHost((networks.empty() ? address : networks.front().address).toString());
    url.setPort(port);
    return url.toString();
}

QImage qr_code(const QString& text) {
    constexpr int margin = 4;
    const auto code = qrcodegen::QrCode::encodeText(text.toUtf8().constData(), qrcodegen::QrCode::Ecc::MEDIUM);
    QImage image(code.getSize() + 2 * margin, code.getSize() + 2 * margin, QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.setPixelColor(x, y, code.getModule(x - margin, y - margin) ? Qt::black : Qt::white);
        }
    }
    return image;
}

} // namespace sandtable::server
