#pragma once

#include "sandtable/gui/editor.hpp"

#include <QDialog>

namespace sandtable::gui {

/// Who can lead whom: a side's units against its characters, and the ruleset's racial table.
class LeadershipView : public QDialog {
    Q_OBJECT

public:
    LeadershipView(const Editor& editor, const std::string& first_side, QWidget* parent);
};

} // namespace sandtable::gui
