#include "gui/dialogs/play/leavers_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/apply.hpp"

#include <QMessageBox>
#include <QPushButton>

namespace sandtable::gui {

bool confirm_leavers(MainWindow& window, const QString& step, const Action& action) {
    Editor& editor = window.editor();
    const Ids leaving = editor.read_only() ? Ids{} : rules::leaving_brigades(editor.ruleset(), editor.battle(), action);
    if (leaving.empty()) {
        return true;
    }
    constexpr std::size_t most_named = 12;
    QStringList lines;
    for (const std::string& id : std::span(leaving).first(std::min(leaving.size(), most_named))) {
        const Unit& unit = *editor.battle().unit(id);
        lines << MainWindow::tr("• %1, from the brigade of %2")
                     .arg(isolated_name(unit.label()), editor.name_of({unit.brigade}));
    }
    if (leaving.size() > most_named) {
        lines << MainWindow::tr("and %1 more").arg(leaving.size() - most_named);
    }
    QMessageBox box(QMessageBox::Warning, step,
                    (leaving.size() == 1
                         ? MainWindow::tr("If movement ends now, this unit leaves its brigade for good:")
                         : MainWindow::tr("If movement ends now, these units leave their brigade for good:")) +
                        "\n\n" + lines.join('\n'),
                    QMessageBox::NoButton, &window);
    box.setObjectName("leavers");
    box.setTextFormat(Qt::PlainText);
    QPushButton* go_on = box.addButton("&" + step, QMessageBox::AcceptRole);
    go_on->setObjectName("confirm");
    QPushButton* back = box.addButton(MainWindow::tr("Go &Back"), QMessageBox::RejectRole);
    back->setObjectName("back");
    box.setDefaultButton(back);
    box.exec();
    if (box.clickedButton() != go_on) {
        editor.select(leaving);
    }
    return box.clickedButton() == go_on;
}

} // namespace sandtable::gui
