#pragma once

#include "gui/tools/gesture.hpp"
#include "gui/tools/tool.hpp"

#include <QWidget>

namespace sandtable::gui {

class Editor;
class TableView;

/// The handles that wheel, pivot and widen the selected pieces.
[[nodiscard]] std::vector<Handle> piece_handles(Editor& editor, const TableView& view);
/// The drag that moves the selected pieces, or takes them off the table if it ends over `reserve`.
[[nodiscard]] std::unique_ptr<Gesture> move_pieces(Editor& editor, const TableView& view, const QWidget& reserve,
                                                   const Pointer& from);
/// Shows where the selected pieces stand now, while a dialog previews moving them.
[[nodiscard]] std::shared_ptr<Tool> ghost_tool(Editor& editor);

} // namespace sandtable::gui
