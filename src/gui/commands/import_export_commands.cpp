#include "gui/dialogs/army/import_dialog.hpp"
#include "gui/dialogs/army/print_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/shell/commands.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/documents/battle_report.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QFormLayout>

namespace sandtable::gui {

namespace {

void import_file(MainWindow& window, const QString& title, const QString& filter) {
    const QString path = QFileDialog::getOpenFileName(&window, title, folder_of(window),
                                                      filter + ";;" + MainWindow::tr("All files (*)"));
    if (path.isEmpty()) {
        return;
    }
    attempt(window, MainWindow::tr("Nothing was imported"), [&] {
        if (path.endsWith(".json", Qt::CaseInsensitive)) {
            import_side(window, io::load_battle(path), QFileInfo(path).fileName());
        } else {
            import_list(window, [&] { return io::read_bytes(path); }, QFileInfo(path).fileName());
        }
    });
}

void paste_cells(MainWindow& window) {
    const QString text = QApplication::clipboard()->text();
    if (text.trimmed().isEmpty()) {
        show_problem(&window, MainWindow::tr("Nothing to paste"),
                     MainWindow::tr("Copy the cells in your spreadsheet first, with their row of headings."));
        return;
    }
    attempt(window, MainWindow::tr("Nothing was imported"),
            [&] { import_list(window, [&] { return text.toUtf8(); }, MainWindow::tr("Pasted cells")); });
}

void export_side(MainWindow& window) {
    const Game game = window.editor().game();
    QDialog dialog(&window);
    dialog.setWindowTitle(MainWindow::tr("Export Side"));
    auto* form = new QFormLayout(&dialog);
    QComboBox* sides = side_box(game.battle);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(MainWindow::tr("&Side:"), sides);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (sides->count() == 1 || (sides->count() > 1 && dialog.exec() == QDialog::Accepted)) {
        save_file(window, dialog.windowTitle(), sides->currentText(), "csv",
                  [&] { return io::side_as_csv(game, chosen(*sides)); });
    }
}

void export_report(MainWindow& window) {
    Editor& editor = window.editor();
    save_file(window, MainWindow::tr("Export Battle Report"), qs(editor.battle().name), "html",
              [&] { return documents::battle_report(editor.document().game(), editor.unit()); });
}

} // namespace

void connect_import_export_commands(MainWindow& window) {
    Commands& commands = window.commands();
    commands.import_list.on_run([&window] {
        import_file(window, MainWindow::tr("Import Army List"),
                    MainWindow::tr("Army lists (*.csv *.tsv *.txt *.ros *.rosz)"));
    });
    commands.paste_cells.on_run([&window] { paste_cells(window); });
    commands.import_side.on_run(
        [&window] { import_file(window, MainWindow::tr("Bring in a Side"), MainWindow::tr("Battles (*.json)")); });
    commands.export_side.on_run([&window] { export_side(window); });
    commands.export_report.on_run([&window] { export_report(window); });
    commands.print.on_run([&window] { preview_printing(window); });
}

} // namespace sandtable::gui
