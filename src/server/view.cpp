#include "answers.hpp"
#include "pages/page.hpp"
#include "sandtable/play/asking.hpp"
#include "sandtable/play/secrets.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/views.hpp"
#include "table_images.hpp"

#include <QJsonDocument>

namespace sandtable::server {
namespace {

QJsonObject measure_between(const View& view, const Request& request) {
    const Battle& battle = view.game.battle;
    const PinnedMeasure ends{battle.id_of(named_piece(view, request, "from")),
                             battle.id_of(named_piece(view, request, "to"))};
    const auto line = rules::line_between(battle, view.report(), ends.from, ends.to);
    if (!line) {
        throw Rejection(Status::Conflict, Phones::tr("Both must be on the table."));
    }
    return {
        {"distance", line->length()},
        {"text", qs(rules::measure_text(*view.game.ruleset, battle, ends, line->length(), view.game.ruleset->unit))}};
}

} // namespace

Game known_to_seat(const Game& real, const std::string& side) {
    if (side.empty()) {
        return play::known_to_people(real);
    }
    Game known{real.ruleset, rules::view_for(*real.ruleset, real.battle, side)};
    known.battle.pictures.clear(); // A phone shows the plain table.
    return known;
}

View View::of(Game known, const std::string& side, const play::Position& real, const std::vector<play::Decision>& all,
              const TableState& table) {
    View view{side, std::move(known), table.known_to(side)};
    view.images = std::make_shared<TableImages>();
    const Battle& battle = view.game.battle;
    if (!view.is_umpire()) {
        view.asked = play::question_for(side, battle, real, all, table.in_hand);
        return view;
    }
    view.waiting = play::computer_keeps_secrets(battle) ? play::decisions_of_people(real, battle) : all;
    view.asked = play::next_decision(battle, view.waiting, table.in_hand);
    if (view.asked.kind == play::Decision::Kind::GoOn && battle.stage && play::takes_orders(view.game)) {
        view.asked.kind = play::Decision::Kind::Orders; // They may still be changed.
    }
    return view;
}

View View::of(const Game& real, const std::string& side) {
    const play::Position position(real);
    return of(known_to_seat(real, side), side, position, play::decisions(position), {});
}

bool View::shows_the_same_as(const View& other) const {
    return std::tie(game.ruleset, table, to_do, computer_is_paused, photographs, asked.kind, asked.title,
                    game.battle) == std::tie(other.game.ruleset, other.table, other.to_do, other.computer_is_paused,
                                             other.photographs, other.asked.kind, other.asked.title,
                                             other.game.battle) &&
           std::ranges::equal(asked.owed, other.asked.owed, is_same_owed);
}

bool View::acts_for(const std::string& other) const {
    return (is_umpire() || other == side) && !play::is_computers(game.battle, other);
}

bool View::owns(const std::string& piece) const {
    const Piece* found = game.battle.piece(piece);
    return found && found->side == side;
}

const play::Position& View::position() const {
    std::call_once(checked->once, [this] {
        checked->position.emplace(game, rules::check_view(*game.ruleset, game.battle, {side, is_umpire()}));
    });
    return *checked->position;
}

QString moment_of(const Battle& battle) {
    const Stage stage = battle.stage.value_or(Stage());
    return QStringList{QString::number(battle.turn), qs(stage.phase), qs(stage.turn_of), qs(stage.acting)}.join('/');
}

Subject named_piece(const View& view, const Request& request, const char* parameter) {
    const std::string id = request.parameter(parameter);
    if (!view.game.battle.piece(id)) {
        throw Rejection(Status::NotFound, Phones::tr("There is no such piece."));
    }
    return *view.game.battle.subject(id);
}

Response accepted(const QString& note) {
    return Response::json(note.isEmpty() ? QJsonObject{{"accepted", true}}
                                         : QJsonObject{{"accepted", true}, {"note", note}});
}

QJsonObject entries_of(const Request& request) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(request.parameter("entries"))).object();
}

Response look_at(const View& view, const Request& request) {
    if (request.path == "/api/view") {
        return Response::json(view_json(view));
    }
    if (request.path == "/api/page") {
        const Entries entries = entries_in(entries_of(request));
        Page page(view, entries);
        fill_page(page);
        return Response::json(page.json());
    }
    if (request.path == "/api/piece") {
        return Response::json(piece_json(view, named_piece(view, request, "id")));
    }
    if (request.path == "/api/measure") {
        return Response::json(measure_between(view, request));
    }
    if (request.path == "/api/picture") {
        return picture_of(view, request);
    }
    throw Rejection(Status::NotFound, Phones::tr("There is nothing at that address."));
}

} // namespace sandtable::server
