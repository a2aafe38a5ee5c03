#include "gui/dialogs/problem_dialog.hpp"

#include "sandtable/io/problem.hpp"

#include <QCoreApplication>
#include <QMessageBox>
#include <Qt>
#include <spdlog/spdlog.h>

namespace sandtable::gui {

void show_problem(QWidget* parent, const QString& title, const QString& text) {
    QMessageBox box(QMessageBox::Warning, title, text, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

QMessageBox::StandardButton ask_about_typed_work(QWidget& form) {
    return QMessageBox::question(&form, form.windowTitle(), QMessageBox::tr("Apply what you have entered so far?"),
                                 QMessageBox::Apply | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Apply);
}

bool attempt(QWidget& parent, const QString& failure, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const io::FileError& error) {
        spdlog::warn("{}", error.what());
        show_problem(&parent, failure, QString::fromUtf8(error.what()));
    } catch (const std::bad_alloc&) {
        show_problem(&parent, failure, QCoreApplication::translate("Problem", "There is not enough memory."));
    }
    return false;
}

} // namespace sandtable::gui
