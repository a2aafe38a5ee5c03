#include "sandtable/planning/snap.hpp"

#include <set>

namespace sandtable::planning {
namespace {

/// A lone unit within this many degrees of another is turned to lie flush with it.
constexpr double flush_angle = 6;

struct Neighbour {
    const Piece* piece;
    const Footprint* footprint;
    const UnitReport* unit;   ///< Null for a character.
    std::string_view brigade; ///< That it is in or commands.
};

/// How far apart two pieces of one brigade may be.
double limit_between(const Neighbour& one, const Neighbour& other) {
    if (one.unit && other.unit) {
        return std::max(one.unit->ranges.to_unit, other.unit->ranges.to_unit);
    }
    const UnitReport* unit = one.unit ? one.unit : other.unit;
    return unit ? unit->ranges.to_leader : unbounded;
}

class Snapper {
public:
    Snapper(const Game& game, const Report& report, const Ids& ids, Vec shift, double reach)
        : ruleset_(*game.ruleset), shift_(shift), reach_(reach) {
        const std::set<std::string_view> moving(ids.begin(), ids.end());
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            if (const Unit& unit = *game.battle.units[i]; unit.on_table()) {
                (moving.contains(unit.id) ? moving_ : still_)
                    .push_back({&unit, &report.units[i].footprint, &report.units[i], unit.brigade});
            }
        }
        for (std::size_t i = 0; i < report.characters.size(); ++i) {
            const Character& character = *game.battle.characters[i];
            if (report.characters[i].stand && !(character.joined() && moving.contains(character.leads))) {
                (moving.contains(character.id) ? moving_ : still_)
                    .push_back({&character, &report.characters[i].footprint, nullptr, character.id});
            }
        }
    }

    [[nodiscard]] Snap best() const {
        constexpr std::size_t most_snapped = 40;
        if (moving_.size() <= most_snapped) {
            for (const auto find : {&Snapper::flank, &Snapper::contact, &Snapper::brigade_distance}) {
                if (const auto found = (this->*find)()) {
                    return *found;
                }
            }
        }
        return {{shift_}};
    }

private:
    /// Of the snaps that `offer` makes for pairs of pieces within `range`, the one that needs the least correction.
    template <class Offer>
    [[nodiscard]] std::optional<Snap> least_of(double range, const Offer& offer) const {
        std::optional<Snap> found;
        double least = reach_;
        for (const Neighbour& own : moving_) {
            const Bounds near =
                Bounds{own.footprint->bounds().low + shift_, own.footprint->bounds().high + shift_}.grown(range);
            for (const Neighbour& other : still_) {
                if (near.meets(other.footprint->bounds())) {
                    offer(own, other, [&](double correction, const Motion& motion, SnapKind kind) {
                        if (correction <= least) {
                            least = correction;
                            found = Snap{motion, kind, other.piece->id};
                        }
                    });
                }
            }
        }
        return found;
    }

    [[nodiscard]] std::optional<Snap> flank() const {
        return least_of(reach_, [this](const Neighbour& own, const Neighbour& other, const auto& offer) {
            if (!own.unit || !other.unit) {
                return;
            }
            const double turn = turn_between(own.unit->at->facing, other.unit->at->facing);
            if (std::abs(turn) > (moving_.size() == 1 ? flush_angle : noise)) {
                return;
            }
            for (const std::size_t side : {0U, 1U}) {
                const Vec corner = own.unit->body().corners().at(side);
                const Vec meets = other.unit->body().corners().at(1 - side);
                offer(norm(meets - corner - shift_), {meets - corner, corner, std::abs(turn) < 1e-9 ? 0 : turn},
                      SnapKind::Flank);
            }
        });
    }

    [[nodiscard]] std::optional<Snap> contact() const {
        return least_of(reach_, [this](const Neighbour& own, const Neighbour& other, const auto& offer) {
            const Footprint moved = own.footprint->moved({shift_});
            const auto line = shortest_line(moved, *other.footprint, reach_);
            if (!line) {
                return;
            }
            const Vec way = line->length() > 0 ? line->to - line->from : way_out(moved.hull(), other.footprint->hull());
            offer(norm(way), {shift_ + way}, SnapKind::Contact);
        });
    }

    [[nodiscard]] std::optional<Snap> brigade_distance() const {
        if (!ruleset_.brigade) {
            return std::nullopt;
        }
        double range = 0;
        for (const auto* pieces : {&moving_, &still_}) {
            for (const Neighbour& piece : *pieces) {
                for (const double limit :
                     {limit_between(piece, piece), piece.unit ? piece.unit->ranges.to_leader : 0}) {
                    range = std::max(range, limit == unbounded ? 0 : limit);
                }
            }
        }
        return least_of(range + reach_, [&](const Neighbour& own, const Neighbour& other, const auto& offer) {
            const double limit = limit_between(own, other);
            if (limit == unbounded || own.brigade.empty() || own.brigade != other.brigade) {
                return;
            }
            // Stepping back from one base can bring another nearer, so the step is repeated until it is exact.
            Vec shift = shift_;
            for (int tries = 0; tries < 4; ++tries) {
                const Segment line = *shortest_line(own.footprint->moved({shift}), *other.footprint);
                if (std::abs(line.length() - limit) < noise / 10) {
                    offer(norm(shift - shift_), {shift}, SnapKind::BrigadeDistance);
                    return;
                }
                if (line.length() > 0) {
                    shift = shift + (line.to - line.from) * (1 - limit / line.length());
                }
            }
        });
    }

    const Ruleset& ruleset_;
    Vec shift_;
    double reach_;
    std::vector<Neighbour> moving_;
    std::vector<Neighbour> still_;
};

} // namespace

Snap snap(const Game& game, const Report& report, const Ids& moving, Vec shift, double reach) {
    return Snapper(game, report, moving, shift, reach).best();
}

} // namespace sandtable::planning
