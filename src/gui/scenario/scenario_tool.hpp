#pragma once

#include "gui/table/table_view.hpp"

namespace sandtable::gui {

/// Places, drags and resizes a scenario's objectives and zones.
[[nodiscard]] std::shared_ptr<Tool> scenario_tool(Editor& editor, TableView& view);

} // namespace sandtable::gui
