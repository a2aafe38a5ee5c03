#include "gui/dialogs/guide.hpp"
#include "gui/dialogs/shortcuts_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"

#include <QMessageBox>

namespace sandtable::gui {
namespace {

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

void connect_help_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    commands.shortcuts.on_run([&window] { show_shortcuts(window); });
    commands.about.on_run([&window] { show_about(window); });
    commands.guide.on_run([guide = std::make_shared<Guide>(window)] { guide->show(); });
}

} // namespace sandtable::gui
