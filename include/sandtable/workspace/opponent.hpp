#pragma once

#include "sandtable/play/automatic.hpp"
#include "sandtable/play/players.hpp"
#include "sandtable/workspace/document.hpp"

#include <QTimer>

#include <future>

namespace sandtable::workspace {

/// Has the computer take its go whenever the battle waits for it, and suggest a person's orders. It thinks on another
/// thread, about one thing at a time, and drops the thought as soon as the battle changes. As it stands it suits a
/// program with no window.
class Opponent : public QObject {
    Q_OBJECT

public:
    enum class State {
        Idle,
        Thinking,
        Suggesting,
        Paused ///< It is the computer's go, but there is a step to redo, which playing would throw away.
    };

    explicit Opponent(Document& document, QObject* parent = nullptr);
    ~Opponent() override;

    [[nodiscard]] State state() const { return state_; }
    /// Whether the battle should not go on without it.
    [[nodiscard]] bool has_yet_to_play() const { return is_due_; }
    /// Sees whether it is the computer's go. Each change of the document calls this.
    void follow_battle();
    void play_on();
    void suggest(const std::string& side);
    /// Asks for the best that it has found so far.
    void hurry() { thought_.hurry.request_stop(); }

signals:
    void state_changed();

protected:
    [[nodiscard]] virtual play::Position position() const { return play::Position(document_.game()); }
    [[nodiscard]] virtual play::Automation automation() const { return {.seed = document_.seed()}; }
    /// A finished thought waits for as long as this is true.
    [[nodiscard]] virtual bool is_user_busy() const { return false; }
    virtual void take_go(const Actions& actions) { document_.perform_sequel(tr("The Computer's Move"), actions); }
    virtual void take_suggestion(const Actions& actions) { document_.perform(tr("Suggest Orders"), actions); }

private:
    using Work = std::function<Actions(const play::Manner&, const Progress&)>;

    struct Thought {
        std::stop_source hurry;
        std::stop_source cancel;
        std::future<Actions> result;
    };

    void think(State state, Work work);
    void drop_thought();
    void deliver();
    void set_state(State state);

    Document& document_;
    State state_ = State::Idle;
    bool is_due_ = false;
    bool delivering_ = false;
    std::optional<std::pair<std::size_t, bool>> followed_; ///< The last step seen, and whether it is of a trial.
    Thought thought_;
    std::vector<std::future<Actions>> dropped_; ///< Until their threads have stopped, so that nobody waits for them.
    QTimer poll_{this};
};

} // namespace sandtable::workspace
