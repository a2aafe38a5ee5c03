#include "gui/commands/photograph_commands.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/corner_picker.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/commands.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/problem.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/vision/picture.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QIODevice>
#include <QImageReader>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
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

void browse_photographs(MainWindow& window) {
    QStringList patterns;
    for (const QByteArray& format : QImageReader::supportedImageFormats()) {
        patterns << "*." + QString::fromLatin1(format);
    }
    const QString path = QFileDialog::getOpenFileName(&window, MainWindow::tr("Photograph of the Table"), {},
                                                      MainWindow::tr("Pictures (%1)").arg(patterns.join(' ')));
    if (!path.isEmpty()) {
        lay_photograph(window, path);
    }
}

void ask_opacity(MainWindow& window) {
    ActionDialog dialog(window, "pictures_dialog", MainWindow::tr("Pictures Under the Table"),
                        MainWindow::tr("&Apply"));
    std::vector<Picture> pictures = dialog.game().battle.pictures;
    std::vector<QSlider*> sliders;
    for (const Picture& picture : pictures) {
        sliders.push_back(
            dialog.add("opacity", qs(picture.name.empty() ? picture.id : picture.name), new QSlider(Qt::Horizontal)));
        sliders.back()->setRange(0, 100);
        sliders.back()->setValue(static_cast<int>(std::lround(100 * picture.opacity)));
    }
    dialog.add("about", {},
               plain_label(MainWindow::tr("Each slider sets a picture's opacity. At nought it is removed.")));
    dialog.run(MainWindow::tr("Change Pictures"), [&]() -> ActionDialog::Proposal {
        if (pictures.empty()) {
            return MainWindow::tr("No picture lies under the table.");
        }
        act::Remove remove;
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            pictures[i].opacity = sliders[i]->value() / 100.0;
            if (sliders[i]->value() == 0) {
                remove.pictures.push_back(pictures[i].id);
            }
        }
        return Actions{{act::Put{.pictures = pictures}}, {remove}};
    });
}

} // namespace

void lay_photograph(MainWindow& window, const QString& path) {
    Editor& editor = window.editor();
    const QString step = MainWindow::tr("Lay a Photograph");
    try {
        const QImage above = ask_corners(window, vision::load_picture(path));
        if (above.isNull()) {
            return;
        }
        const Picture picture{.id = editor.battle().unused_id("p"),
                              .name = QFileInfo(path).fileName().toStdString(),
                              .data = vision::encode_picture(above),
                              .area = editor.battle().table_bounds()};
        editor.perform(step, {{act::Put{.pictures = {picture}}}});
    } catch (const io::FileError& error) {
        show_problem(&window, step, QString::fromUtf8(error.what()));
    }
}

void connect_photograph_commands(MainWindow& window) {
    Commands& commands = window.commands();
    commands.photograph.on_run([&window] { browse_photographs(window); });
    commands.picture_opacity.on_run([&window] { ask_opacity(window); });
}

} // namespace sandtable::gui
