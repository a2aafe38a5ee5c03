#pragma once

#include "sandtable/io/army_file.hpp"

#include <QWidget>

namespace sandtable::gui {

/// Opens an army's file in a grid or, with no path, a new army for those rules. True if anything was saved.
bool edit_army(QWidget& parent, const QString& path, const QString& ruleset = {});

} // namespace sandtable::gui
