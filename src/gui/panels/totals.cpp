#include "gui/panels/totals.hpp"

#include "gui/widgets/text.hpp"

namespace sandtable::gui {

void Totals::add(const Ruleset& ruleset, const Unit& unit) {
    ++units;
    part_will_do = part_will_do || unit.points;
    bases += unit.count;
    price += rules::price_of(ruleset, unit);
}

void Totals::add(const Ruleset& ruleset, const Character& character) {
    ++characters;
    part_will_do = part_will_do || character.points;
    price += rules::price_of(ruleset, character);
}

void Totals::add(const Ruleset& ruleset, const Forces& forces) {
    const auto add_piece = [&](const auto& piece) { add(ruleset, *piece); };
    std::ranges::for_each(forces.characters, add_piece);
    std::ranges::for_each(forces.units, add_piece);
}

QString Totals::points_text() const {
    if (!price.points || !(part_will_do || price.unpriced.empty())) {
        return {};
    }
    return (price.unpriced.empty() ? tr("%1 pts") : tr("%1+ pts")).arg(qs(format_number(*price.points)));
}

QString Totals::text(const Ruleset& ruleset) const {
    // English has no translation file to choose its plurals, so one of anything is a string of its own.
    QStringList parts{units == 1 ? tr("1 unit") : tr("%n units", nullptr, units),
                      qs(counted(bases, ruleset.base_word))};
    if (characters > 0) {
        parts << (characters == 1 ? tr("1 character") : tr("%n characters", nullptr, characters));
    }
    if (!points_text().isEmpty()) {
        parts << points_text();
    }
    return parts.join(", ");
}

} // namespace sandtable::gui
