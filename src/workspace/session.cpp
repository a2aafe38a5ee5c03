#include "sandtable/workspace/session.hpp"

namespace sandtable::workspace {

Session::Session(Game game) : history_(std::move(game)) {
    connect(this, &Session::changed, this, [this] { seed_ = play::fresh_seed(); });
}

Outcome Session::try_out(const Actions& actions) const {
    return judge_.apply_all(game(), actions);
}

Outcome Session::perform(const QString& step, const Actions& actions) {
    const Actions traced = history_.with_undone_rolls(actions);
    Outcome outcome = try_out(traced);
    const auto* applied = std::get_if<Applied>(&outcome);
    if (applied && (applied->ruleset || applied->battle != game().battle)) {
        history_.push(game_after(*applied), step, traced);
        emit changed();
        emit performed(applied->log);
    }
    return outcome;
}

void Session::undo() {
    history_.undo();
    emit changed();
}

void Session::redo() {
    history_.redo();
    emit changed();
}

} // namespace sandtable::workspace
