#pragma once

#include "sandtable/model/report.hpp"

// Where the bases of each shape go. A cell is one base, or one gun with its crew.
namespace sandtable::recognition {

/// Cells in the coordinates of their own pose: the middle of the front of the rectangle around them is the origin.
struct Cells {
    std::vector<Pose> poses; ///< The front rank or face comes first, from the left.
    Size size;
    int front = 0;                     ///< Cells that show along the front.
    int front_rank = 0;                ///< Of those, the ones that face it and begin the list.
    std::optional<std::size_t> leader; ///< His place, where it is not the middle of those.
};

/// `gaps` are the lengths between files and between ranks.
[[nodiscard]] Cells grid_cells(int count, int files, Size cell, Vec gaps);
/// Ranks of these widths, each centred behind the one before.
[[nodiscard]] Cells row_cells(const std::vector<int>& widths, Size cell);
/// The gap that a laid-out cloud leaves between neighbours, where they may be `reach` apart.
[[nodiscard]] inline double cloud_gap(Size cell, double reach) {
    return std::min(reach / 2, cell.width);
}
[[nodiscard]] Cells cloud_cells(int count, Size cell, double reach);
/// Of the foremost bases, the one nearest to the middle; of two, the left.
[[nodiscard]] std::size_t middle_of_front(const std::vector<Box>& bases, double facing);
/// How many of the bases have no other straight ahead of their middle.
[[nodiscard]] int unmasked(const std::vector<Box>& bases, double facing);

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
