#pragma once

#include "sandtable/model/message.hpp"

// What is wrong with loose stands. Each is a clause of a finding about their unit.
namespace sandtable::messages {

inline constexpr auto crew_not_around = wording("rules", "a crew stand is not beside or behind its gun").with();
inline constexpr auto crew_not_behind = wording("rules", "a crew stand is not behind its gun").with();
inline constexpr auto crew_not_ahead = wording("rules", "a crew stand is not ahead of its gun").with();
inline constexpr auto crew_not_in_file = wording("rules", "a crew stand is not in one file ahead of its gun").with();
inline constexpr auto crew_off_gun = wording("rules", "a crew stand is {distance} from its gun").with("distance");
inline constexpr auto crew_off_team = wording("rules", "a crew stand is {distance} from its team").with("distance");

inline constexpr auto front_face = wording("rules", "front").with();
inline constexpr auto right_face = wording("rules", "right").with();
inline constexpr auto rear_face = wording("rules", "rear").with();
inline constexpr auto left_face = wording("rules", "left").with();
inline constexpr auto faces_apart =
    wording("rules", "the {one} and {other} faces are {distance} apart").with("one", "other", "distance");
inline constexpr auto faces_miss_corner =
    wording("rules", "the {one} and {other} faces miss their corner by {distance}").with("one", "other", "distance");
inline constexpr auto inside_block =
    wording("rules", "{stand} is {distance} inside the block's edge").with("stand", "distance");
inline constexpr auto out_of_line = wording("rules", "{stand} is {distance} out of line").with("stand", "distance");
inline constexpr auto a_stand = wording("rules", "a {stand}").with("stand");
inline constexpr auto in_face = wording("rules", "in the {side} face, {flaw}").with("side", "flaw");
inline constexpr auto nobody_faces_out = wording("rules", "nobody faces out to the {side}").with("side");
inline constexpr auto stand_of_side = wording("rules", "a {stand} of the {side} side").with("stand", "side");
inline constexpr auto not_touching = plural_wording("rules", "{n} {n|base does|bases do} not touch the rest").with("n");
inline constexpr auto outer_faces_in = wording("rules", "a {stand} on the outside does not face out").with("stand");
inline constexpr auto block_not_closed = wording("rules", "the block is not closed").with();
inline constexpr auto faces_uneven =
    wording("rules", "its faces hold {held} instead of {wanted}").with("held", "wanted");
inline constexpr auto face_looks_inward = wording("rules", "the {side} face looks inward").with("side");
inline constexpr auto not_facing_out = wording("rules", "they do not face out on all four sides").with();

inline constexpr auto ordinal_1 = wording("rules", "first").with();
inline constexpr auto ordinal_2 = wording("rules", "second").with();
inline constexpr auto ordinal_3 = wording("rules", "third").with();
inline constexpr auto ordinal_4 = wording("rules", "fourth").with();
inline constexpr auto ordinal_5 = wording("rules", "fifth").with();
inline constexpr auto ordinal_6 = wording("rules", "sixth").with();
inline constexpr auto ordinal_7 = wording("rules", "seventh").with();
inline constexpr auto ordinal_8 = wording("rules", "eighth").with();
inline constexpr auto ordinal_9 = wording("rules", "ninth").with();
inline constexpr auto ordinal_10 = wording("rules", "tenth").with();
inline constexpr auto gun_noun = wording("rules", "gun").with();
inline constexpr auto crew_noun = wording("rules", "crew stand").with();
inline constexpr auto stand_at_front = wording("rules", "a {stand} at the front").with("stand");
inline constexpr auto stand_at_front_right = wording("rules", "a {stand} at the front right").with("stand");
inline constexpr auto stand_at_right = wording("rules", "a {stand} at the right").with("stand");
inline constexpr auto stand_at_rear_right = wording("rules", "a {stand} at the rear right").with("stand");
inline constexpr auto stand_at_rear = wording("rules", "a {stand} at the rear").with("stand");
inline constexpr auto stand_at_rear_left = wording("rules", "a {stand} at the rear left").with("stand");
inline constexpr auto stand_at_left = wording("rules", "a {stand} at the left").with("stand");
inline constexpr auto stand_at_front_left = wording("rules", "a {stand} at the front left").with("stand");
inline constexpr auto ordinal_st = wording("rules", "{number}st").with("number");
inline constexpr auto ordinal_nd = wording("rules", "{number}nd").with("number");
inline constexpr auto ordinal_rd = wording("rules", "{number}rd").with("number");
inline constexpr auto ordinal_th = wording("rules", "{number}th").with("number");
inline constexpr auto faces_wrong_way = wording("rules", "{stand} faces the wrong way").with("stand");
inline constexpr auto turned_left =
    wording("rules", "{stand} is turned {degrees} degrees to the left").with("stand", "degrees");
inline constexpr auto turned_right =
    wording("rules", "{stand} is turned {degrees} degrees to the right").with("stand", "degrees");
inline constexpr auto off_its_place =
    wording("rules", "{stand} is {distance} from its place").with("stand", "distance");

inline constexpr auto ahead_of_rank =
    wording("rules", "{stand} is {distance} ahead of its rank").with("stand", "distance");
inline constexpr auto behind_rank = wording("rules", "{stand} is {distance} behind its rank").with("stand", "distance");
inline constexpr auto far_from_neighbour =
    wording("rules", "{stand} is {distance} too far from its neighbour").with("stand", "distance");
inline constexpr auto close_to_neighbour =
    wording("rules", "{stand} is {distance} too close to its neighbour").with("stand", "distance");
inline constexpr auto far_from_rank_ahead =
    wording("rules", "{stand} is {distance} too far from the rank ahead").with("stand", "distance");
inline constexpr auto close_to_rank_ahead =
    wording("rules", "{stand} is {distance} too close to the rank ahead").with("stand", "distance");
inline constexpr auto far_from_rank_behind =
    wording("rules", "{stand} is {distance} too far from the rank behind").with("stand", "distance");
inline constexpr auto close_to_rank_behind =
    wording("rules", "{stand} is {distance} too close to the rank behind").with("stand", "distance");
inline constexpr auto left_of_file =
    wording("rules", "{stand} is {distance} to the left of its file").with("stand", "distance");
inline constexpr auto right_of_file =
    wording("rules", "{stand} is {distance} to the right of its file").with("stand", "distance");
inline constexpr auto the_stand = wording("rules", "the {stand}").with("stand");
inline constexpr auto nth_stand = wording("rules", "the {nth} {stand} from the left").with("nth", "stand");
inline constexpr auto in_front_rank = wording("rules", "{stand} in the front rank").with("stand");
inline constexpr auto in_nth_rank = wording("rules", "{stand} in the {nth} rank").with("stand", "nth");
inline constexpr auto far_from_slot =
    wording("rules", "a {stand} is {distance} from its place as {place}").with("stand", "distance", "place");
inline constexpr auto short_rank_in_front = wording("rules", "the short rank is in front").with();

inline constexpr auto outside_ring =
    wording("rules", "{stand} is {distance} outside the ring").with("stand", "distance");
inline constexpr auto inside_ring = wording("rules", "{stand} is {distance} inside the ring").with("stand", "distance");
inline constexpr auto ring_open = wording("rules", "the ring has an opening of {distance}").with("distance");

inline constexpr auto base_noun = wording("rules", "base").with();
inline constexpr auto skirmisher_noun = wording("rules", "skirmisher").with();
inline constexpr auto skirmishers_turned =
    wording("rules", "the skirmishers do not face the way that the rest do").with();
inline constexpr auto skirmishers_not_ahead = wording("rules", "the skirmishers are not out ahead of the rest").with();

inline constexpr auto apart_from_cloud =
    wording("rules", "{stand} is {distance} from the rest, and may be {limit} at most")
        .with("stand", "distance", "limit");

} // namespace sandtable::messages
