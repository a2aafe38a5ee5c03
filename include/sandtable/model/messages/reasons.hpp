#pragma once

#include "sandtable/model/message.hpp"

// Why a computer player gives an order.
namespace sandtable::messages {

inline constexpr auto reason_flees = wording("rules", "The enemy is fleeing.");
inline constexpr auto reason_joins = wording("rules", "To help in the fight.");
inline constexpr auto reason_flank = wording("rules", "To strike a flank or the rear.");
inline constexpr auto reason_stronger = wording("rules", "They should get the better of the fight.");
inline constexpr auto reason_first_blow = wording("rules", "To strike the first blow.");
inline constexpr auto reason_shoots = wording("rules", "To shoot at {enemy}.").with("enemy");
inline constexpr auto reason_range = wording("rules", "To bring {enemy} into range.").with("enemy");
inline constexpr auto reason_cover = wording("rules", "To shoot from cover.");
inline constexpr auto reason_closes = wording("rules", "To close with {enemy}.").with("enemy");
inline constexpr auto reason_keeps_pace =
    wording("rules", "To close with {enemy}, keeping level with the line.").with("enemy");
inline constexpr auto reason_outflanks = wording("rules", "To get round the flank of {enemy}.").with("enemy");
inline constexpr auto reason_faces = wording("rules", "To face {enemy}.").with("enemy");
inline constexpr auto reason_stands_off =
    wording("rules", "To come as near to {enemy} as is safe from a charge.").with("enemy");
inline constexpr auto reason_retires = wording("rules", "To get away from {enemy}.").with("enemy");
inline constexpr auto reason_takes = wording("rules", "To reach {place}.").with("place");
inline constexpr auto reason_holds = wording("rules", "To hold {place}.").with("place");
inline constexpr auto reason_reforms = wording("rules", "They are disordered.");
inline constexpr auto reason_waits = wording("rules", "To let the enemy come.");
inline constexpr auto reason_brigade = wording("rules", "To stay with their brigade.");
inline constexpr auto reason_no_way = wording("rules", "They find no way to move.");
inline constexpr auto reason_thwarted = wording("rules", "But they find no way to do that this turn.");
inline constexpr auto reason_little_room = wording("rules", "They have little room.");
inline constexpr auto reason_backs_off = wording("rules", "To get room to turn, as their way is barred.");
inline constexpr auto reason_no_enemy = wording("rules", "No enemy is in sight.");
inline constexpr auto reason_fights = wording("rules", "They are fighting.");
inline constexpr auto reason_to_fight = wording("rules", "To be ready to fight.");
inline constexpr auto reason_to_move = wording("rules", "To be able to move.");
inline constexpr auto reason_narrows = wording("rules", "To fit the crossing.");
inline constexpr auto reason_by_way_of = wording("rules", "They go by way of {place}.").with("place");
inline constexpr auto reason_round = wording("rules", "They aim to go round {place}.").with("place");
inline constexpr auto the_terrain = wording("rules", "the {type}").with("type");

} // namespace sandtable::messages
