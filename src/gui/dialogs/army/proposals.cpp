#include "gui/dialogs/army/proposals.hpp"

#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"

namespace sandtable::gui {

void list_left_over(QListWidget& list, const Editor& editor, const std::vector<planning::LeftOver>& left_over) {
    list.clear();
    list.setObjectName("left_over");
    list.setWordWrap(true);
    list.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list.setSpacing(2);
    for (const planning::LeftOver& left : left_over) {
        list.addItem(new QListWidgetItem(
            icon("warning"),
            QString("%1 (%2): %3")
                .arg(isolated_name(editor.battle().label_of(left.unit)),
                     isolated_name(editor.battle().side(editor.battle().piece(left.unit)->side)->label()),
                     editor.text(left.why))));
    }
    list.setVisible(!left_over.empty());
}

} // namespace sandtable::gui
