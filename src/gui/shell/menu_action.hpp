#pragma once

#include "sandtable/model/battle.hpp"

#include <QAction>

namespace sandtable::gui {

class MainWindow;

/// What must be so for a command to be enabled.
enum class Needs {
    Nothing,
    Battle,
    Deployment, ///< A battle that has not started.
    Started,    ///< One that has, and is not showing a past turn.
    Unfinished, ///< A battle that is not over, and is not showing a past turn.
    Play,       ///< The same, once it has started.
    Sequence,   ///< The same, played by the ruleset's phases.
    FreePlay,   ///< The same, played freely.
    SequenceOrOver,
    Selection, ///< Any pieces, or a piece of terrain.
    PiecesOnTable,
    OnePiece,
    OneUnit,
    OneCharacter,
    Happenings, ///< One unit; or one character, or nothing for the sides, if the ruleset has events or tests for such.
    Orders,     ///< Any units in the battle, under a ruleset that has orders.
    Charger,    ///< One unit on the table in play, under a ruleset that has charges.
    StepToUndo,
    StepToRedo
};

/// A command, as a menu, a button, a key or the search gives it. It enables itself, and never runs on a half-finished
/// drag.
class MenuAction : public QAction {
public:
    /// `name` is its object name, and that of its icon if resources/icons has one.
    MenuAction(MainWindow& window, const char* name, const QString& text, Needs needs,
               const QList<QKeySequence>& keys = {});

    /// Sets what it does. `run` is called only when what the command needs is so.
    void on_run(std::function<void()> run) { run_ = std::move(run); }
    [[nodiscard]] bool is_connected() const { return run_ != nullptr; }

private:
    void run();

    MainWindow& window_;
    Needs needs_;
    std::function<void()> run_;
};

} // namespace sandtable::gui
