#pragma once

#include "camera.hpp"
#include "sandtable/model/battle.hpp"

#include <set>

namespace sandtable::vision {

/// The heights of a battle's ground.
class Levels {
public:
    /// A bare table.
    Levels() = default;
    explicit Levels(const Game& game) : ruleset_(game.ruleset) {
        for (const Terrain& terrain : *game.battle.terrain) {
            const TerrainType* type = ruleset_->terrain.find(terrain.type);
            if (const double height = type ? terrain.height.value_or(type->height) : 0; height > 0) {
                raised_.push_back(terrain);
                heights_.insert(height);
            }
        }
    }

    [[nodiscard]] double at(Vec point) const { return raised_.empty() ? 0 : height_at(*ruleset_, raised_, point); }
    /// Whether the battle itself gives some terrain that height.
    [[nodiscard]] bool is_measured(double height) const {
        return std::ranges::count(raised_, height, &Terrain::height) > 0;
    }
    /// The height of the first ground that a pixel's ray meets.
    [[nodiscard]] double seen_at(const Camera& camera, Vec pixel) const {
        const auto met =
            std::ranges::find_if(heights_, [&](double height) { return at(camera.to_table(pixel, height)) >= height; });
        return met == heights_.end() ? 0 : *met;
    }

private:
    std::shared_ptr<const Ruleset> ruleset_;
    std::vector<Terrain> raised_;
    std::set<double, std::greater<>> heights_;
};

} // namespace sandtable::vision
