#pragma once

#include "sandtable/model/message.hpp"

// Playing against the computer.
namespace sandtable::messages {

inline constexpr auto title_computers_go = wording("rules", "The computer's move").with();
inline constexpr auto stopped_by_a_secret =
    wording("rules", "Something that the computer has hidden stands in the way of that.").with();
inline constexpr auto chore_add_at =
    wording("rules",
            "Put {pieces} on the table: the middle of the front {west} from the west edge and {north} from the "
            "north edge, facing {degrees}° clockwise from north")
        .with("pieces", "west", "north", "degrees");

} // namespace sandtable::messages
