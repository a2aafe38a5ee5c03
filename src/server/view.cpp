#include "answers.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/views.hpp"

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
    return {{"distance", line->length()},
            {"text",
             qt_text(rules::measure_text(*view.game.ruleset, battle, ends, line->length(), view.game.ruleset->unit))}};
}

} // namespace

View View::of(const Game& real, const std::string& side, const std::set<std::string>& ready,
              std::shared_ptr<const PendingPhotographs> photographs) {
    if (side.empty()) {
        return {side, real, ready, std::move(photographs)};
    }
    View view{side, {real.ruleset, rules::view_for(*real.ruleset, real.battle, side)}};
    view.game.battle.pictures.clear(); // A phone shows the plain table.
    if (ready.contains(side)) {
        view.ready = {side};
    }
    return view;
}

bool View::shows_the_same_as(const View& other) const {
    return game.ruleset == other.game.ruleset && ready == other.ready && photographs == other.photographs &&
           game.battle == other.game.battle;
}

const play::Position& View::position() const {
    std::call_once(checked->once, [this] {
        checked->position.emplace(game, rules::check_view(*game.ruleset, game.battle, {side, is_umpire()}));
    });
    return *checked->position;
}

QString moment_of(const Battle& battle) {
    const Stage stage = battle.stage.value_or(Stage());
    return QStringList{QString::number(battle.turn), qt_text(stage.phase), qt_text(stage.turn_of),
                       qt_text(stage.acting)}
        .join('/');
}

Subject named_piece(const View& view, const Request& request, const char* parameter) {
    const std::string id = request.parameter(parameter);
    if (!view.game.battle.piece(id)) {
        throw Rejection(Status::NotFound, Phones::tr("There is no such piece."));
    }
    return *view.game.battle.subject(id);
}

Response look_at(const View& view, const Request& request) {
    if (request.path == "/api/view") {
        return Response::json(view_json(view));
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
