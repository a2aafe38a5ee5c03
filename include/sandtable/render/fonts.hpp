#pragma once

#include <QFont>

namespace sandtable::render {

/// Adds the fonts of the folder `fonts` beside the program, which the packages that carry their own libraries have.
void load_packaged_fonts();

/// Inter, with the system's font for the letters that it lacks.
[[nodiscard]] QFont house_font();

} // namespace sandtable::render
