#pragma once

#include "sandtable/recognition/fit.hpp"
#include "sandtable/recognition/shapes.hpp"

namespace sandtable::recognition {

/// The loose stands of a battery, sorted into guns and the crews that serve them.
class Battery {
public:
    Battery(const Ruleset& ruleset, const Unit& unit, const GunState& state, Tolerance tolerance);

    [[nodiscard]] const std::vector<Stand>& stands() const { return stands_; }
    /// For each stand, the gun that it is or serves.
    [[nodiscard]] const Indices& gun_of() const { return gun_of_; }
    [[nodiscard]] bool crews_in_place() const { return flaws_.empty(); }
    /// Each gun with its crew as one cell of a formation.
    [[nodiscard]] Spots cells() const;
    [[nodiscard]] Size cell() const { return team_.size; }
    /// The least and the most room that a gun takes, with its crew as they stand or as they would be laid out.
    [[nodiscard]] std::pair<Size, Size> cell_range() const { return {least_, most_}; }
    /// Turns a fit of the cells into one of the stands, and adds what is wrong with the crews.
    [[nodiscard]] Fit of_stands(Fit fit, const FitLimits& fit_limits) const;

private:
    /// The way that the team of a gun so placed looks, from the gun's centre.
    [[nodiscard]] Frame team_frame(const Pose& gun) const;
    /// A crew stand in that frame, squared up if it is nearly so.
    [[nodiscard]] Box crew_box(const Frame& frame, const Pose& crew) const;
    [[nodiscard]] bool on_right_side(const Box& crew) const;
    [[nodiscard]] Box gun_box() const { return {{}, {1, 0}, gun_.width / 2, gun_.depth / 2}; }
    void find_guns(const Unit& unit);
    void share_crew();
    void judge_team(std::size_t gun);

    const GunState& state_;
    Tolerance tolerance_;
    double slack_;
    Size gun_;
    Size crew_;
    Team team_;
    Size least_;
    Size most_;
    std::vector<Stand> stands_;
    Indices guns_;
    Indices gun_of_;
    Flaws flaws_;
};

} // namespace sandtable::recognition
