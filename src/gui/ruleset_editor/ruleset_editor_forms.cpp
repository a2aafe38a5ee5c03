#include "gui/ruleset_editor/ruleset_editor.hpp"

#include "gui/ruleset_editor/inherited_rules.hpp"
#include "gui/ruleset_editor/json_edit.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/widgets/form_dialog.hpp"

#include <QApplication>
#include <QFileInfo>
#include <QPointer>
#include <QStatusBar>
#include <QTabWidget>

// What the editor's forms do to its text.
namespace sandtable::gui {

QString RulesetEditor::make_edits(const RuleEdits& edits) {
    if (typing_.isActive()) {
        review_text();
    }
    if (!review_.ruleset) {
        return tr("Mend the errors in the text first.");
    }
    if (const JsonOutline own(edit_->text()); own.written(own.find({"version"})) == "1") {
        return tr("The file is in version 1 of the format, and forms write version 2. First delete \"version\" from "
                  "its text.");
    }
    // A shipped file that has been typed into is on its way to being a copy, and takes the edits itself.
    if (own_rulesets::is_shipped(path_) && QFileInfo::exists(path_) && !modified() && !start_house_rules()) {
        return tr("Nothing was changed.");
    }
    const QString text =
        with_edits(edit_->text(), edits, review_.inherited ? qs(review_.inherited->source) : QString());
    try {
        std::ignore = io::parse_ruleset(text.toStdString(), path_);
    } catch (const io::FileError& error) {
        const io::Problem& problem = error.problems().front();
        return tr("Not changed, since %1 would be wrong: %2").arg(qs(problem.path), qs(problem.message));
    }
    if (text != edit_->text()) {
        edit_->replace_text(text);
        review_text();
        show_in_text(edits.front().path);
        statusBar()->showMessage(battle_.is_open()
                                     ? tr("Written into the text. Apply to battle saves it, and plays by it.")
                                     : tr("Written into the text. Save keeps it."),
                                 8000);
    }
    return {};
}

bool RulesetEditor::start_house_rules() {
    QWidget* above = QApplication::activeModalWidget();
    FormDialog dialog(above ? *above : *this, "start-house-rules", tr("House Rules"), tr("OK"));
    dialog.add(
        {}, {},
        plain_label(tr("%1 itself is never changed. Your changes go into a small file of house rules on top of it.")
                        .arg(isolated_name(last_good_->name))));
    auto* name = dialog.add("name", tr("&Name:"), new QLineEdit(tr("Our house rules")));
    name->selectAll();
    connect(name, &QLineEdit::textChanged, &dialog,
            [&dialog](const QString& text) { dialog.confirm_button().setDisabled(text.trimmed().isEmpty()); });
    const QPointer<QWidget> focused = focusWidget();
    const bool started = dialog.exec() == QDialog::Accepted && attempt([&] {
                             const QString path = own_rulesets::create_house_rules(name->text().trimmed(),
                                                                                   own_rulesets::reference_to(path_));
                             load(path, own_rulesets::read(path));
                         });
    if (focused) {
        focused->setFocus();
    }
    return started;
}

bool RulesetEditor::show_in_text(const QStringList& path) {
    const JsonOutline own(edit_->text());
    const JsonOutline::Node* node = own.find(own_place(own, path));
    if (node) {
        QTextCursor cursor = edit_->textCursor();
        cursor.setPosition(static_cast<int>(node->start));
        edit_->setTextCursor(cursor);
        edit_->centerCursor();
    }
    return node != nullptr;
}

void RulesetEditor::show_as_text(const QStringList& path) {
    const bool is_own = show_in_text(path);
    if (inherited_rules_ && JsonOutline(qs(inherited_rules_->source)).find(path)) {
        tabs_->setCurrentWidget(inherited_);
        inherited_->choose(path);
    } else if (is_own) {
        edit_->setFocus();
    }
}

void RulesetEditor::finish_typing() {
    if (auto* box = qobject_cast<QLineEdit*>(focusWidget()); box && box->isModified()) {
        emit box->editingFinished();
    }
}

} // namespace sandtable::gui
