#include "sandtable/gui/guide.hpp"
#include "sandtable/gui/main_window.hpp"
#include "sandtable/gui/widgets.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMenuBar>
#include <QMessageBox>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

void list_shortcuts(QTreeWidgetItem& group, const QMenu& menu) {
    for (const QAction* action : menu.actions()) {
        if (action->menu()) {
            list_shortcuts(group, *action->menu());
        } else if (!action->shortcut().isEmpty()) {
            // Undo and Redo carry the name of their step.
            const bool steps = action->objectName() == "undo" || action->objectName() == "redo";
            new QTreeWidgetItem(&group, {steps ? action->iconText().section(' ', 0, 0) : action->iconText(),
                                         action->shortcut().toString(QKeySequence::NativeText)});
        }
    }
}

void show_shortcuts(MainWindow& window) {
    QDialog dialog(&window);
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
             {MainWindow::tr("Advance 1 to 10 cm or inches"), MainWindow::tr("1 to 9, 0")},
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
    for (const QAction* title : window.menuBar()->actions()) {
        auto* group = new QTreeWidgetItem(tree, {title->iconText()});
        list_shortcuts(*group, *title->menu());
        group->setHidden(group->childCount() == 0);
    }
    tree->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(tree);
    layout->addWidget(buttons);
    dialog.exec();
}

void show_about(MainWindow& window) {
    QString text =
        MainWindow::tr(
            "Sandtable %1\n\nAn assistant for tabletop miniatures battles. It does not replace the rulebooks.")
            .arg(SANDTABLE_VERSION);
    if (window.editor().is_open()) {
        text += "\n\n" + qs(window.editor().ruleset().credit);
    }
    QMessageBox box(QMessageBox::NoIcon, MainWindow::tr("About Sandtable"), text, QMessageBox::Close, &window);
    box.setTextFormat(Qt::PlainText);
    box.setIconPixmap(icon("sandtable").pixmap(64));
    box.exec();
}

} // namespace

void install_help(MainWindow& window) {
    QMenu& menu = window.menu(Menu::Help);
    window.add_command(menu, "shortcuts", MainWindow::tr("&Mouse and Keys"), Qt::Key_F1, Needs::Nothing,
                       [&window] { show_shortcuts(window); });
    menu.addSeparator();
    for (const auto& [page, title] : std::initializer_list<std::pair<QString, QString>>{
             {"players", MainWindow::tr("&Laying Out an Army")},
             {"armies", MainWindow::tr("&Importing, Deploying and Printing")},
             {"umpires", MainWindow::tr("Guide for &Umpires")},
             {"tutorial", MainWindow::tr("&Writing Rules")},
             {"rules", MainWindow::tr("The &Rules as Implemented")}}) {
        window.add_command(menu, "guide-" + page, title, {}, Needs::Nothing,
                           [&window, file = page + ".md"] { show_guide(window, file); });
    }
    menu.addSeparator();
    window.add_command(menu, "about", MainWindow::tr("&About Sandtable"), {}, Needs::Nothing,
                       [&window] { show_about(window); });
}

} // namespace sandtable::gui
