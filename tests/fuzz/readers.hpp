#pragma once

#include <string_view>

namespace sandtable::fuzz {

/// Gives the bytes to the reader of that name, and what it accepts to the rules. A refusal is a good answer;
/// anything thrown from here is a fault.
void feed(std::string_view reader, std::string_view bytes);

} // namespace sandtable::fuzz
