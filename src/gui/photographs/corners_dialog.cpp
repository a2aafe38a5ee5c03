#include "gui/photographs/corners_dialog.hpp"

#include "gui/photographs/corner_picker.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/vision/picture.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

QString corner_prompt(std::size_t clicked) {
    const std::array corners{MainWindow::tr("top left"), MainWindow::tr("top right"), MainWindow::tr("bottom right"),
                             MainWindow::tr("bottom left")};
    return clicked < corners.size()
               ? MainWindow::tr(
                     "Click the corner of the table, or of any rectangle of known size, that is to be its %1.")
                     .arg(corners.at(clicked))
               : MainWindow::tr(
                     "Drag a corner or use the arrow keys to set it exactly. Backspace takes the last one back.");
}

/// Asks until it has a rectified picture, or answers a null one.
QImage ask_corners(MainWindow& window, const QImage& photo) {
    const Bounds table = window.editor().battle().table_bounds();
    QDialog dialog(&window);
    dialog.setObjectName("photograph_dialog");
    dialog.setWindowTitle(MainWindow::tr("Photograph of the Table"));
    dialog.resize(window.size() * 0.9);
    QLabel* prompt = plain_label(corner_prompt(0));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* confirm = buttons->addButton(MainWindow::tr("&Lay It Under the Table"), QDialogButtonBox::AcceptRole);
    confirm->setObjectName("confirm");

    confirm->setEnabled(false);
    CornerPicker* picker = nullptr;
    picker = new CornerPicker(photo, [&] {
        prompt->setText(corner_prompt(picker->corners().size()));
        confirm->setEnabled(picker->corners().size() == 4);
    });
    auto* row = new QHBoxLayout;
    const auto add_length = [&](const QString& name, const QString& label, double value, double least) {
        auto* edit = new NumberEdit(window.editor().unit());
        edit->setObjectName(name);
        edit->setAccessibleName(label);
        edit->set_range(least, limits::table_side);
        edit->set_value(value);
        row->addWidget(new QLabel(label));
        row->addWidget(edit);
        return edit;
    };
    const NumberEdit* width = add_length("width", MainWindow::tr("Rectangle's width"), table.size().width, 1);
    const NumberEdit* depth = add_length("depth", MainWindow::tr("Depth"), table.size().depth, 1);
    const NumberEdit* x = add_length("x", MainWindow::tr("From the left edge"), 0, -limits::table_side);
    const NumberEdit* y = add_length("y", MainWindow::tr("From the top edge"), 0, -limits::table_side);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(prompt);
    layout->addWidget(picker, 1);
    layout->addLayout(row);
    layout->addWidget(buttons);
    confirm->setDefault(true);
    picker->setFocus();

    QImage result;
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        if (!numbers_will_do(dialog, *prompt)) {
            return;
        }
        const std::vector<Vec>& at = picker->corners();
        result = vision::rectified(photo, {{at[0], at[1], at[2], at[3]}},
                                   Bounds::of({*x->value(), *y->value()}, {*width->value(), *depth->value()}), table);
        result.isNull() ? prompt->setText(MainWindow::tr("✗ The four corners must go clockwise round a rectangle."))
                        : dialog.accept();
    });
    dialog.exec();
    return result;
}

} // namespace

void lay_photograph(MainWindow& window, const QString& path) {
    Editor& editor = window.editor();
    if (const QImage above = ask_corners(window, vision::load_picture(path)); !above.isNull()) {
        const Picture picture =
            vision::turn_photograph(editor.battle(), above, QFileInfo(path).fileName().toStdString());
        editor.perform(MainWindow::tr("Lay a Photograph"), {{act::Put{.pictures = {picture}}}});
    }
}

} // namespace sandtable::gui
