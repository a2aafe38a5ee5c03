#pragma once

#include "sandtable/model/message.hpp"

// What orders, losses and edits are logged as, and why they are refused.
namespace sandtable::messages {

inline constexpr auto bad_zone_size =
    wording("rules", "a deployment zone must be between 0.1 mm and 1 km across").with();
inline constexpr auto bad_base_size = wording("rules", "a base must be between 0.1 mm and 1 km across").with();
inline constexpr auto bad_picture_size = wording("rules", "a picture must be between 0.1 mm and 1 km across").with();
inline constexpr auto added_in_battle =
    wording("rules", "The battle has begun, so {piece} can be added only by the umpire.").with("piece");
inline constexpr auto altered_in_battle =
    wording("rules", "The battle has begun, so {piece} can be altered only by the umpire.").with("piece");
inline constexpr auto bad_side_id = wording("rules", "the side's id \"{id}\" is empty or used twice").with("id");
inline constexpr auto bad_general =
    wording("rules", "the general of {side} must be one of its own characters").with("side");
inline constexpr auto too_many_pieces =
    wording("rules", "a battle may have at most {units} units and {characters} characters").with("units", "characters");
inline constexpr auto too_many_pictures = plural_wording("rules", "a battle may have at most {n} pictures").with("n");
inline constexpr auto bad_piece_id = wording("rules", "the id \"{id}\" is empty or used twice").with("id");
inline constexpr auto without_side = wording("rules", "{piece} would be left without a side").with("piece");
inline constexpr auto nameless_kit = wording("rules", "a weapon, skill or item of {piece} has no name").with("piece");
inline constexpr auto too_many_bases =
    wording("rules", "a unit has 1 to {in_unit} bases, and a battle at most {in_battle}").with("in_unit", "in_battle");
inline constexpr auto no_such_unit = wording("rules", "there is no unit \"{id}\"").with("id");
inline constexpr auto no_such_character = wording("rules", "there is no character \"{id}\"").with("id");
inline constexpr auto brigade_ended = wording("rules", "{unit} are no longer in a brigade.").with("unit");
inline constexpr auto too_few_points =
    wording("rules", "an area needs three corners, and a centre line two points").with();
inline constexpr auto deleted_in_battle =
    wording("rules", "The battle has begun, so {piece} can be deleted only by the umpire.").with("piece");
inline constexpr auto bad_table_size =
    wording("rules", "a table's side must be more than nothing and at most 100 m").with();

inline constexpr auto character_leaves = wording("rules", "{character} leaves {unit}.").with("character", "unit");
inline constexpr auto no_move_to_form =
    wording("rules", "{unit} have no move left this turn, so they cannot change formation.").with("unit");
inline constexpr auto moved_before_order =
    wording("rules", "{unit} have already moved this turn; {order} takes the whole move.").with("unit", "order");
inline constexpr auto order_takes_move =
    wording("rules", "{order} takes the whole move of {unit}.").with("order", "unit");
inline constexpr auto no_guns = wording("rules", "{unit} have no guns").with("unit");
inline constexpr auto form_up = wording("rules", "{unit} form up: {layout}.").with("unit", "layout");
inline constexpr auto character_joins =
    wording("rules", "{character} joins the front rank of {unit}.").with("character", "unit");
inline constexpr auto leave_brigade = wording("rules", "{unit} leave {commander's} brigade.").with("unit", "commander");
inline constexpr auto no_brigading_in_battle =
    wording("rules",
            "{unit} cannot join {commander's} brigade: no brigade is joined or formed once the battle has begun.")
        .with("unit", "commander");
inline constexpr auto join_brigade = wording("rules", "{unit} join {commander's} brigade.").with("unit", "commander");

inline constexpr auto ranks_split_bases =
    plural_wording("rules", "{unit} stand {n} to a base, and their ranks do not divide into whole bases.")
        .with("unit", "n");
inline constexpr auto loosened = wording("rules", "{unit} are now judged stand by stand.").with("unit");
inline constexpr auto no_such_stand = wording("rules", "{unit} have no such loose stand").with("unit");
inline constexpr auto set_by_hand = wording("rules", "Stands of {unit} are set by hand.").with("unit");
inline constexpr auto set_far_by_hand =
    wording("rules",
            "A stand of {unit} is set by hand {distance} from where it was; no rule of movement has judged that.")
        .with("unit", "distance");
inline constexpr auto cannot_dress =
    wording("rules", "The stands of {unit} can make no formation that they may use.").with("unit");
inline constexpr auto dressed =
    wording("rules", "{unit} dress their ranks, no stand moving more than {distance}: {layout}.")
        .with("unit", "distance", "layout");

inline constexpr auto lost_whole =
    plural_wording("rules", "{unit} lie as loose bases of {n}, which can only be lost whole.").with("unit", "n");
inline constexpr auto remainder_stands_in =
    wording("rules", "What is left of {unit} stands in {formation}.").with("unit", "formation");
inline constexpr auto killed = wording("rules", "{character} is killed.").with("character");
inline constexpr auto no_crew = wording("rules", "{unit} have no crew stands").with("unit");
inline constexpr auto crew_stands = plural_wording("rules", "{n} crew {n|stand|stands}").with("n");
inline constexpr auto destroyed =
    wording("rules", "{unit} lose their last {bases} and are destroyed.").with("unit", "bases");
inline constexpr auto losses = plural_wording("rules", "{unit} lose {bases}, leaving {n}.").with("unit", "bases", "n");

inline constexpr auto umpire_allows = wording("rules", "The umpire allows it although: {rule}").with("rule");
inline constexpr auto umpire_note = wording("rules", "Note: {note}").with("note");
inline constexpr auto piece_gone = wording("rules", "\"{id}\" is no longer in the battle").with("id");
inline constexpr auto needs_unit = wording("rules", "{character} is a character; this needs a unit").with("character");
inline constexpr auto needs_character = wording("rules", "{unit} is a unit; this needs a character").with("unit");
inline constexpr auto too_far_off = wording("rules", "that is more than 1 km from the table's corner").with();
inline constexpr auto roll_made_again = wording("rules", "This replaces a roll that was undone: {roll}.").with("roll");
inline constexpr auto cannot_judge = wording("rules", "the ruleset cannot judge this: {problem}").with("problem");

inline constexpr auto not_loose = wording("rules", "{unit} are not in loose stands; loosen them first.").with("unit");
inline constexpr auto rules_change = wording("rules", "The battle is played by {ruleset} from now on.").with("ruleset");
inline constexpr auto dropped_with_rules =
    wording("rules", "{name}: the orders, moves or tests that these rules lack are dropped.").with("name");
inline constexpr auto phase_lost =
    wording("rules", "These rules lack the phase that was under way, so the turn goes on from {phase}.").with("phase");
inline constexpr auto phases_lost = wording("rules", "These rules have no phases, so the battle goes on in free play.");
inline constexpr auto photographs_thinned =
    plural_wording("rules", "To keep the battle small enough to save, it no longer holds the {n|photograph of "
                            "turn|photographs of turns} {turns}.")
        .with("n", "turns");

} // namespace sandtable::messages
