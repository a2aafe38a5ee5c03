// The changes that phones ask for.
#include "answers.hpp"
#include "desk.hpp"
#include "sandtable/play/secrets.hpp"
#include "sandtable/rules/apply.hpp"

#include <QJsonDocument>
#include <QScopedValueRollback>

namespace sandtable::server {
namespace {

/// A side is told only why its own view would refuse the same actions.
Response refusal_for(const View& view, const Game& real, const Actions& actions, Refusal refusal) {
    if (view.is_umpire()) {
        refusal = std::get<Refusal>(play::known_to_people(real, refusal));
        return Response::json({{"error", cards::with_rule(view.sentence(refusal.message), refusal.citation)},
                               {"may_overrule", refusal.kind == Refusal::Kind::Forbidden}},
                              Status::Conflict);
    }
    const Outcome seen = rules::apply_all(*view.game.ruleset, view.game.battle, actions);
    const auto* own = std::get_if<Refusal>(&seen);
    return Response::error(Status::Conflict,
                           own && own->kind != Refusal::Kind::Invalid
                               ? view.sentence(own->message)
                               : Phones::tr("Something that you cannot see stands in the way of that."));
}

} // namespace

/// Does something as soon as the host allows, and again if another program changed the battle's file meanwhile.
void Desk::when_free(const Reply& reply, const std::function<Response()>& work) {
    const auto try_later = [&] {
        QTimer::singleShot(std::chrono::milliseconds(50), this, [=, this] { when_free(reply, work); });
    };
    try {
        if (!host_.may_change()) {
            try_later();
            return;
        }
    } catch (const io::FileError&) {
        reply(Response::error(Status::NotSaved, Phones::tr("The battle's file cannot be read. Look at the computer.")));
        return;
    }
    bool overtaken = false;
    const Response response = response_of([&] {
        try {
            return work();
        } catch (const io::ChangedOnDisk&) {
            overtaken = true;
            throw;
        }
    });
    if (overtaken) {
        try_later();
    } else {
        reply(response);
    }
}

void Desk::change(const std::string& side, const Request& request, const Reply& reply) {
    if (request.path == "/api/photograph") {
        if (request.body.isEmpty()) {
            throw Rejection(Status::BadRequest, Phones::tr("That is not a picture that can be read."));
        }
        photographs_.read(seat_of({}).known(), request.body, [this, reply](const Response& response) {
            show_seats();
            reply(response);
        });
        return;
    }
    const QJsonObject body = QJsonDocument::fromJson(request.body).object();
    if (request.path == "/api/review") {
        settle_photographs(body, reply);
        return;
    }
    when_free(reply, [=, this] {
        const auto seat = std::ranges::find(seats_, side, &Seat::side);
        if (seat == seats_.end() || !seat->has_key(request.key)) { // It may have changed while this waited.
            return wrong_key();
        }
        const View view = seat->view();
        return commit(side, request.id, [&] { return change_now(view, request, body); });
    });
}

Response Desk::commit(const std::string& side, const QByteArray& id, const std::function<QString()>& work) {
    const TableState before = state_;
    const std::size_t saved_serial = serial_;
    QString note;
    {
        const QScopedValueRollback guard(committing_, true);
        try {
            note = work();
        } catch (...) {
            state_ = before;
            throw;
        }
        // What has been undone is not done again until somebody asks for more.
        const bool stays = document_.real().can_redo() && (serial_ != saved_serial || state_ == before);
        if (!stays && !go_on()) {
            note = Phones::tr("The rules do not let the battle go on. The window and the umpire's phone say why.");
        }
    }
    seat_of(side).note_change(id);
    show_seats();
    try {
        keep(serial_ != saved_serial);
    } catch (const io::ChangedOnDisk&) {
        state_ = before;
        throw;
    } catch (const io::FileError&) {
        throw Rejection(Status::NotSaved,
                        Phones::tr("That was entered, but the battle could not be saved. Look at the computer."));
    }
    return accepted(note);
}

QString Desk::change_now(const View& view, const Request& request, const QJsonObject& body) {
    if (body.contains("moment") && body["moment"] != moment_of(game().battle)) {
        throw Rejection(Status::Conflict, Phones::tr("The battle had moved on to another phase."));
    }
    if (request.path == "/api/press") {
        return press(view, body);
    }
    if (request.path == "/api/actions") {
        const Actions orders = actions_in(view.is_umpire() ? whole_view() : view, body, document_.seed());
        const Side* side = game().battle.side(view.side);
        perform(view,
                side ? Phones::tr("Orders of %1").arg(cards::isolated_name(side->label()))
                     : Phones::tr("Umpire's Phone"),
                orders);
    } else if (request.path == "/api/ready" && !view.is_umpire() && body["ready"].isBool()) {
        set_member(state_.ready, view.side, body["ready"].toBool());
    } else if (request.path == "/api/next" && body.contains("moment")) {
        const NextStep next = next_step(whole_view());
        if (!next.warning.isEmpty() && body["heeded"] != next.warning) {
            throw Rejection(Response::json({{"error", next.warning}, {"may_heed", true}}, Status::Conflict));
        }
        perform(view, next.label, next.actions);
    } else {
        throw Rejection(Status::BadRequest, Phones::tr("There is no such request, or it lacks a key."));
    }
    return {};
}

QString Desk::press(const View& view, const QJsonObject& body) {
    const bool overrules = body["overrule"].toBool();
    if (overrules && !view.is_umpire()) {
        throw Rejection(Status::Forbidden, Phones::tr("Only the umpire may overrule."));
    }
    const Entries entries = entries_in(body["entries"].toObject());
    Page page(view, entries);
    fill_page(page);
    const Wanted wanted =
        page.press(body["button"].toString(), body["point"].toString(), {real_, document_.seed(), state_});
    const Actions actions = overrules ? forced(wanted.actions) : wanted.actions;
    const bool is_now_ready = state_.ready.contains(view.side) && !view.table.ready.contains(view.side);
    if (wanted.kind == Wanted::Kind::Perform || wanted.kind == Wanted::Kind::Answer || is_now_ready) {
        state_.answered_at[view.side] = {view.game.battle.turn, view.game.battle.log->size()};
    }
    switch (wanted.kind) {
    case Wanted::Kind::Nothing:
        break;
    case Wanted::Kind::Perform:
        perform(view, wanted.step, actions);
        break;
    case Wanted::Kind::Answer:
        // Only the answer itself may be quoted in a refusal, so it is tried alone.
        if (Outcome tried = rules::apply_all(real_.ruleset(), real_.battle(), actions);
            std::holds_alternative<Refusal>(tried)) {
            throw Rejection(refusal_for(view, game(), actions, std::get<Refusal>(std::move(tried))));
        }
        perform(view, wanted.step,
                play::with_what_follows(real_, actions, state_.automation(real_.battle(), document_.seed())));
        break;
    case Wanted::Kind::Undo:
    case Wanted::Kind::Redo:
        turn_back(wanted.kind == Wanted::Kind::Undo);
        break;
    case Wanted::Kind::PlayOn:
        opponent_->play_on();
        break;
    case Wanted::Kind::Tick:
        seat_of(view.side).tick(wanted.lines);
        break;
    }
    return wanted.note;
}

void Desk::perform(const View& view, const QString& step, const Actions& actions) {
    state_.ready.erase(view.side);
    const Outcome outcome = document_.perform_for_real(step, actions);
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        throw Rejection(refusal_for(view, game(), actions, *refusal));
    }
}

void Desk::turn_back(bool undo) {
    if (document_.in_trial()) {
        throw Rejection(Status::Conflict, Phones::tr("Moves are being tried out in the window. End that first."));
    }
    if (undo && document_.history().can_undo()) {
        document_.undo();
    } else if (!undo && document_.history().can_redo()) {
        document_.redo();
    } else {
        throw Rejection(Status::Conflict, undo ? Phones::tr("There is nothing to undo since Sandtable was started.")
                                               : Phones::tr("There is nothing to redo."));
    }
}

/// Accepting reads the photographs again, as the battle may have changed since they were shown.
void Desk::settle_photographs(const QJsonObject& body, const Reply& reply) {
    const auto shown = photographs_.pending();
    if (!shown || body["number"] != shown->number || !body["accept"].isBool()) {
        throw Rejection(Status::Conflict, Phones::tr("Those are not the photographs that are waiting. Look again."));
    }
    if (!body["accept"].toBool()) {
        photographs_.discard();
        show_seats();
        reply(accepted());
        return;
    }
    photographs_.read(seat_of({}).known(), {}, [this, reply, shown](const Response& response) {
        when_free(reply, [this, response, shown] {
            const auto now = photographs_.pending();
            if (response.status != Status::Ok || !now || now->count != shown->count || !now->observation.picture) {
                show_seats();
                throw Rejection(Status::Conflict,
                                Phones::tr("The photographs cannot be accepted as they were. Look again."));
            }
            return commit({}, {}, [&] {
                perform(whole_view(), Phones::tr("Read Photographs"), now->review.actions);
                photographs_.discard();
                return QString();
            });
        });
    });
}

} // namespace sandtable::server
