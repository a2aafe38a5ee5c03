#include "commands.hpp"
#include "sandtable/documents/battle_report.hpp"
#include "sandtable/gui/widgets.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QMenu>
#include <QRegularExpression>

namespace sandtable::gui {
namespace armies {
namespace {

QString folder_of(MainWindow& window) {
    const QString& path = window.editor().document().path();
    return path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
}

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

bool attempt(QWidget& parent, const QString& failure, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const io::FileError& error) {
        show_problem(&parent, failure, QString::fromUtf8(error.what()));
        return false;
    }
}

bool save_file(MainWindow& window, const QString& title, const QString& suggestion, const QString& ending,
               const std::function<QByteArray()>& content) {
    static const QRegularExpression unsafe(R"([\\/:*?"<>|\x00-\x1f]+)");
    const QString name = suggestion.left(80).replace(unsafe, " ").simplified();
    QFileDialog dialog(QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window, title,
                       QDir(folder_of(window)).filePath((name.isEmpty() ? "battle" : name) + "." + ending),
                       QString("%1 (*.%2)").arg(ending.toUpper(), ending));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    return dialog.exec() == QDialog::Accepted && attempt(window, MainWindow::tr("The file was not written"), [&] {
               const QString path = dialog.selectedFiles().front();
               io::write_bytes(path, content());
               window.say(MainWindow::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
           });
}

QComboBox* side_box(const Setting& setting, const QString& all) {
    auto* box = new QComboBox;
    box->setObjectName("side");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(18);
    if (!all.isEmpty()) {
        box->addItem(all, QString());
    }
    for (const Side& side : setting.sides) {
        box->addItem(qs(side.label()), qs(side.id));
    }
    return box;
}

} // namespace armies

void install_armies(MainWindow& window) {
    using namespace armies;
    const auto add = [&](QMenu& menu, const QString& name, const QString& text, const QString& keys,
                         const std::function<void(MainWindow&)>& run) {
        return window.add_command(menu, name, text, QKeySequence(keys), Needs::Battle, [&window, run] { run(window); });
    };
    QMenu& army = window.menu(Menu::Army);
    army.addSeparator();
    add(army, "import-list", MainWindow::tr("&Import Army List…"), MainWindow::tr("Ctrl+I"), [](MainWindow& own) {
        import_file(own, MainWindow::tr("Import Army List"),
                    MainWindow::tr("Army lists (*.csv *.tsv *.txt *.ros *.rosz)"));
    });
    add(army, "paste-cells", MainWindow::tr("&Paste Spreadsheet Cells…"), MainWindow::tr("Ctrl+Shift+V"), paste_cells);
    add(army, "import-side", MainWindow::tr("Bring in a &Side…"), {}, [](MainWindow& own) {
        import_file(own, MainWindow::tr("Bring in a Side"), MainWindow::tr("Battles (*.json)"));
    });
    add(army, "export-side", MainWindow::tr("E&xport Side as CSV…"), {}, export_side);
    army.addSeparator();
    add(army, "organise", MainWindow::tr("&Organise Brigades…"), {}, organise_brigades);
    add(army, "deploy", MainWindow::tr("Deplo&y Reserves…"), {}, deploy_reserves);
    install_fixing(window);

    QMenu& file = window.menu(Menu::File);
    QAction* next = file.actions().value(file.actions().indexOf(&window.command("export-picture")) + 1);
    file.insertAction(next, add(file, "export-report", MainWindow::tr("Export &Battle Report…"), {}, export_report));
    file.insertAction(next, add(file, "print", MainWindow::tr("Prin&t Sheet, Trays or Stands…"),
                                MainWindow::tr("Ctrl+P"), preview_printing));
}

} // namespace sandtable::gui
