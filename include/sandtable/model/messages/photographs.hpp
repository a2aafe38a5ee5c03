#pragma once

#include "sandtable/model/message.hpp"

// Markers, what photographs show, and distances that they leave in doubt.
namespace sandtable::messages {

inline constexpr auto marker_taken =
    wording("rules", "Marker {tag} is already in use, so {piece} will need a new card.").with("tag", "piece");
inline constexpr auto bad_marker =
    wording("rules", "Marker {tag} belongs to something else, or its number or size is out of range.").with("tag");
inline constexpr auto markers_used_up =
    plural_wording("rules", "The marker numbers are used up, so {n} {n|piece gets|pieces get} none.").with("n");

inline constexpr auto card_of_piece = wording("rules", "the card of {piece}").with("piece");
inline constexpr auto table_card = wording("rules", "table card {tag}").with("tag");
inline constexpr auto tag_twice =
    wording("rules", "{photo} shows {card} more than once, so it is ignored. Take the spare away.")
        .with("photo", "card");
inline constexpr auto two_cards =
    wording("rules", "Two cards of {piece} are on the table, so both are ignored. Take the spare away.").with("piece");
inline constexpr auto strange_tag =
    wording("rules", "{photo} shows marker {tag}, which is not in this battle.").with("photo", "tag");
inline constexpr auto card_of_lost_piece =
    wording("rules", "{photo} shows marker {tag}, but {piece} is no longer in the battle. Take the card away.")
        .with("photo", "tag", "piece");
inline constexpr auto card_nudged =
    wording("rules", "Table card {tag} lies {distance} from its place, so the table was placed without it.")
        .with("tag", "distance");
inline constexpr auto card_nudged_or_raised =
    wording("rules", "Table card {tag} lies {distance} from its place, or else higher or lower than the table, so the "
                     "table was placed without it.")
        .with("tag", "distance");
inline constexpr auto card_turned =
    wording("rules", "Table card {tag} is turned by {angle} degrees, so the table was placed without it.")
        .with("tag", "angle");
inline constexpr auto card_in_wrong_corner =
    wording("rules", "Table card {tag} lies in the corner of card {other}, so the table was placed without it.")
        .with("tag", "other");
inline constexpr auto cards_in_doubt =
    wording("rules", "Another card may be the one at fault, so every error is {distance} wider. Check the corner "
                     "cards and the table's size.")
        .with("distance");
inline constexpr auto cards_disagree =
    wording("rules", "The corner markers do not fit a table of {width} by {depth}. Check its size, and that each "
                     "card lies in its own corner with its arrow toward the top edge.")
        .with("width", "depth");
inline constexpr auto cards_reversed =
    wording("rules", "Most pieces are on the opposite side of the table from where they were. The corner cards "
                     "have probably been laid as if the bottom edge were the top.")
        .with();
inline constexpr auto cards_out_of_scale =
    wording("rules",
            "The cards make the table about {found_width} by {found_depth}. Either the table is not {width} by "
            "{depth}, or they were not printed at actual size. Measure the table.")
        .with("found_width", "found_depth", "width", "depth");
inline constexpr auto wider_until_measured = wording("rules", "Until then, the errors are wider.").with();
inline constexpr auto ground_uneven =
    wording("rules", "The cards lie about {height} above or below a flat table, so the errors are wider. Smooth the "
                     "cloth, and give each hill its height.")
        .with("height");
inline constexpr auto card_wrong_size =
    wording("rules", "The size of {card} is about {found}, and not {size}, so it is ignored.")
        .with("card", "found", "size");
inline constexpr auto photo_mirrored =
    wording("rules", "{photo} shows its markers mirrored, as a front camera does, so it is left out.").with("photo");
inline constexpr auto photo_without_markers =
    wording("rules", "No marker of this battle was found in {photo}.").with("photo");
inline constexpr auto photo_unplaced =
    wording("rules", "{photo} shows no corner card, and shares no marker with a photograph that does.").with("photo");
inline constexpr auto too_few_corners =
    wording("rules", "The table cannot be placed: the photographs must show at least two of its corner markers.")
        .with();
inline constexpr auto no_table_markers =
    wording("rules", "The table cannot be placed: this battle has fewer than two corner markers. Print its markers "
                     "first.")
        .with();
inline constexpr auto card_moved =
    wording("rules", "The photographs put {card} in places {distance} apart, so it is ignored. It was moved between "
                     "them, or the height of the ground there is wrong.")
        .with("card", "distance");
inline constexpr auto card_unsure =
    wording("rules", "The photographs do not show well enough where {card} lies, so it is ignored. Add one from "
                     "another side, with more table cards in it.")
        .with("card");
inline constexpr auto card_off_table = wording("rules", "Off the table lies {card}, which is ignored.").with("card");

inline constexpr auto card_was_ignored = wording("rules", "Its card was ignored; put that right first.").with();
inline constexpr auto has_no_marker = wording("rules", "No marker has been printed for it.").with();
inline constexpr auto view_from_bottom =
    wording("rules", "Take a photograph from the bottom edge, {distance} from the left edge.").with("distance");
inline constexpr auto view_from_top =
    wording("rules", "Take a photograph from the top edge, {distance} from the left edge.").with("distance");
inline constexpr auto view_from_left =
    wording("rules", "Take a photograph from the left edge, {distance} from the top edge.").with("distance");
inline constexpr auto view_from_right =
    wording("rules", "Take a photograph from the right edge, {distance} from the top edge.").with("distance");

inline constexpr auto has_not_moved = wording("rules", "not moved").with();
inline constexpr auto was_corrected =
    wording("rules", "not moved; its place is corrected by {distance}").with("distance");
inline constexpr auto has_arrived = wording("rules", "comes onto the table").with();
inline constexpr auto has_moved = wording("rules", "moved {distance}").with("distance");
inline constexpr auto has_moved_of =
    wording("rules", "moved {distance}, spent {spent}, allowed {allowance}").with("distance", "spent", "allowance");
inline constexpr auto has_moved_all =
    wording("rules", "moved {distance}, allowed {allowance}").with("distance", "allowance");
inline constexpr auto with_close_call = wording("rules", "{move}; too close to call: measure it").with("move");

inline constexpr auto piece_and_remark = wording("rules", "{piece}: {remark}").with("piece", "remark");
inline constexpr auto move_and_breaches = wording("rules", "{move}. {breaches}").with("move", "breaches");
inline constexpr auto review_totals = wording("rules", "Seen: {seen} of {all}. Moved: {moved}. Largest error: {error}.")
                                          .with("seen", "all", "moved", "error");
inline constexpr auto review_breaches = wording("rules", "Moves against the rules: {moves}.").with("moves");
inline constexpr auto heading_anomalies = wording("rules", "Look at the table").with();
inline constexpr auto heading_findings = wording("rules", "Findings that follow").with();
inline constexpr auto heading_queried = wording("rules", "Moves to check").with();
inline constexpr auto heading_unseen = wording("rules", "Not seen, and left where they were").with();
inline constexpr auto heading_moved = wording("rules", "Moved").with();
inline constexpr auto heading_still = wording("rules", "Not moved").with();

inline constexpr auto move_in_doubt =
    wording("rules", "The move of {piece} costs {distance}, give or take {error}, and the allowance is {limit}. "
                     "That is too close to call: measure it.")
        .with("piece", "distance", "error", "limit");
inline constexpr auto gap_in_doubt =
    wording("rules", "Too close to call: measure it. The gap between {first} and {second} is {distance}, give or "
                     "take {error}, and the limit is {limit}.")
        .with("first", "second", "distance", "error", "limit");
inline constexpr auto contact_in_doubt =
    wording("rules", "Too close to call: measure it. {first} and {second} may be in contact: the gap is {distance}, "
                     "give or take {error}, and the tolerance is {limit}.")
        .with("first", "second", "distance", "error", "limit");
inline constexpr auto overlap_in_doubt =
    wording("rules", "Too close to call: measure it. {first} and {second} overlap by {distance}, give or take "
                     "{error}, and the tolerance is {limit}.")
        .with("first", "second", "distance", "error", "limit");
inline constexpr auto edge_in_doubt =
    wording("rules", "Too close to call: measure it. The bases of {first} reach {distance} past the edge of the "
                     "table or their zone, give or take {error}, and the tolerance is {limit}.")
        .with("first", "distance", "error", "limit");
inline constexpr auto umpire_measured =
    wording("rules", "That figure is from a photograph; the umpire's tape found a breach.").with();
inline constexpr auto called_legal =
    wording("rules", "The umpire measures {pieces}: the limit of {limit} is kept.").with("pieces", "limit");
inline constexpr auto called_broken =
    wording("rules", "The umpire measures {pieces}: the limit of {limit} is broken.").with("pieces", "limit");

} // namespace sandtable::messages
