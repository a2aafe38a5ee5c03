#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// What can be read off the table: distances, arcs, and what a unit stands in or touches.
namespace sandtable::rules {

/// The shortest line between two pieces or points. Unset if a piece is not on the table.
[[nodiscard]] std::optional<Segment> line_between(const Battle& battle, const Report& report, const Anchor& from,
                                                  const Anchor& to);

/// A distance, with as many decimals as tell it from a limit of the rules or a round number that it just misses.
[[nodiscard]] std::string distance_text(const Ruleset& ruleset, double length, LengthUnit unit);

/// The same between two ends, with the error of any piece that a photograph placed: "5.2 cm ± 0.3 cm".
[[nodiscard]] std::string measure_text(const Ruleset& ruleset, const Battle& battle, const PinnedMeasure& measure,
                                       double length, LengthUnit unit);

enum class Arc { Front, LeftFlank, RightFlank, Rear };
constexpr auto spellings(Arc /*unused*/) {
    return words("front", "left flank", "right flank", "rear");
}

/// "front", "flank" or "rear".
[[nodiscard]] std::string arc_word(Arc arc);
/// The arcs are split by lines at 45 degrees from the body's corners. A point on one is in the arc nearer the front.
[[nodiscard]] Arc arc_at(const Box& body, Vec point);
/// Whether any part of a target is in one of the body's arcs, which is what an arc of fire asks.
[[nodiscard]] bool reaches_into(const Box& body, Arc arc, const Footprint& target);
/// Each rank of a unit's skirmishers as one strip, from end stand to end stand.
[[nodiscard]] std::vector<Box> skirmish_lines(const Arrangement& unit);
/// The ground on which a unit can be shot at: its bases, and the whole length of its skirmish lines.
[[nodiscard]] Footprint target_ground(const Arrangement& unit);
/// The fact, if a ruleset has it, that says whether a unit has flanks and a rear.
inline constexpr std::string_view has_flanks_fact = "has_flanks";
/// Whether the unit has flanks and a rear; it has unless the ruleset says otherwise.
[[nodiscard]] bool has_flanks(const Ruleset& ruleset, const UnitReport& unit);
/// The piece's arc in which a point or the middle of a piece lies: always the front if it has no flanks.
/// Unset if either is not on the table.
[[nodiscard]] std::optional<Arc> arc_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                        Subject piece, const Anchor& other);

/// The ids of the terrain types that the unit stands in or has crossed this turn, and of the circumstances that an
/// enemy touching it shows.
[[nodiscard]] Ids circumstances_shown(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                      std::size_t unit);

} // namespace sandtable::rules
