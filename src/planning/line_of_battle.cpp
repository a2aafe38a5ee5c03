#include "line_of_battle.hpp"

#include "ground_plan.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"

#include <random>

namespace sandtable::planning {
namespace {

using Use = GroundPlan::Use;

/// A piece's bases about its own pose.
struct Outline {
    std::vector<Box> bases;
    Box leader;
    Bounds bounds;
    std::optional<int> files;
};

Outline outline_of(const Arrangement& laid, std::optional<int> files = {}) {
    Outline outline{.leader = laid.stands[laid.leader_stand].box(), .files = files};
    for (const Stand& stand : laid.stands) {
        outline.bounds.add(outline.bases.emplace_back(stand.box()).bounds());
    }
    outline.bases = std::vector(Footprint(outline.bases, {}).parts());
    return outline;
}

struct Recruit {
    const Piece* piece = nullptr;
    const Unit* unit = nullptr;    ///< Null for a character.
    std::vector<Outline> outlines; ///< As it is, then at other widths that it may take.
    Ids carries;                   ///< The characters whose place it decides.
};

/// From the centre of the line outward.
enum class Station { Foot, Guns, Beasts, Horse, Staff };

/// A brigade with its commander last, or a piece on its own.
struct Body {
    std::vector<Recruit> recruits;
    Station station = Station::Staff;
    double width = 0;
    double area = 0;
};

Station station_of(const Ruleset& ruleset, const Unit& unit) {
    const TroopType* type = ruleset.types.find(unit.type);
    const Emblem emblem = type ? type->emblem : Emblem::Foot;
    return emblem == Emblem::Foot    ? Station::Foot
           : emblem == Emblem::Gun   ? Station::Guns
           : emblem == Emblem::Horse ? Station::Horse
                                     : Station::Beasts;
}

Recruit recruit_of(const Game& game, const Unit& unit, const Arrangement& laid) {
    Recruit recruit{&unit, &unit, {outline_of(laid)}};
    if (unit.files || unit.ranks || !laid.formation || laid.fault()) {
        return recruit;
    }
    // The narrowest and widest that it may be, and a few between.
    std::vector<int> widths = rules::legal_files(*game.ruleset, unit, *laid.formation);
    const int usual = laid.measurements.files;
    std::ranges::stable_sort(widths, {}, [&](int files) { return std::abs(files - usual); });
    for (std::size_t i = 1; i < widths.size(); ++i) {
        if (i < 5 || i % (widths.size() / 6 + 1) == 0 || i + 1 == widths.size()) {
            Unit other = unit;
            other.files = widths[i];
            const Tolerance tolerance = tolerance_of(*game.ruleset, game.battle);
            recruit.outlines.push_back(outline_of(rules::arrange(*game.ruleset, other, tolerance), widths[i]));
        }
    }
    return recruit;
}

std::vector<Body> bodies_of(const Game& game, const Report& report, const std::string& side) {
    std::vector<Body> bodies;
    std::map<std::string, std::size_t> places;
    const auto body_for = [&](const std::string& id) -> Body& {
        const auto [place, fresh] = places.try_emplace(id, bodies.size());
        return fresh ? bodies.emplace_back() : bodies[place->second];
    };
    std::map<std::string, Ids> joined;
    for (const auto& character : game.battle.characters) {
        if (character->joined()) {
            joined[character->leads].push_back(character->id);
        }
    }
    for (std::size_t i = 0; i < report.units.size(); ++i) {
        if (const Unit& unit = *game.battle.units[i]; unit.side == side && !unit.on_table()) {
            const Ids& carries = joined[unit.id];
            Body& body = body_for(!unit.brigade.empty() ? unit.brigade : carries.empty() ? unit.id : carries.front());
            Recruit& recruit = body.recruits.emplace_back(recruit_of(game, unit, report.units[i]));
            recruit.carries = carries;
            const Size size = recruit.outlines.front().bounds.size();
            body.station = std::min(body.station, station_of(*game.ruleset, unit));
            body.width += size.width;
            body.area += size.width * size.depth;
        }
    }
    for (const auto& character : game.battle.characters) {
        if (character->side == side && !character->at && !character->joined()) {
            const Box base = Box::at({}, character->base.value_or(game.ruleset->characters.base));
            body_for(character->id)
                .recruits.push_back({&*character, nullptr, {{{base}, base, base.bounds()}}, {character->id}});
        }
    }
    return bodies;
}

/// One attempt at placing every body.
class Parade {
public:
    Parade(const Game& game, const Report& report, GroundPlan ground, double facing)
        : game_(game), ground_(std::move(ground)), facing_(facing) {
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            if (const Footprint& footprint = report.units[i].footprint; !footprint.empty()) {
                ground_.take(ground_.local(footprint.hull()), Use::Unit);
                brigades_[game.battle.units[i]->brigade].members.push_back(footprint);
            }
        }
        for (std::size_t i = 0; i < report.characters.size(); ++i) {
            if (const Footprint& footprint = report.characters[i].footprint; !footprint.empty()) {
                ground_.take(ground_.local(footprint.hull()), Use::Character);
                brigades_[game.battle.characters[i]->id].leader = footprint;
            }
        }
    }

    [[nodiscard]] const std::vector<Posting>& postings() const { return postings_; }

    /// Places it as near to `x` on the front line as it will go whole or, failing that, as much of it as will.
    void place(const Body& body, double x) {
        const Bounds& extent = ground_.extent();
        const std::size_t before = postings_.size();
        const Vec wished{x, extent.low.y + (body.station == Station::Staff ? line_depth_ : 0)};
        Vec best = wished;
        std::size_t most = 0;
        constexpr int columns = 7;
        for (int start = -1; start < (body.recruits.size() > 1 ? 2 * columns : 0); ++start) {
            const int row = start / columns;
            const Vec at = start < 0 ? wished
                                     : extent.low + Vec{extent.size().width * (start % columns) / (columns - 1),
                                                        extent.size().depth * row / 2};
            const std::size_t mark = ground_.mark();
            const auto brigades = brigades_of(body);
            place_from(body, at);
            const std::size_t placed = postings_.size() - before;
            if (placed == body.recruits.size() || placed == 0) {
                return;
            }
            best = placed > most ? at : best;
            most = std::max(most, placed);
            ground_.give_back(mark);
            postings_.resize(before);
            for (const auto& [id, brigade] : brigades) {
                brigades_[id] = brigade;
            }
        }
        place_from(body, best);
    }

private:
    struct Brigade {
        std::vector<Footprint> members;
        Footprint leader;
    };
    /// The piece, or the commander in it, must be within `limit` of one of these.
    struct Tie {
        std::span<const Footprint> to;
        std::optional<double> limit;
        bool from_leader = false;
    };

    std::map<std::string, Brigade> brigades_of(const Body& body) {
        std::map<std::string, Brigade> touched;
        for (const Recruit& recruit : body.recruits) {
            for (const std::string& id : recruit.carries) {
                touched.try_emplace(id, brigades_[id]);
            }
            if (recruit.unit && !recruit.unit->brigade.empty()) {
                touched.try_emplace(recruit.unit->brigade, brigades_[recruit.unit->brigade]);
            }
        }
        return touched;
    }

    std::vector<Tie> ties_of(const Recruit& recruit) {
        const auto limit = [](double range) { return range < unbounded ? std::optional(range) : std::nullopt; };
        const std::string own = recruit.unit ? recruit.unit->brigade : "";
        std::vector<Tie> ties;
        if (const Brigade& brigade = brigades_[own]; !own.empty() && !brigade.members.empty()) {
            ties.push_back({brigade.members, limit(ranges_.to_unit)});
        } else if (!own.empty() && !brigade.leader.empty()) {
            ties.push_back({{&brigade.leader, 1}, limit(ranges_.to_leader)});
        }
        for (const std::string& id : recruit.carries) {
            if (id != own && !brigades_[id].members.empty()) {
                ties.push_back({brigades_[id].members, limit(ranges_.to_leader), true});
            }
        }
        return ties;
    }

    [[nodiscard]] Pose pose_at(const Outline& outline, const Bounds& place) const {
        return {ground_.frame().to_table(place.low - outline.bounds.low), facing_};
    }

    [[nodiscard]] bool holds(const Tie& tie, const Outline& outline, const Bounds& place) const {
        if (!tie.limit) {
            return true;
        }
        const Footprint own(tie.from_leader ? std::span(&outline.leader, 1) : std::span(outline.bases),
                            pose_at(outline, place));
        const Bounds reach = own.bounds().grown(*tie.limit);
        return std::ranges::any_of(tie.to, [&](const Footprint& other) {
            return reach.meets(other.bounds()) && shortest_line(own, other, *tie.limit);
        });
    }

    std::optional<Bounds> place_one(const Recruit& recruit, Vec at) {
        constexpr double keep_in_line = 14;
        constexpr std::size_t most_neighbours = 12;
        const std::vector<Tie> ties = ties_of(recruit);
        GroundPlan::Wish wish{.use = recruit.unit ? Use::Unit : Use::Character,
                              .at = at,
                              .depth_weight = recruit.unit ? keep_in_line : 3};
        Bounds around;
        for (const Tie& tie : ties) {
            for (const Footprint& other : tie.to.last(std::min(tie.to.size(), most_neighbours))) {
                around.add(wish.beside.emplace_back(ground_.local(other.hull())));
            }
            if (tie.limit && tie.to.size() <= most_neighbours) {
                wish.touching = around.grown(*tie.limit + 1);
            }
        }
        if (!around.empty()) {
            wish.at = recruit.unit ? Vec{at.x, around.low.y} : Vec{around.centre().x, around.high.y + 10};
        }
        for (const Outline& outline : recruit.outlines) {
            wish.size = outline.bounds.size();
            const auto place = ground_.find(wish, [&](const Bounds& spot) {
                return std::ranges::all_of(ties, [&](const Tie& tie) { return holds(tie, outline, spot); });
            });
            if (!place) {
                continue;
            }
            const Pose pose = pose_at(outline, *place);
            ground_.take(*place, wish.use);
            postings_.push_back({recruit.piece->id, pose, outline.files});
            if (recruit.unit && !recruit.unit->brigade.empty()) {
                brigades_[recruit.unit->brigade].members.emplace_back(outline.bases, pose);
            }
            for (const std::string& id : recruit.carries) {
                brigades_[id].leader = Footprint({&outline.leader, 1}, pose);
            }
            return place;
        }
        return std::nullopt;
    }

    void place_from(const Body& body, Vec at) {
        const Unit* host = nullptr;
        for (const Recruit& recruit : body.recruits) {
            const auto place = place_one(recruit, at);
            if (place && recruit.unit) {
                host = host ? host : recruit.unit;
                if (body.station < centre_) {
                    centre_ = body.station;
                    line_depth_ = place->size().depth + 20;
                }
            } else if (!place && !recruit.unit && host) {
                postings_.push_back({.id = recruit.piece->id, .joins = host->id});
            }
        }
    }

    const Game& game_;
    Ranges ranges_ = rules::strictest_ranges(*game_.ruleset, game_.battle);
    GroundPlan ground_;
    double facing_;
    Station centre_ = Station::Staff; ///< The most central kind of body placed so far, which the staff stand behind.
    double line_depth_ = 0;
    std::map<std::string, Brigade> brigades_;
    std::vector<Posting> postings_;
};

/// Foot in the centre and horse on the wings, which go first if the line will be longer than the zone.
void form_line(Parade& parade, std::vector<Body> bodies, const Bounds& extent, double gap, const std::string& general) {
    double length = 0;
    for (const Body& body : bodies) {
        length += body.station == Station::Staff ? 0 : body.width + gap * static_cast<double>(body.recruits.size());
    }
    const bool crowded = length > extent.size().width * 0.9;
    std::ranges::stable_sort(bodies, {}, [&](const Body& body) {
        return std::tuple(!crowded || body.station != Station::Horse, body.station,
                          body.recruits.back().piece->id != general, -body.width);
    });
    // A general on his own takes his place behind the centre before a second line can fill it.
    const auto centre = std::ranges::find_if(bodies, [](const Body& body) { return body.station < Station::Horse; });
    const auto chief = std::ranges::find(bodies, Station::Staff, &Body::station);
    if (centre < chief && chief != bodies.end() && chief->recruits.back().piece->id == general) {
        std::rotate(centre + 1, chief, chief + 1);
    }
    const auto staff = static_cast<double>(std::ranges::count(bodies, Station::Staff, &Body::station));
    const double staff_step = std::min(length, extent.size().width) / (staff + 2);
    double left = 0;
    double right = 0;
    int officers = 0;
    for (const Body& body : bodies) {
        double x = 0;
        if (body.station == Station::Staff) {
            const int steps = ++officers / 2;
            x = staff_step * (officers % 2 == 0 ? steps : -steps);
        } else if (body.station == Station::Horse) {
            const bool to_right = right <= left;
            (to_right ? right : left) += body.width;
            x = (to_right ? 1 : -1) * (crowded ? extent.high.x : length / 2 - body.width / 2);
        }
        parade.place(body, x);
    }
}

} // namespace

std::vector<Posting> draw_up(const Game& game, const Report& report, const std::string& side, const Bounds& zone,
                             double facing, Packing packing) {
    std::vector<Body> bodies = bodies_of(game, report, side);
    std::size_t wanted = 0;
    for (const Body& body : bodies) {
        wanted += body.recruits.size();
    }
    const Ruleset& ruleset = *game.ruleset;
    const Ranges ranges = rules::strictest_ranges(ruleset, game.battle);
    const double least_gap = ruleset.minimum_gap ? ranges.gap + 0.1 : 0;
    const double reach = ranges.to_unit;
    // Any nearer and a character would be leading the unit that he stands by.
    const double untouched = tolerance_of(ruleset, game.battle).length + 1;
    const auto general = report.generals[game.battle.side(side) - game.battle.sides.data()];
    GroundPlan ground(game, zone, facing);

    // First a roomy line, then a close one, then packing with the largest first, then packing in other orders.
    std::vector<Posting> best;
    std::minstd_rand random(1); // The same battle always deploys the same.
    const int attempts = packing == Packing::Forbidden ? 2 : wanted > 300 ? 3 : wanted > 80 ? 5 : 12;
    for (int attempt = 0; attempt < attempts && best.size() < wanted; ++attempt) {
        const double gap = std::max(least_gap, std::min(attempt == 0 ? 20.0 : attempt == 1 ? 5.0 : 0.0, reach / 2));
        ground.keep_gaps(gap, std::max(untouched, attempt == 0 ? 10.0 : 0.0));
        Parade parade(game, report, ground, facing);
        if (attempt < 2) {
            form_line(parade, bodies, ground.extent(), gap, general ? game.battle.characters[*general]->id : "");
        } else {
            std::ranges::stable_sort(bodies, std::greater(), &Body::area);
            for (std::size_t i = 1; attempt > 2 && i < bodies.size(); ++i) {
                std::swap(bodies[i], bodies[random() % (i + 1)]);
            }
            for (const Body& body : bodies) {
                parade.place(body, ground.extent().low.x);
            }
        }
        if (parade.postings().size() > best.size()) {
            best = parade.postings();
        }
    }
    return best;
}

} // namespace sandtable::planning
