#pragma once

#include "sandtable/render/table_image.hpp"

#include <list>
#include <mutex>

namespace sandtable::server {

/// The pictures that a seat's phones have lately asked for. A phone asks for the same place after each change, and then
/// only what has changed is painted again. Any thread may use this.
class TableImages {
public:
    /// The latest picture of that place, which nobody else has until it is kept again, or else an empty one.
    [[nodiscard]] render::TableImage take(const render::Viewport& view);
    void keep(render::TableImage image);

private:
    std::mutex mutex_;
    std::list<render::TableImage> images_; ///< The oldest first.
};

} // namespace sandtable::server
