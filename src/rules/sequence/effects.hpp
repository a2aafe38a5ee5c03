#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Why effects happen.
struct Cause {
    Subject subject;
    Occasion occasion;
    std::string event;
};
void take_effect(Step& step, const Effect& effect, const Cause& cause);
void take_effects(Step& step, const Effects& effects, const Cause& cause);

} // namespace sandtable::rules
