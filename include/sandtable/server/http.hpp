#pragma once

#include <QJsonObject>
#include <QUrlQuery>

#include <functional>
#include <memory>
#include <optional>

namespace sandtable::server {

/// docs/limits.md lists these for users.
namespace limits_of {
inline constexpr std::size_t header_bytes = 8'192;
inline constexpr std::size_t body_bytes = 256'000;
inline constexpr std::size_t photograph_bytes = 100'000'000;
} // namespace limits_of

enum class Status {
    Ok = 200,
    BadRequest = 400,
    Unauthorised = 401,
    Forbidden = 403,
    NotFound = 404,
    Conflict = 409,
    TooLarge = 413,
    TooMany = 429,
    HeaderTooLarge = 431,
    Failed = 500,
    NotSaved = 507
};

struct Request {
    QByteArray method;
    QString path;
    QUrlQuery query;
    QByteArray key;
    QByteArray id; ///< Its Idempotency-Key. A request that repeats one gets the first answer again.
    QByteArray body;
    QString peer;
    bool keep_alive = false;

    [[nodiscard]] std::string parameter(const char* name) const {
        return query.queryItemValue(name, QUrl::FullyDecoded).toStdString();
    }
};

struct Response {
    Status status = Status::Ok;
    QByteArray type;
    QByteArray body;
    QByteArray headers; ///< Whole lines, besides the usual ones.

    [[nodiscard]] static Response json(const QJsonObject& object, Status status = Status::Ok);
    /// `{"error": text}`
    [[nodiscard]] static Response error(Status status, const QString& text) { return json({{"error", text}}, status); }
    /// As it is sent, with the headers that every response has.
    [[nodiscard]] QByteArray bytes(bool keep_alive) const;
};
using Reply = std::function<void(const Response&)>;

/// Thrown by whatever handles a request, to answer it so.
struct Rejection : std::exception {
    explicit Rejection(Response answer) : response(std::move(answer)) {}
    Rejection(Status status, const QString& text) : response(Response::error(status, text)) {}
    /// That of its response's `error`.
    [[nodiscard]] QString text() const;

    Response response;
};

/// Takes requests from the bytes of one connection, however they are divided.
class RequestReader {
public:
    /// Is shown each request before its body, and answers how long that may be. It may throw Rejection.
    using Gate = std::function<std::size_t(const Request&)>;

    explicit RequestReader(Gate gate);
    RequestReader(const RequestReader&) = delete;
    RequestReader& operator=(const RequestReader&) = delete;
    ~RequestReader();

    /// The next request, once it is whole. After it has thrown Rejection, nothing more can be read.
    [[nodiscard]] std::optional<Request> read(const QByteArray& more);
    /// Whether the gate has let a request in whose body is still to come.
    [[nodiscard]] bool in_body() const;

private:
    struct Reading;

    Gate gate_;
    QByteArray unread_;
    std::unique_ptr<Reading> reading_;
};

} // namespace sandtable::server
