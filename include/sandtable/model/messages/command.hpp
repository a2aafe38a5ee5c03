#pragma once

#include "sandtable/model/message.hpp"

// Findings about brigades and who may lead whom.
namespace sandtable::messages {

inline constexpr auto far_from_brigade =
    wording("rules", "{unit} are {gap} from the nearest unit of {commander's} brigade; the limit is {limit}.")
        .with("unit", "gap", "commander", "limit");
inline constexpr auto far_from_main_body =
    wording("rules", "{unit} are {gap} from the main body of {commander's} brigade; the limit is {limit}.")
        .with("unit", "gap", "commander", "limit");
inline constexpr auto leader_far_from_rest =
    wording("rules", "{commander} is {gap} from {unit}, the nearest unit still in the brigade; the limit is {limit}.")
        .with("commander", "gap", "unit", "limit");
inline constexpr auto leader_far_from_brigade =
    wording("rules", "{commander} is {gap} from {unit}, the nearest unit of the brigade; the limit is {limit}.")
        .with("commander", "gap", "unit", "limit");
inline constexpr auto brigade_split =
    plural_wording("rules", "{commander's} brigade stands in {n} separate groups, {gap} apart. That is legal, as each "
                            "unit is within {limit} of another.")
        .with("commander", "n", "gap", "limit");
inline constexpr auto outside_radius =
    wording("rules", "{unit} are {distance} from {commander}; the command radius is {radius}.")
        .with("unit", "distance", "commander", "radius");

inline constexpr auto no_direct_control = wording("rules", "No direct control. {reason}").with("reason");
inline constexpr auto touches_several =
    wording("rules", "{character} touches {units} but can lead only one; {taken} are taken until one is chosen.")
        .with("character", "units", "taken");
inline constexpr auto leader_out_of_place =
    wording("rules", "{character} leads {unit} and belongs in the middle of their front rank, or at an end of it. "
                     "Going there costs no movement.")
        .with("character", "unit");

inline constexpr auto mix_of_one_sort =
    wording("rules", "{commander's} brigade has only {present}; a brigade must be {allowed}.")
        .with("commander", "present", "allowed");
inline constexpr auto wrong_mix = wording("rules", "{commander's} brigade has {present}; a brigade must be {allowed}.")
                                      .with("commander", "present", "allowed");
inline constexpr auto other_side =
    wording("rules", "{character} cannot lead {unit}: they are on another side.").with("character", "unit");
inline constexpr auto race_follows_nobody =
    wording("rules", "{unit} will not follow {character} ({his_race}): {race} troops follow nobody.")
        .with("unit", "character", "his_race", "race");
inline constexpr auto race_refuses =
    wording("rules", "{unit} will not follow {character} ({his_race}): {race} troops follow only {races} leaders.")
        .with("unit", "character", "his_race", "race", "races");
inline constexpr auto needs_item =
    wording("rules", "{unit} count as {type}: {character} needs the {item} to brigade them.")
        .with("unit", "type", "character", "item");
inline constexpr auto needs_skill =
    wording("rules", "{unit} count as {type}: {character} needs the skill {skill} to lead them.")
        .with("unit", "type", "character", "skill");
inline constexpr auto brigade_of_one =
    plural_wording("rules", "{commander's} brigade has only {unit}; a brigade needs at least {n} units.")
        .with("commander", "unit", "n");
inline constexpr auto brigade_too_small =
    plural_wording("rules", "{commander's} brigade has only {n} units; a brigade needs at least {least} units.")
        .with("commander", "n", "least");
inline constexpr auto lead_one_directly = wording("rules", "One unit is led by standing with it.").with();

inline constexpr auto brigade_too_large =
    plural_wording("rules", "{commander's} brigade has {n} {n|unit|units}; {capacity} allows {most}.")
        .with("commander", "n", "capacity", "most");
inline constexpr auto capacity_taken_up =
    plural_wording(
        "rules", "{character} cannot lead {unit}: {capacity} is taken up by {n} {n|unit|units} under brigade control.")
        .with("character", "unit", "capacity", "n");

} // namespace sandtable::messages
