#include "gui/dialogs/refusal_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/text_box.hpp"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

class RefusalDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(RefusalDialog)

public:
    RefusalDialog(QWidget* parent, const std::vector<Refusal>& refusals, LengthUnit unit)
        : QDialog(parent), note_(new QLineEdit) {
        setObjectName("refusal");
        setWindowTitle(tr("The rules say no"));
        setMinimumWidth(480);

        auto* list = new TextBox("reasons", 2, 18);
        list->set_text(refusals_text(refusals, unit));
        note_->setObjectName("note");
        note_->setPlaceholderText(tr("The umpire's reason, for the log"));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        QPushButton* allow = buttons->addButton(tr("&Allow Anyway"), QDialogButtonBox::AcceptRole);
        allow->setObjectName("allow");
        auto* layout = new QVBoxLayout(this);
        if (refusals.size() > 1) {
            layout->addWidget(
                plain_label(tr("Allow Anyway overrules all %n of these:", nullptr, static_cast<int>(refusals.size()))));
        }
        layout->addWidget(list, 1);
        layout->addWidget(note_);
        layout->addWidget(buttons);
        note_->setFocus();
        // Enter overrules only once a reason has been typed.
        buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
        connect(note_, &QLineEdit::textEdited, allow, [allow] { allow->setDefault(true); });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    [[nodiscard]] QString note() const { return note_->text(); }

private:
    QLineEdit* note_;
};

} // namespace

std::optional<QString> ask_to_overrule(QWidget* parent, const std::vector<Refusal>& refusals, LengthUnit unit) {
    for (const Refusal& refusal : refusals) {
        if (refusal.kind != Refusal::Kind::Forbidden) {
            show_problem(parent, RefusalDialog::tr("That cannot be done"), title_of(refusal.message.display(unit)));
            return std::nullopt;
        }
    }
    RefusalDialog dialog(parent, refusals, unit);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.note()) : std::nullopt;
}

} // namespace sandtable::gui
