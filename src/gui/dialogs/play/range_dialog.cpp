#include "gui/dialogs/play/range_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace sandtable::gui {

void ask_range(MainWindow& window, std::optional<double>& range) {
    QDialog dialog(&window);
    dialog.setObjectName("range_dialog");
    dialog.setWindowTitle(MainWindow::tr("Range Outline"));
    auto* form = new QFormLayout(&dialog);
    auto* length = new NumberEdit(window.editor().unit());
    length->set_range(limits::least_size, limits::table_side);
    length->set_optional(MainWindow::tr("no outline"));
    length->set_value(range);
    form->addRow(MainWindow::tr("&Range from the selected pieces"), length);
    QLabel* complaint = plain_label();
    form->addRow(complaint);
    complaint->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        if (numbers_will_do(dialog, *complaint)) {
            range = length->value();
            dialog.accept();
        }
    });
    dialog.exec();
    window.table().update();
}

} // namespace sandtable::gui
