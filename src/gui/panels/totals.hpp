#pragma once

#include "sandtable/model/pieces.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

/// How many units, bases, characters and points some pieces come to.
struct Totals {
    Q_DECLARE_TR_FUNCTIONS(Totals)

public:
    void add(const Unit& unit);
    void add(const Character& character);

    /// "120 pts"; empty if no piece has any.
    [[nodiscard]] QString points_text() const;
    /// "3 units, 30 figures, 1 character, 120 pts"
    [[nodiscard]] QString text(const Ruleset& ruleset) const;

    int units = 0;
    int bases = 0;
    int characters = 0;
    std::optional<double> points;
};

} // namespace sandtable::gui
