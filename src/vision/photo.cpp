#include "sandtable/vision/photo.hpp"

#include "alignment.hpp"
#include "sandtable/io/problem.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/observation.hpp"
#include "sandtable/vision/picture.hpp"

#include <QCoreApplication>
#include <QFileInfo>

namespace sandtable::vision {
namespace {

/// A phone's lens resolves no more than this, whatever its sensor.
constexpr int longest_grey_side = 5000;

std::vector<Sighting> sure_sightings(const QImage& grey, int step) {
    std::vector<Sighting> sightings;
    for (const Sighting& rough : detect_tags(grey, step)) {
        if (const auto sighting = aligned(grey, rough)) {
            sightings.push_back(*sighting);
        }
    }
    return sightings;
}

} // namespace

Photo scan_photo(const QImage& image, std::string name) {
    constexpr int longest_read_whole = 2000;
    constexpr std::size_t enough = 3;
    const QImage colour = reduced(image, longest_grey_side).convertToFormat(QImage::Format_RGB32);
    Photo photo{std::move(name), colour.convertToFormat(QImage::Format_Grayscale8),
                reduced(colour, kept_photograph_side)};
    // Every other pixel is enough to place the camera. The small tags that this loses are looked for afterwards.
    const int step = std::max(colour.width(), colour.height()) > longest_read_whole ? 2 : 1;
    photo.sightings = sure_sightings(photo.grey, step);
    if (photo.sightings.size() >= enough ||
        std::ranges::count(photo.sightings, reference_card.tag, &Sighting::tag) > 0) {
        return photo;
    }
    if (sure_sightings(photo.grey.mirrored(true, false), step).size() > photo.sightings.size()) {
        photo.mirrored = true;
        photo.sightings.clear();
    }
    return photo;
}

std::vector<Photo> scan_photos(const QStringList& paths, const Progress& progress) {
    if (std::cmp_greater(paths.size(), limits::photographs)) {
        throw io::FileError({}, QCoreApplication::translate("Picture", "At most %1 photographs can be read together.")
                                    .arg(limits::photographs)
                                    .toStdString());
    }
    std::vector<Photo> photos;
    for (const QString& path : paths) {
        progress(static_cast<double>(photos.size()) / static_cast<double>(paths.size()));
        photos.push_back(scan_photo(load_picture(path), QFileInfo(path).fileName().toStdString()));
    }
    return photos;
}

} // namespace sandtable::vision
