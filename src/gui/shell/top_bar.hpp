#pragma once

#include "gui/widgets/card.hpp"

namespace sandtable::gui {

class MainWindow;

/// The row over the table: the modes, the present mode's own commands or the turn and its phases, the score and the
/// verdict.
class TopBar : public QFrame {
    Q_OBJECT

public:
    explicit TopBar(MainWindow& window);

private:
    void refresh();
    void show_score();
    void show_verdict();

    MainWindow& window_;
    QWidget* preparing_ = new QWidget;
    QLabel* turn_ = short_label({}, Look::Strong);
    QWidget* phases_;
    QWidget* score_ = new QWidget;
    QPushButton* match_;
    QPushButton* verdict_;
};

} // namespace sandtable::gui
