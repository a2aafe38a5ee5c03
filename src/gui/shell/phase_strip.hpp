#pragma once

#include <QToolBar>

class QPushButton;

namespace sandtable::gui {

class MainWindow;

/// The phases of the turn in a row, and the button for whatever comes next. It is there for as long as the battle's
/// rules have phases, so that starting the battle does not resize the table.
class PhaseStrip : public QToolBar {
    Q_OBJECT

public:
    explicit PhaseStrip(MainWindow& window);

private:
    void refresh();
    [[nodiscard]] QString next_text() const;

    MainWindow& window_;
    QPushButton* next_;
    QWidget* phases_;
};

} // namespace sandtable::gui
