#pragma once

#include "gui/tools/tool.hpp"

namespace sandtable::gui {

class Editor;
class TableView;

/// Moves, turns and removes the loose stands of a unit, one by one.
[[nodiscard]] std::shared_ptr<Tool> stand_tool(Editor& editor, TableView& view, const std::string& id);

} // namespace sandtable::gui
