#pragma once

#include "gui/shell/editor.hpp"

namespace sandtable::gui {

/// Opens the form of the values that the rules leave to the owner of the book, at the first that is wanted, and keeps
/// those that are given as house rules.
void ask_blanks(QWidget& parent, Editor& editor, const Blanks& wanted = {});

} // namespace sandtable::gui
