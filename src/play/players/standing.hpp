#pragma once

#include "sandtable/play/decisions.hpp"

namespace sandtable::play {

/// Weighs how a side stands in the positions that follow from one, by the victory score and the strength that is left.
class Scales {
public:
    Scales(const Position& start, std::string side);

    /// Above nothing where the side is ahead. A lead of a whole army is about 1.
    [[nodiscard]] double standing(const Position& position) const;
    /// The side's lead in the victory score, as a share of the greatest that is likely.
    [[nodiscard]] double lead(const Position& position) const;

private:
    [[nodiscard]] double points_ahead(const Position& position) const;

    std::string side_;
    std::map<std::string, double, std::less<>> worth_; ///< Of each unit at full strength: its share of an army.
    double whole_score_ = 1;
};

} // namespace sandtable::play
