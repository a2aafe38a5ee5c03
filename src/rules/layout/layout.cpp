#include "layout.hpp"

#include "formation_legality.hpp"
#include "sandtable/model/messages/layout.hpp"
#include "sandtable/recognition/shapes.hpp"
#include "sandtable/rules/formations.hpp"

#include <numeric>

namespace sandtable::rules {
namespace {

int files_of(const Ruleset& ruleset, const Unit& unit, const Formation& formation, int formed) {
    if (unit.files) {
        return std::clamp(*unit.files, 1, formed);
    }
    return unit.ranks ? (formed + *unit.ranks - 1) / *unit.ranks : usual_files(ruleset, unit, formation);
}

void add_gun_teams(Arrangement& result, const Ruleset& ruleset, const Unit& unit, const GunState& state,
                   const recognition::Cells& cells) {
    const GunTeam& usual = *ruleset.types.find(unit.type)->guns;
    const int crew = unit.crew.value_or(usual.crew);
    const recognition::Team team =
        recognition::gun_team(state, unit.gun_base.value_or(usual.gun_base), base_of(ruleset, unit), crew);
    const int guns = static_cast<int>(cells.poses.size());
    for (int gun = 0; gun < guns; ++gun) {
        if (gun == (cells.front_rank - 1) / 2) {
            result.leader_stand = result.stands.size();
        }
        // Lost crew are shared out from the last gun forward, which keeps every gun served for longest.
        const int serving = std::max(0, crew - (unit.crew_lost + gun) / guns);
        const Frame frame(cells.poses[gun]);
        for (const Stand& stand : std::span(team.stands).first(1 + serving)) {
            result.stands.push_back({frame.to_table(stand.pose), stand.size, stand.role});
        }
    }
    if (crew > team.room) {
        result.findings.push_back(finding_on(
            unit, code::formation_shape, messages::too_many_crew(unit, crew, state.name, team.room), state.citation));
    }
}

void add_skirmishers(Arrangement& result, const Ruleset& ruleset, const Unit& unit, Size cell) {
    const int count = result.measurements.skirmishers;
    const SkirmishScreen screen = ruleset.skirmishers.value_or(SkirmishScreen{});
    const Formation* formation = ruleset.formations.find(screen.formation);
    const double gap = unit.spacing.value_or(formation ? formation->gaps.least : 1);
    for (Pose pose : recognition::grid_cells(count, count, cell, {cell.width * gap, 0}).poses) {
        pose.position.y = -(screen.ahead + 1) * cell.depth;
        result.stands.push_back({pose, cell, Role::Troop, true});
    }
}

/// Gives characters the leader's place, and then those next to it.
void make_room(Arrangement& result, int front_rank) {
    std::vector<Stand>& stands = result.stands;
    const int wanted = result.measurements.characters;
    const int leader = static_cast<int>(result.leader_stand);
    const int end = std::max({front_rank, leader + 1, wanted});
    const auto first = stands.begin() + std::clamp(leader - (wanted - 1) / 2, 0, end - wanted);
    result.character_places.assign(first, first + wanted);
    stands.erase(first, first + wanted);
    result.leader_stand = std::min(result.leader_stand, stands.size() - 1);
}

} // namespace

void place_colours(const Unit& unit, std::span<Stand> stands, int front_rank) {
    if (unit.standards + unit.musicians == 0) {
        return;
    }
    // Of two middle files the standard takes the right one, leaving the left to a leader.
    const int place = unit.standard_place == RankPlace::Left    ? 0
                      : unit.standard_place == RankPlace::Right ? front_rank - 1
                                                                : front_rank / 2;
    std::vector<int> order(stands.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.begin() + std::min<std::ptrdiff_t>(front_rank, std::ssize(order)),
                     [place](int a, int b) { return std::abs(a - place - 0.1) < std::abs(b - place - 0.1); });
    for (int i = 0; i < std::min<std::ptrdiff_t>(unit.standards + unit.musicians, std::ssize(order)); ++i) {
        stands[order[i]].role = i < unit.standards ? Role::Standard : Role::Musician;
    }
}

Arrangement lay_out(const Ruleset& ruleset, const Unit& unit, const Formation& formation) {
    Arrangement result{.formation = &formation};
    Measurements& measurements = result.measurements;
    const bool in_ranks = formation.shape == Shape::Grid || formation.shape == Shape::Rows;
    measurements = {.count = unit.count,
                    .skirmishers = std::min(unit.skirmishers, unit.count - 1),
                    .open = unit.open,
                    .characters = in_ranks ? unit.character_places() : 0};
    const Size cell = cell_of(ruleset, unit);
    recognition::Cells cells;
    switch (formation.shape) {
    case Shape::Grid:
        measurements.files = files_of(ruleset, unit, formation, measurements.formed());
        cells = recognition::grid_cells(measurements.formed(), measurements.files, cell,
                                        grid_gaps(ruleset, unit, formation, cell));
        break;
    case Shape::FourFaces:
        cells = recognition::four_faces_cells(measurements.formed(), cell);
        break;
    case Shape::OutwardBlock:
        cells = recognition::outward_block_cells(measurements.formed(), cell);
        break;
    case Shape::Ring:
        cells = recognition::ring_cells(measurements.formed(), cell, unit.radius);
        break;
    case Shape::Rows:
        measurements = row_measurements(ruleset, unit, formation, measurements);
        cells = recognition::row_cells(measurements.rows, cell);
        break;
    case Shape::Cloud:
        cells = recognition::cloud_cells(measurements.formed(), cell, cloud_reach(ruleset, unit, formation));
        break;
    }
    measurements.front = cells.front;
    measurements.size = cells.size;

    if (const GunState* state = gun_state_of(ruleset, unit)) {
        add_gun_teams(result, ruleset, unit, *state, cells);
    } else {
        result.stands.resize(cells.poses.size(), {{}, cell});
        for (std::size_t i = 0; i < cells.poses.size(); ++i) {
            result.stands[i].pose = cells.poses[i];
        }
        result.leader_stand = cells.leader.value_or((cells.front_rank - 1) / 2);
        if (measurements.characters > 0) {
            make_room(result, cells.front_rank);
        }
        place_colours(unit, result.stands, std::max(1, cells.front_rank - measurements.characters));
    }
    if (measurements.skirmishers > 0) {
        add_skirmishers(result, ruleset, unit, base_of(ruleset, unit));
    }
    return result;
}

void put_on_table(Arrangement& arrangement, Pose at) {
    const Frame frame(at);
    std::vector<Box> bases(arrangement.stands.size() + arrangement.character_places.size());
    auto base = bases.begin();
    for (auto* stands : {&arrangement.stands, &arrangement.character_places}) {
        for (Stand& stand : *stands) {
            *base++ = stand.box();
            stand.pose = frame.to_table(stand.pose);
        }
    }
    arrangement.at = at;
    arrangement.footprint = Footprint(bases, at);
}

} // namespace sandtable::rules
