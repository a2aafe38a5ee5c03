#include "gui/photographs/table_size_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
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
    ActionDialog dialog(window, "table_size_dialog", MainWindow::tr("How Large Is the Table?"),
                        MainWindow::tr("&Use This Size"));
    const Battle& battle = dialog.game().battle;
    dialog.add(
        "about", {},
        plain_label(window.editor().text(messages::cards_out_of_scale(
            Stated{by_cards.width}, Stated{by_cards.depth}, Stated{battle.table.width}, Stated{battle.table.depth}))));
    // They start empty: with misprinted cards, accepting the cards' size unmeasured would falsify every distance.
    const auto add_side = [&](const QString& name, const QString& label) {
        auto* edit = dialog.add(name, label, new NumberEdit(window.editor().unit()));
        edit->set_range(limits::least_size, limits::table_side);
        return edit;
    };
    NumberEdit* width = add_side("width", MainWindow::tr("Width by the tape"));
    NumberEdit* depth = add_side("depth", MainWindow::tr("Depth by the tape"));
    QLabel* remark = dialog.add("remark", {}, plain_label({}));
    dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Cancel)->setText(MainWindow::tr("Measure &Later"));
    return dialog.run(MainWindow::tr("Set the Table's Size"), [&]() -> ActionDialog::Proposal {
        remark->clear();
        for (const NumberEdit* edit : {width, depth}) {
            if (edit->text().isEmpty()) {
                return MainWindow::tr("Enter the width and the depth that your tape shows.");
            }
            if (!edit->problem().isEmpty()) {
                return edit->problem();
            }
        }
        const Size measured{*width->value(), *depth->value()};
        if (std::max(std::abs(measured.width / by_cards.width - 1), std::abs(measured.depth / by_cards.depth - 1)) >
            planning::most_print_error) {
            return MainWindow::tr(
                "That is too far from what the cards show. Check its unit, which you can type, as in 1800 mm.");
        }
        remark->setText(remark_on_cards(measured, by_cards));
        return planning::table_as_measured(battle, measured, by_cards);
    });
}

} // namespace sandtable::gui
