// The ground that a piece has in sight, for drawing. Whether it sees another piece is decided by rules::Sight.
#include "outlook_parts.hpp"

#include <set>

namespace sandtable::planning {
namespace {

constexpr std::size_t rays = 720;

/// How far one can see from a point, along rays all round it.
class Horizon {
public:
    Horizon(Vec eye, double furthest) : eye_(eye), lengths_(rays, furthest) {}

    void block_by(const Box& base) {
        const auto corners = base.corners();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            along_edge(corners.at(i), corners.at((i + 1) % corners.size()),
                       [this](std::size_t ray, double length) { shorten(ray, length); });
        }
    }

    /// What stands in terrain is seen, so the shadow begins at its far side.
    void block_by(const Region& region) {
        const std::vector<Vec>& points = region.points;
        std::vector<double> entries(rays, unbounded);
        for (std::size_t i = 0; i < points.size() - (region.width ? 1 : 0); ++i) {
            along_edge(points[i], points[(i + 1) % points.size()], [&](std::size_t ray, double length) {
                shorten(ray, region.width ? length + *region.width / 2 : std::max(length, entries[ray]));
                entries[ray] = std::min(entries[ray], length);
            });
        }
    }

    /// The eye must be within the body.
    void keep_to(const Box& body, rules::Shooting shooting) {
        const Vec behind = eye_ - body.front();
        for (std::size_t ray = 0; ray < rays; ++ray) {
            const Vec way = ways()[ray];
            double length = shooting.range;
            for (int step = 0; step < 3; ++step) {
                const Vec end = eye_ + way * length;
                length += shooting.range - norm(end - body.nearest(end));
            }
            shorten(ray, length);
            // The front arc lies between two lines at 45 degrees from the front corners.
            for (const Vec outward : {body.right + body.back(), body.back() - body.right}) {
                if (!shooting.all_round && dot(way, outward) > 0) {
                    shorten(ray, std::max(0.0, (body.half_width - dot(behind, outward)) / dot(way, outward)));
                }
            }
        }
    }

    [[nodiscard]] Area outline() const {
        Area points(rays);
        for (std::size_t ray = 0; ray < rays; ++ray) {
            points[ray] = eye_ + ways()[ray] * lengths_[ray];
        }
        return points;
    }

private:
    static const std::vector<Vec>& ways() {
        static const std::vector<Vec> all = [] {
            std::vector<Vec> each(rays);
            for (std::size_t ray = 0; ray < rays; ++ray) {
                each[ray] = ahead_of(360.0 * static_cast<double>(ray) / rays);
            }
            return each;
        }();
        return all;
    }

    void shorten(std::size_t ray, double length) { lengths_[ray] = std::min(lengths_[ray], length); }

    /// Tells where each ray meets an edge.
    template <class Meet>
    void along_edge(Vec from, Vec to, const Meet& meet) const {
        const double area = cross(from - eye_, to - eye_);
        if (std::abs(area) < 1e-9) {
            return;
        }
        const auto first_ray_from = [this](Vec point) {
            return static_cast<std::size_t>(std::ceil(normal_angle(facing_of(point - eye_)) * rays / 360)) % rays;
        };
        const std::size_t last = first_ray_from(area > 0 ? to : from);
        for (std::size_t ray = first_ray_from(area > 0 ? from : to); ray != last; ray = (ray + 1) % rays) {
            meet(ray, std::abs(area / cross(ways()[ray], to - from)));
        }
    }

    Vec eye_;
    std::vector<double> lengths_;
};

std::vector<Horizon> horizons_of(const Game& game, const Report& report, const rules::Sight& sight, Subject piece) {
    const std::span<const Stand> stands = sight.stands_of(piece);
    const Vec right = right_of(stands.front().pose.facing);
    const auto [leftmost, rightmost] =
        std::ranges::minmax_element(stands, {}, [&](const Stand& stand) { return dot(stand.pose.position, right); });
    const std::optional<std::size_t> own = sight.own_unit(piece);
    const rules::Sight::Height height = sight.height_of(piece);
    std::vector<Horizon> horizons;
    for (const Stand* stand : std::set{&*leftmost, &stands[stands.size() / 2], &*rightmost}) {
        const Vec eye = stand->box().centre;
        Horizon horizon(eye, norm(game.battle.table_bounds().high));
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            for (const Box& part : sight.blocked_by(i, height)) {
                if (i != own) {
                    horizon.block_by(part);
                }
            }
        }
        for (const Region* screen : sight.screens(height)) {
            if (!screen->contains(eye)) {
                horizon.block_by(*screen);
            }
        }
        horizons.push_back(std::move(horizon));
    }
    return horizons;
}

} // namespace

std::vector<Area> field_of_sight(const Game& game, const Report& report, const rules::Sight& sight, Subject piece) {
    std::vector<Area> field;
    std::ranges::transform(horizons_of(game, report, sight, piece), std::back_inserter(field), &Horizon::outline);
    return field;
}

std::vector<Area> field_of_fire(const Game& game, const Report& report, const rules::Sight& sight, std::size_t unit,
                                rules::Shooting shooting) {
    std::vector<Area> field;
    for (Horizon& horizon : horizons_of(game, report, sight, {Holder::Unit, unit})) {
        horizon.keep_to(report.units[unit].footprint.hull(), shooting);
        field.push_back(horizon.outline());
    }
    return field;
}

} // namespace sandtable::planning
