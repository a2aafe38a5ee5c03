#include "sandtable/rules/targets.hpp"

#include "rules/dice/taking_tests.hpp"
#include "rules/expressions/scope.hpp"
#include "rules/expressions/world.hpp"

namespace sandtable::rules {

std::optional<Refusal> why_not_target(const Position& position, Subject taker, const Test& test, Subject target) {
    return why_not_target(World(position), taker, test, target);
}

std::optional<Refusal> why_not_target(const World& world, Subject taker, const Test& test, Subject target) {
    const PieceScope aimed(world, taker, {.target = target});
    try {
        for (const Condition& condition : test.allow) {
            if (const expr::Value holds = condition.that.value(aimed); holds.known && !holds.is_true()) {
                return Refusal{aimed.say(condition.otherwise), condition.citation, Refusal::Kind::Forbidden};
            }
        }
        if (Message spent = why_face_is_spent(world.battle, PieceScope(world, taker), test, target); !spent.empty()) {
            return Refusal{std::move(spent), test.citation, Refusal::Kind::Forbidden};
        }
    } catch (const expr::Error& error) {
        return Refusal{.message = explained(world.ruleset, error), .kind = Refusal::Kind::Invalid};
    }
    return std::nullopt;
}

} // namespace sandtable::rules
