#pragma once

#include "sandtable/server/table_server.hpp"

#include <QThread>

#include <atomic>

namespace sandtable::bench {

enum class Fetching { Views, SamePictures, OwnPictures };

/// Phones that follow a table from a thread of their own, shared out among its seats.
class Audience {
public:
    Audience(const server::TableServer& table, Size ground, int phones, Fetching fetching);
    Audience(const Audience&) = delete;
    Audience& operator=(const Audience&) = delete;
    ~Audience();

    /// Runs the event loop until every phone has the latest change.
    void wait_until_shown();

private:
    class Watcher;

    int phones_;
    std::atomic<int> shown_ = 0;
    std::unique_ptr<QThread> thread_;
};

/// From a move to its having reached that many phones.
[[nodiscard]] double change_reaches_ms(const Game& game, int phones, Fetching fetching);

} // namespace sandtable::bench
