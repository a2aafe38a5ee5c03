#pragma once

#include <exception>
#include <functional>

namespace sandtable {

/// Is told the share of some work that is done, on the thread that does it. It may throw Cancelled.
using Progress = std::function<void(double)>;
struct Cancelled : std::exception {};

} // namespace sandtable
