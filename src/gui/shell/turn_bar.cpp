#include "gui/shell/turn_bar.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/shell/menus.hpp"
#include "sandtable/play/headings.hpp"

#include <QLabel>
#include <QSlider>

namespace sandtable::gui {

TurnBar::TurnBar(MainWindow& window)
    : QToolBar(tr("Turn")), window_(window), turn_(new QLabel), slider_(new QSlider(Qt::Horizontal)) {
    setObjectName("turn_bar");
    setMovable(false);
    turn_->setObjectName("turn");
    turn_->setStyleSheet("font-weight: bold; padding: 0 6px");
    turn_->setFixedWidth(turn_->fontMetrics().horizontalAdvance(tr("Deployment")) + 26);
    slider_->setObjectName("replay");
    slider_->setAccessibleName(tr("Replay"));
    slider_->setToolTip(tr("Replay the battle turn by turn"));
    slider_->setFixedWidth(100);
    slider_->setMaximumHeight(24); // No taller than a button, so that the table stays put when it appears.
    slider_->setPageStep(1);
    slider_->setTickPosition(QSlider::TicksBelow);
    addSeparator();
    addWidget(turn_);
    replay_ = addWidget(slider_);
    addSeparator();
    connect(slider_, &QSlider::valueChanged, this, &TurnBar::replay);
    connect(&window.editor(), &Editor::settled, this, &TurnBar::refresh);
    refresh();
}

void TurnBar::refresh() {
    Editor& editor = window_.editor();
    MenuActions& commands = window_.commands();

    const bool started = editor.document().game().battle.turn > 0;
    turn_->setText(editor.text(play::turn_heading(editor.battle().turn)));
    const bool has_phases = editor.is_open() && !editor.ruleset().phases.empty();
    commands.start_free_play.setVisible(has_phases);
    commands.next_phase.setVisible(has_phases);
    commands.resume_phases.setVisible(has_phases);
    commands.give_order.setVisible(editor.is_open() && !editor.ruleset().orders.empty());
    replay_->setVisible(started);
    if (const std::pair stage(started, has_phases); filled_for_ != stage) {
        filled_for_ = stage;
        for (QAction* action : actions().mid(actions().indexOf(replay_) + 2)) {
            removeAction(action);
            if (action->isSeparator()) {
                action->deleteLater();
            }
        }
        fill_turn_bar(*this, commands, started, has_phases);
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
