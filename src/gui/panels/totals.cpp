#include "gui/panels/totals.hpp"

#include "gui/widgets/text.hpp"

namespace sandtable::gui {

void Totals::add(const Unit& unit) {
    ++units;
    bases += unit.count;
    if (unit.points) {
        points = points.value_or(0) + *unit.points;
    }
}

void Totals::add(const Character& character) {
    ++characters;
    if (character.points) {
        points = points.value_or(0) + *character.points;
    }
}

QString Totals::points_text() const {
    return points ? tr("%1 pts").arg(qs(format_number(*points))) : QString();
}

QString Totals::text(const Ruleset& ruleset) const {
    // English has no translation file to choose its plurals, so one of anything is a string of its own.
    QStringList parts{units == 1 ? tr("1 unit") : tr("%n units", nullptr, units), qs(counted(bases, ruleset.base_word)),
                      characters == 1 ? tr("1 character") : tr("%n characters", nullptr, characters)};
    if (points) {
        parts << points_text();
    }
    return parts.join(", ");
}

} // namespace sandtable::gui
