#pragma once

#include <QPaintEvent>
#include <QTreeWidget>

namespace sandtable::gui {

class Editor;
class TableView;

/// Who needs the umpire's attention in this turn: the disordered, those who may reform, those who have moved.
class TurnListsPanel : public QTreeWidget {
    Q_OBJECT

public:
    TurnListsPanel(Editor& editor, TableView& table);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Wrapping thousands of rows is slow, so the lists are filled only while they can be seen.
    void refresh();
    void show_unit(const QTreeWidgetItem* item);

    Editor& editor_;
    TableView& table_;
    bool stale_ = true;
};

} // namespace sandtable::gui
