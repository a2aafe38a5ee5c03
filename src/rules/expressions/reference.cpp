#include "sandtable/rules/reference.hpp"

#include "sandtable/rules/formations.hpp"
#include "scope.hpp"

namespace sandtable::rules {

std::optional<double> usual_value(const Ruleset& ruleset, const expr::Expression& expression, const TroopType& type,
                                  const Ids& weapons, const std::string& race) {
    Unit unit;
    unit.type = type.id;
    unit.count = type.usual_count;
    unit.weapons = weapons;
    unit.race = race;
    const Arrangement laid = arrange(ruleset, unit, ruleset.tolerance);
    try {
        return expression(PieceScope(ruleset, unit, laid.formation, laid.measurements));
    } catch (const expr::Error&) {
        return std::nullopt;
    }
}

} // namespace sandtable::rules
