#pragma once

#include "gui/shell/editor.hpp"

#include <QListWidget>

namespace sandtable::gui {

/// What has happened in the battle, turn by turn.
class LogPanel : public QListWidget {
    Q_OBJECT

public:
    explicit LogPanel(Editor& editor);

private:
    void refresh();

    Editor& editor_;
};

} // namespace sandtable::gui
