#pragma once

#include "sandtable/model/report.hpp"

// Where the bases of each shape go. A cell is one base, or one gun with its crew.
namespace sandtable::recognition {

/// Cells in the coordinates of their own pose: the middle of the front of the rectangle around them is the origin.
struct Cells {
    std::vector<Pose> poses; ///< The front rank or face comes first, from the left.
    Size size;
    int front = 0;      ///< Cells that show along the front.
    int front_rank = 0; ///< Of those, the ones that face it and begin the list.
};

/// `gap` is in cell widths between files and cell depths between ranks.
[[nodiscard]] Cells grid_cells(int count, int files, Size cell, double gap);
/// How many stands the front, right, rear and left faces hold.
[[nodiscard]] std::array<int, 4> face_counts(int count);
[[nodiscard]] Cells four_faces_cells(int count, Size cell);
[[nodiscard]] Cells outward_block_cells(int count, Size cell);
/// The radius, to their middles, at which the cells of a ring touch.
[[nodiscard]] double least_radius(int count, Size cell);
[[nodiscard]] Cells ring_cells(int count, Size cell, std::optional<double> radius);

/// A gun and its crew as one cell; the gun comes first, and the crew that are lost first come last.
struct Team {
    std::vector<Stand> stands;
    Size size;
    int room = 0; ///< The most crew stands that can take the place asked for.
};
[[nodiscard]] Team gun_team(const GunState& state, Size gun, Size crew_base, int crew);

} // namespace sandtable::recognition
