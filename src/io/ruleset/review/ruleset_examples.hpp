#pragma once

#include "io/json/fields.hpp"
#include "sandtable/io/ruleset_review.hpp"

namespace sandtable::io {

/// Runs a ruleset's `examples`. One that is malformed adds to the problems of `reading`, and fails with them.
[[nodiscard]] std::vector<ExampleResult> run_examples(Reading& reading, const Json& flattened,
                                                      const std::shared_ptr<const Ruleset>& ruleset);

} // namespace sandtable::io
