#pragma once

#include "gui/shell/main_window.hpp"
#include "sandtable/planning/organise.hpp"

#include <QDialog>
#include <QListWidget>

namespace sandtable::gui {

/// Lists the pieces that a plan leaves out, each with the reason. The list is hidden if there are none.
void list_left_over(QListWidget& list, const Editor& editor, const std::vector<planning::LeftOver>& left_over);

/// Shows a dialog that previews a plan, and performs its `proposal()` if it is accepted.
template <class Dialog>
void propose(MainWindow& window) {
    Editor& editor = window.editor();
    if (editor.read_only()) {
        window.show_status(MainWindow::tr("This is a past turn. Go back to the present to change anything."));
        return;
    }
    Dialog dialog(window);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    editor.end_preview();
    if (accepted) {
        editor.perform(dialog.windowTitle(), dialog.proposal());
        window.show_status({});
    }
}

} // namespace sandtable::gui
