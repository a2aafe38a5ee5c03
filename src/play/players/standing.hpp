#pragma once

#include "field.hpp"

namespace sandtable::play {

/// Weighs how a side stands in the positions that follow from one, by the victory score and the strength that is left.
/// The weights were fitted to the results of many games between assorted armies.
class Scales {
public:
    Scales(const Position& start, std::string side);

    /// Above nothing where the side is ahead. A lead of a whole army is about 1.
    [[nodiscard]] double standing(const Position& position) const;
    /// The same, with what each side is placed to do next by charging, fighting and shooting.
    [[nodiscard]] double outlook(const Position& position) const;
    /// The side's lead in the victory score, as a share of the greatest that is likely.
    [[nodiscard]] double lead(const Position& position) const;

private:
    [[nodiscard]] double points_ahead(const Position& position) const;
    [[nodiscard]] double worth_of(const Ruleset& ruleset, const Unit& unit) const;
    /// The worth that a unit can expect to gain from its enemies. `readiness` is 1 if its side acts next.
    [[nodiscard]] double prospects_of(const Field& field, const Troops& own, const std::vector<Troops>& enemies,
                                      double readiness) const;

    std::string side_;
    std::map<std::string, double, std::less<>> worth_; ///< Of each unit at full strength: its share of an army.
    double whole_score_ = 1;
    double weight_of_score_ = 0; ///< It grows as the last turn nears. The rest of the weight goes to strength.
};

} // namespace sandtable::play
