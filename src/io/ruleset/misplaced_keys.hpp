#pragma once

#include "sandtable/io/problem.hpp"

namespace sandtable::io {

/// Rewords the problem of an unknown key, if the ruleset format has that key somewhere else.
void tell_where_it_belongs(Problem& unknown_key);

} // namespace sandtable::io
