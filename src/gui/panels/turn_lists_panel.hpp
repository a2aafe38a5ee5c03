#pragma once

#include "sandtable/model/battle.hpp"
#include <QPaintEvent>
#include <QTreeWidget>

namespace sandtable::gui {

class Editor;
class TableView;

/// Who needs the umpire's attention in this turn: who owes a test or an order, the disordered, those who may reform,
/// those who have moved.
class TurnListsPanel : public QTreeWidget {
    Q_OBJECT

public:
    TurnListsPanel(Editor& editor, TableView& table);

signals:
    /// The user wants to take an owed test or, with none named, to give an order.
    void owed_activated(sandtable::Subject subject, const std::string& test);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Wrapping thousands of rows is slow, so the lists are filled only while they can be seen.
    void refresh();
    void show_piece(const QTreeWidgetItem* item);
    void activate(const QTreeWidgetItem* item);

    Editor& editor_;
    TableView& table_;
    bool stale_ = true;
};

} // namespace sandtable::gui
