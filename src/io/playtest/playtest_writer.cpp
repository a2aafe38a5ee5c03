#include "io/json/json.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/playtest_file.hpp"

#include <QCryptographicHash>

#include <span>

namespace sandtable::io {
namespace {

std::string short_digest(const std::string& text) {
    constexpr int digits = 16;
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256)
        .toHex()
        .left(digits)
        .toStdString();
}

double to_four_places(double value) {
    return std::round(value * 1e4) / 1e4;
}

Json estimate_json(const play::Estimate& estimate) {
    return Json::Object{{"value", to_four_places(estimate.value)},
                        {"low", to_four_places(estimate.low)},
                        {"high", to_four_places(estimate.high)}};
}

Json ending_json(const play::Ending& ending) {
    return Json::Object{
        {"games", ending.games},
        {"first", ending.games > 0 ? Json(ending.first) : Json()},
        {"turns", json_list(ending.turns, [](const auto& each) { return Json::Array{each.first, each.second}; })}};
}

Json side_tally_json(const play::Tally& tally, const play::SideTally& side, bool is_compared) {
    const auto columns = static_cast<std::size_t>(play::LossGrid(tally.table).columns);
    Json::Array rows;
    for (std::span rest(side.losses); !rest.empty(); rest = rest.subspan(columns)) {
        rows.push_back(json_list(rest.first(columns), [](play::Count bases) { return bases; }));
    }
    Json json = Json::Object{{"id", side.id},
                             {"name", side.name},
                             {"colour", side.colour.empty() ? Json() : Json(side.colour)},
                             {"player", side.player},
                             {"score", tally.finished() > 0 ? estimate_json(tally.score(side)) : Json()},
                             {"won", ending_json(side.won)}};
    if (is_compared) {
        json.add("gain", estimate_json(tally.gain(side)));
        json.add("noise", tally.gain(side).admits(0));
        json.add("gain_sum", side.gain);
        json.add("gain_squares", side.gain_squared);
    }
    json.add("losses", std::move(rows));
    return json;
}

Json unit_tally_json(const play::UnitTally& unit, play::Count finished) {
    const auto a_game = [&](double sum) {
        return finished > 0 ? Json(to_four_places(sum / static_cast<double>(finished))) : Json();
    };
    const double dealt = static_cast<double>(unit.points_dealt) / play::UnitTally::parts;
    return Json::Object{{"id", unit.id},
                        {"name", unit.name},
                        {"side", unit.side},
                        {"points", unit.points},
                        {"bases", unit.bases},
                        {"survival", a_game(static_cast<double>(unit.survived))},
                        {"damage_for_points", unit.points > 0 ? a_game(dealt / *unit.points) : Json()},
                        {"survived", unit.survived},
                        {"bases_left", unit.bases_left},
                        {"bases_dealt", unit.bases_dealt},
                        {"points_dealt", unit.points_dealt}};
}

Json rule_tally_json(const play::RuleTally& rule) {
    return Json::Object{{"kind", spelling(rule.kind)}, {"id", rule.id},
                        {"name", rule.name},           {"of", rule.of.empty() ? Json() : Json(rule.of)},
                        {"uses", rule.uses},           {"games", rule.games}};
}

void add_tally_keys(Json& json, const play::Tally& tally, bool is_compared) {
    Json wins = Json::Object();
    for (const play::SideTally& side : tally.sides) {
        wins.add(side.id, side.won.games);
    }
    json.add("games", tally.games());
    json.add("wins", std::move(wins));
    json.add("draws", tally.drawn.games);
    json.add("unfinished", tally.unfinished);
    json.add("label", tally.label);
    json.add("battle", Json::Object{{"name", tally.battle}, {"digest", tally.battle_digest}});
    json.add("ruleset", Json::Object{{"name", tally.rules}, {"digest", tally.rules_digest}});
    json.add("release", tally.release);
    Json seed;
    seed.value = Json::Digits{std::to_string(tally.seed)};
    json.add("seed", std::move(seed));
    json.add("table", Json::Object{{"width", tally.table.width}, {"depth", tally.table.depth}});
    json.add("numbers", json_list(tally.numbers, [](const play::GameRange& range) {
                 return Json::Object{{"first", range.first}, {"games", range.end - range.first}};
             }));
    if (is_compared) {
        json.add("pairs", tally.pairs);
    }
    json.add("sides", json_list(tally.sides, [&](const play::SideTally& side) {
                 return side_tally_json(tally, side, is_compared);
             }));
    json.add("drawn", ending_json(tally.drawn));
    json.add("causes", json_list(tally.causes, [](const auto& cause) {
                 return Json::Object{{"cause", cause.first}, {"stopped", ending_json(cause.second)}};
             }));
    json.add("units", json_list(tally.units, [finished = tally.finished()](const play::UnitTally& unit) {
                 return unit_tally_json(unit, finished);
             }));
    json.add("rules", json_list(tally.uses, rule_tally_json));
    json.add("left_out", json_list(tally.left_out));
    json.add("stand_ins", json_list(tally.stand_ins, [](const play::StandInValue& each) {
                 return Json::Object{{"name", each.name}, {"about", each.about}, {"value", each.value}};
             }));
}

} // namespace

void add_digests(play::Tallies& tallies, const play::Playtests& playtests) {
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        Game game = playtests.at(i).game;
        game.battle.ruleset = game.ruleset->id; // Its path may differ from one machine to the next.
        tallies[i].battle_digest = short_digest(battle_text(game));
        tallies[i].rules_digest = short_digest(game.ruleset->source);
    }
}

std::string playtest_json(const play::Tallies& tallies) {
    Json json = Json::Object{{"format", "sandtable-playtest"}, {"version", 1}};
    add_tally_keys(json, tallies.front(), false);
    json.add("compared", json_list(std::span(tallies).subspan(1), [](const play::Tally& tally) {
                 Json other;
                 add_tally_keys(other, tally, true);
                 return other;
             }));
    return json_text(json);
}

} // namespace sandtable::io
