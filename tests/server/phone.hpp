#pragma once

#include <QEventLoop>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace sandtable::support {

struct HttpAnswer {
    int status = 0;
    QByteArray body;

    bool operator==(const HttpAnswer&) const = default;
    [[nodiscard]] QJsonObject json() const { return QJsonDocument::fromJson(body).object(); }
    [[nodiscard]] std::string error() const { return json()["error"].toString().toStdString(); }
};

/// A client with one key. It runs the event loop while it waits, so its server may be on the same thread.
class Phone {
public:
    Phone(QString address, QByteArray key) : address_(std::move(address)), key_(std::move(key)) {
        network_.setProxy(QNetworkProxy::NoProxy);
    }

    /// `id` is its Idempotency-Key.
    [[nodiscard]] QNetworkReply* begin(const QByteArray& method, const QString& path, const QByteArray& body = {},
                                       const QByteArray& id = {}) {
        constexpr int hung_after_ms = 120'000;
        QNetworkRequest request(address_ + path);
        request.setRawHeader("Authorization", "Bearer " + key_);
        request.setRawHeader("Content-Type", "application/json");
        request.setRawHeader("Idempotency-Key", id);
        request.setTransferTimeout(hung_after_ms);
        return network_.sendCustomRequest(request, method, body);
    }
    static HttpAnswer finish(QNetworkReply* reply) {
        QEventLoop loop;
        QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
        if (!reply->isFinished()) {
            loop.exec();
        }
        reply->deleteLater();
        return {reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(), reply->readAll()};
    }

    HttpAnswer get(const QString& path) { return finish(begin("GET", path)); }
    HttpAnswer post(const QString& path, const QJsonObject& body, const QByteArray& id = {}) {
        return finish(begin("POST", path, QJsonDocument(body).toJson(), id));
    }
    QJsonObject view() { return get("api/view").json(); }
    /// Sends one action, which is an order unless its keys say otherwise.
    HttpAnswer order(QJsonObject action, const QByteArray& id = {}) {
        action["do"] = action.value("do").toString("order");
        return post("api/actions", {{"actions", QJsonArray{action}}}, id);
    }

private:
    QString address_;
    QByteArray key_;
    QNetworkAccessManager network_;
};

} // namespace sandtable::support
