#pragma once

#include "sandtable/model/message.hpp"

// Giving orders, holding units to them, and carrying them out.
namespace sandtable::messages {

inline constexpr auto against_order =
    wording("rules", "The order of {unit} is \"{order}\", which does not allow that.").with("unit", "order");
inline constexpr auto still_needs_order = wording("rules", "{unit} have no order yet.").with("unit");
inline constexpr auto may_reorder = wording("rules", "{unit} may change their order.").with("unit");
inline constexpr auto still_to_carry_out = wording("rules", "{unit} have yet to carry out their order.").with("unit");
inline constexpr auto order_given = wording("rules", "{unit} are given an order.").with("unit");
inline constexpr auto order_taken_back = wording("rules", "{unit} have no order now.").with("unit");
inline constexpr auto order_revealed = wording("rules", "The order of {unit} is \"{order}\".").with("unit", "order");
inline constexpr auto order_stands = wording("rules", "{unit} are given no new order.").with("unit");
inline constexpr auto order_alone =
    wording("rules", "{unit} cannot have \"{order}\" together with another order.").with("unit", "order");
inline constexpr auto orders_clash =
    wording("rules", "{unit} cannot have \"{order}\" together with \"{other}\".").with("unit", "order", "other");
inline constexpr auto order_not_by_choice = wording("rules", "No player gives the order \"{order}\".").with("order");
inline constexpr auto order_needs_enemy = wording("rules", "{unit} have no enemy to charge.").with("unit");
inline constexpr auto no_enemy_ahead =
    wording("rules", "{unit} have no enemy ahead of them for the order \"{order}\".").with("unit", "order");
inline constexpr auto order_not_due =
    wording("rules", "The phase \"{phase}\" does not allow {unit} to carry out \"{order}\".")
        .with("phase", "unit", "order");
inline constexpr auto cannot_wheel_toward =
    wording("rules", "{unit} cannot wheel far enough to charge {target}.").with("unit", "target");
inline constexpr auto order_in_combat =
    wording("rules", "{unit} are in close combat, and cannot carry out \"{order}\".").with("unit", "order");
inline constexpr auto no_time_for_order =
    wording("rules", "{unit} would have no move left for \"{order}\".").with("unit", "order");
inline constexpr auto one_change_a_turn =
    wording("rules", "{unit} may change formation only once in a turn.").with("unit");
inline constexpr auto needs_whole_move =
    wording("rules", "\"{order}\" takes the whole move of {unit}.").with("order", "unit");
inline constexpr auto charging_another =
    wording("rules", "{unit} are already charging {target}.").with("unit", "target");
inline constexpr auto too_many_orders = wording("rules", "a unit may hold {most} orders at most").with("most");
inline constexpr auto stay = wording("rules", "{unit} stay where they are.").with("unit");
inline constexpr auto order_with = wording("rules", "{order}: {detail}").with("order", "detail");
inline constexpr auto to_the_left = wording("rules", "{degrees}° left").with("degrees");
inline constexpr auto to_the_right = wording("rules", "{degrees}° right").with("degrees");
inline constexpr auto one_then_another = wording("rules", "{first}, then {second}").with("first", "second");

inline constexpr auto halts =
    wording("rules", "{piece} must halt {distance} from {enemy}.").with("piece", "distance", "enemy");
inline constexpr auto halted_by = wording("rules", "halted {distance} from {enemy}").with("distance", "enemy");
inline constexpr auto changed_already = wording("rules", "{unit} have changed formation once this turn.").with("unit");
inline constexpr auto too_late_to_change =
    wording("rules", "{unit} have too little move left to change formation.").with("unit");
inline constexpr auto change_takes =
    wording("rules", "That takes {percent}% of the move of {unit}.").with("percent", "unit");
inline constexpr auto facing_needs_cause = wording("rules", "only a compulsory move takes a \"facing\"").with();

inline constexpr auto no_distance_known = wording("rules", "Type how far, or give the value from the book.").with();
inline constexpr auto meets_halfway = wording("rules", "met by an enemy that comes the other way").with();
inline constexpr auto no_room_between = wording("rules", "{pieces} are in each other's way").with("pieces");
inline constexpr auto at_table_edge = wording("rules", "stopped by the edge of the table").with();
inline constexpr auto held_by_finding =
    wording("rules", "stopped here, or this would follow: {finding}").with("finding");
inline constexpr auto reaches_target = wording("rules", "reaches the {arc} of {target}").with("arc", "target");
inline constexpr auto short_of_target =
    wording("rules", "ends {distance} short of {target}").with("distance", "target");
inline constexpr auto no_room_at_target = wording("rules", "finds no room against {target}").with("target");
inline constexpr auto falls_short =
    wording("rules", "their way is blocked short of the full {distance}").with("distance");
inline constexpr auto runs_off = wording("rules", "they run off the table, and are lost").with();
inline constexpr auto no_way_to_charge = wording("rules", "{ruleset} has no event that is a charge.").with("ruleset");

} // namespace sandtable::messages
