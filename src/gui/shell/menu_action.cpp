#include "gui/shell/menu_action.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/icons.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::gui {
namespace {

bool has_happenings(const Editor& editor) {
    const Ruleset& ruleset = editor.ruleset();
    const auto any_for = [&](Holder holder) {
        return std::ranges::count(ruleset.events, holder, &Event::of) +
                   std::ranges::count(ruleset.tests, holder, &Test::of) +
                   std::ranges::count(ruleset.choices, holder, &ChoiceRule::of) >
               0;
    };
    return editor.selected_unit() || (editor.selected_character() && any_for(Holder::Character)) ||
           (editor.selection().empty() && ((!editor.battle().sides.empty() && any_for(Holder::Side)) ||
                                           any_for(Holder::Battle) || !ruleset.decks.empty()));
}

bool is_met(Needs needs, Editor& editor) {
    if (!editor.is_open()) {
        return needs == Needs::Nothing;
    }
    const BattleState state = editor.document().game().battle.state();
    const bool started = state != BattleState::Deployment;
    const bool unfinished = state != BattleState::Over && !editor.read_only();
    switch (needs) {
    case Needs::Nothing:
    case Needs::Battle:
        return true;
    case Needs::Deployment:
        return !started;
    case Needs::Started:
        return started && !editor.read_only();
    case Needs::Unfinished:
        return unfinished;
    case Needs::Play:
        return unfinished && started;
    case Needs::Sequence:
        return unfinished && state == BattleState::Sequence;
    case Needs::FreePlay:
        return unfinished && state == BattleState::FreePlay;
    case Needs::SequenceOrOver:
        return !editor.read_only() && (state == BattleState::Sequence || state == BattleState::Over);
    case Needs::Selection:
        return !editor.selection().empty() || editor.selected_terrain();
    case Needs::PiecesOnTable:
        return std::ranges::any_of(editor.selection(), [&](const std::string& id) {
            return rules::pose_of(editor.battle(), editor.report(), id).has_value();
        });
    case Needs::OnePiece:
        return editor.selection().size() == 1;
    case Needs::OneUnit:
        return editor.selected_unit().has_value();
    case Needs::OneCharacter:
        return editor.selected_character() != nullptr;
    case Needs::Happenings:
        return has_happenings(editor);
    case Needs::Orders:
        return !editor.ruleset().orders.empty() && !editor.battle().units.empty();
    case Needs::Charger:
        return started && editor.selected_unit() && editor.battle().units[*editor.selected_unit()]->on_table() &&
               editor.ruleset().charge_event();
    case Needs::StepToUndo:
        return editor.document().history().can_undo();
    case Needs::StepToRedo:
        return editor.document().history().can_redo();
    }
    return false;
}

} // namespace

MenuAction::MenuAction(MainWindow& window, const char* name, const QString& text, Needs needs,
                       const QList<QKeySequence>& keys)
    : QAction(gui::icon(name), text, &window), window_(window), needs_(needs) {
    setObjectName(name);
    setShortcuts(keys);
    if (!keys.isEmpty()) {
        setToolTip(QString("%1 (%2)").arg(toolTip(), keys.front().toString(QKeySequence::NativeText)));
    }
    window.addAction(this);
    connect(this, &QAction::triggered, this, &MenuAction::run);
    const auto enable = [this] { setEnabled(is_met(needs_, window_.editor())); };
    connect(&window.editor(), &Editor::settled, this, enable);
    connect(&window.editor(), &Editor::selection_changed, this, enable);
    enable();
}

void MenuAction::run() {
    Editor& editor = window_.editor();
    if (editor.previewing()) {
        window_.table().cancel_gesture();
        editor.end_preview();
    }
    if (is_met(needs_, editor)) {
        run_();
    }
}

} // namespace sandtable::gui
