#include "gui/commands/file_commands.hpp"
#include "gui/dialogs/army/print_dialog.hpp"
#include "gui/dialogs/audience_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/library/army_list.hpp"
#include "gui/library/import_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/documents/battle_report.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMessageBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace sandtable::gui {

namespace {

/// Puts a side in the library, asking first if an army of that name is there.
void keep_army(MainWindow& window, const std::string& side, const std::string& name, std::optional<double> limit = {}) {
    const workspace::Document& document = window.editor().document();
    const Game& game = document.real().game();
    io::Army army = io::army_of(game, side, document.path());
    army.name = name.empty() ? army.name : name;
    army.limit = limit;
    QString path = io::new_army_path(qs(army.name));
    const std::vector<io::ArmyListing> kept = io::library_armies();
    if (const auto same = std::ranges::find(kept, qs(army.name), &io::ArmyListing::name); same != kept.end()) {
        QMessageBox box(QMessageBox::Question, MainWindow::tr("Keep Army"),
                        MainWindow::tr("You have an army called “%1” already.").arg(isolated_name(army.name)),
                        QMessageBox::Cancel, &window);
        box.setTextFormat(Qt::PlainText);
        box.setInformativeText(MainWindow::tr("If that army has losses, its full muster stays and the losses add up. "
                                              "If it has none, this side takes its place."));
        const QPushButton* both = box.addButton(MainWindow::tr("Keep &Both"), QMessageBox::AcceptRole);
        const QPushButton* replace = box.addButton(MainWindow::tr("&Replace It"), QMessageBox::DestructiveRole);
        box.exec();
        if (box.clickedButton() == replace) {
            path = same->path;
            army.limit = limit ? limit : same->limit;
        } else if (box.clickedButton() == both) {
            const auto alike = [&](const io::ArmyListing& each) { return each.name.startsWith(same->name); };
            army.name += " " + std::to_string(std::ranges::count_if(kept, alike) + 1);
        } else {
            return;
        }
    }
    const auto save = [&] { io::update_army(army, *game.ruleset, path); };
    if (attempt(window, MainWindow::tr("The army was not saved"), save)) {
        window.show_status(MainWindow::tr("%1 is among your armies.").arg(isolated_name(army.name)));
    }
}

void import_from(MainWindow& window, const ImportSource& source) {
    Editor& editor = window.editor();
    attempt(window, MainWindow::tr("Nothing was imported"), [&] {
        const Game game = editor.document().game();
        const auto imported =
            source.path.isEmpty() ? std::nullopt : preview_import(window, game.ruleset, source, &game.battle);
        if (!imported ||
            !editor.perform(MainWindow::tr("Import Army"), io::enlist(game.battle, imported->roster, imported->side))) {
            return;
        }
        window.show_status(
            imported->roster.facing
                ? QString()
                : MainWindow::tr("The army is in reserve. Army > Deploy Reserves puts it on the table."));
        if (imported->for_library && !imported->side.empty()) {
            keep_army(window, imported->side, imported->roster.title, imported->roster.limit);
        }
    });
}

void show_library(MainWindow& window) {
    const Editor& editor = window.editor();
    QDialog dialog(&window);
    dialog.setWindowTitle(MainWindow::tr("My Armies"));
    const bool installed = editor.is_open() && has(io::ruleset_ids(), editor.battle().ruleset);
    auto* list =
        new ArmyList(editor.is_open() ? MainWindow::tr("Bring into This Battle…") : MainWindow::tr("To Battle…"),
                     installed ? qs(editor.battle().ruleset) : QString());
    auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(list);
    column->addWidget(close);
    list->refresh();
    QString path;
    QObject::connect(close, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(list, &ArmyList::army_chosen, &dialog, [&](const QString& chosen) {
        path = chosen;
        dialog.accept();
    });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    if (editor.is_open()) {
        import_from(window, {[path] { return io::read_bytes(path); }, path});
    } else {
        window.files().new_battle(path);
    }
}

void paste_cells(MainWindow& window) {
    const QString text = QApplication::clipboard()->text();
    if (text.trimmed().isEmpty()) {
        show_problem(&window, MainWindow::tr("Nothing to paste"),
                     MainWindow::tr("Copy a list's text first, or cells of a spreadsheet with their row of headings."));
        return;
    }
    import_from(window, {[text] { return text.toUtf8(); }, MainWindow::tr("Pasted cells")});
}

/// The side that the user chooses, or the only one that has pieces; null if there is none.
const Side* ask_side(MainWindow& window, const Battle& battle, const QString& title) {
    Setting manned = battle;
    std::erase_if(manned.sides, [&](const Side& side) { return battle.of_side(side.id).piece_ids().empty(); });
    if (manned.sides.empty()) {
        window.show_status(MainWindow::tr("No side has any pieces."));
        return nullptr;
    }
    QDialog dialog(&window);
    dialog.setWindowTitle(title);
    auto* form = new QFormLayout(&dialog);
    QComboBox* sides = side_box(manned);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(MainWindow::tr("&Side:"), sides);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return sides->count() == 1 || dialog.exec() == QDialog::Accepted ? battle.side(chosen(*sides)) : nullptr;
}

void export_side(MainWindow& window) {
    const Game game = window.editor().game();
    const QString title = MainWindow::tr("Export Side");
    if (const Side* side = ask_side(window, game.battle, title)) {
        save_file(window, title, qs(side->label()), "csv",
                  [&](const Progress&) { return io::side_as_csv(game, side->id); });
    }
}

void keep_side(MainWindow& window) {
    const Battle mustered = io::at_strength(window.editor().document().real().game(), io::Strength::Mustered).battle;
    if (const Side* side = ask_side(window, mustered, MainWindow::tr("Keep Side as an Army"))) {
        keep_army(window, side->id, {});
    }
}

void export_report(MainWindow& window) {
    Editor& editor = window.editor();
    const QString title = MainWindow::tr("Export Battle Report");
    if (const auto handout = ask_for_whom(window, title, editor.document().game())) {
        save_file(window, title, qs(editor.battle().name), "html",
                  std::bind_front(documents::battle_report, *handout, editor.unit()));
    }
}

} // namespace

void connect_import_export_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    for (MenuAction* command : {&commands.import_list, &commands.import_side}) {
        command->on_run([&window, command] {
            import_from(window, choose_import_source(window, command->iconText().remove("…"), folder_of(window)));
        });
    }
    commands.paste_cells.on_run([&window] { paste_cells(window); });
    commands.my_armies.on_run([&window] { show_library(window); });
    commands.keep_side.on_run([&window] { keep_side(window); });
    commands.export_side.on_run([&window] { export_side(window); });
    commands.export_report.on_run([&window] { export_report(window); });
    commands.print.on_run([&window] { preview_printing(window); });
}

} // namespace sandtable::gui
