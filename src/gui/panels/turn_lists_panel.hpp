#pragma once

#include "sandtable/rules/umpiring.hpp"

#include <QPaintEvent>
#include <QTreeWidget>

namespace sandtable::gui {

class Editor;
class TableView;

/// Who needs the umpire's attention in this turn: what is still owed, the disordered, those who may reform,
/// those who have moved.
class TurnListsPanel : public QTreeWidget {
    Q_OBJECT

public:
    TurnListsPanel(Editor& editor, TableView& table);

signals:
    /// The user wants to do these things, which are of one kind.
    void owed_activated(const std::vector<sandtable::rules::Owed>& items);
    void skip_requested(const std::vector<sandtable::rules::Owed>& items);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Wrapping thousands of rows is slow, so the lists are filled only while they can be seen.
    void refresh();
    void show_piece(const QTreeWidgetItem* item);
    /// What a row or a heading stands for; empty if it is not owed.
    [[nodiscard]] std::vector<rules::Owed> owed_at(const QTreeWidgetItem* item) const;
    void activate(const QTreeWidgetItem* item);
    void show_menu(QPoint at);

    Editor& editor_;
    TableView& table_;
    bool stale_ = true;
};

} // namespace sandtable::gui
