#include "table_images.hpp"

namespace sandtable::server {

render::TableImage TableImages::take(const render::Viewport& view) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(images_, view, &render::TableImage::view);
    if (found == images_.end()) {
        return {};
    }
    render::TableImage image = std::move(*found);
    images_.erase(found);
    return image;
}

void TableImages::keep(render::TableImage image) {
    constexpr qsizetype most_bytes = 24'000'000; // About eight phones' screens. Each has its bare ground too.
    const std::scoped_lock lock(mutex_);
    images_.push_back(std::move(image));
    qsizetype bytes = 0;
    for (const render::TableImage& each : images_) {
        bytes += each.image().sizeInBytes();
    }
    for (; bytes > most_bytes; images_.pop_front()) {
        bytes -= images_.front().image().sizeInBytes();
    }
}

} // namespace sandtable::server
