#pragma once

#include "sandtable/recognition/battery.hpp"

namespace sandtable::rules {

using namespace recognition;

/// One way of taking a unit's loose stands as a formation. The fit numbers them as the unit does.
struct Reading {
    const Formation* formation = nullptr;
    Measurements measurements;
    std::vector<Stand> stands;
    Fit fit;
    bool allowed = false;      ///< These troops may use it, in this order and with these skirmishers.
    bool numbers_hold = false; ///< Its ranks and files are right for it.

    [[nodiscard]] bool made() const { return allowed && numbers_hold && fit.flaws.empty(); }
    /// How far the stands are from their places in all, turning included.
    [[nodiscard]] double effort() const;
    [[nodiscard]] Spots spots() const;
};
using Readings = std::vector<Reading>;

/// Tries the shapes of a ruleset's formations on a unit's loose stands. Both must outlive it.
class Reader {
public:
    Reader(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance);

    /// Every reading of the formation in which the stands keep its shape, whatever their numbers.
    [[nodiscard]] Readings exact(const Formation& formation) const;
    /// The readings that come nearest, with their flaws and places; with legal numbers wherever there are any.
    [[nodiscard]] Readings near(const Formation& formation) const;
    /// The stands as no formation at all.
    [[nodiscard]] Reading plain() const;
    [[nodiscard]] const std::optional<Battery>& battery() const { return battery_; }

private:
    /// How far apart the bases stand, and how large they are.
    struct Order {
        FitLimits fit_limits;
        bool open = false;
    };
    /// Which stands are the formed body and which skirmish ahead of it.
    struct Split {
        Indices body;
        Indices screen;
        double facing = 0;
        bool told = false;
    };

    [[nodiscard]] FitLimits limits_for(Size cell, GapRange gaps) const;
    [[nodiscard]] std::vector<Order> orders_of(const Formation& formation) const;
    [[nodiscard]] Spots spots_of(const Indices& stands, Size cell) const;
    void find_splits();
    [[nodiscard]] Readings read(const Formation& formation, Effort effort) const;
    [[nodiscard]] std::vector<Fit> fits(const Formation& formation, const Order& order, const Split& split,
                                        Effort effort) const;
    [[nodiscard]] Measurements measurements_of(const Order& order, const Split& split, int files) const;
    [[nodiscard]] Reading reading_of(const Formation* formation, const Order& order, const Split& split, Fit fit) const;
    void add_screen(Reading& reading, const Split& split) const;

    const Ruleset& ruleset_;
    const Unit& unit_;
    Tolerance tolerance_;
    std::optional<Battery> battery_;
    int per_base_ = 1;
    Size base_;
    std::vector<Split> splits_;
};

} // namespace sandtable::rules
