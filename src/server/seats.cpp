#include "seats.hpp"

#include "answers.hpp"

#include <QRandomGenerator>

namespace sandtable::server {
namespace {

/// A phone hears something at least this often, or knows that it has lost the network.
constexpr std::chrono::seconds longest_wait(20);

Request request_for_view() {
    return {.path = "/api/view"};
}

} // namespace

Response wrong_key() {
    return Response::error(Status::Unauthorised, Phones::tr("This code is not valid. Ask the umpire for the new one."));
}

Seat::Seat(std::string side, Workers& workers) : side_(std::move(side)), workers_(workers) {
    change_key();
}

bool Seat::has_key(const QByteArray& key) const {
    unsigned difference = key.size() == key_.size() ? 0 : 1;
    for (qsizetype i = 0; i < std::min(key.size(), key_.size()); ++i) {
        difference |= static_cast<unsigned>(key[i] ^ key_[i]);
    }
    return difference == 0;
}

void Seat::change_key() {
    std::array<quint32, 4> bits{};
    QRandomGenerator::system()->generate(bits.begin(), bits.end());
    key_ = QByteArray(reinterpret_cast<const char*>(bits.data()), sizeof bits).toHex();
    heard_from_.clear();
    for (const Waiting& each : std::exchange(waiting_, {})) {
        each.reply(wrong_key());
    }
}

void Seat::show(View view) {
    if (view_ && view_->shows_the_same_as(view)) {
        return;
    }
    view.revision = view_ ? view_->revision + 1 : 1;
    view_ = std::make_shared<const View>(std::move(view));
    looks_.clear();
    for (const Waiting& each : std::exchange(waiting_, {})) {
        answer(request_for_view(), each.reply);
    }
}

void Seat::answer(const Request& request, const Reply& reply) {
    looks_.answer(request.path + '?' + request.query.toString(QUrl::FullyEncoded), reply, [&](const Reply& finish) {
        workers_.run([view = view_, request] { return look_at(*view, request); }, finish);
    });
}

void Seat::look(const Request& request, const Reply& reply) {
    heard_from_[request.peer] = QDeadlineTimer(longest_wait * 3 / 2);
    if (request.path != request_for_view().path) {
        answer(request, reply);
    } else if (request.parameter("after") == std::to_string(view_->revision)) {
        waiting_.push_back({reply, QDeadlineTimer(longest_wait)});
    } else {
        answer(request_for_view(), reply);
    }
}

void Seat::tidy() {
    std::erase_if(heard_from_, [](const auto& each) { return each.second.hasExpired(); });
    while (!waiting_.empty() && waiting_.front().deadline.hasExpired()) {
        const Reply reply = waiting_.front().reply;
        waiting_.erase(waiting_.begin());
        answer(request_for_view(), reply);
    }
}

} // namespace sandtable::server
