#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/rules/blanks.hpp"

namespace sandtable::gui {

/// Asks for a length that the ruleset lacks, writes it into the user's house rules, and plays the battle by those.
void set_as_house_rule(QWidget& parent, Editor& editor, const rules::Lack& lack);

} // namespace sandtable::gui
