#pragma once

#include "sandtable/play/automatic.hpp"
#include "sandtable/play/players.hpp"

// A battle in which the computer has some sides and people have the rest. `with_what_follows` rolls the computer's dice
// and makes its moves. What it must think about is done here.
namespace sandtable::play {

[[nodiscard]] bool is_computers(const Setting& setting, std::string_view side);
[[nodiscard]] bool has_computer(const Setting& setting);
/// The ids of the sides that people have.
[[nodiscard]] Ids peoples_sides(const Setting& setting);

/// Whether the battle waits for the computer. This is quick, and the computer may then find that it can do nothing, as
/// when the rules lack a value.
[[nodiscard]] bool is_computers_go(const Position& position);

/// All that the computer does until a person is needed, with what follows. Before the battle it deploys its reserves.
[[nodiscard]] Actions computers_go(
    const Position& position, const Automation& automation, const Manner& manner,
    const Progress& progress = [](double) {});

/// The orders that the computer would give to those of a person's units that need one. They are the veteran's if he
/// plays against the veteran, and otherwise the novice's.
[[nodiscard]] Actions suggested_orders(const Position& position, const std::string& side, Seed seed,
                                       const Manner& manner);

} // namespace sandtable::play
