#include "gui/dialogs/play/target_box.hpp"

#include "gui/widgets/text.hpp"

namespace sandtable::gui {

TargetBox::TargetBox(const Battle& battle, LengthUnit unit) : battle_(battle), unit_(unit) {
    setObjectName("target");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setPlaceholderText(tr("There is none on the table"));
}

void TargetBox::offer(play::Choices targets, const std::string& first, bool may_be_none) {
    std::ranges::stable_partition(targets, &play::Choice::legal);
    const QSignalBlocker quiet(this);
    clear();
    if (may_be_none) {
        addItem(tr("None"), QString());
    }
    for (const play::Choice& target : targets) {
        QString text = isolated_name(battle_.label_of(target.id));
        if (target.distance) {
            text = tr("%1, at %2").arg(text, qs(format_length(*target.distance, unit_)));
        }
        addItem(target.legal() ? text : "✗ " + text, qs(target.id));
        setItemData(count() - 1, plain_tip(qs(target.why_not.display(unit_))), Qt::ToolTipRole);
    }
    setCurrentIndex(std::max(0, findData(qs(first))));
}

} // namespace sandtable::gui
