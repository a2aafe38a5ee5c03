#include "camera.hpp"

#include <numeric>

namespace sandtable::vision {
namespace {

/// A phone's main lens, which is 26 mm on a frame whose half diagonal is 21.6 mm.
constexpr double usual_focal = 1.2;

double half_diagonal(QSize picture) {
    return std::hypot(picture.width(), picture.height()) / 2;
}

} // namespace

Camera::Camera(QSize picture, std::span<const double> values) : picture_(picture) {
    std::copy_n(values.begin(), Count, values_.begin());
    place_ = Vec{values[X], values[Y]} * 1000;
    height_ = std::exp(values[LogHeight]) * 1000;
    focal_ = std::exp(values[LogFocal]) * usual_focal * half_diagonal(picture);
    centre_ = Vec{picture.width() / 2.0, picture.height() / 2.0} +
              Vec{values[CentreX], values[CentreY]} * half_diagonal(picture);
    turn_ = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (const auto& [angle, first, second] : {std::tuple(Roll, 2, 0), {Pitch, 1, 2}, {Yaw, 0, 1}}) {
        const double cos = std::cos(values[angle]);
        const double sin = std::sin(values[angle]);
        for (std::size_t column = 0; column < 3; ++column) {
            double& a = turn_.at(first)[column];
            double& b = turn_.at(second)[column];
            std::tie(a, b) = std::pair(cos * a - sin * b, sin * a + cos * b);
        }
    }
}

Camera Camera::overhead(QSize picture, std::span<const Vec> pixels, std::span<const Vec> points) {
    const auto mean = [](std::span<const Vec> all) {
        return std::accumulate(all.begin(), all.end(), Vec()) * (1.0 / static_cast<double>(all.size()));
    };
    const Vec mean_pixel = mean(pixels);
    const Vec mean_point = mean(points);
    Vec turn;
    double pixel_spread = 0;
    double point_spread = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const Vec pixel = pixels[i] - mean_pixel;
        const Vec point = points[i] - mean_point;
        turn = turn + Vec{dot(pixel, point), cross(pixel, point)};
        pixel_spread += dot(pixel, pixel);
        point_spread += dot(point, point);
    }
    Values values{};
    values[Yaw] = std::atan2(turn.y, turn.x);
    values[LogHeight] = std::log(std::sqrt(point_spread / pixel_spread) * usual_focal * half_diagonal(picture) / 1000);
    const Vec shift = mean_point - Camera(picture, values).to_table(mean_pixel);
    values[X] = shift.x / 1000;
    values[Y] = shift.y / 1000;
    return {picture, values};
}

void Camera::add_lens_residuals(std::vector<double>& out) const {
    out.insert(out.end(), {values_[LogFocal] / 0.3, values_[Bend] / 0.04, values_[FarBend] / 0.02,
                           values_[CentreX] / 0.01, values_[CentreY] / 0.01});
}

double Camera::stretch(double radius_squared) const {
    const double scaled = radius_squared * std::exp(2 * values_[LogFocal]);
    return 1 + (values_[Bend] + values_[FarBend] * scaled) * scaled;
}

Vec Camera::to_table(Vec pixel, double height) const {
    const Vec bent = (pixel - centre_) * (1 / focal_);
    const Vec ray = bent * stretch(dot(bent, bent));
    const auto along = [&](std::size_t axis) {
        return turn_[axis][0] * ray.x + turn_[axis][1] * ray.y + turn_[axis][2];
    };
    // A ray above the horizon lands far off, so that a fit can find its way back.
    return place_ + Vec{along(0), along(1)} * ((height_ - height) / std::max(along(2), 0.02));
}

Quad Camera::to_table(const Quad& pixels, double height) const {
    return {to_table(pixels[0], height), to_table(pixels[1], height), to_table(pixels[2], height),
            to_table(pixels[3], height)};
}

std::optional<Vec> Camera::to_pixel(Vec point, double height) const {
    const Vec away = point - place_;
    const auto along = [&](std::size_t axis) {
        return turn_[0][axis] * away.x + turn_[1][axis] * away.y + turn_[2][axis] * (height_ - height);
    };
    const Vec ray = Vec{along(0), along(1)} * (1 / along(2));
    if (!(along(2) > 0 && norm(ray) * focal_ < 1.3 * half_diagonal(picture_))) {
        return std::nullopt;
    }
    Vec bent = ray;
    for (int round = 0; round < 4; ++round) {
        bent = ray * (1 / stretch(dot(bent, bent)));
    }
    return centre_ + bent * focal_;
}

std::optional<Quad> Camera::to_pixels(const Quad& points, double height) const {
    Quad pixels;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto pixel = to_pixel(points[i], height);
        if (!pixel) {
            return std::nullopt;
        }
        pixels[i] = *pixel;
    }
    return pixels;
}

bool Camera::in_picture(Vec pixel) const {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= picture_.width() && pixel.y <= picture_.height();
}

} // namespace sandtable::vision
