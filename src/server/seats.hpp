#pragma once

#include "sandtable/server/view.hpp"
#include "workers.hpp"

#include <QDeadlineTimer>

#include <map>

namespace sandtable::server {

/// The umpire's place or a side's: its key, what it is shown, and the phones that wait to be shown more.
class Seat {
public:
    Seat(std::string side, Workers& workers);

    [[nodiscard]] const std::string& side() const { return side_; }
    [[nodiscard]] const QByteArray& key() const { return key_; }
    /// Takes as long whichever byte is wrong.
    [[nodiscard]] bool has_key(const QByteArray& key) const;
    /// Turns away every phone that has the old one.
    void change_key();

    /// Phones that wait are answered only if it differs from the last, so that they cannot tell when a secret changes.
    void show(View view);
    [[nodiscard]] const View& view() const { return *view_; }
    /// Answers a GET. One for the view `after` its present revision waits until there is another.
    void look(const Request& request, const Reply& reply);
    /// Answers those that have waited long enough, and forgets phones that have gone quiet.
    void tidy();
    [[nodiscard]] int phones() const { return static_cast<int>(heard_from_.size()); }

    /// The answers to its changes, by their Idempotency-Key.
    Answers changes{500};

private:
    struct Waiting {
        Reply reply;
        QDeadlineTimer deadline;
    };

    void answer(const Request& request, const Reply& reply);

    std::string side_;
    Workers& workers_;
    QByteArray key_;
    std::shared_ptr<const View> view_;
    Answers looks_{24};
    std::vector<Waiting> waiting_;
    std::map<QString, QDeadlineTimer> heard_from_;
};

[[nodiscard]] Response wrong_key();

} // namespace sandtable::server
