#include "gui/dialogs/turn/warnings_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "sandtable/play/passing.hpp"

#include <QMessageBox>
#include <QPushButton>

#include <set>

namespace sandtable::gui {

bool confirm_warnings(MainWindow& window, const QString& step, const Actions& actions) {
    constexpr qsizetype most_named = 10;
    Editor& editor = window.editor();
    QStringList lines;
    std::set<std::string> concerned;
    for (const play::Warning& warning : play::warnings_before(editor.game(), actions)) {
        lines << "• " + editor.text(warning.message);
        concerned.insert(warning.pieces.begin(), warning.pieces.end());
    }
    if (lines.isEmpty()) {
        return true;
    }
    if (const qsizetype more = lines.size() - most_named; more > 0) {
        lines.resize(most_named);
        lines << MainWindow::tr("and %1 more").arg(more);
    }
    QMessageBox box(QMessageBox::Warning, step,
                    MainWindow::tr("If the battle goes on now:") + "\n\n" + lines.join('\n'), QMessageBox::NoButton,
                    &window);
    box.setObjectName("warnings");
    box.setTextFormat(Qt::PlainText);
    QPushButton* go_on = box.addButton("&" + step, QMessageBox::AcceptRole);
    go_on->setObjectName("confirm");
    QPushButton* back = box.addButton(MainWindow::tr("Go &Back"), QMessageBox::RejectRole);
    back->setObjectName("back");
    box.setDefaultButton(back);
    box.exec();
    if (box.clickedButton() != go_on) {
        editor.select({concerned.begin(), concerned.end()});
    }
    return box.clickedButton() == go_on;
}

} // namespace sandtable::gui
