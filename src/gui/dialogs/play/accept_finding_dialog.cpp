#include "gui/dialogs/play/accept_finding_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/panels/findings_panel.hpp"
#include "gui/shell/main_window.hpp"

#include <QLineEdit>

namespace sandtable::gui {

void ask_acceptance(MainWindow& window) {
    Editor& editor = window.editor();
    const std::vector<Finding> findings = editor.report().findings;
    ActionDialog dialog(window, "accept_dialog", MainWindow::tr("Accept a Finding"), MainWindow::tr("&Apply"));
    auto* list = dialog.add("accept_findings", {}, new QListWidget);
    list->setWordWrap(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Finding& finding : findings) {
        const QString text = editor.text(finding.message);
        list->addItem(finding.accepted ? MainWindow::tr("Take back the acceptance of: %1").arg(text) : text);
    }
    list->setCurrentRow(static_cast<int>(window.panels().findings->chosen().value_or(0)));
    auto* note = dialog.add("note", MainWindow::tr("Note"), new QLineEdit);
    note->setPlaceholderText(MainWindow::tr("The umpire's reason, for the log"));
    note->setFocus();
    dialog.run(MainWindow::tr("Accept a Finding"), [&]() -> ActionDialog::Proposal {
        if (list->currentRow() < 0) {
            return MainWindow::tr("Nothing is wrong.");
        }
        const Finding& finding = findings[list->currentRow()];
        return Actions{{act::Accept{finding.key(), !finding.accepted}, false, note->text().toStdString()}};
    });
}

} // namespace sandtable::gui
