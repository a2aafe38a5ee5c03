#pragma once

#include "sandtable/model/progress.hpp"
#include "sandtable/vision/tags.hpp"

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

[[nodiscard]] Photo scan_photo(const QImage& image, std::string name);
/// Throws io::FileError if a file is no picture, or there are too many.
[[nodiscard]] std::vector<Photo> scan_photos(const QStringList& paths, const Progress& progress = [](double) {});

} // namespace sandtable::vision
