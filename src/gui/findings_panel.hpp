#pragma once

#include "sandtable/gui/main_window.hpp"

#include <QListWidget>

namespace sandtable::gui {

/// The list of what is wrong. Its rows are the report's findings, in order; a click shows the place.
class FindingsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(MainWindow& window);

private:
    void refresh();
    void show_place(int row);

    MainWindow& window_;
    std::size_t errors_ = 0; ///< As last shown.
};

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
