#include "sandtable/workspace/session.hpp"

namespace sandtable::workspace {

Session::Session(Game game) : history_(std::move(game)) {
    connect(this, &Session::changed, this, [this] { seed_ = play::fresh_seed(); });
}

Outcome Session::try_out(const Actions& actions) const {
    return judge_.apply_all(game(), actions);
}

Outcome Session::perform(const QString& step, const Actions& actions) {
    return add_step(step, actions, false);
}

Outcome Session::perform_sequel(const QString& step, const Actions& actions) {
    return history_.can_undo() ? add_step(history_.undo_name(), actions, true) : add_step(step, actions, false);
}

Outcome Session::add_step(const QString& step, const Actions& actions, bool is_sequel) {
    const Actions traced = history_.with_undone_rolls(actions);
    Outcome outcome = try_out(traced);
    const auto* applied = std::get_if<Applied>(&outcome);
    if (applied && (applied->ruleset || applied->battle != game().battle)) {
        history_.push(game_after(*applied), step, traced);
        if (is_sequel) {
            history_.mark_sequel();
        }
        emit changed();
        emit performed(applied->log);
    }
    return outcome;
}

void Session::undo() {
    for (bool more = true; more;) {
        more = history_.is_sequel();
        history_.undo();
        emit changed();
    }
}

void Session::redo() {
    do {
        history_.redo();
        emit changed();
    } while (history_.has_sequel());
}

} // namespace sandtable::workspace
