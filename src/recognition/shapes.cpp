#include "sandtable/recognition/shapes.hpp"

namespace sandtable::recognition {
namespace {

int fitting(double room, double each) {
    return std::max(0, static_cast<int>(std::floor(room / each + 1e-9)));
}

Pose pose_around(Vec centre, double facing, Size size) {
    return {centre + ahead_of(facing) * (size.depth / 2), facing};
}

Vec front_middle(const Bounds& bounds) {
    return {bounds.centre().x, bounds.low.y};
}

Cells settled(Cells cells, Size cell) {
    Bounds all;
    for (const Pose& pose : cells.poses) {
        all.add(Box::at(pose, cell).bounds());
    }
    for (Pose& pose : cells.poses) {
        pose.position = pose.position - front_middle(all);
    }
    cells.size = all.size();
    return cells;
}

struct Faces {
    Cells cells;
    Bounds hollow;
};

/// Each face is set against the end of the one before, like the sails of a pinwheel.
Faces pinwheel(int count, Size cell) {
    const auto [front, right, rear, left] = face_counts(count);
    const auto [width, depth] = cell;
    const double right_x = front * width + depth;
    const double rear_end = right_x - rear * width;
    const bool meets_front = rear_end < front * width - 1e-9;
    const double rear_y = std::max(right * width, meets_front ? depth : 0) + depth;

    Faces faces{{.front = front, .front_rank = front}, {{rear_end, depth}, {front * width, rear_y - depth}}};
    const auto add_face = [&](int stands, Vec start, double facing) {
        for (int i = 0; i < stands; ++i) {
            faces.cells.poses.push_back({start + right_of(facing) * ((i + 0.5) * width), facing});
        }
    };
    add_face(front, {0, 0}, 0);
    add_face(right, {right_x, 0}, 90);
    add_face(rear, {right_x, rear_y}, 180);
    add_face(left, {rear_end - depth, rear_y}, 270);
    return faces;
}

void add_crew_rows(std::vector<Stand>& stands, int crew, int files, Size base, double start_y, double direction) {
    for (int i = 0; i < crew; ++i) {
        const int row = i / files;
        const int in_row = std::min(files, crew - row * files);
        const double middle_y = start_y + direction * (row + 0.5) * base.depth;
        stands.push_back(
            {pose_around({(i % files - (in_row - 1) / 2.0) * base.width, middle_y}, 0, base), base, Role::Crew});
    }
}

} // namespace

Cells grid_cells(int count, int files, Size cell, Vec gaps) {
    const Vec step = Vec{cell.width, cell.depth} + gaps;
    const int ranks = (count + files - 1) / files;
    Cells cells{{}, {(files - 1) * step.x + cell.width, (ranks - 1) * step.y + cell.depth}, files, files};
    cells.poses.reserve(count);
    for (int rank = 0; rank < ranks; ++rank) {
        const int length = std::min(files, count - rank * files);
        const int first = (files - length) / 2;
        for (int file = first; file < first + length; ++file) {
            cells.poses.push_back({{(file - (files - 1) / 2.0) * step.x, rank * step.y}, 0});
        }
    }
    return cells;
}

Cells row_cells(const std::vector<int>& widths, Size cell) {
    Cells cells{.front = widths.front(), .front_rank = widths.front()};
    double y = 0;
    for (const int width : widths) {
        for (int file = 0; file < width; ++file) {
            cells.poses.push_back({{(file - (width - 1) / 2.0) * cell.width, y}, 0});
        }
        y += cell.depth;
    }
    return settled(std::move(cells), cell);
}

Cells cloud_cells(int count, Size cell, double reach) {
    // About twice as wide as it is deep, with every other base a little back, so that nobody takes it for ranks.
    const int across = std::min(count, static_cast<int>(std::ceil(std::sqrt(2.0 * count))));
    const double gap = cloud_gap(cell, reach);
    Cells cells{.front_rank = across};
    std::vector<Box> bases;
    for (int i = 0; i < count; ++i) {
        const int row = i / across;
        const int file = i % across;
        cells.poses.push_back(
            {{file * (cell.width + gap), row * (cell.depth + gap) + (file % 2) * cell.depth * 0.6}, 0});
        bases.push_back(Box::at(cells.poses.back(), cell));
    }
    cells.front = unmasked(bases, 0);
    cells.leader = middle_of_front(bases, 0);
    return settled(std::move(cells), cell);
}

std::size_t middle_of_front(const std::vector<Box>& bases, double facing) {
    const Frame along({{}, facing});
    Bounds centres;
    for (const Box& base : bases) {
        centres.add(along.to_local(base.centre));
    }
    const auto remoteness = [&](const Box& base) {
        const Vec place = along.to_local(base.centre);
        return std::pair(place.y - centres.low.y > base.half_depth, std::abs(place.x - centres.centre().x + noise));
    };
    return std::ranges::min_element(bases, {}, remoteness) - bases.begin();
}

int unmasked(const std::vector<Box>& bases, double facing) {
    const Vec right = right_of(facing);
    const Vec ahead = ahead_of(facing);
    return static_cast<int>(std::ranges::count_if(bases, [&](const Box& base) {
        return std::ranges::none_of(bases, [&](const Box& other) {
            const Vec off = other.centre - base.centre;
            return dot(off, ahead) > noise && std::abs(dot(off, right)) < other.half_width - noise;
        });
    }));
}

std::array<int, 4> face_counts(int count) {
    const auto with_spare = [count](int needed) { return count / 4 + (count % 4 >= needed ? 1 : 0); };
    return {with_spare(1), with_spare(3), with_spare(2), count / 4};
}

Cells four_faces_cells(int count, Size cell) {
    return settled(pinwheel(count, cell).cells, cell);
}

Cells outward_block_cells(int count, Size cell) {
    // The smallest ring of faces whose hollow holds everyone else.
    for (int outer = 4; outer <= count; outer += 2) {
        const auto [front, right, rear, left] = face_counts(outer);
        const int files = fitting(front * cell.width - cell.depth, cell.width);
        if (outer + files * fitting(right * cell.width - cell.depth, cell.depth) < count) {
            continue;
        }
        Faces faces = pinwheel(outer, cell);
        for (int i = 0; i < count - outer; ++i) {
            const int rank = i / files;
            const Vec centre = faces.hollow.low + Vec{(i % files + 0.5) * cell.width, (rank + 0.5) * cell.depth};
            const Vec outward = centre - faces.hollow.centre();
            const bool turns = cell.width == cell.depth && norm(outward) > noise;
            const double facing = turns ? normal_angle(90 * std::round((facing_of(outward) + 1) / 90)) : 0;
            faces.cells.poses.push_back(pose_around(centre, facing, cell));
        }
        faces.cells.front = front + 1;
        return settled(std::move(faces.cells), cell);
    }
    Cells cells = four_faces_cells(count, cell);
    cells.front = std::min(count, cells.front + 1);
    return cells;
}

double least_radius(int count, Size cell) {
    return cell.width / 2 + (count > 2 ? cell.depth / (2 * std::tan(std::numbers::pi / count)) : 0);
}

Cells ring_cells(int count, Size cell, std::optional<double> radius) {
    const double reach = std::max(least_radius(count, cell), radius.value_or(0));
    Cells cells{.front = (count + 3) / 4, .front_rank = 1};
    for (int i = 0; i < count; ++i) {
        const double bearing = 360.0 * i / count;
        cells.poses.push_back(pose_around(ahead_of(bearing) * reach, normal_angle(bearing + 90), cell));
    }
    return settled(std::move(cells), cell);
}

Team gun_team(const GunState& state, Size gun, Size crew_base, int crew) {
    Team team{{{pose_around({0, gun.depth / 2}, state.reversed ? 180 : 0, gun), gun, Role::Gun}}, {}, crew};
    const int abreast = std::max(1, fitting(gun.width, crew_base.width));
    switch (state.crew) {
    case CrewPlace::FileAhead:
        add_crew_rows(team.stands, crew, 1, crew_base, 0, -1);
        break;
    case CrewPlace::Ahead:
        add_crew_rows(team.stands, crew, abreast, crew_base, 0, -1);
        break;
    case CrewPlace::Behind:
        add_crew_rows(team.stands, crew, abreast, crew_base, gun.depth, 1);
        break;
    case CrewPlace::Around: {
        // A row behind may overhang, as long as its end stands still touch the gun along part of an edge.
        const int behind = static_cast<int>(std::ceil(gun.width / crew_base.width - 1e-9)) + 1;
        const int each_side = std::max(1, fitting(gun.depth, crew_base.depth));
        const int pairs = std::min(crew / 2, each_side);
        team.room = behind + 2 * each_side;
        for (int i = 0; i < 2 * pairs; ++i) {
            const int row = i / 2;
            const double x = (i % 2 == 0 ? -1 : 1) * (gun.width + crew_base.width) / 2;
            team.stands.push_back({{{x, gun.depth - (row + 1) * crew_base.depth}, 0}, crew_base, Role::Crew});
        }
        add_crew_rows(team.stands, crew - 2 * pairs, behind, crew_base, gun.depth, 1);
        break;
    }
    }
    Bounds all;
    for (const Stand& stand : team.stands) {
        all.add(stand.box().bounds());
    }
    for (Stand& stand : team.stands) {
        stand.pose.position = stand.pose.position - front_middle(all);
    }
    team.size = all.size();
    return team;
}

} // namespace sandtable::recognition
