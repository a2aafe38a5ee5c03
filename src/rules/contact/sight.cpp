#include "sandtable/rules/sight.hpp"

#include "rules/expressions/scope.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::rules {
namespace {

/// The middles of a piece's bases.
struct Eyes {
    explicit Eyes(std::span<const Stand> stands) {
        points.reserve(stands.size());
        Vec ahead;
        for (std::size_t i = 0; i < stands.size(); ++i) {
            const Stand& stand = stands[i];
            if (i == 0 || stand.pose.facing != stands[i - 1].pose.facing) {
                ahead = ahead_of(stand.pose.facing);
            }
            points.push_back(stand.pose.position - ahead * (stand.size.depth / 2));
            bounds.add(points.back());
        }
    }

    /// Adds the middles that bases would have in the gaps of a skirmish line.
    void fill_in(const Box& line, double base_width) {
        constexpr double most = 200;
        const double length = 2 * line.half_width - base_width;
        const int steps = static_cast<int>(std::min(most, length / base_width));
        for (int step = 1; step < steps; ++step) {
            points.push_back(line.centre + line.right * (length * step / steps - length / 2));
            bounds.add(points.back());
        }
    }

    std::vector<Vec> points;
    Bounds bounds;
};

/// Terrain between two pieces. It does not block the lines of a base that stands in it.
struct Screen {
    const Region* region = nullptr;
    std::array<std::vector<bool>, 2> holds;
};

/// Whether any of them blocks. The next line is most likely to be blocked by the same, so that one is put first.
template <class T, class Blocks>
bool any_blocks(std::vector<T>& blockers, const Blocks& blocks) {
    const auto found = std::ranges::find_if(blockers, blocks);
    if (found != blockers.end() && found != blockers.begin()) {
        std::iter_swap(found, blockers.begin());
    }
    return found != blockers.end();
}

bool has_clear_line(const std::array<Eyes, 2>& ends, std::vector<const Box*> bases,
                    const std::vector<const Region*>& regions) {
    std::vector<Screen> screens(regions.size());
    for (std::size_t i = 0; i < screens.size(); ++i) {
        screens[i].region = regions[i];
        const Bounds bounds = regions[i]->bounds().grown(noise);
        for (const std::size_t end : {0U, 1U}) {
            for (const Vec point : ends.at(end).points) {
                screens[i].holds.at(end).push_back(bounds.meets({point, point}) && regions[i]->contains(point));
            }
        }
    }
    for (std::size_t from = 0; from < ends[0].points.size(); ++from) {
        for (std::size_t to = 0; to < ends[1].points.size(); ++to) {
            const Segment line{ends[0].points[from], ends[1].points[to]};
            if (!any_blocks(bases, [&](const Box* base) { return touches(line, *base); }) &&
                !any_blocks(screens, [&](const Screen& screen) {
                    return !screen.holds[0][from] && !screen.holds[1][to] && screen.region->crossed_by(line);
                })) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

double stature_of(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject piece) {
    if (!ruleset.sight.stature) {
        return 0;
    }
    // With no battle around the piece, the expression cannot itself ask who sees whom.
    if (piece.holder == Holder::Character) {
        return (*ruleset.sight.stature)(PieceScope(ruleset, *battle.characters[piece.index]));
    }
    const UnitReport& laid = report.units[piece.index];
    return (*ruleset.sight.stature)(PieceScope(ruleset, *battle.units[piece.index], laid.formation, laid.measurements));
}

Sight::Sight(const Ruleset& ruleset, const Battle& battle, const Report& report)
    : ruleset_(ruleset), battle_(battle), report_(report) {
    std::vector<Bounds> bounds;
    for (const Terrain& terrain : *battle.terrain) {
        if (const TerrainType* type = ruleset.terrain.find(terrain.type); type && type->blocks_sight) {
            Obstacle& screen = screens_.emplace_back(&terrain.region);
            const double ground = terrain.height.value_or(type->height);
            if (type->rises && ruleset.sight.stature) {
                const double under = height_at(ruleset, *battle.terrain, terrain.region.bounds().centre());
                screen.height.top = std::max(ground, under) + *type->rises;
            } else if (ground > 0) {
                screen.height.ground = ground;
            }
            bounds.push_back(terrain.region.bounds());
        }
    }
    screen_index_ = SpatialIndex(bounds);
}

std::optional<std::size_t> Sight::own_unit(Subject piece) const {
    if (piece.holder == Holder::Unit) {
        return piece.index;
    }
    const Character& character = *battle_.characters[piece.index];
    return character.joined() ? battle_.unit_index(character.leads) : std::nullopt;
}

std::span<const Stand> Sight::stands_of(Subject piece) const {
    if (piece.holder == Holder::Unit && report_.units[piece.index].at) {
        return report_.units[piece.index].stands;
    }
    if (piece.holder == Holder::Character && report_.characters[piece.index].stand) {
        return {&*report_.characters[piece.index].stand, 1};
    }
    return {};
}

const Footprint* Sight::whole_lines(Subject piece) const {
    if (piece.holder != Holder::Unit || !battle_.stage) {
        return nullptr;
    }
    const UnitReport& unit = report_.units[piece.index];
    const bool skirmishes = unit.measurements.skirmishers > 0 || (unit.formation && unit.formation->screen);
    if (!skirmishes || !unit.at || unit.fault()) {
        return nullptr;
    }
    const auto [ground, is_new] = whole_lines_.try_emplace(piece.index);
    if (is_new) {
        ground->second = target_ground(unit);
    }
    return &ground->second;
}

Sight::Height Sight::height_of(Subject piece) const {
    if (!ruleset_.sight.stature) {
        return {};
    }
    if (const auto known = heights_.find(piece); known != heights_.end()) {
        return known->second;
    }
    const Box body = piece.holder == Holder::Unit ? report_.units[piece.index].body() : stands_of(piece).front().box();
    const double ground = height_at(ruleset_, *battle_.terrain, body.centre);
    try {
        return heights_[piece] = {ground, ground + std::max(0.0, stature_of(ruleset_, battle_, report_, piece))};
    } catch (const expr::Error&) {
        return {ground, ground}; // The check has a finding for it.
    }
}

std::vector<const Region*> Sight::screens(Height height) const {
    std::vector<const Region*> regions;
    for (const Obstacle& screen : screens_) {
        if (screen.blocks(height)) {
            regions.push_back(screen.region);
        }
    }
    return regions;
}

const std::vector<Box>& Sight::blocked_by(std::size_t unit, Height height) const {
    static const std::vector<Box> nothing;
    if (!ruleset_.sight.units_block || !report_.units[unit].at ||
        !within(height.top, height_of({Holder::Unit, unit}).top)) {
        return nothing;
    }
    const Footprint* lines = whole_lines({Holder::Unit, unit});
    return (lines ? *lines : report_.units[unit].footprint).parts();
}

bool Sight::sees(Subject from, Subject to) const {
    const auto eyes_of = [this](Subject piece) {
        Eyes eyes(stands_of(piece));
        if (whole_lines(piece)) {
            const UnitReport& unit = report_.units[piece.index];
            for (const Box& line : skirmish_lines(unit)) {
                eyes.fill_in(line, unit.stands.back().size.width);
            }
        }
        return eyes;
    };
    // In one order for both, so that rounding cannot let one see what the other does not.
    const std::array ends{eyes_of(std::min(from, to)), eyes_of(std::max(from, to))};
    if (ends[0].points.empty() || ends[1].points.empty()) {
        return false;
    }
    const auto looking = own_unit(from);
    const auto seen = own_unit(to);
    if (battle_.piece_at(to)->hidden || (seen && battle_.units[*seen]->hidden)) {
        return false;
    }
    Bounds area = ends[0].bounds;
    area.add(ends[1].bounds);
    // Every line between the two keeps this near to the one between their centres.
    const Segment axis{ends[0].bounds.centre(), ends[1].bounds.centre()};
    const double width = std::max(norm(ends[0].bounds.high - axis.from), norm(ends[1].bounds.high - axis.to));
    const Height height{std::max(height_of(from).ground, height_of(to).ground),
                        std::max(height_of(from).top, height_of(to).top)};
    std::vector<const Box*> bases;
    for (const std::size_t unit : report_.units_meeting(area.grown(noise))) {
        for (const Box& part : blocked_by(unit, height)) {
            if (unit != looking && unit != seen && touches(axis, part.grown(width))) {
                bases.push_back(&part);
            }
        }
    }
    std::vector<const Region*> regions;
    for (const std::size_t screen : screen_index_.meeting(area)) {
        const Region* region = screens_[screen].region;
        if (screens_[screen].blocks(height) && touches(axis, Box::of(region->bounds()).grown(width))) {
            regions.push_back(region);
        }
    }
    return has_clear_line(ends, std::move(bases), regions);
}

} // namespace sandtable::rules
