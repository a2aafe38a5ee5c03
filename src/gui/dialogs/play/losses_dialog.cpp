#include "gui/dialogs/play/losses_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/text.hpp"

#include <QComboBox>
#include <QSpinBox>

namespace sandtable::gui {

void ask_losses(MainWindow& window) {
    Editor& editor = window.editor();
    if (editor.selection().size() != 1) {
        window.show_status(MainWindow::tr("Select one unit or character."));
        return;
    }
    const std::string id = editor.selection().front();
    const QString title = MainWindow::tr("Losses of %1").arg(editor.name_of({id}));
    const std::optional<std::size_t> index = editor.selected_unit();
    ActionDialog dialog(window, "losses_dialog", title, index ? MainWindow::tr("&Remove") : MainWindow::tr("&Kill"));
    if (!index) {
        dialog.run(title, [&] { return Actions{{act::Lose{id}}}; });
        return;
    }
    const Unit& unit = *dialog.game().battle.units[*index];
    const UnitReport entry = editor.report().units[*index];
    const int left = entry.measurements.count;
    const int crew = static_cast<int>(std::ranges::count(entry.stands, Role::Crew, &Stand::role));
    constexpr int crews_row = 3;
    auto* count = dialog.add("count", MainWindow::tr("Lost"), new QSpinBox);
    auto* from = dialog.add("from", MainWindow::tr("From"), new QComboBox);
    from->addItems({MainWindow::tr("The rear"), MainWindow::tr("The left end"), MainWindow::tr("The right end")});
    if (crew > 0) {
        from->addItem(MainWindow::tr("The crews"));
    }
    count->setMinimum(1);
    auto* strength = dialog.add("strength", MainWindow::tr("Strength"), plain_label());
    dialog.add("chosen", {},
               plain_label(MainWindow::tr("To remove one chosen stand, use Loose Stands and press Delete.")));
    dialog.run(title, [&] {
        const bool of_crew = from->currentIndex() == crews_row;
        count->setMaximum(of_crew ? crew : left);
        strength->setText(MainWindow::tr("%1 now and %2 after this, of %3 at the start")
                              .arg(left)
                              .arg(left - (of_crew ? 0 : count->value()))
                              .arg(left + unit.losses));
        return Actions{
            {act::Lose{id, count->value(), static_cast<act::LossFrom>(of_crew ? 0 : from->currentIndex()), of_crew}}};
    });
}

} // namespace sandtable::gui
