#include "gui/dialogs/play/tolerance_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"

namespace sandtable::gui {

void ask_tolerance(MainWindow& window) {
    ActionDialog dialog(window, "tolerance_dialog", MainWindow::tr("Tolerance"), MainWindow::tr("&Set"));
    const Tolerance now = tolerance_of(*dialog.game().ruleset, dialog.game().battle);
    dialog.add(
        "about", {},
        plain_label(MainWindow::tr("How far stands set by hand may be off and still touch, or make a formation.")));
    auto* length = dialog.add("length", MainWindow::tr("Length"), new NumberEdit(LengthUnit::Millimetre));
    length->set_range(0, 50);
    length->set_value(now.length);
    auto* angle = dialog.add("angle", MainWindow::tr("Angle in degrees"), new NumberEdit);
    angle->set_range(0, 40);
    angle->set_value(now.angle);
    dialog.run(MainWindow::tr("Set Tolerance"), [&]() -> ActionDialog::Proposal {
        for (const NumberEdit* edit : {length, angle}) {
            if (!edit->problem().isEmpty()) {
                return edit->problem();
            }
        }
        Setting setting = dialog.game().battle;
        setting.tolerance = {*length->value(), *angle->value()};
        return Actions{{act::SetUp{setting}}};
    });
}

} // namespace sandtable::gui
