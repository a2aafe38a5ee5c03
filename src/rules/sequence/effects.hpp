#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Why effects happen.
struct Cause {
    Subject subject;
    Occasion occasion;
    std::string event;
};
/// What it sets, adds, takes away or moves by; null if it has no such number.
[[nodiscard]] const expr::Expression* number_in(const Effect& effect);
void take_effect(Step& step, const Effect& effect, const Cause& cause);
void take_effects(Step& step, const Effects& effects, const Cause& cause);

} // namespace sandtable::rules
