#pragma once

#include "gui/shell/main_window.hpp"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QPushButton;
class QTreeWidget;

namespace sandtable::gui {

class PlanScores;

/// One side's other deployments, arrows and notes, and trying moves ahead. They show on the table only while it does.
class PlansPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlansPanel(MainWindow& window);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void list_plans();
    void show_ghost();
    void paint(QPainter& painter, const render::Map& map) const;
    [[nodiscard]] const Plan* current_plan() const;
    void keep_plan();
    void use_plan(act::PlanUse use, const QString& step);
    void begin_trial();
    void end_trial(bool with_arrows);

    MainWindow& window_;
    Editor& editor_;
    QComboBox* side_;
    QTreeWidget* plans_;
    PlanScores* scores_;
    QCheckBox* ghost_;
    QPushButton* keep_ = nullptr;
    QPushButton* adopt_ = nullptr;
    QPushButton* forget_ = nullptr;
    QPushButton* draw_ = nullptr;
    QPushButton* trial_ = nullptr;
    Game ghost_game_;
    Report ghost_report_;
};

} // namespace sandtable::gui
