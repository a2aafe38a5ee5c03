#pragma once

#include "gui/tools/tool.hpp"

namespace sandtable::gui {

class Editor;
class TableView;

/// Draws one area or, with `strip`, one road or river by its centre line: a click for each point, or freehand.
[[nodiscard]] std::shared_ptr<Tool> terrain_tool(Editor& editor, TableView& view, const TerrainType& type, bool strip);

} // namespace sandtable::gui
