#pragma once

#include "gui/tools/gesture.hpp"
#include "gui/tools/tool.hpp"

namespace sandtable::gui {

class Editor;
class TableView;

/// The handles that reshape and turn the selected terrain.
[[nodiscard]] std::vector<Handle> terrain_handles(Editor& editor, const TableView& view);
[[nodiscard]] std::unique_ptr<Gesture> move_terrain(const Terrain& terrain, const Pointer& from);

} // namespace sandtable::gui
