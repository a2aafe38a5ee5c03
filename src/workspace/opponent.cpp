#include "sandtable/workspace/opponent.hpp"

#include "sandtable/play/solo.hpp"

#include <QScopedValueRollback>

namespace sandtable::workspace {
namespace {

bool has_finished(const std::future<Actions>& result) {
    return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

} // namespace

Opponent::Opponent(Document& document, QObject* parent) : QObject(parent), document_(document) {
    constexpr int poll_ms = 20;
    poll_.setInterval(poll_ms);
    connect(&poll_, &QTimer::timeout, this, &Opponent::deliver);
    connect(&document, &Document::changed, this, &Opponent::follow_battle);
    connect(&document, &Document::opened, this, [this] {
        followed_.reset();
        follow_battle();
    });
}

Opponent::~Opponent() {
    drop_thought();
}

void Opponent::follow_battle() {
    const std::pair now(document_.history().serial(), document_.in_trial());
    if (followed_ == now) {
        return;
    }
    followed_ = now;
    drop_thought();
    // Its own step has left it nothing more that it can do.
    is_due_ = !delivering_ && play::has_computer(document_.game().battle) && play::is_computers_go(position());
    if (is_due_ && !document_.history().can_redo()) {
        play_on();
    } else {
        set_state(is_due_ ? State::Paused : State::Idle);
    }
}

void Opponent::play_on() {
    if (is_due_ && !(state_ == State::Thinking && thought_.result.valid())) {
        think(State::Thinking,
              [now = position(), wanted = automation()](const play::Manner& manner, const Progress& progress) {
                  return play::computers_go(now, wanted, manner, progress);
              });
    }
}

void Opponent::suggest(const std::string& side) {
    think(State::Suggesting,
          [now = position(), side, seed = document_.seed()](const play::Manner& manner, const Progress& /*progress*/) {
              return play::suggested_orders(now, side, seed, manner);
          });
}

void Opponent::think(State state, Work work) {
    drop_thought();
    const play::Manner manner{.explains = true, .hurry = thought_.hurry.get_token()};
    thought_.result =
        std::async(std::launch::async, [work = std::move(work), manner, cancel = thought_.cancel.get_token()] {
            try {
                return work(manner, [&](double /*share*/) {
                    if (cancel.stop_requested()) {
                        throw Cancelled();
                    }
                });
            } catch (const Cancelled&) {
                return Actions();
            } catch (const expr::Error&) {
                return Actions(); // The sheet says which rule fails.
            }
        });
    poll_.start();
    set_state(state);
}

void Opponent::drop_thought() {
    std::erase_if(dropped_, has_finished);
    poll_.stop();
    if (thought_.result.valid()) {
        thought_.hurry.request_stop();
        thought_.cancel.request_stop();
        dropped_.push_back(std::move(thought_.result));
    }
    thought_ = {};
}

void Opponent::deliver() {
    if (!thought_.result.valid() || !has_finished(thought_.result) || is_user_busy()) {
        return;
    }
    poll_.stop();
    const Actions actions = thought_.result.get();
    const bool is_its_own_go = state_ == State::Thinking;
    state_ = State::Idle;
    if (is_its_own_go) {
        is_due_ = false;
        const QScopedValueRollback guard(delivering_, true);
        take_go(actions);
    } else {
        take_suggestion(actions);
        play_on(); // It may have broken off its own go for this.
    }
    emit state_changed();
}

void Opponent::set_state(State state) {
    if (state_ != state) {
        state_ = state;
        emit state_changed();
    }
}

} // namespace sandtable::workspace
