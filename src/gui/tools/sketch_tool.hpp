#pragma once

#include "gui/tools/tool.hpp"

namespace sandtable::gui {

class Editor;
class TableView;

/// Draws, edits and rubs out one side's arrows and notes.
[[nodiscard]] std::shared_ptr<Tool> sketch_tool(Editor& editor, TableView& view, const std::string& side);

} // namespace sandtable::gui
