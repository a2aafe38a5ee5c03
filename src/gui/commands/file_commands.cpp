#include "gui/commands/file_commands.hpp"

#include "gui/dialogs/play/blanks_line.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/dialogs/setting/battle_dialog.hpp"
#include "gui/library/army_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/shell/next_step.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "sandtable/planning/organise.hpp"

#include <QApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QLocale>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QSettings>
#include <spdlog/spdlog.h>

namespace sandtable::gui {
namespace {

constexpr int most_recent_files = 12;

void remember(const QString& path) {
    QStringList recent = FileCommands::recent_files();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recent", recent.mid(0, most_recent_files));
}

QString time_text(const QDateTime& time) {
    return QLocale().toString(time.date(), QLocale::ShortFormat) + time.toString(" HH:mm:ss");
}

/// A field that is still being typed in counts as entered.
void finish_typing() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace

FileCommands::FileCommands(MainWindow& window) : QObject(&window), window_(window) {
    MenuActions& commands = window.commands();
    commands.new_battle.on_run([this] { new_battle(); });
    commands.open.on_run([this] { browse(); });
    commands.save.on_run([this] { save(); });
    commands.save_as.on_run([this] { save_as(); });
    commands.close.on_run([this] {
        if (may_discard()) {
            window_.editor().document().close();
        }
    });
    commands.quit.on_run([this] { window_.close(); });
    connect(&commands.recent_menu, &QMenu::aboutToShow, this, [this, &commands] { fill_recent(commands.recent_menu); });

    workspace::Document& document = window.editor().document();
    connect(&document, &workspace::Document::opened, this, [this] { window_.hide_notice("disk"); });
    connect(&document, &workspace::Document::changed_on_disk, this, &FileCommands::note_change_on_disk);
    connect(&document, &workspace::Document::autosave_failed, this, [this](const QString& problem) {
        window_.show_notice("autosave", tr("Autosave is not working, so save often. %1").arg(problem));
    });
}

QStringList FileCommands::recent_files() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return files;
}

void FileCommands::fill_recent(QMenu& menu) {
    menu.clear();
    for (const QString& path : recent_files()) {
        menu.addAction(plain_caption(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("None yet"))->setEnabled(false);
    }
}

bool FileCommands::may_discard() {
    finish_typing();
    if (!window_.editor().document().modified()) {
        return true;
    }
    const auto answer =
        QMessageBox::warning(&window_, tr("Unsaved changes"), tr("This battle has changes that are not saved."),
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::new_battle(const QString& army) {
    Editor& editor = window_.editor();
    BattleDialog dialog(editor, BattleDialog::Purpose::New, &window_);
    if (!army.isEmpty()) {
        dialog.choose_army(army);
    }
    if (dialog.exec() != QDialog::Accepted || !may_discard()) {
        return;
    }
    editor.document().start(dialog.new_game());
    if (dialog.wants_stand_ins()) {
        take_stand_ins(window_, editor);
    }
    const auto armies = dialog.armies();
    for (const auto& [side, roster] : armies) {
        editor.perform(tr("Bring in %1").arg(isolated_name(roster.title)), io::enlist(editor.battle(), roster, side));
    }
    if (const planning::TableTheme* theme = io::table_themes().find(dialog.theme())) {
        const unsigned seed = QRandomGenerator::global()->generate();
        editor.perform(
            tr("Make a Table"),
            planning::make_table(editor.game(), planning::pieces_of_theme(editor.game(), *theme, seed), seed).actions);
    }
    if (!armies.empty()) {
        const QDeadlineTimer patience(2000);
        const auto go_on = [&](int /*best*/, int /*bound*/) { return !patience.hasExpired(); };
        editor.perform(tr("Organise Brigades"), planning::organise(editor.game(), {.progress = go_on}).actions);
    }
    // An army has nothing to deploy against until there is terrain or an enemy.
    if (armies.size() > 1 || (!armies.empty() && !editor.battle().terrain->empty())) {
        window_.commands().deploy.trigger();
    } else {
        offer_next_step(window_);
    }
}

void FileCommands::browse() {
    const QString path = QFileDialog::getOpenFileName(&window_, tr("Open Battle"), QFileInfo(suggested_path({})).path(),
                                                      tr("Battles (*.json);;All files (*)"));
    if (!path.isEmpty()) {
        open(path);
    }
}

bool FileCommands::open(const QString& path) {
    workspace::Document& document = window_.editor().document();
    if (path.endsWith(io::army_ending, Qt::CaseInsensitive)) {
        return edit_army(window_, path);
    }
    const QString failure = tr("The battle cannot be opened");
    // Nobody is asked to give up changes for a file that will not open.
    if (document.modified() && !attempt(window_, failure, [&] { static_cast<void>(io::load_battle(path)); })) {
        return false;
    }
    if (!may_discard() || !attempt(window_, failure, [&] { document.open(path); })) {
        return false;
    }
    spdlog::info("opened {}", path.toStdString());
    if (!document.path().isEmpty()) {
        remember(document.path());
    }
    return true;
}

QString FileCommands::suggested_path(const QString& ending) const {
    static const QRegularExpression old_ending(R"((\.battle)?\.json$)", QRegularExpression::CaseInsensitiveOption);
    const workspace::Document& document = window_.editor().document();
    const QString near = document.path().isEmpty() ? recent_files().value(0) : document.path();
    const QString name = document.path().isEmpty() ? file_name_from(qs(document.game().battle.name), tr("Battle"))
                                                   : QFileInfo(near).fileName().remove(old_ending);
    return (near.isEmpty() ? QDir::home() : QFileInfo(near).dir()).filePath(name + ending);
}

bool FileCommands::write(const QString& path) {
    workspace::Document& document = window_.editor().document();
    const QString failure = tr("The battle was not saved");
    bool overtaken = false;
    const auto save_unless_changed = [&] {
        try {
            document.save(path);
        } catch (const io::ChangedOnDisk&) {
            overtaken = true;
        }
    };
    if (!attempt(window_, failure, save_unless_changed)) {
        return false;
    }
    if (overtaken) {
        QMessageBox box(QMessageBox::Warning, tr("The file has changed"),
                        tr("Another window or program has changed this file. Saving over it would lose those changes."),
                        QMessageBox::Cancel, &window_);
        QPushButton* elsewhere = box.addButton(tr("Save &As…"), QMessageBox::AcceptRole);
        const QPushButton* over = box.addButton(tr("Save &Over It"), QMessageBox::DestructiveRole);
        box.setDefaultButton(elsewhere);
        box.exec();
        if (box.clickedButton() != over) {
            return box.clickedButton() == elsewhere && save_as();
        }
        if (!attempt(window_, failure, [&] { document.overwrite(); })) {
            return false;
        }
    }
    remember(document.path());
    window_.hide_notice("disk");
    window_.show_status(tr("Saved %1").arg(QDir::toNativeSeparators(document.path())));
    return true;
}

bool FileCommands::save() {
    finish_typing();
    const QString path = window_.editor().document().path();
    return path.isEmpty() ? save_as() : write(path);
}

bool FileCommands::save_as() {
    finish_typing();
    const QString path = ask_where_to_save(window_, tr("Save Battle"), suggested_path(".battle.json"),
                                           {tr("Battles"), {"battle.json", "json"}});
    return !path.isEmpty() && write(path);
}

void FileCommands::note_change_on_disk() {
    workspace::Document& document = window_.editor().document();
    const QString name = isolated_name(QFileInfo(document.path()).fileName().toStdString());
    if (!QFileInfo::exists(document.path())) {
        window_.show_notice("disk", tr("%1 has been moved or deleted.").arg(name),
                            {{tr("Save Again"), [this] { save(); }}});
        return;
    }
    const auto reload = [this, &document] {
        attempt(window_, tr("The battle cannot be reloaded"), [&] { document.reload(tr("Reload")); });
    };
    window_.show_notice("disk", tr("%1 has been changed by another program. Reloading it can be undone.").arg(name),
                        {{tr("Reload"), reload}});
}

void FileCommands::offer_recovery() {
    for (const workspace::Abandoned& work : workspace::Autosave::abandoned()) {
        const QString title = work.origin.isEmpty() ? work.name : QFileInfo(work.origin).fileName();
        const QString time = time_text(work.generations.front().written);
        const QString text = title.isEmpty()
                                 ? tr("Sandtable was stopped with unsaved changes to a new battle, from %1.").arg(time)
                                 : tr("Sandtable was stopped with unsaved changes to “%1”, from %2.")
                                       .arg(isolated_name(title.toStdString()), time);
        const auto discard = [this, work] {
            if (QMessageBox::warning(&window_, tr("Discard"), tr("Delete these unsaved changes for good?"),
                                     QMessageBox::Discard | QMessageBox::Cancel,
                                     QMessageBox::Cancel) == QMessageBox::Discard) {
                workspace::Autosave::discard(work);
            }
            offer_recovery();
        };
        window_.show_notice("recovery-" + QFileInfo(work.folder).fileName(), text,
                            {{tr("Recover…"), [this, work] { recover(work); }}, {tr("Discard"), discard}});
    }
}

void FileCommands::recover(const workspace::Abandoned& work) {
    QStringList times;
    for (const auto& generation : work.generations) {
        times << tr("%1. As at %2").arg(times.size() + 1).arg(time_text(generation.written));
    }
    bool agreed = true;
    const QString time =
        times.size() == 1 ? times.front()
                          : QInputDialog::getItem(&window_, tr("Recover"), tr("Which autosave? The newest is first."),
                                                  times, 0, false, &agreed);
    if (agreed && may_discard() && attempt(window_, tr("That autosave cannot be opened"), [&] {
            window_.editor().document().recover(work, times.indexOf(time));
        })) {
        // The other generations stay on offer until the recovered battle is safe in a file.
        const workspace::Document& document = window_.editor().document();
        auto* until_replaced = new QObject(this);
        connect(&document, &workspace::Document::saved, until_replaced, [work] { workspace::Autosave::discard(work); });
        connect(&document, &workspace::Document::opened, until_replaced, &QObject::deleteLater);
    } else {
        offer_recovery();
    }
}

} // namespace sandtable::gui
