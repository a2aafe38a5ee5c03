#pragma once

#include "sandtable/model/message.hpp"

// The fields and the answers of the quick check.
namespace sandtable::messages::quick {

inline constexpr auto how_many = wording("rules", "How many").with();
inline constexpr auto how_wide = wording("rules", "How wide").with();
inline constexpr auto any_width = wording("rules", "any").with();
inline constexpr auto spread_out = wording("rules", "Open order").with();
inline constexpr auto formation = wording("rules", "Formation").with();
inline constexpr auto troops = wording("rules", "Troops").with();
inline constexpr auto their_race = wording("rules", "Their race").with();
inline constexpr auto their_kind = wording("rules", "Their kind").with();
inline constexpr auto weapon = wording("rules", "Weapon").with();
inline constexpr auto leader = wording("rules", "Leader").with();
inline constexpr auto leader_race = wording("rules", "Leader's race").with();
inline constexpr auto skill = wording("rules", "His skill").with();
inline constexpr auto skill_kind = wording("rules", "Which is for").with();
inline constexpr auto every_kind = wording("rules", "every kind").with();
inline constexpr auto item = wording("rules", "His item").with();
inline constexpr auto army = wording("rules", "Army").with();
inline constexpr auto any_army = wording("rules", "Any troops").with();
inline constexpr auto units = wording("rules", "Units").with();
inline constexpr auto numbered_unit = wording("rules", "Unit {number}").with("number");
inline constexpr auto gap_to_unit = wording("rules", "Gap to unit {number}").with("number");
inline constexpr auto leader_gap = wording("rules", "Leader's gap").with();
inline constexpr auto leader_by = wording("rules", "To the nearest:").with();
inline constexpr auto stat_of_piece = wording("rules", "{stat} of {piece}").with("stat", "piece");
inline constexpr auto none = wording("rules", "None").with();
inline constexpr auto usual = wording("rules", "as usual").with();
inline constexpr auto flag_on = wording("rules", "Yes").with();
inline constexpr auto flag_off = wording("rules", "No").with();

inline constexpr auto these_troops = wording("rules", "these troops").with();
inline constexpr auto the_leader = wording("rules", "the leader").with();
inline constexpr auto nearest_legal = wording("rules", "Nearest legal").with();

inline constexpr auto cannot_say = wording("rules", "No answer yet").with();
inline constexpr auto bad_length =
    wording("rules", "{field}: type a length from 0 to {most}, such as 4.5, 45 mm or 1 1/2 in.").with("field", "most");
inline constexpr auto bad_number =
    wording("rules", "{field}: type a whole number from {least} to {most}.").with("field", "least", "most");
inline constexpr auto bad_value = wording("rules", "{field}: it must be {wanted}.").with("field", "wanted");
inline constexpr auto too_wide = wording("rules", "{count} cannot stand {files} wide.").with("count", "files");

inline constexpr auto legal = wording("rules", "Legal").with();
inline constexpr auto not_legal = wording("rules", "Not legal").with();
inline constexpr auto stand_in = wording("rules", "As they stand, they are in {formations}.").with("formations");
inline constexpr auto stand_in_none =
    wording("rules", "As they stand, they make no formation that they may use.").with();
inline constexpr auto nearest_is = wording("rules", "The nearest that is legal is {layout}.").with("layout");

inline constexpr auto may_lead = wording("rules", "He may lead them").with();
inline constexpr auto may_not_lead = wording("rules", "He may not lead them").with();
inline constexpr auto only_directly = wording("rules", "Only directly, and not in a brigade").with();
inline constexpr auto only_in_brigade = wording("rules", "Only in a brigade, and not directly").with();
inline constexpr auto follow = wording("rules", "{unit} will follow {character}.").with("unit", "character");

inline constexpr auto in_command = wording("rules", "In command").with();
inline constexpr auto not_in_command = wording("rules", "Not in command").with();
inline constexpr auto some_out =
    plural_wording("rules", "{n|Unit|Units} {numbers} {n|is|are} out of command").with("n", "numbers");
inline constexpr auto tightest_gap =
    wording("rules", "The gap nearest to its limit is {gap}; the limit is {limit}.").with("gap", "limit");
inline constexpr auto no_distances = wording("rules", "He may lead these units, at any distance.").with();
inline constexpr auto leads_directly = wording("rules", "He touches {unit}, and so leads them directly.").with("unit");
inline constexpr auto gap_taken_to =
    wording("rules",
            "His gap is measured to {unit}, since a unit that is out of command cannot link him to the others.")
        .with("unit");
inline constexpr auto radius_may_reach =
    wording("rules", "A unit that is out of the brigade may still be within the command radius.").with();

} // namespace sandtable::messages::quick
