#include "io/ruleset/ruleset_source.hpp"
#include "log_json.hpp"
#include "pieces_json.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "setting_json.hpp"

#include "record_json.hpp"
#include <QDir>

namespace sandtable::io {
namespace {

Json turn_record_json(const Shared<TurnRecord>& record, LengthUnit unit, Portraits& portraits) {
    Sparse out;
    out.always("turn", record->turn);
    if (!record->log.empty()) {
        out.always("log", log_json(record->log, unit));
    }
    write_forces(out.json(), *record, &portraits);
    Json sides;
    for (const auto& [id, side] : record->sides) {
        Sparse own;
        write_record(own, side.record);
        sides.add(id, own.with(side.extras));
    }
    out.unless_empty("sides", sides).list("pictures", record->pictures, picture_json);
    return out.with();
}

Json turn_order_json(const TurnOrder& order) {
    Sparse out;
    out("first", order.first)("first_next_turn", order.first_next_turn)("ending", order.ending);
    out.list("drawn", order.drawn, [](const DrawnCard& each) {
        return Sparse()("deck", each.deck)("card", each.card)("for", each.owner).with();
    });
    return out.with();
}

} // namespace

std::string battle_text(const Game& game) {
    const Battle& battle = game.battle;
    Sparse out;
    out.always("format", "sandtable-battle").always("version", battle_version);
    out("ruleset", battle.ruleset).always("turn", battle.turn);
    if (const auto& stage = battle.stage) {
        out.always("sequence",
                   Sparse()("phase", stage->phase)("turn_of", stage->turn_of)("acting", stage->acting).with());
    }
    if (const auto& victory = battle.victory) {
        out.always("victory", Sparse().always("turn", victory->turn)("winner", victory->winner).with());
    }
    if (battle.turn_order != TurnOrder()) {
        out.always("turn_order", turn_order_json(battle.turn_order));
    }
    if (battle.record != Record() || !battle.record_extras.empty()) {
        Sparse own;
        write_record(own, battle.record);
        out.always("whole_battle", own.with(battle.record_extras));
    }
    write_setting(out, battle);
    out.list("terrain", *battle.terrain, terrain_json);
    Portraits portraits;
    write_forces(out.json(), battle, &portraits);
    out.list("markers", *battle.markers, marker_json);
    out.list("measures", battle.measures, pinned_measure_json);
    out.list("plans", *battle.plans, [&](const Plan& plan) {
        Sparse own;
        own.always("side", plan.side).always("name", plan.name);
        write_forces(own.json(), plan, &portraits);
        return own.list("sketches", plan.sketches, sketch_json).with();
    });
    out.list("sketches", battle.sketches, sketch_json);
    out.list("accepted", battle.accepted, [](const Acceptance& each) {
        return Sparse().always("key", each.key)("note", each.note)("excess", each.excess).with();
    });
    out.list("calls", battle.calls, [](const Call& call) {
        return Json::Object{{"key", call.key}, {"distance", call.distance}, {"legal", call.legal}};
    });
    if (!battle.log->empty()) {
        out.always("log", log_json(*battle.log, game.ruleset->unit));
    }
    out.list("past_turns", battle.past_turns,
             [&](const auto& record) { return turn_record_json(record, game.ruleset->unit, portraits); });
    out.always("ruleset_copy", carried_rules_json(battle.ruleset, *game.ruleset));
    out.list("pictures", battle.pictures, picture_json);
    return json_text(out.with(battle.extras));
}

FileVersion save_battle(const Game& game, const QString& path, const QString& came_from, const FileVersion& basis) {
    Game saved = game;
    const QString reference = QString::fromStdString(game.battle.ruleset);
    if (!came_from.isEmpty() && is_ruleset_path(reference) && QDir::isRelativePath(reference) &&
        real_folder_of(came_from) != real_folder_of(path)) {
        const QDir from(QDir(folder_for_ruleset(reference, came_from)).canonicalPath());
        saved.battle.ruleset =
            QDir(real_folder_of(path)).relativeFilePath(from.absoluteFilePath(reference)).toStdString();
    }
    const std::string text = battle_text(saved);
    try {
        if (std::ssize(text) > limits::file_bytes) {
            throw FileError("", "it would be larger than the limit of 100 MB");
        }
        static_cast<void>(parse_battle(text, path));
    } catch (const FileError& error) {
        const Problem& why = error.problems().front();
        throw FileError(path.toStdString(), "not saved, as it would not open again: " +
                                                Problem{.path = why.path, .message = why.message}.text());
    }
    const QByteArray bytes = QByteArray::fromRawData(text.data(), std::ssize(text));
    write_bytes(path, bytes, basis);
    return {path, bytes};
}

} // namespace sandtable::io
