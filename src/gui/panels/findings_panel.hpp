#pragma once

#include "gui/shell/main_window.hpp"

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

} // namespace sandtable::gui
