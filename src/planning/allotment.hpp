#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

// Brigading as an integer programme. Units that the rules cannot tell apart form a stock, and such characters a
// corps, which keeps the programme small and free of symmetry.
namespace sandtable::planning {

/// One sort of brigade that the characters of a corps could form.
struct Offer {
    struct Source {
        std::size_t pool = 0;
        bool core = true; ///< Each brigade needs at least one unit from a core stock.
        double merit = 0; ///< Of each unit taken, for `allot_by_merit`.
    };
    std::size_t corps = 0;
    int least = 0;
    int most = 0;
    std::vector<Source> sources;
};

struct AllotmentProblem {
    std::vector<int> pool_sizes; ///< Units in each.
    std::vector<int> corps;      ///< Characters in each.
    std::vector<Offer> offers;
};

struct Allotment {
    struct Share {
        int brigades = 0;
        std::vector<int> units; ///< From each of the offer's sources, for all those brigades together.
    };
    std::vector<Share> shares; ///< For each offer.
    int units = 0;
    bool proved = false;
};

/// The allotment with the most units, or the best found when `progress(best, bound)` answers false.
[[nodiscard]] Allotment allot(const AllotmentProblem& problem, const std::function<bool(int, int)>& progress);
/// An allotment of that many units, with the most merit that a short search finds. Unset if it finds none.
[[nodiscard]] std::optional<Allotment> allot_by_merit(const AllotmentProblem& problem, int units);

} // namespace sandtable::planning
