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
    auto* list = dialog.add("accept_findings", {}, new FindingList);
    list->setMinimumWidth(640);
    list->show_findings(editor);
    list->choose(window.panels().findings->chosen().value_or(0));
    QObject::connect(list, &QListWidget::itemSelectionChanged, &dialog, &ActionDialog::show_outcome);
    auto* note = dialog.add("note", MainWindow::tr("Note"), new QLineEdit);
    note->setPlaceholderText(MainWindow::tr("The umpire's reason, for the log"));
    note->setFocus();
    dialog.run(MainWindow::tr("Accept a Finding"), [&]() -> ActionDialog::Proposal {
        const std::optional<std::size_t> chosen = list->chosen();
        if (!chosen) {
            return findings.empty() ? MainWindow::tr("Nothing is wrong.") : MainWindow::tr("Choose a finding.");
        }
        const Finding& finding = findings[*chosen];
        return Actions{{act::Accept{finding.key(), !finding.accepted}, false, note->text().toStdString()}};
    });
}

} // namespace sandtable::gui
