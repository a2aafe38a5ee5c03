#pragma once

#include "gui/tools/tool.hpp"

namespace sandtable::gui {

class Editor;
class TableView;

/// Places a piece or, with `each_stand`, each of a unit's stands in turn, by two clicks on its front corners.
[[nodiscard]] std::shared_ptr<Tool> corner_tool(Editor& editor, TableView& view, const std::string& id,
                                                bool each_stand);

} // namespace sandtable::gui
