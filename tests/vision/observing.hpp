#pragma once

#include "sandtable/vision/observe.hpp"
#include "support/catch.hpp"
#include "vision/marked_table.hpp"

namespace sandtable::studio {

inline Observation observed(const Game& game, const std::vector<QImage>& images) {
    std::vector<vision::Photo> photos;
    photos.reserve(images.size());
    for (const QImage& image : images) {
        photos.push_back(vision::scan_photo(image, "photo " + std::to_string(photos.size() + 1)));
    }
    return vision::observe(game, photos);
}

inline Observation seen_from_both_sides(const Game& game, const Flats& flats) {
    return observed(game, {photograph(flats, south), photograph(flats, north)});
}

/// The furthest that any corner of a piece is from the truth. Each must be within its own error.
inline double worst_miss(const Observation& observation, support::Scene truth) {
    double worst = 0;
    for (const SeenPiece& piece : observation.seen) {
        const Motion slip = Motion::between(*rules::pose_of(truth.battle(), truth.report(), piece.id), piece.at);
        for (const Vec corner : rules::footprint_of(truth.battle(), truth.report(), piece.id)->hull().corners()) {
            CHECK(norm(slip(corner) - corner) <= piece.error + piece.size_error);
            worst = std::max(worst, norm(slip(corner) - corner));
        }
    }
    return worst;
}

inline std::string anomalies_of(const Observation& observation) {
    std::string text;
    for (const Anomaly& anomaly : observation.anomalies) {
        text += std::string(spelling(anomaly.kind)) + ": " + anomaly.message.text(LengthUnit::Centimetre) + "\n";
    }
    return text;
}

} // namespace sandtable::studio
