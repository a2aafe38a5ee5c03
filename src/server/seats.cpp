#include "seats.hpp"

#include "answers.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/views.hpp"

#include <QRandomGenerator>

namespace sandtable::server {
namespace {

/// A phone hears something at least this often, or knows that it has lost the network.
constexpr std::chrono::seconds longest_wait(20);

/// Each as the side knew it.
std::vector<Shared<TurnRecord>> known_past(const Game& real, const std::string& side) {
    Game unfinished = real;
    unfinished.battle.victory.reset(); // A handout of a battle that is over has everyone's notes.
    return rules::Handout(unfinished, {side}).game.battle.past_turns;
}

Request request_for_view() {
    return {.path = "/api/view"};
}

} // namespace

Response wrong_key() {
    return Response::error(Status::Unauthorised,
                           Phones::tr("This code is not valid. Scan the new one on the computer."));
}

Seat::Seat(std::string side, Workers& workers) : side_(std::move(side)), workers_(workers) {
    change_key();
}

bool Seat::has_key(const QByteArray& key) const {
    unsigned difference = key.size() == key_.size() ? 0 : 1;
    for (qsizetype i = 0; i < std::min(key.size(), key_.size()); ++i) {
        difference |= static_cast<unsigned>(key[i] ^ key_[i]);
    }
    return difference == 0;
}

void Seat::change_key() {
    std::array<quint32, 4> bits{};
    QRandomGenerator::system()->generate(bits.begin(), bits.end());
    key_ = QByteArray(reinterpret_cast<const char*>(bits.data()), sizeof bits).toHex();
    phones_.clear();
    for (const Waiting& each : std::exchange(waiting_, {})) {
        each.reply(wrong_key());
    }
}

bool Seat::admit(const QString& peer) {
    constexpr std::size_t most_counted = 100;
    return phones_.size() < most_counted && phones_.insert(peer).second;
}

KeptSeat Seat::kept() const {
    KeptSeat kept{key_, last_changes_};
    for (const ToDoLine& line : lines_to_do()) {
        if (!line.done) {
            kept.to_do << line.text;
        }
    }
    return kept;
}

void Seat::resume(const KeptSeat& kept) {
    if (kept.key.size() == key_.size()) {
        key_ = kept.key;
    }
    for (const QString& id : kept.changes) {
        note_change(id.toLatin1());
        changes.answer(id, [](const Response& /*response*/) {}, [](const Reply& finish) { finish(accepted()); });
    }
    for (const QString& text : kept.to_do) {
        to_do_.lines.push_back({{.text = Message::plain(text.toStdString())}});
    }
}

void Seat::note_change(const QByteArray& id) {
    constexpr qsizetype most_kept = 20;
    if (!id.isEmpty()) {
        last_changes_ << QString::fromLatin1(id);
        last_changes_ = last_changes_.last(std::min(most_kept, last_changes_.size()));
    }
}

void Seat::follow(const play::Position& real, std::size_t step, bool matched) {
    const Battle& battle = real.battle();
    const Game before = std::exchange(known_, known_to_seat(real.game(), side_));
    if (!side_.empty()) {
        const bool is_same_past = before.ruleset && real_past_ == battle.past_turns;
        known_.battle.past_turns = is_same_past ? before.battle.past_turns : known_past(real.game(), side_);
        real_past_ = battle.past_turns;
    }
    const std::size_t earlier = to_do_.lines.size();
    to_do_.follow(known_, step, matched, real.ruleset().unit);
    // Each side moves its own miniatures, and the computer's.
    const auto is_anothers = [&](const cards::ToDo::Line& line) {
        const auto is_holders = [&](const std::string& id) {
            const Piece* piece = known_.battle.piece(id) ? known_.battle.piece(id) : before.battle.piece(id);
            return !piece || piece->side == side_ || play::is_computers(battle, piece->side);
        };
        return !side_.empty() && line.step == step && !line.pieces.empty() &&
               std::ranges::none_of(line.pieces, is_holders);
    };
    std::erase_if(to_do_.lines, is_anothers);
    if (to_do_.lines.size() > earlier) {
        whens_[step] = cards::text_of(play::heading(before), real.ruleset().unit);
    }
    if (before.ruleset && battle.turn > before.battle.turn) {
        turns_begin_ = {earlier, turns_begin_.front()};
    }
    for (std::size_t& begin : turns_begin_) {
        begin = std::min(begin, to_do_.lines.size());
    }
}

/// Lines that are ticked stay for as long as any is left, so that none comes under a finger that taps twice.
std::vector<ToDoLine> Seat::lines_to_do() const {
    constexpr std::size_t most_shown = 100;
    const auto& all = to_do_.lines;
    std::size_t first = turns_begin_.back();
    while (first < all.size() && all[first].done) {
        ++first;
    }
    while (first < all.size() && first > turns_begin_.back() && all[first - 1].step == all[first].step) {
        --first;
    }
    std::vector<ToDoLine> lines;
    for (std::size_t i = first; i < all.size() && lines.size() < most_shown; ++i) {
        lines.push_back({i, cards::text_of(all[i].text, known_.ruleset->unit), all[i].done,
                         whens_.contains(all[i].step) ? whens_.at(all[i].step) : QString()});
    }
    return lines;
}

void Seat::tick(const std::vector<std::size_t>& lines) {
    for (const std::size_t number : lines) {
        to_do_.lines.at(number).done = !to_do_.lines.at(number).done;
    }
}

void Seat::show(View view) {
    view.to_do = lines_to_do();
    if (view_ && view_->shows_the_same_as(view)) {
        return;
    }
    view.revision = view_ ? view_->revision + 1 : 1;
    if (view_) {
        view.images = view_->images;
    }
    view_ = std::make_shared<const View>(std::move(view));
    looks_.clear();
    for (const Waiting& each : std::exchange(waiting_, {})) {
        answer(request_for_view(), each.reply);
    }
}

void Seat::answer(const Request& request, const Reply& reply) {
    looks_.answer(request.path + '?' + request.query.toString(QUrl::FullyEncoded), reply, [&](const Reply& finish) {
        workers_.run([view = view_, request] { return look_at(*view, request); }, finish);
    });
}

void Seat::look(const Request& request, const Reply& reply) {
    if (request.path != request_for_view().path) {
        answer(request, reply);
    } else if (request.parameter("after") == std::to_string(view_->revision)) {
        waiting_.push_back({reply, QDeadlineTimer(longest_wait)});
    } else {
        answer(request_for_view(), reply);
    }
}

void Seat::tidy() {
    while (!waiting_.empty() && waiting_.front().deadline.hasExpired()) {
        const Reply reply = waiting_.front().reply;
        waiting_.erase(waiting_.begin());
        answer(request_for_view(), reply);
    }
}

} // namespace sandtable::server
