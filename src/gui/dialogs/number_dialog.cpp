#include "gui/dialogs/number_dialog.hpp"

#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QVBoxLayout>

namespace sandtable::gui {

std::optional<double> ask_number(QWidget& parent, const NumberQuestion& question) {
    QDialog dialog(&parent);
    dialog.setObjectName("number_dialog");
    dialog.setWindowTitle(question.title);
    auto* edit = new NumberEdit(question.unit);
    QLabel* remark = plain_label();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* widget : std::initializer_list<QWidget*>{plain_label(question.label), edit, remark, buttons}) {
        layout->addWidget(widget);
    }
    remark->setMinimumSize(300, 2 * remark->fontMetrics().lineSpacing());
    QObject::connect(edit, &QLineEdit::textChanged, &dialog, [&] {
        remark->setText(question.preview && edit->problem().isEmpty() ? question.preview(*edit->value()) : QString());
    });
    edit->set_range(question.least, question.most);
    edit->set_value(question.value);
    edit->selectAll();
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        if (numbers_will_do(dialog, *remark)) {
            dialog.accept();
        }
    });
    // In a corner, so that the table and the preview on it stay in sight.
    dialog.adjustSize();
    dialog.move(parent.mapToGlobal(QPoint(std::max(0, parent.width() - dialog.width() - 8), 70)));
    return dialog.exec() == QDialog::Accepted ? edit->value() : std::nullopt;
}

} // namespace sandtable::gui
