#pragma once

#include "sandtable/rules/prices.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

/// How many units, bases, characters and points some pieces come to.
struct Totals {
    Q_DECLARE_TR_FUNCTIONS(Totals)

public:
    void add(const Ruleset& ruleset, const Unit& unit);
    void add(const Ruleset& ruleset, const Character& character);
    void add(const Ruleset& ruleset, const Forces& forces);

    /// "120 pts", or "120+ pts" where something is not priced; empty if there is nothing to show.
    [[nodiscard]] QString points_text() const;
    /// "3 units, 30 figures, 1 character, 120 pts"
    [[nodiscard]] QString text(const Ruleset& ruleset) const;

    int units = 0;
    int bases = 0;
    int characters = 0;
    rules::Price price;
    bool part_will_do =
        false; ///< A sum that leaves something out is shown too, as it is once any piece is given points.
};

} // namespace sandtable::gui
