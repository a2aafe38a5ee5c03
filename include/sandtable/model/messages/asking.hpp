#pragma once

#include "sandtable/model/message.hpp"

// What a side is told while it is not the one to answer.
namespace sandtable::messages {

inline constexpr auto waiting_for = wording("rules", "Waiting for {sides}").with("sides");
inline constexpr auto waiting_for_umpire = wording("rules", "Waiting for the umpire").with();
inline constexpr auto waiting_in = wording("rules", "{test} · {waiting}").with("test", "waiting");
inline constexpr auto side_is_computers = wording("rules", "The computer plays {side}").with("side");
inline constexpr auto stuck_for_players =
    wording("rules", "One of the rules cannot be worked out. The window and the umpire's phone say which.").with();

} // namespace sandtable::messages
