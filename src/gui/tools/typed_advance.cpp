#include "typed_advance.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/rules/check.hpp"

#include <QKeyEvent>

namespace sandtable::gui {

bool TypedAdvance::takes(const QKeyEvent& event) const {
    const int key = event.key();
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    if (key >= Qt::Key_0 && key <= Qt::Key_9) {
        return active() || (editor_.is_open() && !editor_.selected_on_table().empty());
    }
    return active() &&
           QList<int>{Qt::Key_Period, Qt::Key_Comma, Qt::Key_Backspace, Qt::Key_Return, Qt::Key_Enter}.contains(key);
}

void TypedAdvance::press(const QKeyEvent& event) {
    constexpr int longest = 6;
    const int key = event.key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        finish();
        return;
    }
    if (!active()) {
        ids_ = editor_.selected_on_table();
        facing_ = rules::pose_of(editor_.battle(), editor_.report(), ids_.front())->facing;
    }
    const bool point = key == Qt::Key_Period || key == Qt::Key_Comma;
    if (key == Qt::Key_Backspace) {
        text_.chop(1);
    } else if (text_.size() < longest && !(point && text_.contains('.'))) {
        text_ += point ? QChar('.') : QChar(key);
    }
    if (!active()) {
        editor_.end_preview();
        return;
    }
    actions_ = {{act::Move{ids_, ahead_of(facing_) * (text_.toDouble() * millimetres_in(editor_.unit()))}}};
    const std::vector<Refusal> refusals = editor_.preview(actions_).refusals;
    refusal_ = refusals.empty() ? QString() : editor_.text(refusals.front().message);
}

void TypedAdvance::finish() {
    if (cancel()) {
        editor_.perform(tr("Advance %1").arg(editor_.name_of(ids_)), Actions(actions_));
    }
}

bool TypedAdvance::cancel() {
    const bool typed = !std::exchange(text_, {}).isEmpty();
    if (typed) {
        editor_.end_preview();
    }
    return typed;
}

QString TypedAdvance::label() const {
    return tr("Advance %1 %2: press Enter").arg(text_, qs(symbol_of(editor_.unit())));
}

QString TypedAdvance::status_text() const {
    return refusal_.isEmpty() ? tr("Enter makes the advance. Esc cancels.") : refusal_;
}

} // namespace sandtable::gui
