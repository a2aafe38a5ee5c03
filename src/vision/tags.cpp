#include "sandtable/vision/tags.hpp"

#include <apriltag/apriltag.h>
#include <apriltag/tag36h11.h>

#include <memory>

namespace sandtable::vision {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<apriltag_family_t> tag_family() {
    return {tag36h11_create(), tag36h11_destroy};
}

} // namespace

const TagCells& tag_cells(int tag) {
    static const std::vector<TagCells> all = [] {
        const auto family = tag_family();
        TagCells blank{};
        for (std::size_t i = 0; i < blank.size(); ++i) {
            blank.front()[i] = blank.back()[i] = blank[i].front() = blank[i].back() = true;
        }
        std::vector<TagCells> tags(family->ncodes, blank);
        for (std::size_t number = 0; number < tags.size(); ++number) {
            for (std::uint32_t bit = 0; bit < family->nbits; ++bit) {
                tags[number][family->bit_y[bit] + 1][family->bit_x[bit] + 1] =
                    ((family->codes[number] >> (family->nbits - 1 - bit)) & 1U) != 0;
            }
        }
        return tags;
    }();
    return all.at(tag);
}

std::vector<Sighting> detect_tags(const QImage& grey, int step) {
    constexpr int least_side = 32;
    if (std::min(grey.width(), grey.height()) < least_side * step) {
        return {};
    }
    const auto family = tag_family();
    const Owned<apriltag_detector_t> detector(apriltag_detector_create(), apriltag_detector_destroy);
    apriltag_detector_add_family_bits(detector.get(), family.get(), 1);
    detector->quad_decimate = static_cast<float>(step);
    // The library only reads the pixels, as it is not asked to blur them.
    image_u8_t image{grey.width(), grey.height(), static_cast<int>(grey.bytesPerLine()),
                     const_cast<uchar*>(grey.constBits())};
    const Owned<zarray_t> found(apriltag_detector_detect(detector.get(), &image), apriltag_detections_destroy);
    std::vector<Sighting> sightings;
    for (int i = 0; i < zarray_size(found.get()); ++i) {
        apriltag_detection_t* each = nullptr;
        zarray_get(found.get(), i, static_cast<void*>(&each));
        const auto corner = [each](int number) { return Vec{each->p[number][0], each->p[number][1]}; };
        sightings.push_back({each->id, {corner(3), corner(2), corner(1), corner(0)}});
    }
    return sightings;
}

} // namespace sandtable::vision
