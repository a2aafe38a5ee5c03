#include "gui/dialogs/save_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "sandtable/io/files.hpp"

#include <QApplication>
#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QRegularExpression>

namespace sandtable::gui {

QString folder_of(MainWindow& window) {
    const QString& path = window.editor().document().path();
    return path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
}

bool save_file(MainWindow& window, const QString& title, const QString& suggestion, const QString& ending,
               const std::function<QByteArray()>& content) {
    static const QRegularExpression unsafe(R"([\\/:*?"<>|\x00-\x1f]+)");
    const QString name = suggestion.left(80).replace(unsafe, " ").simplified();
    QFileDialog dialog(QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window, title,
                       QDir(folder_of(window)).filePath((name.isEmpty() ? "battle" : name) + "." + ending),
                       QString("%1 (*.%2)").arg(ending.toUpper(), ending));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    return dialog.exec() == QDialog::Accepted && attempt(window, MainWindow::tr("The file was not written"), [&] {
               const QString path = dialog.selectedFiles().front();
               io::write_bytes(path, content());
               window.show_status(MainWindow::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
           });
}

} // namespace sandtable::gui
