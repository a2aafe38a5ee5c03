// Rivers, roads, and the fords and bridges at which they cross.
#include "landscape.hpp"
#include "sandtable/geometry/sweep.hpp"
#include "sandtable/model/messages/planning.hpp"

namespace sandtable::planning {
namespace {

using Course = std::vector<Vec>;

constexpr int course_steps = 24;
constexpr int most_courses_tried = 60;
/// A longer piece that crosses rivers is a road.
constexpr double longest_bridge = 400;
/// A unit of the usual width passes a ford of this length with room to spare.
constexpr double broad_ford = 220;

double length_of(const Course& course) {
    return Region{course, 0}.size().width;
}

/// The place at a distance along a course, facing the way that it runs.
Pose along(const Course& course, double distance) {
    std::size_t i = 1;
    for (; i + 1 < course.size() && distance > norm(course[i] - course[i - 1]); ++i) {
        distance -= norm(course[i] - course[i - 1]);
    }
    const double facing = facing_of(course[i] - course[i - 1]);
    return {course[i - 1] + ahead_of(facing) * distance, facing};
}

/// A line from one point to another that swings to either side, by about `swing` at most and by nothing on average.
Course winding(Vec from, Vec to, double swing, Chance& chance) {
    const Vec aside = right_of(facing_of(to - from));
    const double sign = chance.holds(0.5) ? 1 : -1;
    const std::array waves{chance.between(-0.2, 0.2), sign * chance.between(0.4, 0.9), chance.between(-0.5, 0.5),
                           chance.between(-0.3, 0.3), chance.between(-0.15, 0.15)};
    Course course;
    for (int step = 0; step <= course_steps; ++step) {
        const double share = 1.0 * step / course_steps;
        double offset = 0;
        for (int halves = 0; const double height : waves) {
            offset += height * std::sin(std::numbers::pi * ++halves * share);
        }
        course.push_back(from + (to - from) * share + aside * (offset * swing));
    }
    return course;
}

Course cut_to(Course course, double length) {
    if (length_of(course) > length) {
        const Vec end = along(course, length).position;
        while (length_of(course) > length) {
            course.pop_back();
        }
        course.push_back(end);
    }
    return course;
}

struct Meeting {
    double down_river = 0;
    Pose on_road;
    double squareness = 0; ///< 1 at a right angle.
};

std::vector<Meeting> meetings_of(const Course& road, const Course& river) {
    std::vector<Meeting> meetings;
    double down_river = 0;
    for (std::size_t i = 1; i < river.size(); ++i) {
        const Vec flow = river[i] - river[i - 1];
        for (std::size_t j = 1; j < road.size(); ++j) {
            const Vec way = road[j] - road[j - 1];
            const double on_river = cross(road[j - 1] - river[i - 1], way) / cross(flow, way);
            const double on_road = cross(road[j - 1] - river[i - 1], flow) / cross(flow, way);
            if (on_river >= 0 && on_river < 1 && on_road >= 0 && on_road < 1) {
                meetings.push_back({down_river + on_river * norm(flow),
                                    {road[j - 1] + way * on_road, facing_of(way)},
                                    std::abs(cross(flow, way)) / (norm(flow) * norm(way))});
            }
        }
        down_river += norm(flow);
    }
    return meetings;
}

class WayBuilder {
public:
    explicit WayBuilder(Landscape& land) : land_(land) {}

    void lay(TerrainPieces pieces) {
        std::ranges::stable_sort(pieces, std::greater(), [&](const TerrainPiece& each) {
            return std::pair(!land_.type_of(each.type).is_crossing, each.size.width);
        });
        for (const TerrainPiece& piece : pieces) {
            const TerrainType& type = land_.type_of(piece.type);
            if (!type.is_crossing) {
                lay_river(piece);
            } else if (type.width && piece.size.width > longest_bridge) {
                lay_road(piece);
            } else {
                (type.width ? bridges_ : fords_).push_back(piece);
            }
        }
        if (river_) {
            lay_crossings();
        }
    }

private:
    /// Across the middle of the table, down one flank or, for a short one, in a bend at a flank.
    [[nodiscard]] Course river_course(double length, int attempt) {
        const auto [width, depth] = land_.table;
        Chance& chance = land_.chance;
        const bool on_left = chance.holds(0.5);
        const auto from_flank = [&](double distance) { return on_left ? distance : width - distance; };
        if (length >= 1.1 * width && attempt < most_courses_tried / 2 && (attempt > 0 || chance.holds(0.6))) {
            const double slant = chance.between(-0.12, 0.12) * depth;
            return winding({0, depth / 2 + slant}, {width, depth / 2 - slant}, 0.09 * depth, chance);
        }
        if (length >= 1.06 * depth) {
            const double x = from_flank(chance.between(0.09, 0.17) * width);
            return winding({x, 0}, {x, depth}, 0.05 * depth, chance);
        }
        const double radius = length / std::numbers::pi;
        Course bend;
        for (int step = 0; step <= course_steps; ++step) {
            const Vec way = ahead_of(180.0 * step / course_steps);
            bend.push_back({from_flank(0.6 * radius * way.x), depth / 2 + 1.3 * radius * way.y});
        }
        return bend;
    }

    [[nodiscard]] bool divides_the_armies(const Course& course) const {
        return std::abs(course.back().x - course.front().x) > land_.table.width / 2;
    }

    [[nodiscard]] bool is_clear_of_locked(const Region& strip) const {
        return std::ranges::none_of(land_.kept, [&](const Terrain& terrain) {
            return std::ranges::any_of(
                strip.points, [&](Vec point) { return terrain.region.swept_by(Box{point}.grown(*strip.width)); });
        });
    }

    void lay_river(const TerrainPiece& piece) {
        constexpr double dry_margin = 25;
        for (int attempt = 0; attempt < most_courses_tried && !river_; ++attempt) {
            const Region river{river_course(piece.size.width, attempt), piece.size.depth};
            const auto is_wet = [&](const Box& ground) { return river.swept_by(ground.grown(dry_margin)); };
            const bool floods_a_zone =
                divides_the_armies(river.points) &&
                std::ranges::any_of(land_.zones, is_wet, [](const Bounds& zone) { return Box::of(zone); });
            if (length_of(river.points) <= piece.size.width && !floods_a_zone &&
                std::ranges::none_of(land_.taken, is_wet) && is_clear_of_locked(river)) {
                river_ = river;
                land_.add(piece, river);
                return;
            }
        }
        land_.leave_over(piece);
    }

    /// The first runs from one army to the other. The rest come in from a flank to join it.
    [[nodiscard]] Course road_course(double length) {
        const auto [width, depth] = land_.table;
        Chance& chance = land_.chance;
        if (roads_.empty() && length >= depth) {
            const double slant = chance.between(-0.2, 0.2) * width;
            const double middle = chance.between(0.4, 0.6) * width;
            return winding({middle + slant, 0}, {middle - slant, depth}, 0.07 * depth, chance);
        }
        const Vec junction = roads_.empty() ? Vec{width / 2, depth / 2}
                                            : roads_.front()[roads_.front().size() * chance.whole(30, 70) / 100];
        const Vec edge{chance.holds(0.5) ? 0 : width, chance.between(0.3, 0.7) * depth};
        return winding(edge, junction, 0.05 * norm(junction - edge), chance);
    }

    /// A road crosses the river once and squarely, or keeps away from it; nor does it run beside another.
    [[nodiscard]] bool suits_the_others(const Course& road) const {
        constexpr double square_enough = 0.85;
        constexpr double near = 60;
        const auto length_beside = [&](const Region& other) {
            return length_of(road) / course_steps * static_cast<double>(std::ranges::count_if(road, [&](Vec point) {
                       return other.swept_by(Box{point}.grown(near));
                   }));
        };
        const std::vector<Meeting> meetings = river_ ? meetings_of(road, river_->points) : std::vector<Meeting>();
        const bool keeps_dry = !river_ || length_beside(*river_) <= (meetings.empty() ? 0 : 3 * near + *river_->width);
        return keeps_dry && meetings.size() <= 1 && (meetings.empty() || meetings.front().squareness > square_enough) &&
               std::ranges::all_of(roads_,
                                   [&](const Course& other) { return length_beside({other, near}) <= 2.5 * near; });
    }

    void lay_road(const TerrainPiece& piece) {
        for (int attempt = 0; attempt < most_courses_tried; ++attempt) {
            const Region road{cut_to(road_course(piece.size.width), piece.size.width), piece.size.depth};
            if (suits_the_others(road.points) && is_clear_of_locked(road)) {
                roads_.push_back(road.points);
                land_.add(piece, road);
                return;
            }
        }
        land_.leave_over(piece);
    }

    void lay_bridge(Pose middle) {
        constexpr double onto_the_banks = 30;
        const TerrainPiece piece = bridges_.front();
        bridges_.erase(bridges_.begin());
        const Vec half = ahead_of(middle.facing) * (std::max(piece.size.width, *river_->width + onto_the_banks) / 2);
        land_.add(piece, {{middle.position - half, middle.position + half}, piece.size.depth});
    }

    /// It follows both banks, and narrows at its ends.
    void lay_ford(const TerrainPiece& piece, double down_river) {
        constexpr int steps = 8;
        constexpr double onto_the_bank = 10;
        const double half = std::max(piece.size.depth / 2, *river_->width / 2 + onto_the_bank);
        Region ford;
        for (int step = 0; step <= steps; ++step) {
            const Pose middle = along(river_->points, down_river + piece.size.width * (1.0 * step / steps - 0.5));
            const Vec aside = right_of(middle.facing) * (step % steps == 0 ? *river_->width / 2 : half);
            ford.points.insert(ford.points.begin(), middle.position - aside);
            ford.points.push_back(middle.position + aside);
        }
        crossed_.push_back({down_river - piece.size.width / 2, down_river + piece.size.width / 2});
        land_.add(piece, std::move(ford));
    }

    /// The place along the river that is furthest from its ends and from every crossing so far. Unset if a ford of that
    /// length would leave no deep water beside it.
    [[nodiscard]] std::optional<double> place_for_ford(double length) {
        constexpr double deep_water = 100;
        const double whole = length_of(river_->points);
        std::pair<double, double> best;
        for (int attempt = 0; attempt < course_steps; ++attempt) {
            const double place = land_.chance.between(0.1, 0.9) * whole;
            double room = deep_water + std::min(place, whole - place) - length / 2;
            for (const Span other : crossed_) {
                room = std::min(room, std::max(other.from - place, place - other.to) - length / 2);
            }
            best = std::max(best, {room, place});
        }
        return best.first >= deep_water ? std::optional(best.second) : std::nullopt;
    }

    /// A river between the armies must have a ford that their widest unit can pass.
    void provide_ford() {
        const auto type = std::ranges::find_if(land_.ruleset.terrain,
                                               [](const TerrainType& each) { return each.is_crossing && !each.width; });
        const double needed = std::min(land_.table.width / 4, std::max(broad_ford, 1.3 * land_.widest_front));
        if (type != land_.ruleset.terrain.end() && (fords_.empty() || fords_.front().size.width < needed)) {
            fords_.insert(fords_.begin(), {type->id, {needed, 0}});
            land_.notes.push_back(messages::crossing_added(type->name));
        }
    }

    void lay_crossings() {
        const bool divides = divides_the_armies(river_->points);
        if (divides || (bridges_.empty() && fords_.empty())) {
            provide_ford();
        }
        for (const Course& road : roads_) {
            for (const Meeting& meeting : meetings_of(road, river_->points)) {
                crossed_.push_back({meeting.down_river, meeting.down_river});
                if (!bridges_.empty()) {
                    lay_bridge(meeting.on_road);
                } else if (!fords_.empty()) {
                    lay_ford(fords_.front(), meeting.down_river);
                    fords_.erase(fords_.begin());
                }
            }
        }
        for (const TerrainPiece& ford : fords_) {
            if (const auto place = divides || crossed_.empty() ? place_for_ford(ford.size.width) : std::nullopt) {
                lay_ford(ford, *place);
            }
        }
        if (crossed_.empty() && !bridges_.empty()) {
            const Pose middle = along(river_->points, length_of(river_->points) / 2);
            lay_bridge({middle.position, middle.facing + 90});
        }
    }

    Landscape& land_;
    std::optional<Region> river_;
    std::vector<Course> roads_;
    TerrainPieces bridges_; ///< Those that are still to be laid, the longest first.
    TerrainPieces fords_;
    Spans crossed_; ///< In distances along the river.
};

} // namespace

void lay_ways(Landscape& land, TerrainPieces pieces) {
    WayBuilder(land).lay(std::move(pieces));
}

} // namespace sandtable::planning
