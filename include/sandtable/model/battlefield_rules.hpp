#pragma once

#include "sandtable/model/entry.hpp"

// Terrain, sight, shooting and contact.
namespace sandtable {

enum class Pattern { Plain, Trees, Marsh, Stones, Water, Buildings, Contours };
constexpr auto spellings(Pattern /*unused*/) {
    return words("plain", "trees", "marsh", "stones", "water", "buildings", "contours");
}

struct TerrainType : Entry {
    std::string colour;
    Pattern pattern = Pattern::Plain;
    std::optional<double> width; ///< Set for what is usually drawn by its centre line.
    bool bad_going = false;
    std::string crossing_raises; ///< The event that moving over it raises.
    expr::Expression cost{1};    ///< Of each length moved while any of the piece is in it.
    expr::Expression passable{1};
    expr::Expression may_halt{1};
    bool needs_crossing = false; ///< It is no obstacle at a crossing, and anywhere else it is worth a warning.
    bool is_crossing = false;
    bool blocks_sight = false;
    int cover = 0;
    double height = 0;
    std::optional<double> rises; ///< Above the ground, for those who would see over it.
    KeyOrigins origins;

    [[nodiscard]] Citation citation_of(std::string_view key) const { return origins.cite(key, citation); }
};

struct SightRules {
    Citation citation;
    bool units_block = false;
    double cover_share = 1;                  ///< Of its bases, for a unit to count as in cover.
    std::optional<expr::Expression> stature; ///< Of a piece. Unset where nobody sees over anything.
};

struct ShootingRules {
    Citation citation;
    expr::Expression range;     ///< Nothing for a unit that does not shoot.
    expr::Expression all_round; ///< Otherwise it shoots into its front arc.
};

struct ContactRules {
    Citation citation;
    expr::Expression ranks{1}; ///< That fight to the front.
};

/// Who holds an objective or any other place.
struct HoldingRules {
    Citation citation;
    std::optional<expr::Expression> strength; ///< What a unit counts for; unset for its bases, unless it is routing.
    double within = 76.2;                     ///< Of an objective that does not say.
};

} // namespace sandtable
