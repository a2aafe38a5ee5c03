#pragma once

#include "sandtable/model/observation.hpp"
#include "sandtable/model/report.hpp"
#include "sandtable/vision/photo.hpp"

#include <span>

namespace sandtable::vision {

/// Where the photographs show the battle's pieces. If they do not show where the table is, the anomalies say why.
[[nodiscard]] Observation
observe(const Game& game, std::span<const Photo> photos, const Progress& progress = [](double) {});

/// A few hands' breadths of the table, whose coordinates are its own and have the photograph upright.
struct CloseUp {
    QImage above;
    Bounds area;
    std::map<std::string, Pose> pieces; ///< Those whose cards show, by id.
};

/// Unset unless the photograph shows the reference card, and shows too few corner cards to be one of the table.
[[nodiscard]] std::optional<CloseUp> close_up_of(const Game& game, const Photo& photo);

} // namespace sandtable::vision
