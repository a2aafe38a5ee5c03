#include "gui/dialogs/turn/leavers_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QMessageBox>
#include <QPushButton>

namespace sandtable::gui {
namespace {

QString bullet_list(const QString& heading, QStringList lines) {
    constexpr qsizetype most_named = 10;
    if (const qsizetype more = lines.size() - most_named; more > 0) {
        lines.resize(most_named);
        lines << MainWindow::tr("and %1 more").arg(more);
    }
    return heading + "\n\n• " + lines.join("\n• ");
}

QStringList errors_left_by(Editor& editor, const Actions& actions) {
    const Outcome outcome = editor.document().try_out(forced(actions));
    const auto* applied = std::get_if<Applied>(&outcome);
    QStringList errors;
    if (applied && editor.battle().turn > 0 && applied->battle.turn > editor.battle().turn) {
        for (const Finding& finding : rules::check(editor.ruleset(), applied->battle).findings) {
            if (finding.severity == Severity::Error && !finding.accepted) {
                errors << editor.text(finding.message);
            }
        }
    }
    return errors;
}

} // namespace

bool confirm_leavers(MainWindow& window, const QString& step, const Actions& actions) {
    Editor& editor = window.editor();
    if (editor.read_only()) {
        return true;
    }
    const Ids leaving = rules::leaving_brigades(editor.ruleset(), editor.battle(), actions);
    QStringList leavers;
    for (const std::string& id : leaving) {
        const Unit& unit = *editor.battle().unit(id);
        leavers << MainWindow::tr("%1, from the brigade of %2")
                       .arg(isolated_name(unit.label()), editor.name_of({unit.brigade}));
    }
    QStringList parts;
    if (!leavers.isEmpty()) {
        parts << bullet_list(leavers.size() == 1
                                 ? MainWindow::tr("If movement ends now, this unit leaves its brigade for good:")
                                 : MainWindow::tr("If movement ends now, these units leave their brigade for good:"),
                             leavers);
    }
    if (const QStringList errors = errors_left_by(editor, actions); !errors.isEmpty()) {
        parts << bullet_list(MainWindow::tr("The turn would end with this still wrong on the table:"), errors);
    }
    if (parts.isEmpty()) {
        return true;
    }
    QMessageBox box(QMessageBox::Warning, step, parts.join("\n\n"), QMessageBox::NoButton, &window);
    box.setObjectName("leavers");
    box.setTextFormat(Qt::PlainText);
    QPushButton* go_on = box.addButton("&" + step, QMessageBox::AcceptRole);
    go_on->setObjectName("confirm");
    QPushButton* back = box.addButton(MainWindow::tr("Go &Back"), QMessageBox::RejectRole);
    back->setObjectName("back");
    box.setDefaultButton(back);
    box.exec();
    if (box.clickedButton() != go_on && !leaving.empty()) {
        editor.select(leaving);
    }
    return box.clickedButton() == go_on;
}

} // namespace sandtable::gui
