#include "sandtable/rules/blanks.hpp"

#include "world.hpp"

namespace sandtable::rules {

std::optional<Shooting> shooting_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                    std::size_t unit) {
    const World world(ruleset, battle, report);
    const PieceScope scope(world, {Holder::Unit, unit});
    const expr::Value range = ruleset.shooting.range.value(scope);
    if (!range.is_true() || range.number <= 0) {
        return std::nullopt;
    }
    return Shooting{range.number, ruleset.shooting.all_round.value(scope).is_true()};
}

Reckoning reckon(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject subject,
                 const expr::Expression& expression, const std::string& target) {
    const World world(ruleset, battle, report);
    const expr::Value value = expression.value(
        PieceScope(world, subject, {.target = target.empty() ? std::nullopt : battle.subject(target)}));
    return value.known ? Reckoning{value.number} : Reckoning{std::nullopt, world.blanks};
}

} // namespace sandtable::rules
