#include "gui/ruleset_editor/ruleset_editor.hpp"

#include "gui/dialogs/save_dialog.hpp"
#include "gui/playtest/playtest_page.hpp"
#include "gui/ruleset_editor/battle_link.hpp"
#include "gui/ruleset_editor/inherited_rules.hpp"
#include "gui/ruleset_editor/json_edit.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/io/files.hpp"

#include <QCloseEvent>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>
#include <QVBoxLayout>
#include <Qt>
#include <utility>

// The editor's text and its file. The widgets are in ruleset_editor_layout.cpp, and what the forms do to the
// text in ruleset_editor_forms.cpp.
namespace sandtable::gui {

RulesetEditor::RulesetEditor(Editor& battle, QWidget* parent)
    : QMainWindow(parent), battle_(battle), watch_([this] { read_disk(); }) {
    setObjectName("ruleset-editor");
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(build_text_side());
    halves->addWidget(build_views());
    build_tool_bar();
    halves->setSizes({490, 790});
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(6, 4, 6, 0);
    layout->addWidget(build_notice());
    layout->addWidget(halves, 1);
    resize(QSize(1280, 760).boundedTo(screen()->availableSize() - QSize(40, 70)));

    for (QTimer* timer : {&typing_, &battle_settled_}) {
        timer->setSingleShot(true);
        timer->setInterval(250);
    }
    connect(&typing_, &QTimer::timeout, this, &RulesetEditor::review_text);
    connect(&battle_settled_, &QTimer::timeout, this, &RulesetEditor::refresh_effects);
    effects_due_.setSingleShot(true);
    effects_due_.setInterval(2000);
    connect(&effects_due_, &QTimer::timeout, this, &RulesetEditor::show_effects);
    connect(&battle_, &Editor::settled, this, [this] {
        if (isVisible()) {
            battle_settled_.start();
        }
    });
    // Typing that never pauses must reach the draft too.
    drafting_.setSingleShot(true);
    connect(&drafting_, &QTimer::timeout, this, &RulesetEditor::keep_draft);
    connect(edit_, &QPlainTextEdit::textChanged, this, [this] {
        typing_.start();
        if (!drafting_.isActive()) {
            drafting_.start(2000);
        }
    });
}

RulesetEditor::~RulesetEditor() {
    keep_draft();
}

bool RulesetEditor::modified() const {
    return !path_.isEmpty() && (gone_ || edit_->text() != on_disk_);
}

bool RulesetEditor::attempt(const std::function<void()>& work) {
    return gui::attempt(*this, tr("Ruleset editor"), work);
}

void RulesetEditor::open_battle_rules() {
    if (const QString file = ruleset_file_of(battle_); !file.isEmpty()) {
        open(file);
    } else if (!battle_.is_open()) {
        open(path_.isEmpty() ? io::find_ruleset(qs(io::ruleset_ids().front())) : path_);
    } else if (may_leave()) {
        // Like a shipped file, the copy can only be saved under a new name.
        const Ruleset& copy = battle_.ruleset();
        load(":/battle/" + QFileInfo(qs(copy.id)).fileName() + ".json", qs(copy.source));
    }
}

bool RulesetEditor::open(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const bool opened =
        absolute == path_ ||
        (may_leave() && attempt([&] { load(own_rulesets::shipped_or_itself(absolute), own_rulesets::read(path)); }));
    list_rulesets();
    return opened;
}

void RulesetEditor::load(const QString& path, const QString& text) {
    std::optional<RulesetDraft::Content> draft;
    attempt([&] { draft = draft_.adopt(path); });
    path_ = path;
    on_disk_ = text;
    gone_ = false;
    last_good_.reset();
    inherited_rules_.reset();
    overturned_.clear();
    accept_disk_version();
    edit_->setPlainText(text);
    if (draft && draft->text != text) {
        const io::RulesetReview saved = io::review_ruleset(text.toStdString(), path);
        last_good_ = saved.ruleset;
        overturned_ = saved.overturned;
        inherited_rules_ = saved.inherited;
        inherited_->show_ruleset(saved.inherited);
        edit_->replace_text(draft->text);
        basis_ = draft->basis;
        ask_which_text(conflicts_with_disk()
                           ? tr("This is text that you had not saved, and the file has been changed since.")
                           : tr("This is text that you had not saved when the editor was last open."));
    }
    edit_->setFocus();
    list_rulesets();
    review_text();
}

bool RulesetEditor::new_house_rules(const QString& parent_file) {
    FormDialog dialog(*this, {}, tr("New Rules"), tr("OK"));
    auto* title = dialog.add("name", tr("&Name:"), new QLineEdit(tr("Our house rules")));
    auto* parents = dialog.add("extends", tr("&Changes to:"), new QComboBox);
    for (const std::string& id : io::ruleset_ids()) {
        parents->addItem(qs(id));
    }
    if (QFileInfo::exists(parent_file)) {
        const QString reference = own_rulesets::reference_to(parent_file);
        if (parents->findText(reference) < 0) {
            parents->addItem(reference);
        }
        parents->setCurrentText(reference);
    }
    parents->addItem(tr("Nothing: begin a new game"));
    connect(title, &QLineEdit::textChanged, &dialog,
            [&dialog](const QString& text) { dialog.confirm_button().setDisabled(text.trimmed().isEmpty()); });
    const bool made = dialog.exec() == QDialog::Accepted && may_leave() && attempt([&] {
                          const QString name = title->text().trimmed();
                          const QString path =
                              parents->currentIndex() == parents->count() - 1
                                  ? own_rulesets::create_copy(name, own_rulesets::read(":/new-game.json"))
                                  : own_rulesets::create_house_rules(name, parents->currentText());
                          load(path, own_rulesets::read(path));
                      });
    if (made) {
        edit_->go_to(edit_->blockCount() - 2, std::numeric_limits<int>::max());
    }
    return made;
}

void RulesetEditor::review_text() {
    typing_.stop();
    if (path_.isEmpty()) {
        return;
    }
    keep_draft();
    review_ = io::review_ruleset(edit_->text().toStdString(), path_);
    if (review_.ruleset && !(last_good_ && io::same_rules(*last_good_, *review_.ruleset))) {
        playtest_->mark_stale();
    }
    last_good_ = review_.ruleset ? review_.ruleset : last_good_;
    watch_.watch(review_.files);
    show_review();
}

void RulesetEditor::keep_draft() {
    if (path_.isEmpty()) {
        return;
    }
    try {
        if (modified()) {
            draft_.keep({path_, basis_, edit_->text()});
        } else {
            draft_.drop();
        }
    } catch (const io::FileError& error) {
        statusBar()->showMessage(tr("No draft could be kept: %1").arg(error.what()), 8000);
    }
}

void RulesetEditor::read_disk() {
    if (!path_.isEmpty() && !own_rulesets::is_shipped(path_)) {
        try {
            const QString text = own_rulesets::read(path_);
            const bool edited = edit_->text() != on_disk_;
            gone_ = false;
            const bool changed = on_disk_ != text;
            on_disk_ = text;
            if (changed && edit_->text() != text) {
                if (edited) {
                    ask_which_text(tr("Another program has changed the file, and you have unsaved changes here."));
                } else {
                    edit_->replace_text(text);
                    statusBar()->showMessage(tr("Reloaded, because another program changed the file."), 8000);
                }
            }
            if (!modified()) {
                accept_disk_version();
            }
        } catch (const io::FileError& error) {
            gone_ = true;
            statusBar()->showMessage(error.what(), 8000);
        }
    }
    review_text(); // Also where only a file that it extends has changed.
}

void RulesetEditor::ask_which_text(const QString& question) {
    question_->setText(question);
    notice_->show();
}

void RulesetEditor::accept_disk_version() {
    basis_ = RulesetDraft::digest_of(on_disk_);
    notice_->hide();
}

bool RulesetEditor::conflicts_with_disk() const {
    return basis_ != RulesetDraft::digest_of(on_disk_);
}

void RulesetEditor::go_to(const io::Problem& place) {
    const QString name = qs(place.file);
    const QString file = review_.files.contains(name) ? name : ":/" + name;
    if (open(file)) {
        edit_->go_to(place.line, place.column);
    }
}

bool RulesetEditor::save() {
    finish_typing();
    if (own_rulesets::is_shipped(path_)) {
        const QString suggestion = last_good_ ? tr("My %1").arg(qs(last_good_->name)) : tr("My rules");
        const QString name = QInputDialog::getText(this, tr("Save a copy"),
                                                   tr("This ruleset is never overwritten. In a copy, each rule\nthat "
                                                      "you change becomes a house rule.\n\nA name for your own copy:"),
                                                   QLineEdit::Normal, suggestion)
                                 .trimmed();
        return !name.isEmpty() && attempt([&] {
            switch_to_saved_file(own_rulesets::create_copy(name, edit_->text(), own_rulesets::reference_to(path_)));
        });
    }
    const io::FileVersion basis = io::version_on_disk(path_);
    read_disk();
    if (conflicts_with_disk() && !gone_) {
        ask_which_text(
            tr("Not saved: another program has changed the file. Choose which text to keep, or use Save As."));
        return false;
    }
    return attempt([&] {
        io::write_bytes(path_, edit_->text().toUtf8(), basis);
        on_disk_ = edit_->text();
        gone_ = false;
        accept_disk_version();
        review_text();
        statusBar()->showMessage(tr("Saved."), 4000);
    });
}

void RulesetEditor::save_as() {
    finish_typing();
    const bool shipped = own_rulesets::is_shipped(path_);
    const QString path =
        ask_where_to_save(*this, tr("Save the ruleset as"), shipped ? QDir::homePath() : QFileInfo(path_).path(),
                          {tr("Rulesets"), {"json"}});
    if (!path.isEmpty()) {
        attempt([&] {
            const QFileInfo file(path);
            const QString id = file.completeBaseName();
            const QString name = shipped || !last_good_ ? id : qs(last_good_->name);
            io::write_bytes(
                file.filePath(),
                own_rulesets::as_copy(id, name, edit_->text(), shipped ? own_rulesets::reference_to(path_) : QString())
                    .toUtf8());
            switch_to_saved_file(file.absoluteFilePath());
        });
    }
}

/// Goes on with a file that has just been written from the text.
void RulesetEditor::switch_to_saved_file(const QString& path) {
    on_disk_ = own_rulesets::read(path);
    path_ = path;
    gone_ = false;
    edit_->replace_text(on_disk_);
    accept_disk_version();
    list_rulesets();
    review_text();
}

void RulesetEditor::apply() {
    finish_typing();
    review_text();
    const bool needs_saving = modified() || !QFileInfo::exists(path_);
    if (review_.ruleset && (!needs_saving || save()) && review_.ruleset) {
        const bool kept_all = apply_ruleset(battle_, review_.ruleset, path_).size() <= 1;
        refresh_effects();
        statusBar()->showMessage(
            kept_all ? tr("The battle is now played by these rules. Undo in its window takes that back.")
                     : tr("The battle is now played by these rules, and its log says what they could not keep. Undo in "
                          "its window takes that back."),
            kept_all ? 8000 : 0);
    }
}

bool RulesetEditor::may_leave() {
    if (!modified()) {
        keep_draft();
        return true;
    }
    QMessageBox box(QMessageBox::Question, tr("Ruleset editor"),
                    (own_rulesets::is_shipped(path_) ? tr("Save your changes to %1 as a copy of your own?")
                                                     : tr("Save your changes to %1?"))
                        .arg(QFileInfo(path_).fileName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    if (answer == QMessageBox::Discard) {
        gone_ = false;
        edit_->replace_text(on_disk_);
        accept_disk_version();
        keep_draft();
        return true;
    }
    return answer == QMessageBox::Save && save();
}

void RulesetEditor::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    battle_settled_.start();
}

void RulesetEditor::closeEvent(QCloseEvent* event) {
    finish_typing();
    event->setAccepted(may_leave());
}

} // namespace sandtable::gui
