#pragma once

#include "sandtable/model/value_rules.hpp"

// The ways in which a unit may stand.
namespace sandtable {

enum class Shape { Grid, FourFaces, OutwardBlock, Ring, Rows, Cloud };
constexpr auto spellings(Shape /*unused*/) {
    return words("grid", "four-faces", "outward-block", "ring", "rows", "cloud");
}

/// The room between bases, in base widths between files and base depths between ranks.
struct GapRange {
    double least = 0;
    double most = 0;
    [[nodiscard]] bool holds(double gap) const { return gap >= least - 1e-9 && gap <= most + 1e-9; }
};

struct Formation : Entry {
    Shape shape = Shape::Grid;
    std::optional<Ids> types; ///< Who may use it; everyone if unset.
    Conditions allow;
    Conditions require;
    Conditions warn;    ///< Each one's id is the code of its warning.
    std::string except; ///< Bases that make that formation do not make this one.
    int least_bases = 1;
    GapRange gaps;
    bool has_open_order = false;
    bool screen = false;
    bool for_march = false; ///< An army deployed in march column takes it.
    expr::Expression usual_files;
    expr::Expression row_width; ///< For Shape::Rows: the bases in the row numbered `rank`.
    expr::Expression within;    ///< For Shape::Cloud: how near each base must be to another.
    std::string routs_to;
    Traits traits;
    FactOverrides facts;

    [[nodiscard]] bool open_to(std::string_view type) const { return !types || has(*types, type); }
};

enum class CrewPlace { Around, Behind, Ahead, FileAhead };
constexpr auto spellings(CrewPlace /*unused*/) {
    return words("around", "behind", "ahead", "file-ahead");
}

struct GunState : Entry {
    CrewPlace crew = CrewPlace::Around;
    bool reversed = false;
    std::optional<double> aim_limit; ///< Degrees that it may turn in a turn although it cannot move.
    bool wheels_only = false;
    bool ahead_only = false;
    std::optional<double> stays_within; ///< How far orders may take its middle, in depths of a gun's base.
    FactOverrides facts;
    KeyOrigins origins;
};

struct OpenOrder {
    Citation citation;
    double gap = 1;
    bool ranks_by_width = false;  ///< The gap between ranks is as long as that between files.
    bool ranks_may_close = false; ///< Loose ranks may stand closer, down to touching.
    Conditions allow;
    std::string change_order; ///< If set, the order that changes between open and close; it takes the whole move.
};

struct SkirmishScreen {
    Citation citation;
    std::string formation;
    double ahead = 3; ///< In base depths.
};

} // namespace sandtable
