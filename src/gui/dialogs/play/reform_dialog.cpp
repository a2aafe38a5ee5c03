#include "gui/dialogs/play/reform_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/circumstance_boxes.hpp"
#include "gui/dialogs/play/test_fields.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::gui {

bool ask_reform(MainWindow& window) {
    Editor& editor = window.editor();
    const std::size_t index = *editor.selected_unit();
    const Unit unit = *editor.battle().units[index];
    const auto objection = rules::why_not_reform(editor.ruleset(), editor.battle(), editor.report(), index);
    const QString title = MainWindow::tr("Reform %1").arg(isolated_name(unit.label()));
    if (!editor.ruleset().reform) {
        show_problem(&window, title, editor.text(objection->message));
        return false;
    }
    const Report report = editor.report();
    ActionDialog dialog(window, "reform_dialog", title,
                        objection ? MainWindow::tr("Re&form Anyway…") : MainWindow::tr("Re&form"));
    const Ruleset& ruleset = *dialog.game().ruleset;
    const ReformRules& reform = *ruleset.reform;
    if (!objection) {
        dialog.add("rule", {}, plain_label(with_rule({}, reform.citation)));
    }
    auto* boxes = dialog.add(
        "circumstances", {},
        new CircumstanceBoxes(ruleset, rules::circumstances_shown(ruleset, editor.battle(), editor.report(), index)));
    TestFields* test = reform.pass ? dialog.add("test", {},
                                                new TestFields(ruleset, unit.id, *ruleset.tests.find(reform.test),
                                                               editor.document().seed(), reform.pass))
                                   : nullptr;
    if (test) {
        test->setFocus();
        dialog.on_enter([test] {
            const bool rolls = test->is_untouched() && test->can_throw();
            if (rolls) {
                test->throw_dice();
            }
            return rolls;
        });
    }
    const bool done = dialog.run(title, [&]() -> ActionDialog::Proposal {
        const Ids with = boxes->offer(reform.circumstances);
        if (!test) {
            return Actions{{act::Reform{.id = unit.id, .with = with}}};
        }
        const std::optional<act::Roll> roll = test->add_up(dialog.game().battle, report, {}, with);
        dialog.offer_blanks(test->sheet().blanks);
        if (!roll) {
            return objection ? with_rule("✗ " + editor.text(objection->message), objection->citation) : test->prompt();
        }
        return Actions{{act::Reform{unit.id, *roll, with}}};
    });
    return dialog.outdated() ? ask_reform(window) : done;
}

} // namespace sandtable::gui
