#pragma once

#include "gui/shell/editor.hpp"

namespace sandtable::gui {

/// A value for a blank, as JSON.
struct HouseValue {
    Ids keys;
    QString json;
};

/// Where values will be kept, in a sentence.
[[nodiscard]] QString house_values_home(Editor& editor);
/// Writes the values into the user's house rules, and plays the battle by those. Throws io::FileError.
void set_house_values(Editor& editor, const std::vector<HouseValue>& values);

} // namespace sandtable::gui
