#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Takes a test, and answers its total.
std::optional<int> take_test(Step& step, Subject subject, const Test& test, const act::Roll& roll,
                             Occasion occasion = {});

} // namespace sandtable::rules
