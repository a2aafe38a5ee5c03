#pragma once

#include "gui/ruleset_editor/forms/rule_edits.hpp"
#include "sandtable/model/ruleset.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QTableWidget;

namespace sandtable::gui {

/// Troops in rows, and in columns the characters whom they follow. A click on a cell changes it.
class LeadershipGrid : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LeadershipGrid)
public:
    explicit LeadershipGrid(MakeEdits make_edits);
    void show_ruleset(std::shared_ptr<const Ruleset> rules);

private:
    void show_cell(int row, int column);
    void toggle(int row, int column);

    MakeEdits make_edits_;
    std::shared_ptr<const Ruleset> ruleset_;
    QLabel* caption_;
    QLabel* complaint_;
    QTableWidget* table_;
};

} // namespace sandtable::gui
