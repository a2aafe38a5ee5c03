#include "gui/dialogs/save_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/progress_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "sandtable/io/files.hpp"

#include <QApplication>
#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>
#include <QRegularExpression>

namespace sandtable::gui {

QString folder_of(MainWindow& window) {
    const QString& path = window.editor().document().path();
    return path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
}

QString file_name_from(const QString& name, const QString& otherwise) {
    static const QRegularExpression unsafe(R"([\\/:*?"<>|\x00-\x1f]+)");
    const QString safe = name.left(80).replace(unsafe, " ").simplified();
    return safe.isEmpty() ? otherwise : safe;
}

QString ask_where_to_save(QWidget& parent, const QString& title, const QString& suggestion, const FileKind& kind) {
    QFileDialog dialog(&parent, title, suggestion, QString("%1 (*.%2)").arg(kind.name, kind.endings.join(" *.")));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(kind.endings.front());
    while (dialog.exec() == QDialog::Accepted) {
        QString path = dialog.selectedFiles().front();
        const auto has_ending = [&](const QString& ending) { return path.endsWith('.' + ending, Qt::CaseInsensitive); };
#ifdef Q_OS_WIN // Its dialog may add only the last part of a double ending.
        if (const QString last = kind.endings.front().section('.', -1);
            has_ending(last) && !has_ending(kind.endings.front()) && !QFileInfo::exists(path)) {
            path.chop(last.size() + 1);
        }
#endif
        if (std::ranges::any_of(kind.endings, has_ending)) {
            return path;
        }
        // The dialog adds no ending to a name with a dot in it, and so has not asked about replacing this file.
        path += '.' + kind.endings.front();
        QMessageBox replace(QMessageBox::Warning, title,
                            MainWindow::tr("%1 already exists. Replace it?").arg(QFileInfo(path).fileName()),
                            QMessageBox::Yes | QMessageBox::No, &parent);
        replace.setTextFormat(Qt::PlainText);
        replace.setDefaultButton(QMessageBox::No);
        if (!QFileInfo::exists(path) || replace.exec() == QMessageBox::Yes) {
            return path;
        }
    }
    return {};
}

bool save_file(MainWindow& window, const QString& title, const QString& suggestion, const QString& ending,
               const std::function<QByteArray(const Progress&)>& content) {
    QWidget& parent = QApplication::activeModalWidget() ? *QApplication::activeModalWidget() : window;
    const QString path = ask_where_to_save(
        parent, title, QDir(folder_of(window)).filePath(file_name_from(suggestion, "battle") + '.' + ending),
        {ending.toUpper(), {ending}});
    if (path.isEmpty()) {
        return false;
    }
    bool written = false;
    attempt(window, MainWindow::tr("The file was not written"), [&] {
        QByteArray bytes;
        const auto make = [&](const Progress& progress) { bytes = content(progress); };
        if (run_with_progress(parent, title, make, a_moment)) {
            io::write_bytes(path, bytes);
            written = true;
            window.show_status(MainWindow::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
        }
    });
    return written;
}

} // namespace sandtable::gui
