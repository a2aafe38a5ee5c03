#include "gui/shell/turn_bar.hpp"

#include "gui/shell/commands.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menus.hpp"

#include "gui/widgets/text.hpp"
#include <QLabel>
#include <QSlider>

namespace sandtable::gui {

TurnBar::TurnBar(MainWindow& window)
    : QToolBar(tr("Turn")), window_(window), turn_(new QLabel), phase_(plain_label()),
      slider_(new QSlider(Qt::Horizontal)) {
    setObjectName("turn_bar");
    setMovable(false);
    turn_->setObjectName("turn");
    turn_->setStyleSheet("font-weight: bold; padding: 0 6px");
    turn_->setMinimumWidth(turn_->fontMetrics().horizontalAdvance(tr("Deployment")) + 26);
    phase_->setObjectName("phase");
    phase_->setWordWrap(false);
    phase_->setContentsMargins(0, 0, 6, 0);
    slider_->setObjectName("replay");
    slider_->setAccessibleName(tr("Replay"));
    slider_->setToolTip(tr("Replay the battle turn by turn"));
    slider_->setFixedWidth(100);
    slider_->setPageStep(1);
    slider_->setTickPosition(QSlider::TicksBelow);
    addSeparator();
    addWidget(turn_);
    phase_action_ = addWidget(phase_);
    slider_action_ = addWidget(slider_);
    fill_turn_bar(*this, window.commands());
    connect(slider_, &QSlider::valueChanged, this, &TurnBar::replay);
    connect(&window.editor(), &Editor::settled, this, &TurnBar::refresh);
    refresh();
}

void TurnBar::refresh() {
    Editor& editor = window_.editor();
    Commands& commands = window_.commands();

    const bool started = editor.document().game().battle.turn > 0;
    const bool sequence = editor.document().game().battle.stage.has_value();
    turn_->setText(turn_text(editor.battle()));
    constexpr int widest_phase = 170;
    const QString stage = editor.is_open() ? stage_text(editor.ruleset(), editor.battle()) : QString();
    phase_->setText(phase_->fontMetrics().elidedText(stage, Qt::ElideMiddle, widest_phase));
    phase_->setToolTip(plain_tip(stage));
    phase_->setFixedWidth(widest_phase + 6); // So that Next Phase stays under the pointer.
    phase_action_->setVisible(sequence);
    commands.next_phase.setVisible(sequence);
    commands.start_free_play.setVisible(!started && editor.is_open() && !editor.ruleset().phases.empty());
    commands.give_order.setVisible(editor.is_open() && !editor.ruleset().orders.empty());
    commands.start_battle.setVisible(!started);
    commands.end_movement.setVisible(started);
    commands.end_turn.setVisible(started);
    slider_action_->setVisible(started);
    // The phases end movement themselves, and the bar has no room for both buttons.
    if (sequence) {
        removeAction(&commands.end_movement);
    } else if (!actions().contains(&commands.end_movement)) {
        insertAction(&commands.end_turn, &commands.end_movement);
    }
    if (!editor.read_only()) {
        const QSignalBlocker quiet(slider_);
        slider_->setMaximum(static_cast<int>(editor.battle().past_turns.size()));
        slider_->setValue(slider_->maximum());
        window_.hide_notice("replay");
    }
}

void TurnBar::replay(int position) {
    Editor& editor = window_.editor();
    if (position == slider_->maximum()) {
        editor.show_present();
        return;
    }
    window_.table().set_tool(nullptr);
    const bool was_replaying = editor.read_only();
    editor.show_past_turn(position);
    if (!was_replaying) {
        window_.show_notice("replay", tr("This is a past turn, as it ended. Nothing can be changed here."),
                            {{tr("Back to the Present"), [&editor] { editor.show_present(); }}});
    }
}

} // namespace sandtable::gui
