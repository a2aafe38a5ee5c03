#include "support/mentions.hpp"
#include "tables.hpp"

#include <QTcpSocket>
#include <QTest>

using namespace sandtable;
using namespace sandtable::support;

namespace {

std::unique_ptr<QTcpSocket> sending(const LocalTable& served, const QByteArray& bytes) {
    auto socket = std::make_unique<QTcpSocket>();
    socket->setProxy(QNetworkProxy::NoProxy);
    socket->connectToHost(QHostAddress::LocalHost, static_cast<quint16>(QUrl(served.table->address()).port()));
    socket->write(bytes);
    return socket;
}

std::string answer_to(const LocalTable& served, const QByteArray& bytes) {
    const auto socket = sending(served, bytes);
    REQUIRE(QTest::qWaitFor([&] { return socket->canReadLine(); }, 60'000));
    return socket->readAll().toStdString();
}

} // namespace

TEST_CASE("A request past a limit is refused before the rest of it has come") {
    const LocalTable served(awaiting_orders());
    const QByteArray post =
        "POST /api/actions HTTP/1.1\r\nAuthorization: Bearer " + served.table->seats().front().key + "\r\n";
    CHECK_THAT(answer_to(served, post + "Content-Length: 300000\r\n\r\n"), mentions(" 413 "));
    CHECK_THAT(answer_to(served, post + "Transfer-Encoding: chunked\r\n\r\n30000\r\n" + QByteArray(0x30000, ' ') +
                                     "\r\n30000\r\n"),
               mentions(" 413 "));
    CHECK_THAT(answer_to(served, post + "X-Long: " + QByteArray(9000, 'x')), mentions(" 431 "));
    CHECK_THAT(answer_to(served, "POST /api/photograph HTTP/1.1\r\nContent-Length: 30000000\r\n\r\n"),
               mentions(" 401 "));
    CHECK_THAT(answer_to(served, "\x16\x03\x01 hello\r\n\r\n"), mentions(" 400 "));
    CHECK_THAT(answer_to(served, "GET / HTTP/1.1\r\n\r\n"),
               mentions(" 200 ") && mentions("Content-Security-Policy: default-src 'none'"));
}

TEST_CASE("Clients that say nothing, or half a request, do not keep a phone out") {
    const LocalTable served(awaiting_orders());
    std::vector<std::unique_ptr<QTcpSocket>> silent;
    for (int i = 0; i < 250; ++i) {
        silent.push_back(sending(served, i % 2 == 0 ? "" : "GET /api/view HTTP/1.1\r\nAuth"));
        QCoreApplication::processEvents();
    }
    CHECK(served.phone("crown").order({{"id", "spears"}, {"order", "hold"}}).status == 200);
    CHECK(QTest::qWaitFor([&] { return silent.front()->state() == QAbstractSocket::UnconnectedState; }, 60'000));
}

TEST_CASE("A flood of changes from one side is refused, and the other side is still served") {
    const LocalTable served(awaiting_orders());
    Phone crown = served.phone("crown");
    int sent = 0;
    while (sent < 2000 && crown.post("api/ready", {{"ready", true}}).status == 200) {
        ++sent;
    }
    CHECK(sent >= 60);
    CHECK(sent < 2000);
    CHECK(served.phone("hills").post("api/ready", {{"ready", true}}).status == 200);
}
