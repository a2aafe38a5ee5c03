#include "battle_migration.hpp"
#include "io/ruleset/ruleset_source.hpp"
#include "log_json.hpp"
#include "pieces_json.hpp"
#include "record_json.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "scenario_json.hpp"
#include "setting_json.hpp"

#include <QDir>

#include <fmt/format.h>

namespace sandtable::io {
namespace {

/// The battle's own copy of its rules, unless `ruleset` has since been changed to name others.
std::shared_ptr<const Ruleset> read_rules(Fields& keys, Battle& battle, const QString& path) {
    const Field name = keys.need("ruleset");
    battle.ruleset = name.id();
    const auto ruleset = read_carried_rules(keys["ruleset_copy"], battle.ruleset);
    return ruleset ? ruleset
                   : load_named_ruleset(name, folder_for_ruleset(QString::fromStdString(battle.ruleset), path));
}

void appoint(const Field& field, Side& side, const Battle& battle) {
    Ids own;
    for (const auto& character : battle.characters) {
        if (character->side == side.id) {
            own.push_back(character->id);
        } else if (field && character->id == field.text()) {
            field.fail(character->label() + " is on another side");
        }
    }
    if (const auto index = field.one_of("character", own)) {
        side.general = own[*index];
    }
}

Stage read_stage(const Field& field, const Ruleset& ruleset, const Battle& battle) {
    Stage stage;
    field.object([&](Fields& keys) {
        stage = {entry_id(keys.need("phase"), "phase", ruleset.phases, false), keys["turn_of"].text(),
                 keys["acting"].text()};
    });
    if (battle.turn == 0) {
        field.fail("the sequence of play begins with turn 1");
    }
    return stage;
}

TurnRecord read_past_turn(Fields& keys, const Ruleset& ruleset, const Battle& battle, Portraits& portraits) {
    TurnRecord past{read_forces(keys, ruleset, battle, PiecesIn::PastTurn, &portraits), keys.need("turn").whole(0),
                    read_log(keys["log"], ruleset.unit)};
    for (const auto& [id, field] : keys["sides"].members()) {
        PastSide& side = past.sides[id];
        field.keeping(side.extras).object([&](Fields& own) {
            side.record = read_record(own, ruleset, Holder::Side, PiecesIn::PastTurn);
        });
    }
    past.pictures = read_pictures(keys["pictures"]);
    return past;
}

TurnOrder read_turn_order(Fields& keys) {
    TurnOrder order{.first = keys["first"].text(), .first_next_turn = keys["first_next_turn"].text()};
    keys.set("ending", order.ending, &Field::choice<Period>);
    for (const Field& field : keys["drawn"].items()) {
        field.object([&](Fields& own) {
            order.drawn.push_back({own.need("deck").id(), own.need("card").id(), own["for"].text()});
        });
    }
    return order;
}

void read_play_so_far(Fields& keys, const Ruleset& ruleset, Battle& battle, Portraits& portraits) {
    keys["whole_battle"].keeping(battle.record_extras).object([&](Fields& own) {
        battle.record = read_record(own, ruleset, Holder::Battle, PiecesIn::Battle);
    });
    keys["turn_order"].object([&](Fields& own) { battle.turn_order = read_turn_order(own); });
    battle.turn = keys["turn"].whole(0);
    if (const Field sequence = keys["sequence"]) {
        battle.stage = read_stage(sequence, ruleset, battle);
    }
    keys["victory"].object([&](Fields& own) { battle.victory = {own["turn"].whole(0), own["winner"].text()}; });
    battle.log = read_log(keys["log"], ruleset.unit);
    if (const Field measures = keys["measures"]) {
        battle.measures = read_measures(measures, battle.piece_ids());
    }
    for (const Field& field : keys["accepted"].items()) {
        field.object([&](Fields& own) {
            Acceptance& accepted = battle.accepted.emplace_back(own.need("key").text(), own["note"].text());
            own.set("excess", accepted.excess, &Field::number, 0, unbounded);
        });
    }
    for (const Field& field : keys["calls"].items()) {
        field.object([&](Fields& own) {
            battle.calls.push_back(
                {own.need("key").text(), own.need("distance").coordinate(), own.need("legal").boolean()});
        });
    }
    for (const Field& field : keys["past_turns"].items()) {
        field.object(
            [&](Fields& own) { battle.past_turns.emplace_back(read_past_turn(own, ruleset, battle, portraits)); });
    }
}

void read_plans(Fields& keys, const Ruleset& ruleset, Battle& battle, Portraits& portraits) {
    for (const Field& field : keys["plans"].items(limits::plans)) {
        field.object([&](Fields& own) {
            battle.plans.edit().push_back({read_forces(own, ruleset, battle, PiecesIn::PastTurn, &portraits),
                                           own.need("side").id(), own.need("name").text(),
                                           read_sketches(own["sketches"])});
        });
    }
    battle.sketches = read_sketches(keys["sketches"]);
}

} // namespace

Game parse_battle(const std::string& text, const QString& path) {
    Reading reading{.files = {path.toStdString()}};
    Json root = parse_json(text, path.toStdString());
    require_format(reading, root, "sandtable-battle", battle_version);
    add_log_audiences(root);
    Game game;
    Battle& battle = game.battle;
    Field(reading, root).keeping(battle.extras).object([&](Fields& keys) {
        static_cast<void>(keys.need("format"));
        static_cast<void>(keys["version"].whole(1));
        game.ruleset = read_rules(keys, battle, path);
        set_aside_battle_remarks(keys, *game.ruleset);
        static_cast<Setting&>(battle) = read_setting(keys, *game.ruleset);
        battle.terrain = read_terrain(keys["terrain"], *game.ruleset);
        Portraits portraits;
        static_cast<Forces&>(battle) = read_forces(keys, *game.ruleset, battle, PiecesIn::Battle, &portraits);
        respell_arrivals(battle);
        auto side = battle.sides.begin();
        for (const Field& field : keys["sides"].items()) {
            for (const auto& [key, value] : field.members()) {
                if (key == "general") {
                    appoint(value, *side, battle);
                }
            }
            ++side;
        }
        battle.pictures = read_pictures(keys["pictures"]);
        battle.markers = read_markers(keys["markers"], battle);
        read_plans(keys, *game.ruleset, battle, portraits);
        read_play_so_far(keys, *game.ruleset, battle, portraits);
    });
    return game;
}

Game load_battle(const QString& path) {
    return parse_battle(read_text(path), path);
}

std::vector<Example> examples() {
    static const std::vector<Example> built_in = [] {
        std::vector<Example> all;
        for (const QFileInfo& file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
            const Json root = parse_json(read_text(file.filePath()), file.fileName().toStdString());
            all.push_back({QString::fromStdString(*root.find("name")->as<std::string>()), file.filePath()});
        }
        return all;
    }();
    return built_in;
}

} // namespace sandtable::io
