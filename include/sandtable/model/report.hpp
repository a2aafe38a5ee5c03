#pragma once

#include "sandtable/geometry/footprint.hpp"
#include "sandtable/geometry/spatial_index.hpp"
#include "sandtable/model/pieces.hpp"

namespace sandtable {

/// The codes of the findings that the engine raises. A ruleset may add warnings of its own.
namespace code {
inline constexpr std::string_view formation_not_allowed = "formation-not-allowed";
inline constexpr std::string_view formation_shape = "formation-shape";
inline constexpr std::string_view formation_depleted = "formation-depleted";
inline constexpr std::string_view overlap = "overlap";
inline constexpr std::string_view off_table = "off-table";
inline constexpr std::string_view outside_zone = "outside-zone";
inline constexpr std::string_view too_close = "too-close";
inline constexpr std::string_view command_side = "command-side";
inline constexpr std::string_view command_race = "command-race";
inline constexpr std::string_view command_animal = "command-animal";
inline constexpr std::string_view command_capacity = "command-capacity";
inline constexpr std::string_view out_of_command = "out-of-command";
inline constexpr std::string_view brigade_too_small = "brigade-too-small";
inline constexpr std::string_view brigade_mix = "brigade-mix";
inline constexpr std::string_view brigade_gap = "brigade-gap";
inline constexpr std::string_view brigade_leader_gap = "brigade-leader-gap";
inline constexpr std::string_view brigade_split = "brigade-split";
inline constexpr std::string_view direct_refused = "direct-refused";
inline constexpr std::string_view direct_ambiguous = "direct-ambiguous";
inline constexpr std::string_view leader_place = "leader-place";
inline constexpr std::string_view no_crossing = "no-crossing";
inline constexpr std::string_view may_not_halt = "may-not-halt";
inline constexpr std::string_view unknown_id = "unknown-id";
inline constexpr std::string_view unknown_key = "unknown-key";
inline constexpr std::string_view rule_failed = "rule-failed";
inline constexpr std::string_view missing_value = "missing-value";
inline constexpr std::string_view close_call = "too-close-to-call";
inline constexpr std::string_view bad_scenario = "scenario";
inline constexpr std::string_view early_arrival = "early-arrival";

inline constexpr std::string_view over_points = "over-points";
inline constexpr std::array all{
    formation_not_allowed, formation_shape, formation_depleted, overlap,          off_table,
    outside_zone,          too_close,       command_side,       command_race,     command_animal,
    command_capacity,      out_of_command,  brigade_too_small,  brigade_mix,      brigade_gap,
    brigade_leader_gap,    brigade_split,   direct_refused,     direct_ambiguous, leader_place,
    no_crossing,           may_not_halt,    unknown_id,         unknown_key,      rule_failed,
    missing_value,         close_call,      bad_scenario,       early_arrival,    over_points};
/// The `detail` of a close call on whether two pieces touch. That of any other is the code of the breach.
inline constexpr std::string_view touching = "contact";
} // namespace code

struct Finding {
    std::string_view code; ///< Points into `code::` or the ruleset.
    Severity severity = Severity::Error;
    Ids subjects;
    Message message;
    std::optional<Citation> citation;
    std::optional<double> measured;
    std::optional<double> limit;
    std::optional<Segment> line; ///< The measure to draw.
    std::vector<Box> places;     ///< The bases at fault, where it is not the whole piece.
    std::string detail;          ///< Tells apart findings with one code and the same subjects.
    bool accepted = false;       ///< By the umpire; it then counts as a warning.

    /// The same from one check to the next, however the measure changes.
    [[nodiscard]] std::string key() const;
};

struct Stand {
    Pose pose;
    Size size;
    Role role = Role::Troop;
    bool skirmisher = false;
    [[nodiscard]] Box box() const { return Box::at(pose, size); }
    bool operator==(const Stand&) const = default;
};

/// The numbers that describe how a unit stands.
struct Measurements {
    int count = 0;
    int skirmishers = 0;
    int files = 0; ///< 0 where the bases are not in ranks and files.
    int front = 0; ///< Bases along the front.
    bool open = false;
    Size size;             ///< Frontage and depth of the formed body.
    std::vector<int> rows; ///< The bases in each rank, where the ranks differ in width.
    int empty_places = 0;  ///< In the last of those.
    int characters = 0;    ///< That fill a place among the formed bases.

    [[nodiscard]] int formed() const { return count - skirmishers + characters; }
    [[nodiscard]] int ranks() const {
        return files > 0 ? (formed() + files - 1) / files : static_cast<int>(rows.size());
    }
    [[nodiscard]] int full_ranks() const { return files > 0 ? formed() / files : ranks() - (empty_places > 0 ? 1 : 0); }
    /// The bases of the front rank, and at each end of every other; all of them where there are no ranks.
    [[nodiscard]] int outside() const;
};

/// How a unit stands, laid out from its formation or read from its loose stands.
struct Arrangement {
    const Formation* formation = nullptr; ///< Null where it has none that the ruleset knows.
    Measurements measurements;
    std::vector<const Formation*> matches;
    std::optional<Pose> at;
    std::vector<Stand> stands;           ///< On the table; in reserve, as they would be at the origin.
    std::vector<Stand> character_places; ///< Where characters take up room; these are not among `stands`.
    std::size_t leader_stand = 0;        ///< The one that a character stands on, where he takes up none.
    Footprint footprint;                 ///< Empty in reserve.
    bool made = false;                   ///< Its bases make its formation.
    std::vector<Finding> findings;

    /// Where a character on a base of size `own` stands once he has joined it, after `earlier` others: in the front
    /// rank, inside a formation that faces outward or rides in a ring, or at the right hand of a single model.
    [[nodiscard]] Stand place_of_character(std::size_t earlier = 0, Size own = CharacterDefaults().base) const;
    /// The rectangle around the formed bases.
    [[nodiscard]] Box body() const { return Box::at(at.value_or(Pose{}), measurements.size); }
    /// The first of its findings that is an error.
    [[nodiscard]] const Finding* fault() const;
};

enum class Control { None, Brigade, Direct };
constexpr auto spellings(Control /*unused*/) {
    return words("none", "brigade", "direct");
}

struct FactValue {
    double value = 0;
    bool assumed = false;
    bool known = true;
};
/// In the order of the ruleset's facts. Those that are of another holder are zero.
using FactValues = std::vector<FactValue>;

/// The ruleset's distances as they come out for one unit.
struct Ranges {
    double to_unit = unbounded; ///< Of its brigade.
    double to_leader = unbounded;
    double radius = unbounded;
    double gap = 0;
    bool operator==(const Ranges&) const = default;
};

struct UnitReport : Arrangement {
    std::optional<Control> control; ///< Unset where the ruleset has no command rules.
    std::optional<std::size_t> controller;
    FactValues facts;
    Ranges ranges;
};

struct CharacterReport {
    std::optional<Stand> stand; ///< Unset in reserve.
    Footprint footprint;
    std::optional<std::size_t> directs;
    std::vector<std::size_t> members; ///< The units assigned to his brigade, whether or not they may be.
    int capacity_used = 0;
    FactValues facts;
};

/// A distance that holds a brigade together, or fails to.
struct Link {
    std::size_t commander = 0;
    Segment line;
    double limit = 0;

    [[nodiscard]] bool holds() const { return within(line.length(), limit); }
};

/// What `rules::check` works out from a battle: where every base stands, who controls each unit, the ruleset's facts,
/// and the findings. It describes that one battle and no later one. Its lists are in the order of the battle's own, and
/// its pointers lead into the ruleset, which must outlive it.
struct Report {
    std::vector<Finding> findings; ///< Errors first.
    std::size_t errors = 0;        ///< Counts those beyond the listed findings too, as does `warnings`.
    std::size_t warnings = 0;
    std::vector<UnitReport> units;
    std::vector<CharacterReport> characters;
    std::vector<std::optional<std::size_t>> generals; ///< For each side.
    std::vector<FactValues> side_facts;
    std::vector<Link> links;
    SpatialIndex index; ///< Of the pieces on the table, numbered units first and then characters.

    /// The units whose bounds meet an area, in order.
    [[nodiscard]] std::vector<std::size_t> units_meeting(const Bounds& area) const;
    [[nodiscard]] bool legal() const { return errors == 0; }
    [[nodiscard]] std::size_t unlisted() const { return errors + warnings - findings.size(); }
    /// "Legal", "Legal, with 1 warning" or "2 problems and 1 warning".
    [[nodiscard]] std::string verdict() const;
};

} // namespace sandtable
