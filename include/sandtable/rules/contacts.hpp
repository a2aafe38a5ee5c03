#pragma once

#include "sandtable/rules/measuring.hpp"

namespace sandtable::rules {

/// An enemy unit with which a unit shares an edge.
struct Contact {
    std::size_t with = 0;
    Arc arc = Arc::Front; ///< The side of the unit along which most of that edge lies.
    int bases = 0;
    std::vector<Box> fighters; ///< The bases that fight.
};
using Contacts = std::vector<Contact>;

/// The first `limits::contacts` of them.
[[nodiscard]] Contacts contacts_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                   std::size_t unit);
/// The same for each unit in turn.
[[nodiscard]] std::vector<Contacts> all_contacts(const Ruleset& ruleset, const Battle& battle, const Report& report);

} // namespace sandtable::rules
