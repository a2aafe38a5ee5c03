#include "gui/dialogs/shortcuts_dialog.hpp"

#include "gui/shell/main_window.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sandtable::gui {

void show_shortcuts(MainWindow& window) {
    QDialog dialog(&window);
    dialog.setObjectName("shortcuts_dialog");
    dialog.setWindowTitle(MainWindow::tr("Mouse and Keys"));
    dialog.resize(660, 600);
    auto* tree = new QTreeWidget;
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->setAlternatingRowColors(true);
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    auto* table = new QTreeWidgetItem(tree, {MainWindow::tr("On the table")});
    for (const QStringList& row : std::initializer_list<QStringList>{
             {MainWindow::tr("Select; add or take away"), MainWindow::tr("Click or drag a box; with Shift")},
             {MainWindow::tr("Next or previous piece"), MainWindow::tr("Tab, Shift+Tab")},
             {MainWindow::tr("Move; without snapping"), MainWindow::tr("Drag; with Ctrl or Alt")},
             {MainWindow::tr("Nudge 1 mm as the piece faces; 10 mm"), MainWindow::tr("Arrows; with Shift")},
             {MainWindow::tr("In a drag: end a leg; wheel left or right"), MainWindow::tr("Tab; Q or E")},
             {MainWindow::tr("In a drag: go past the allowance or an obstacle"), MainWindow::tr("Shift")},
             {MainWindow::tr("Advance by a distance"), MainWindow::tr("Type it, then Enter")},
             {MainWindow::tr("Wheel"), MainWindow::tr("Drag a round handle at a front corner")},
             {MainWindow::tr("Pivot"), MainWindow::tr("Drag the diamond in front")},
             {MainWindow::tr("Change the number of files"), MainWindow::tr("Drag a square handle on a flank")},
             {MainWindow::tr("Put a character in a front rank"), MainWindow::tr("Drop him on the unit")},
             {MainWindow::tr("Edit a piece or terrain"), MainWindow::tr("Double-click")},
             {MainWindow::tr("Pan"), MainWindow::tr("Right or middle drag, Space+drag, two fingers")},
             {MainWindow::tr("Zoom"), MainWindow::tr("Mouse wheel, pinch")},
             {MainWindow::tr("Cancel a drag or a tool"), MainWindow::tr("Esc")}}) {
        new QTreeWidgetItem(table, row);
    }
    auto* commands = new QTreeWidgetItem(tree, {MainWindow::tr("Commands")});
    for (const QAction* action : window.actions()) {
        if (!action->shortcut().isEmpty()) {
            // The text of Undo and Redo changes with the step; their plain name is kept as their data.
            const QString name = action->data().isValid() ? action->data().toString() : action->iconText();
            new QTreeWidgetItem(commands,
                                {name, QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText)
                                           .replace("; ", MainWindow::tr(" or "))});
        }
    }
    tree->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(tree);
    layout->addWidget(buttons);
    dialog.exec();
}

} // namespace sandtable::gui
