// Woods, hills, villages, walls and the like.
#include "landscape.hpp"

namespace sandtable::planning {
namespace {

constexpr double most_of_table = 0.3;
constexpr double most_imbalance = 0.009; ///< Of the table, between the ground that features cover in its halves.
constexpr double most_of_a_zone = 0.1;
constexpr double gap_between_features = 40;
/// A unit of the usual width passes between two obstacles that are this far apart.
constexpr double passage = 130;

double ground_covered(const TerrainPiece& piece) {
    return piece.size.width * piece.size.depth;
}

/// Whether troops would rather go round it.
bool is_obstacle(const TerrainType& type) {
    return type.bad_going || type.passable.constant() != 1 || (type.blocks_sight && type.height == 0);
}

double area_in_common(const Bounds& one, const Bounds& other) {
    return std::max(0.0, std::min(one.high.x, other.high.x) - std::max(one.low.x, other.low.x)) *
           std::max(0.0, std::min(one.high.y, other.high.y) - std::max(one.low.y, other.low.y));
}

class FeatureBuilder {
public:
    explicit FeatureBuilder(Landscape& land) : land_(land) {}

    /// Like goes with like. Of those that have no like, as many as can go on the middle line, and the rest by size.
    void lay(TerrainPieces pieces) {
        std::ranges::stable_sort(pieces, std::greater(), ground_covered);
        TerrainPieces odd;
        while (!pieces.empty()) {
            const TerrainPiece piece = pieces.front();
            pieces.erase(pieces.begin());
            const auto like = std::ranges::find(pieces, piece.type, &TerrainPiece::type);
            if (like != pieces.end() && ground_covered(*like) > 0.8 * ground_covered(piece) && lay_pair(piece, *like)) {
                pieces.erase(like);
            } else if (!lay_alone(piece, 0)) {
                odd.push_back(piece);
            }
        }
        for (std::size_t i = 0; i < odd.size(); ++i) {
            if (i + 1 < odd.size() &&
                is_obstacle(land_.type_of(odd[i].type)) == is_obstacle(land_.type_of(odd[i + 1].type)) &&
                lay_pair(odd[i], odd[i + 1])) {
                ++i;
            } else if (odd[i].is_optional || !squeeze_in(odd[i])) {
                land_.leave_over(odd[i]);
            }
        }
    }

private:
    [[nodiscard]] bool has_ground_for(double area) const {
        return covered_ + area <= most_of_table * land_.table.width * land_.table.depth;
    }

    bool lay_alone(const TerrainPiece& piece, double below_middle) {
        const auto place = has_ground_for(ground_covered(piece))
                               ? find_place(piece, land_.table.depth / 2 + below_middle)
                               : std::nullopt;
        if (place) {
            put(piece, *place);
            covered_ += ground_covered(piece);
        }
        return place.has_value();
    }

    /// As near to the middle line as there is room, with narrower lanes. It tries first the half that has had less.
    bool squeeze_in(const TerrainPiece& piece) {
        const double poorer = top_ahead_by_ > 0 ? 1 : -1;
        const auto lay_toward = [&](double way) {
            const auto lay_at = [&](double share) { return lay_alone(piece, way * share * land_.table.depth); };
            const bool is_laid = std::ranges::any_of(std::array{0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4}, lay_at);
            top_ahead_by_ -= is_laid ? way * ground_covered(piece) : 0;
            return is_laid;
        };
        lane_ = passage / 2;
        const bool is_laid = lay_toward(poorer) || lay_toward(-poorer);
        lane_ = passage;
        return is_laid;
    }

    /// The larger goes to the half of the table that has had less so far.
    bool lay_pair(const TerrainPiece& larger, const TerrainPiece& smaller) {
        constexpr int most_tried = 14;
        const double middle = land_.table.depth / 2;
        const double way = top_ahead_by_ > 0 ? 1 : -1;
        const double ahead_by = top_ahead_by_ - way * (ground_covered(larger) - ground_covered(smaller));
        if (std::abs(ahead_by) > most_imbalance * land_.table.width * land_.table.depth) {
            return false;
        }
        for (int tried = 0; tried < most_tried && has_ground_for(ground_covered(larger) + ground_covered(smaller));
             ++tried) {
            const double out = land_.chance.between(0.2, 0.85) * middle;
            const auto first = find_place(larger, middle + way * out);
            if (!first) {
                continue;
            }
            put(larger, *first);
            if (const auto second = find_place(smaller, middle - way * out)) {
                put(smaller, *second);
                covered_ += ground_covered(larger) + ground_covered(smaller);
                top_ahead_by_ = ahead_by;
                return true;
            }
            land_.made.pop_back();
        }
        return false;
    }

    /// The places at which a road passes that depth, each facing along it.
    [[nodiscard]] std::vector<Pose> roads_at(double y) const {
        constexpr double near = 40;
        std::vector<Pose> places;
        for (const Terrain& terrain : land_.made) {
            const std::vector<Vec>& points = terrain.region.points;
            for (std::size_t i = 1; i + 1 < points.size() && is_road(terrain); ++i) {
                if (std::abs(points[i].y - y) < near) {
                    places.push_back({points[i], facing_of(points[i + 1] - points[i - 1])});
                }
            }
        }
        return places;
    }

    /// A village lies astride the road, and a wall, a field or a house beside it.
    [[nodiscard]] Box place_by_road(const TerrainPiece& piece, Pose road) {
        constexpr double verge = 45;
        const bool is_astride = land_.type_of(piece.type).pattern == Pattern::Buildings;
        const double aside = is_astride ? 0 : (verge + piece.size.depth / 2) * (land_.chance.holds(0.5) ? 1 : -1);
        return {road.position + right_of(road.facing) * aside, ahead_of(road.facing), piece.size.width / 2,
                piece.size.depth / 2};
    }

    [[nodiscard]] Box place_in_the_open(const TerrainPiece& piece, double y) {
        const Vec centre{land_.chance.between(0, land_.table.width), y + land_.chance.between(-15, 15)};
        const double most_turn = is_rounded(land_.type_of(piece.type)) ? 40 : 15;
        return {centre, right_of(land_.chance.between(-most_turn, most_turn)), piece.size.width / 2,
                piece.size.depth / 2};
    }

    [[nodiscard]] bool is_road(const Terrain& terrain) const {
        const TerrainType* type = land_.ruleset.terrain.find(terrain.type);
        return type && type->is_crossing && terrain.region.width && terrain.region.points.size() > 2;
    }

    /// Of several free places at that depth, the one that is furthest from the other features. What people have
    /// built tends to go by a road.
    [[nodiscard]] std::optional<Box> find_place(const TerrainPiece& piece, double y) {
        constexpr int most_tried = 40;
        constexpr int most_compared = 5;
        const TerrainType& type = land_.type_of(piece.type);
        const bool likes_roads = type.pattern == Pattern::Buildings || (!is_rounded(type) && land_.chance.holds(0.6));
        const std::vector<Pose> roads = likes_roads ? roads_at(y) : std::vector<Pose>();
        std::optional<Box> best;
        for (int tried = 0, compared = 0; tried < most_tried && compared < most_compared; ++tried) {
            const bool on_road = !roads.empty() && tried < most_compared;
            const Box place =
                on_road ? place_by_road(piece, roads.at(land_.chance.whole(0, static_cast<int>(roads.size()) - 1)))
                        : place_in_the_open(piece, y);
            if (!is_free(place, type)) {
                continue;
            }
            if (on_road) {
                return place;
            }
            ++compared;
            best = !best || room_at(place.centre) > room_at(best->centre) ? place : best;
        }
        return best;
    }

    [[nodiscard]] double room_at(Vec point) const {
        double room = 3 * std::min(point.x, land_.table.width - point.x);
        for (const Terrain& other : land_.made) {
            room =
                is_way(land_.type_of(other.type)) ? room : std::min(room, norm(other.region.bounds().centre() - point));
        }
        return room;
    }

    [[nodiscard]] bool is_free(const Box& place, const TerrainType& type) const {
        // A rounded patch leaves the corners of its rectangle empty.
        const Box core = is_rounded(type) ? place.grown(-0.15 * std::min(place.half_width, place.half_depth)) : place;
        const auto is_too_near = [&](const Terrain& other) {
            const TerrainType* its = land_.ruleset.terrain.find(other.type);
            if (is_road(other)) {
                return type.pattern != Pattern::Buildings && other.region.swept_by(core.grown(5));
            }
            const bool hems_in = its && is_obstacle(type) && (its->is_crossing || (is_obstacle(*its) && !its->width));
            return other.region.swept_by(core.grown(hems_in ? lane_ : gap_between_features));
        };
        return Bounds::of({}, land_.table).overhang(place.bounds()) <= 0 &&
               std::ranges::none_of(land_.taken, [&](const Box& other) { return separation(place, other) < 5; }) &&
               std::ranges::none_of(land_.kept, is_too_near) && std::ranges::none_of(land_.made, is_too_near) &&
               std::ranges::all_of(land_.zones,
                                   [&](const Bounds& zone) { return leaves_room(type, place.bounds(), zone); });
    }

    /// Obstacles may take only a little of a zone, and none of its middle. Walls keep out of it.
    [[nodiscard]] bool leaves_room(const TerrainType& type, const Bounds& place, const Bounds& zone) const {
        double taken = area_in_common(place, zone);
        if (taken == 0 || !is_obstacle(type)) {
            return taken == 0 || !type.width;
        }
        for (const Terrain& other : land_.made) {
            taken += is_obstacle(land_.type_of(other.type)) ? area_in_common(other.region.bounds(), zone) : 0;
        }
        const Vec quarter{zone.size().width / 4, 0};
        return taken <= most_of_a_zone * area_in_common(zone, zone) &&
               !place.meets({zone.low + quarter, zone.high - quarter});
    }

    [[nodiscard]] static bool is_rounded(const TerrainType& type) {
        return !type.width && type.pattern != Pattern::Plain;
    }

    void put(const TerrainPiece& piece, const Box& place) {
        const TerrainType& type = land_.type_of(piece.type);
        if (is_rounded(type)) {
            const auto outline = static_cast<unsigned>(land_.chance.whole(0, limits::whole_number));
            land_.add(piece, natural_patch({place.centre, facing_of(-place.back())}, piece.size, outline));
        } else if (type.width) {
            const Vec half = place.right * place.half_width;
            land_.add(piece, {{place.centre - half, place.centre + half}, piece.size.depth});
        } else {
            const auto corners = place.corners();
            land_.add(piece, {{corners.begin(), corners.end()}});
        }
    }

    Landscape& land_;
    double lane_ = passage;
    double covered_ = 0;
    double top_ahead_by_ = 0; ///< In the ground that the features of each half cover.
};

} // namespace

void lay_features(Landscape& land, TerrainPieces pieces) {
    FeatureBuilder(land).lay(std::move(pieces));
}

} // namespace sandtable::planning
