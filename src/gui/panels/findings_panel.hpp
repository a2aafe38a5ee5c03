#pragma once

#include "gui/shell/main_window.hpp"

#include <QListWidget>

namespace sandtable::gui {

/// The list of what is wrong: errors first, and each kind together. A click shows the place, and the whole sentence.
class FindingsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(MainWindow& window);

    /// The place in the report of the finding that is selected.
    [[nodiscard]] std::optional<std::size_t> chosen() const;
    /// The height that shows so many findings.
    [[nodiscard]] int height_for(int rows) const;

private:
    void refresh();
    void show_place(int row);

    MainWindow& window_;
    std::vector<std::size_t> listed_; ///< Each row's place in the report.
    Ids keys_;                        ///< Of each row's finding.
    std::size_t errors_ = 0;          ///< As last shown.
};

/// A finding's sentence, without the notes on what is assumed.
[[nodiscard]] Message gist_of(const Message& message);

} // namespace sandtable::gui
