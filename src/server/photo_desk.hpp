#pragma once

#include "sandtable/server/view.hpp"
#include "sandtable/vision/photo.hpp"
#include "workers.hpp"

#include <atomic>

namespace sandtable::server {

/// The photographs that the umpire's phone has sent. They are read one at a time, on a thread of their own.
class PhotoDesk {
public:
    PhotoDesk() = default;
    PhotoDesk(const PhotoDesk&) = delete;
    PhotoDesk& operator=(const PhotoDesk&) = delete;
    ~PhotoDesk() { closing_ = true; }

    /// Null if there are none.
    [[nodiscard]] const std::shared_ptr<const PendingPhotographs>& pending() const { return pending_; }
    /// Reads a photograph together with the others; or, with no bytes, only those again. Throws Rejection.
    void read(const Game& game, const QByteArray& bytes, const Reply& reply);
    void discard();

private:
    using Photos = std::vector<vision::Photo>;

    std::shared_ptr<Photos> photos_ = std::make_shared<Photos>(); ///< Only the worker looks inside.
    std::shared_ptr<const PendingPhotographs> pending_;
    int reviews_ = 0;
    std::size_t queued_ = 0;
    std::atomic<bool> closing_ = false;
    Workers worker_{1};
};

} // namespace sandtable::server
