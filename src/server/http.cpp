#include "sandtable/server/http.hpp"

#include <QJsonDocument>
#include <QUrl>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>

namespace sandtable::server {

namespace http = boost::beast::http;

namespace {

constexpr const char* usual_headers =
    "Cache-Control: no-store\r\n"
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src "
    "data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "X-Content-Type-Options: nosniff\r\n";

QByteArray bytes_of(boost::beast::string_view text) {
    return {text.data(), static_cast<qsizetype>(text.size())};
}

Request head_of(const http::request<http::string_body>& message) {
    const QUrl target = QUrl::fromEncoded(bytes_of(message.target()));
    const QList<QByteArray> credentials = bytes_of(message[http::field::authorization]).simplified().split(' ');
    return {.method = bytes_of(message.method_string()),
            .path = target.path(),
            .query = QUrlQuery(target.query(QUrl::FullyEncoded).replace('+', "%20")),
            .key = credentials.size() == 2 && credentials.front().toLower() == "bearer" ? credentials.back()
                                                                                        : QByteArray(),
            .id = bytes_of(message["Idempotency-Key"]),
            .keep_alive = message.keep_alive()};
}

Rejection too_large() {
    return {Status::TooLarge, "That is past the limit of 256 kB for a request, or of 100 MB for a photograph."};
}

} // namespace

Response Response::json(const QJsonObject& object, Status status) {
    return {status, "application/json", QJsonDocument(object).toJson(QJsonDocument::Compact)};
}

QString Rejection::text() const {
    return QJsonDocument::fromJson(response.body)["error"].toString();
}

QByteArray Response::bytes(bool keep_alive) const {
    const auto number = static_cast<unsigned>(status);
    return "HTTP/1.1 " + QByteArray::number(number) + ' ' +
           bytes_of(http::obsolete_reason(http::int_to_status(number))) + "\r\nContent-Type: " + type +
           "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n" + usual_headers + headers +
           (status == Status::Unauthorised ? "WWW-Authenticate: Bearer\r\n" : "") +
           (keep_alive ? "" : "Connection: close\r\n") + "\r\n" + body;
}

struct RequestReader::Reading {
    Reading() {
        parser.header_limit(limits_of::header_bytes);
        parser.body_limit(limits_of::photograph_bytes);
    }

    http::request_parser<http::string_body> parser;
    std::optional<Request> head;
};

RequestReader::RequestReader(Gate gate) : gate_(std::move(gate)), reading_(std::make_unique<Reading>()) {}

RequestReader::~RequestReader() = default;

bool RequestReader::in_body() const {
    return reading_->head.has_value();
}

std::optional<Request> RequestReader::read(const QByteArray& more) {
    unread_ += more;
    auto& parser = reading_->parser;
    while (!unread_.isEmpty() && !parser.is_done()) {
        boost::beast::error_code error;
        unread_.remove(
            0, static_cast<qsizetype>(parser.put(boost::asio::buffer(unread_.constData(), unread_.size()), error)));
        if (error == http::error::need_more && std::cmp_less_equal(unread_.size(), limits_of::header_bytes)) {
            break;
        }
        if (error == http::error::body_limit) {
            throw too_large();
        }
        if (error == http::error::need_more || error == http::error::header_limit) {
            throw Rejection(Status::HeaderTooLarge, "The headers are past the limit of 8 kB.");
        }
        if (error) {
            throw Rejection(Status::BadRequest, "That is not an HTTP request.");
        }
        if (parser.is_header_done() && !reading_->head) {
            reading_->head = head_of(parser.get());
            const std::size_t most = gate_(*reading_->head);
            if (parser.content_length().value_or(0) > most) {
                throw too_large();
            }
            parser.body_limit(most);
        }
    }
    if (!parser.is_done()) {
        return std::nullopt;
    }
    Request request = *reading_->head;
    request.body = QByteArray::fromStdString(parser.get().body());
    reading_ = std::make_unique<Reading>();
    return request;
}

} // namespace sandtable::server
