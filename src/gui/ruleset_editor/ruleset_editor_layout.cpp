#include "gui/ruleset_editor/ruleset_editor.hpp"

#include "gui/playtest/playtest_page.hpp"
#include "gui/ruleset_editor/forms/leadership_grid.hpp"
#include "gui/ruleset_editor/forms/rule_finder.hpp"
#include "gui/ruleset_editor/inherited_rules.hpp"
#include "gui/ruleset_editor/json_edit.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/ruleset_editor/ruleset_views.hpp"
#include "gui/ruleset_editor/samples/sample_page.hpp"
#include "gui/widgets/form_dialog.hpp"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QStatusBar>
#include <QTabWidget>
#include <QTextCursor>
#include <QToolBar>
#include <QVBoxLayout>
#include <Qt>

// The editor's widgets, and what they show.
namespace sandtable::gui {

void RulesetEditor::build_tool_bar() {
    QToolBar* bar = addToolBar(tr("Ruleset"));
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    rulesets_ = new QComboBox;
    rulesets_->setAccessibleName(tr("Ruleset"));
    rulesets_->setMinimumContentsLength(22);
    rulesets_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(rulesets_, &QComboBox::activated, this, [this] { open(rulesets_->currentData().toString()); });
    bar->addWidget(rulesets_);
    bar->addAction(tr("Open…"), QKeySequence::Open, this, [this] {
        const QString folder = own_rulesets::is_shipped(path_) ? QString() : QFileInfo(path_).path();
        const QString file = QFileDialog::getOpenFileName(this, tr("Open a ruleset"), folder, tr("Rulesets (*.json)"));
        if (!file.isEmpty()) {
            open(file);
        }
    });
    bar->addAction(tr("New Rules…"), QKeySequence::New, this, [this] { new_house_rules(path_); })
        ->setObjectName("new-rules");
    bar->addSeparator();
    bar->addAction(tr("Save"), QKeySequence::Save, this, [this] { save(); })->setObjectName("save-ruleset");
    bar->addAction(tr("Save As…"), QKeySequence::SaveAs, this, [this] { save_as(); })->setObjectName("save-ruleset-as");
    apply_ = bar->addAction(tr("Apply to battle"), QKeySequence(tr("F5")), this, [this] { apply(); });
    apply_->setObjectName("apply-ruleset");
    apply_->setToolTip(tr("Save, and play the open battle by these rules (F5)"));

    bar->addSeparator();
    for (const bool redoes : {false, true}) {
        QAction* step = bar->addAction(redoes ? tr("Redo") : tr("Undo"), this, [this, redoes] {
            if (redoes) {
                edit_->redo();
            } else {
                edit_->undo();
            }
            review_text();
        });
        step->setShortcuts(redoes ? QKeySequence::Redo : QKeySequence::Undo);
        step->setObjectName(redoes ? "redo-ruleset" : "undo-ruleset");
        step->setEnabled(false);
        connect(edit_, redoes ? &QPlainTextEdit::redoAvailable : &QPlainTextEdit::undoAvailable, step,
                &QAction::setEnabled);
    }

    bar->addSeparator();
    bar->addAction(tr("Help"), this, [this] { guide_.show("designers.md"); });
    bar->addAction(tr("Tutorial"), this, [this] { guide_.show("tutorial.md"); });
    bar->addAction(tr("Reference"), QKeySequence::HelpContents, this, [this] { guide_.show("rulesets.md"); });

    bar->addSeparator();
    search_ = new QLineEdit;
    search_->setObjectName("ruleset-search");
    search_->setPlaceholderText(tr("Find in the text"));
    search_->setClearButtonEnabled(true);
    connect(search_, &QLineEdit::textEdited, this, [this] { search(true, false); });
    connect(search_, &QLineEdit::returnPressed, this, [this] { search(false, false); });
    addAction(tr("Find"), QKeySequence::Find, this, [this] {
        search_->setFocus();
        search_->selectAll();
    });
    addAction(tr("Back to the text"), QKeySequence::Cancel, this, [this] { edit_->setFocus(); });
    addAction(tr("Close"), QKeySequence::Close, this, [this] { close(); });
    bar->addWidget(search_);
    bar->addAction(tr("Previous"), QKeySequence::FindPrevious, this, [this] { search(false, true); });
    bar->addAction(tr("Next"), QKeySequence::FindNext, this, [this] { search(false, false); });

    location_ = plain_label();
    location_->setWordWrap(false);
    location_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(location_, 1);
}

QWidget* RulesetEditor::build_notice() {
    notice_ = new QFrame;
    notice_->setObjectName("notice");
    set_look(*notice_, Look::DoubtfulCard);
    question_ = plain_label();
    QPushButton* take = button("use-file", tr("Use the file's text"), [this] {
        edit_->replace_text(on_disk_);
        accept_disk_version();
    });
    take->setToolTip(tr("Undo brings yours back"));
    auto* row = new QHBoxLayout(notice_);
    row->addWidget(question_, 1);
    row->addWidget(take);
    row->addWidget(button("keep-mine", tr("Keep mine"), [this] { accept_disk_version(); }));
    return notice_;
}

QWidget* RulesetEditor::build_text_side() {
    edit_ = new JsonEdit;
    edit_->setObjectName("ruleset-text");
    edit_->setAccessibleName(tr("Ruleset text"));
    edit_->complete = [this](const QString& text, qsizetype position) {
        return ruleset_completions(text, position, last_good_.get());
    };
    problems_ = new ReviewList("ruleset-problems", tr("Problems"), std::bind_front(&RulesetEditor::go_to, this));
    auto* stack = new QSplitter(Qt::Vertical);
    stack->setChildrenCollapsible(false);
    stack->addWidget(edit_);
    stack->addWidget(problems_);
    stack->setSizes({500, 110});
    return stack;
}

QWidget* RulesetEditor::build_views() {
    const MakeEdits edit = std::bind_front(&RulesetEditor::make_edits, this);
    finder_ = new RuleFinder(edit, std::bind_front(&RulesetEditor::show_as_text, this));
    gallery_ = formation_gallery();
    leadership_ = new LeadershipGrid(edit);
    odds_ = test_odds();
    inherited_ = new InheritedRules(*edit_, edit);
    examples_ = new ReviewList("ruleset-examples", tr("Examples"), std::bind_front(&RulesetEditor::go_to, this));
    effects_ = new ReviewList("ruleset-effects", tr("Effects"));
    playtest_ = build_playtest();
    tabs_ = new QTabWidget;
    tabs_->addTab(finder_, tr("Rules"));
    tabs_->addTab(gallery_, tr("Formations"));
    tabs_->addTab(leadership_, tr("Leadership"));
    tabs_->addTab(odds_, tr("Tests"));
    tabs_->addTab(inherited_, tr("Inherited"));
    tabs_->addTab(examples_, tr("Examples"));
    tabs_->addTab(effects_, tr("Effects"));
    tabs_->addTab(playtest_, tr("Playtest"));
    connect(tabs_, &QTabWidget::currentChanged, this, [this] {
        if (tabs_->currentWidget() == effects_ && effects_due_.isActive()) {
            show_effects();
        }
    });
    stale_ = label({}, Look::DoubtfulCard);
    stale_->setObjectName("notice");
    stale_->setMargin(6);
    stale_->setAlignment(Qt::AlignTop);
    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(tabs_, 1);
    layout->addWidget(stale_);
    return side;
}

void RulesetEditor::search(bool from_selection_start, bool backward) {
    if (from_selection_start) {
        QTextCursor cursor = edit_->textCursor();
        cursor.setPosition(cursor.selectionStart());
        edit_->setTextCursor(cursor);
    }
    statusBar()->clearMessage();
    if (!search_->text().isEmpty() &&
        !edit_->find_next(search_->text(), backward ? QTextDocument::FindBackward : QTextDocument::FindFlags())) {
        statusBar()->showMessage(tr("\"%1\" is not in the text.").arg(search_->text()), 4000);
    }
}

void RulesetEditor::list_rulesets() {
    rulesets_->clear();
    for (const std::string& id : io::ruleset_ids()) {
        rulesets_->addItem(qs(id), io::find_ruleset(qs(id)));
    }
    if (rulesets_->findData(path_) < 0) {
        rulesets_->addItem(QFileInfo(path_).fileName(), path_);
    }
    rulesets_->setCurrentIndex(rulesets_->findData(path_));
}

void RulesetEditor::show_review() {
    const bool shipped = own_rulesets::is_shipped(path_);
    setWindowTitle(tr("%1[*] - Ruleset editor").arg(QFileInfo(path_).fileName()));
    setWindowModified(modified());
    location_->setText(shipped
                           ? tr("This ruleset is never overwritten: try anything. A change made on the right starts "
                                "a small file of house rules; one typed into the text is saved as your own copy.")
                           : QDir::toNativeSeparators(path_));

    const std::string own_file = (shipped ? path_.mid(2) : path_).toStdString();
    problems_->show_problems(review_, own_file);
    QList<int> lines;
    for (const io::Problem& error : review_.errors) {
        if (error.file == own_file) {
            lines << error.line;
        }
    }
    edit_->mark_lines(lines);

    stale_->setVisible(!review_.ruleset);
    stale_->setText(last_good_ ? tr("The text has errors, so these are the last good rules. The battle is unchanged.")
                               : tr("Mend the errors to see what these rules do. The battle is unchanged."));
    tabs_->setVisible(last_good_ != nullptr);
    if (review_.ruleset) {
        overturned_ = review_.overturned;
        inherited_rules_ = review_.inherited;
        inherited_->show_ruleset(review_.inherited);
        examples_->show_examples(review_.examples);
        const std::size_t failed = review_.failed_examples();
        tabs_->setTabText(tabs_->indexOf(examples_), failed > 0 ? tr("Examples (%1 failing)").arg(failed)
                                                                : tr("Examples (%1)").arg(review_.examples.size()));
    }
    if (last_good_) {
        finder_->show_ruleset(last_good_, inherited_rules_);
        gallery_->show_ruleset(last_good_);
        leadership_->show_ruleset(last_good_);
        odds_->show_ruleset(last_good_);
    }
    refresh_effects();
}

void RulesetEditor::refresh_effects() {
    apply_->setEnabled(review_.ruleset && battle_.is_open());
    if (effects_->isVisible()) {
        show_effects();
    } else {
        effects_due_.start();
    }
}

void RulesetEditor::show_effects() {
    effects_due_.stop();
    if (last_good_) {
        const std::size_t changes = effects_->show_effects(battle_.document().game(), last_good_,
                                                           battle_.preferred_unit(), overturned_, inherited_rules_);
        tabs_->setTabText(tabs_->indexOf(effects_), changes == 0 ? tr("Effects") : tr("Effects (%1)").arg(changes));
    }
}

} // namespace sandtable::gui
