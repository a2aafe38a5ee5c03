#pragma once

#include "kept_table.hpp"
#include "sandtable/cards/to_do.hpp"
#include "sandtable/server/view.hpp"
#include "workers.hpp"

#include <QDeadlineTimer>

namespace sandtable::server {

/// The umpire's place or a side's: its key, what it is shown, and the phones that wait to be shown more.
class Seat {
public:
    Seat(std::string side, Workers& workers);

    [[nodiscard]] const std::string& side() const { return side_; }
    [[nodiscard]] const QByteArray& key() const { return key_; }
    /// Takes as long whichever byte is wrong.
    [[nodiscard]] bool has_key(const QByteArray& key) const;
    /// Turns away every phone that has the old one.
    void change_key();

    /// Notes that a phone has used the key. Answers whether it is a new one.
    bool admit(const QString& peer);
    /// Those that have, whether or not they are awake.
    [[nodiscard]] int phones() const { return static_cast<int>(phones_.size()); }

    [[nodiscard]] KeptSeat kept() const;
    void resume(const KeptSeat& kept);
    /// Remembers the Idempotency-Key of a change that has been accepted, for after a restart.
    void note_change(const QByteArray& id);

    /// Takes note of a step of the real battle's history. See cards::ToDo for `matched`.
    void follow(const play::Position& real, std::size_t step, bool matched);
    /// The battle as its holder may know it.
    [[nodiscard]] const Game& known() const { return known_; }
    /// Ticks lines of its list of things to do, or unticks those that are ticked.
    void tick(const std::vector<std::size_t>& lines);

    /// Phones that wait are answered only if it differs from the last, so that they cannot tell when a secret changes.
    void show(View view);
    [[nodiscard]] const View& view() const { return *view_; }
    /// Answers a GET. One for the view `after` its present revision waits until there is another.
    void look(const Request& request, const Reply& reply);
    /// Answers those that have waited long enough.
    void tidy();

    /// The answers to its changes, by their Idempotency-Key.
    Answers changes{500};

private:
    struct Waiting {
        Reply reply;
        QDeadlineTimer deadline;
    };

    void answer(const Request& request, const Reply& reply);
    [[nodiscard]] std::vector<ToDoLine> lines_to_do() const;

    std::string side_;
    Workers& workers_;
    QByteArray key_;
    std::shared_ptr<const View> view_;
    Answers looks_{24};
    std::vector<Waiting> waiting_;
    std::set<QString> phones_;
    QStringList last_changes_;
    Game known_;
    std::vector<Shared<TurnRecord>> real_past_; ///< What the past turns of `known_` were made from.
    cards::ToDo to_do_;
    std::map<std::size_t, QString> whens_; ///< The headings of its steps.
    /// The first lines of `to_do_` in this turn and in the last. Older ones are taken to have been done.
    std::array<std::size_t, 2> turns_begin_{};
};

[[nodiscard]] Response wrong_key();

} // namespace sandtable::server
