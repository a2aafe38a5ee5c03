#pragma once

#include "sandtable/render/map.hpp"
#include "sandtable/render/shading.hpp"

namespace sandtable::render {

/// The ground and the pieces as they were last painted, so that only what has changed is painted again.
/// The window keeps one, and the server one for each place that a phone looks at.
class TableImage {
public:
    /// All that the picture of the ground depends on, besides the view.
    struct Ground {
        Ground() = default;
        Ground(const Map& map, std::shared_ptr<const Ruleset> rules, double ratio);

        MapOptions options;
        double pixel_ratio = 0;
        std::shared_ptr<const Ruleset> ruleset;
        Setting setting;
        Shared<std::vector<Terrain>> terrain;
        std::vector<Picture> pictures;
        bool deploying = false;
        bool operator==(const Ground&) const = default;
    };

    /// Brings the picture up to date. The shading, and the command of the chosen pieces, lie under the pieces.
    void update(const Map& map, Ground ground, const Ids& chosen, const Shading& shading);

    [[nodiscard]] const QImage& image() const { return table_; }
    [[nodiscard]] const Viewport& view() const { return view_; }
    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] const Shading& shading() const { return shading_; }

private:
    /// A piece as it was painted.
    template <class Piece>
    struct Painted {
        Shared<Piece> piece;
        Bounds place;
    };

    /// Notes the pieces as they now are, and answers the ground of those that differ; all of it if any came or went.
    Bounds note_pieces(const Map& map);
    void repaint_ground(const Map& map);
    void repaint_pieces(const Map& map, const Ids& chosen, const Bounds& area);

    Viewport view_;
    Ground ground_;
    QImage bare_;
    Shading shading_;
    QImage shaded_;  ///< The bare ground with that on it.
    QImage table_;   ///< With the pieces too.
    Bounds command_; ///< The ground of the marks of command.
    std::vector<Painted<Unit>> units_;
    std::vector<Painted<Character>> characters_;
    std::vector<std::optional<std::size_t>> generals_;
};

} // namespace sandtable::render
