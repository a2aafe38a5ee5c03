#pragma once

#include "sandtable/vision/tags.hpp"

#include <optional>
#include <span>

namespace sandtable::vision {

/// Where a phone was held, and its lens: a pinhole with two terms of radial distortion.
class Camera {
public:
    /// The unknowns. Lengths are in metres, angles in radians, and the lens's in half diagonals of the picture.
    enum Unknown { X, Y, LogHeight, Yaw, Pitch, Roll, LogFocal, Bend, FarBend, CentreX, CentreY, Count };
    using Values = std::array<double, Count>;

    Camera(QSize picture, std::span<const double> values);
    /// One with a usual lens that looks straight down, and sees each of `points` as near its pixel as it can.
    [[nodiscard]] static Camera overhead(QSize picture, std::span<const Vec> pixels, std::span<const Vec> points);

    [[nodiscard]] const Values& values() const { return values_; }
    [[nodiscard]] Camera with(std::span<const double> values) const { return {picture_, values}; }
    /// Appends how far its lens is from a phone's usual one, in standard deviations.
    void add_lens_residuals(std::vector<double>& out) const;

    /// The point that a pixel shows, on a level at that height above the table.
    [[nodiscard]] Vec to_table(Vec pixel, double height = 0) const;
    [[nodiscard]] Quad to_table(const Quad& pixels, double height = 0) const;
    /// Unset for a point that is far out of view.
    [[nodiscard]] std::optional<Vec> to_pixel(Vec point, double height = 0) const;
    [[nodiscard]] std::optional<Quad> to_pixels(const Quad& points, double height = 0) const;
    [[nodiscard]] bool in_picture(Vec pixel) const;
    /// The point of the table that is under it.
    [[nodiscard]] Vec foot() const { return place_; }
    [[nodiscard]] double height() const { return height_; }
    /// How a point seems to move for each millimetre by which its height is mistaken.
    [[nodiscard]] Vec parallax(Vec point) const { return (point - place_) * (1 / height_); }

private:
    [[nodiscard]] double stretch(double radius_squared) const;

    QSize picture_;
    Values values_{};
    Vec place_;
    double height_ = 0;
    double focal_ = 0; ///< In pixels, as is `centre_`.
    Vec centre_;
    /// Takes a ray from the picture's right, down and ahead to the table's right, down the map and into the table.
    std::array<std::array<double, 3>, 3> turn_{};
};

} // namespace sandtable::vision
