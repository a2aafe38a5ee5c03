#include "gui/photographs/table_size_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/planning/table_size.hpp"

namespace sandtable::gui {
namespace {

QString remark_on_cards(Size measured, Size by_cards) {
    if (const auto scale = planning::misprint_of(measured, by_cards)) {
        return MainWindow::tr("The battle will note that the cards were printed at %1%.")
            .arg(qs(format_number(100 * *scale, 1)));
    }
    return planning::sizes_agree(measured, by_cards) ? MainWindow::tr("This size agrees with the cards.")
                                                     : MainWindow::tr("The cards contradict this size too.");
}

} // namespace

bool ask_table_size(MainWindow& window, Size by_cards) {
    Editor& editor = window.editor();
    const Size table = editor.battle().table;
    FormDialog dialog(window, "table_size_dialog", MainWindow::tr("How Large Is the Table?"),
                      MainWindow::tr("&Use This Size"));
    dialog.add("about", {},
               plain_label(editor.text(messages::cards_out_of_scale(Stated{by_cards.width}, Stated{by_cards.depth},
                                                                    Stated{table.width}, Stated{table.depth}))));
    // They start empty: with misprinted cards, accepting the cards' size unmeasured would falsify every distance.
    const auto* width =
        dialog.add("width", MainWindow::tr("&Width by the tape:"), length_edit(editor.unit(), {}, limits::least_size));
    const auto* depth =
        dialog.add("depth", MainWindow::tr("&Depth by the tape:"), length_edit(editor.unit(), {}, limits::least_size));
    dialog.cancel_button().setText(MainWindow::tr("Measure &Later"));
    const auto measured = [&] { return Size{width->value().value_or(0), depth->value().value_or(0)}; };
    const auto judge = [&] {
        const Size size = measured();
        const bool near = std::max(std::abs(size.width / by_cards.width - 1),
                                   std::abs(size.depth / by_cards.depth - 1)) <= planning::most_print_error;
        dialog.confirm_button().setEnabled(near);
        if (!width->value() || !depth->value()) {
            dialog.say(MainWindow::tr("Enter the width and the depth that your tape shows."));
        } else {
            dialog.say(near ? remark_on_cards(size, by_cards)
                            : MainWindow::tr("That is too far from what the cards show. Check its unit, which you can "
                                             "type, as in 1800 mm."));
        }
    };
    follow_fields(dialog, judge);
    judge();
    return dialog.exec() == QDialog::Accepted &&
           editor.perform(MainWindow::tr("Set the Table's Size"),
                          planning::table_as_measured(editor.battle(), measured(), by_cards));
}

} // namespace sandtable::gui
