#pragma once

#include "sandtable/server/http.hpp"

#include <QThreadPool>

namespace sandtable::server {

/// The response, or that which stands for whatever making it throws.
[[nodiscard]] Response response_of(const std::function<Response()>& work);

/// Threads for what would hold up the window. Going out of scope waits for the work that has begun, and drops the rest.
class Workers : public QObject {
public:
    explicit Workers(int threads) { pool_.setMaxThreadCount(threads); }
    ~Workers() override { pool_.clear(); }

    /// `reply` is called on this object's own thread.
    void run(const std::function<Response()>& work, const Reply& reply) {
        pool_.start([this, work, reply] {
            QMetaObject::invokeMethod(
                this, [reply, response = response_of(work)] { reply(response); }, Qt::QueuedConnection);
        });
    }

private:
    QThreadPool pool_;
};

/// Answers that are made once, however often they are asked for.
class Answers {
public:
    explicit Answers(std::size_t most_kept) : most_kept_(most_kept) {}

    /// Calls `make` only if nothing has been asked under this key lately. `make` may throw Rejection.
    void answer(const QString& key, const Reply& reply, const std::function<void(const Reply&)>& make);
    void clear() { entries_.clear(); }

private:
    struct Entry {
        QString key;
        std::optional<Response> response;
        std::vector<Reply> waiting;
    };

    std::size_t most_kept_;
    std::vector<std::shared_ptr<Entry>> entries_; ///< The oldest first.
};

} // namespace sandtable::server
