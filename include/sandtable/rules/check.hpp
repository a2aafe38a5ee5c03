#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// What is so and what is wrong. Pure; the report points into `ruleset`.
[[nodiscard]] Report check(const Ruleset& ruleset, const Battle& battle);

/// The ground that a unit or character covers; null if there is no such piece, and empty in reserve.
[[nodiscard]] const Footprint* footprint_of(const Battle& battle, const Report& report, std::string_view id);
/// Where a piece stands, if it is on the table.
[[nodiscard]] std::optional<Pose> pose_of(const Battle& battle, const Report& report, std::string_view id);

/// A fact or a reminder about a unit, in words.
struct Remark {
    Message message;
    Citation citation;
    bool reminder = false;
};
/// What the ruleset has to say about a unit.
[[nodiscard]] std::vector<Remark> remarks_on(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                             std::size_t unit);
/// "10 figures in line, 5 wide and 2 deep, open order"
[[nodiscard]] Message formation_phrase(const Ruleset& ruleset, const Unit& unit, const Arrangement& arrangement);
[[nodiscard]] inline std::string describe_formation(const Ruleset& ruleset, const Unit& unit,
                                                    const Arrangement& arrangement) {
    return formation_phrase(ruleset, unit, arrangement).display();
}
/// Who leads the unit and what state it is in, as phrases: "in Maud's brigade", "disordered".
[[nodiscard]] std::vector<std::string> describe_state(const Ruleset& ruleset, const Battle& battle,
                                                      const Report& report, std::size_t unit);
/// How far the unit may move by order in this whole turn, where an allowance is known.
[[nodiscard]] std::optional<double> move_allowance(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                   std::size_t unit);

} // namespace sandtable::rules
