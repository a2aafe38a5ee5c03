#pragma once

#include "gui/library/import_dialog.hpp"

namespace sandtable::gui {

/// Shows the user's armies, to make, edit, delete or choose, and takes a file or pasted text in place of one. Unset on
/// Cancel. `battle` is the open one, if any, and `folder` where to look for a file.
[[nodiscard]] std::optional<ImportSource> choose_army(QWidget& parent, const Battle* battle, const QString& folder);

} // namespace sandtable::gui
