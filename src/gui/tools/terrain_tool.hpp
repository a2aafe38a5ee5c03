#pragma once

#include "gui/tools/tool.hpp"

namespace sandtable::gui {

class Editor;
class TableView;

/// Draws one area or, with `strip`, one road or river by its centre line: a click for each point, or freehand.
[[nodiscard]] std::shared_ptr<Tool> terrain_tool(Editor& editor, TableView& view, const TerrainType& type, bool strip);
/// Puts down a patch of that size, with a natural outline, where the user clicks.
[[nodiscard]] std::shared_ptr<Tool> patch_tool(Editor& editor, TableView& view, const TerrainType& type, Size size);

} // namespace sandtable::gui
