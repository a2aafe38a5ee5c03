#pragma once

#include "gui/panels/finding_list.hpp"
#include "gui/shell/main_window.hpp"

namespace sandtable::gui {

/// The list of what is wrong, which follows the battle. A click shows the place.
class FindingsPanel : public FindingList {
    Q_OBJECT

public:
    explicit FindingsPanel(MainWindow& window);

    /// The height that shows so many findings.
    [[nodiscard]] int height_for(int rows) const;

private:
    void refresh();
    void show_place(int row);

    MainWindow& window_;
    std::size_t errors_ = 0; ///< As last shown.
};

} // namespace sandtable::gui
