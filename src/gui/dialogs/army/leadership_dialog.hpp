#pragma once

#include "gui/shell/editor.hpp"

#include <QDialog>
#include <QWidget>

namespace sandtable::gui {

/// Who can lead whom: a side's units against its characters, and the ruleset's racial table.
class LeadershipDialog : public QDialog {
    Q_OBJECT

public:
    LeadershipDialog(const Editor& editor, const std::string& first_side, QWidget* parent);
};

} // namespace sandtable::gui
