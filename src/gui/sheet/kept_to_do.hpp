#pragma once

#include "sandtable/workspace/document.hpp"

// What is left to do belongs to one real table and not to the battle's file, so it is kept in the user's settings.
namespace sandtable::gui {

/// Keeps the lines for the battle as it now is, in place of those of its last saved or last unsaved state.
void keep_to_do(const workspace::Document& document, const QStringList& lines);
/// Those that were kept for a battle that has just been opened or recovered.
[[nodiscard]] QStringList kept_to_do(const workspace::Document& document);

} // namespace sandtable::gui
