#pragma once

#include "sandtable/vision/tags.hpp"

#include <functional>
#include <string>

namespace sandtable::vision {

/// A photograph with the tags that show at first sight.
struct Photo {
    std::string name;
    QImage grey;   ///< The pixels of its sightings are this one's.
    QImage colour; ///< Smaller.
    std::vector<Sighting> sightings;
    bool mirrored = false; ///< Its tags read only in a mirror, so it has no sightings.
};

/// Is told the share of some work that is done, on the thread that does it. It may throw Cancelled.
using Progress = std::function<void(double)>;
struct Cancelled : std::exception {};

[[nodiscard]] Photo scan_photo(const QImage& image, std::string name);
/// Throws io::FileError if a file is no picture, or there are too many.
[[nodiscard]] std::vector<Photo> scan_photos(const QStringList& paths, const Progress& progress = [](double) {});

} // namespace sandtable::vision
