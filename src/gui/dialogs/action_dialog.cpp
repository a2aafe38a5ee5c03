#include "gui/dialogs/action_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/check.hpp"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

QWidget* first_field(const QDialog& dialog) {
    for (QWidget* widget : dialog.findChildren<QWidget*>()) {
        if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->isVisibleTo(&dialog) &&
            !qobject_cast<QPushButton*>(widget)) {
            return widget;
        }
    }
    return nullptr;
}

} // namespace

ActionDialog::ActionDialog(MainWindow& window, const QString& name, const QString& title, const QString& confirm)
    : QDialog(&window), window_(window), editor_(window.editor()), game_(editor_.game()), form_(new QFormLayout),
      outcome_(new TextBox("outcome", 5, 12)), buttons_(new QDialogButtonBox(QDialogButtonBox::Cancel)) {
    setObjectName(name);
    setWindowTitle(title);
    setMinimumWidth(460);

    confirm_ = buttons_->addButton(confirm, QDialogButtonBox::AcceptRole);
    confirm_->setObjectName("confirm");

    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form_);
    layout->addWidget(outcome_, 1);
    layout->addWidget(buttons_);
    confirm_->setDefault(true); // Only a button that is already in its dialog can be made the default.
}

void ActionDialog::add_row(const QString& label, QWidget& widget) {
    if (label.isEmpty()) {
        form_->addRow(&widget);
        return;
    }
    QLabel* caption = plain_label(label);
    caption->setWordWrap(false);
    widget.setAccessibleName(label);
    form_->addRow(caption, &widget);
}

void ActionDialog::show_outcome() {
    if (!propose_) {
        return;
    }
    const Proposal proposal = propose_();
    const auto* actions = std::get_if<Actions>(&proposal);
    if (!actions) {
        confirm_->setEnabled(false);
        outcome_->set_text(std::get<QString>(proposal));
        editor_.preview({});
        return;
    }
    const Editor::Preview preview = editor_.preview(*actions);
    confirm_->setEnabled(preview.possible);
    if (editor_.read_only()) {
        outcome_->set_text(Editor::tr("This is a past turn. Go back to the present to change anything."));
        return;
    }
    if (!preview.refusals.empty()) {
        outcome_->set_text(refusals_text(preview.refusals, editor_.unit()));
        return;
    }
    QStringList lines;
    for (const LogEntry& entry : preview.log) {
        lines << editor_.text(entry.message);
    }
    constexpr qsizetype most_lines = 8;
    for (const Finding& finding : editor_.report().findings) {
        if (lines.size() < most_lines && !has(known_findings_, finding.key())) {
            lines << "✗ " + editor_.text(finding.message);
        }
    }
    outcome_->set_text(lines.isEmpty() ? MainWindow::tr("The table would be: %1.").arg(qs(editor_.report().verdict()))
                                       : lines.join('\n'));
}

void ActionDialog::move_clear_of_selection() {
    const Footprint* subject = editor_.selection().empty() ? nullptr
                                                           : rules::footprint_of(editor_.battle(), editor_.report(),
                                                                                 editor_.selection().front());
    adjustSize();
    constexpr int frame = 40;
    const QRect room = window_.geometry();
    const QPoint piece =
        subject && !subject->empty()
            ? window_.table().mapToGlobal(window_.table().viewport().to_screen(subject->bounds().centre()).toPoint())
            : room.topLeft();
    move(piece.x() > room.center().x() ? room.left() : std::max(room.left(), room.right() - width() - frame / 4),
         piece.y() > room.center().y() ? room.top() : std::max(room.top(), room.bottom() - height() - frame));
}

bool ActionDialog::run(const QString& step, std::function<Proposal()> propose) {
    propose_ = std::move(propose);
    std::ranges::transform(editor_.report().findings, std::back_inserter(known_findings_), &Finding::key);
    follow_fields(*this, [this] { show_outcome(); });
    // A phone may change the battle meanwhile.
    connect(&editor_.document(), &workspace::Document::changed, this, &ActionDialog::show_outcome,
            Qt::QueuedConnection);
    window_.table().show_moves_from(game_.battle);
    show_outcome();
    if (QWidget* field = focusWidget() ? nullptr : first_field(*this)) {
        field->setFocus();
    }
    move_clear_of_selection();
    const bool confirmed = exec() == QDialog::Accepted;
    const Proposal last = std::exchange(propose_, nullptr)();
    window_.table().show_moves_from(std::nullopt);
    editor_.end_preview();
    return confirmed && std::holds_alternative<Actions>(last) && editor_.perform(step, std::get<Actions>(last));
}

} // namespace sandtable::gui
