#pragma once

#include "sandtable/model/entry.hpp"

// How characters control units.
namespace sandtable {

/// One way in which troop types may share a brigade.
struct BrigadeMix : Entry {
    Ids types;
    Ids needs; ///< At least one unit must be of one of these, if there are any.
    bool one_kind = false;
};

enum class Chain { Pairs, Unbroken };
constexpr auto spellings(Chain /*unused*/) {
    return words("pairs", "unbroken");
}

struct BrigadeRules {
    Citation citation;
    int least_units = 2;
    bool limited = true; ///< By its commander's capacity.
    std::optional<expr::Expression> unit_distance;
    std::optional<expr::Expression> leader_distance;
    Chain chain = Chain::Pairs;
    bool breaks_for_good = false;
    Catalogue<BrigadeMix> mixes; ///< Any mix will do where there are none.
    bool closes_up = false;      ///< A gap that losses alone opened is not final before the next turn ends.
    KeyOrigins origins;

    [[nodiscard]] Citation citation_of(std::string_view key) const { return origins.cite(key, citation); }
};

struct DirectRules {
    Citation citation;
    bool limited = true; ///< The unit counts against his capacity.
};

enum class RadiusFrom { Commander, General };
constexpr auto spellings(RadiusFrom /*unused*/) {
    return words("commander", "general");
}

struct CommandRadius {
    Citation citation;
    expr::Expression distance;
    RadiusFrom from = RadiusFrom::Commander;
};

} // namespace sandtable
