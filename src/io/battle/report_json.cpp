#include "sandtable/io/report_json.hpp"

#include "pieces_json.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/sighting.hpp"

namespace sandtable::io {
namespace {

/// Without the last digits that trigonometry leaves.
double tidy(double value) {
    return std::round(value * 1e6) / 1e6;
}

Json tidy_or_null(std::optional<double> value) {
    return value ? Json(tidy(*value)) : Json();
}

Json id_or_null(const std::string& id) {
    return id.empty() ? Json() : Json(id);
}

Json tidy_pose(Pose pose) {
    return json_of(Pose{{tidy(pose.position.x), tidy(pose.position.y)}, normal_angle(tidy(pose.facing))});
}

template <class T>
Json id_at(const std::vector<Shared<T>>& pieces, std::optional<std::size_t> index) {
    return index ? Json(pieces[*index]->id) : Json();
}

Json finding_json(const Finding& finding, LengthUnit unit) {
    const auto& citation = finding.citation;
    return Json::Object{{"code", finding.code},
                        {"severity", spelling(finding.severity)},
                        {"subjects", json_list(finding.subjects)},
                        {"message", finding.message.text(unit)},
                        {"measured", tidy_or_null(finding.measured)},
                        {"limit", tidy_or_null(finding.limit)},
                        {"origin", citation ? Json(spelling(citation->origin)) : Json()},
                        {"where", citation ? id_or_null(citation->where) : Json()},
                        {"key", finding.key()},
                        {"accepted", finding.accepted}};
}

Json stand_json(const Stand& stand) {
    Json json = tidy_pose(stand.pose);
    json.add("width", stand.size.width).add("depth", stand.size.depth).add("role", spelling(stand.role));
    return json;
}

Json unit_entry(const Game& game, const Unit& unit, const UnitReport& entry) {
    const Measurements& measurements = entry.measurements;
    Json facts = Json::Object();
    Ids assumed;
    for (std::size_t i = 0; i < entry.facts.size(); ++i) {
        const Fact& fact = game.ruleset->facts[i];
        const double value = entry.facts[i].value;
        facts.add(fact.id, fact.type == FactType::Boolean ? Json(value != 0) : Json(tidy(value)));
        if (entry.facts[i].assumed) {
            assumed.push_back(fact.id);
        }
    }
    Json::Object json{{"id", unit.id},
                      {"name", id_or_null(unit.name)},
                      {"side", unit.side},
                      {"type", unit.type},
                      {"count", measurements.count},
                      {"formation", id_or_null(entry.formation ? entry.formation->id : unit.formation)},
                      {"open", measurements.open},
                      {"matches", json_list(entry.matches, [](const Formation* each) { return each->id; })},
                      {"files", measurements.files > 0 ? Json(measurements.files) : Json()},
                      {"ranks", measurements.files > 0 ? Json(measurements.ranks()) : Json()},
                      {"skirmishers", measurements.skirmishers},
                      {"frontage", tidy(measurements.size.width)},
                      {"depth", tidy(measurements.size.depth)},
                      {"at", entry.at ? tidy_pose(*entry.at) : Json()},
                      {"brigade", id_or_null(unit.brigade)},
                      {"control", entry.control ? Json(spelling(*entry.control)) : Json()},
                      {"controller", id_at(game.battle.characters, entry.controller)},
                      {"disordered", unit.disordered},
                      {"routing", unit.routing},
                      {"engaged", unit.engaged},
                      {"move_left", unit.this_turn.move_left},
                      {"moved", tidy(unit.this_turn.distance)},
                      {"facts", std::move(facts)},
                      {"assumed_facts", json_list(assumed)}};
    json.push_back({"stands", entry.at ? json_list(entry.stands, stand_json) : Json::Array()});
    return json;
}

Json character_entry(const Game& game, const Character& character, const CharacterReport& entry) {
    return Json::Object{{"id", character.id},
                        {"name", id_or_null(character.name)},
                        {"side", character.side},
                        {"at", entry.stand ? tidy_pose(entry.stand->pose) : Json()},
                        {"directs", id_at(game.battle.units, entry.directs)},
                        {"cf", rules::cf_of(*game.ruleset, character)},
                        {"cf_used", entry.cf_used}};
}

} // namespace

std::string report_json(const Game& game, const Report& report) {
    const Battle& battle = game.battle;
    Json::Array sides;
    for (std::size_t i = 0; i < battle.sides.size(); ++i) {
        sides.emplace_back(
            Json::Object{{"id", battle.sides[i].id}, {"general", id_at(battle.characters, report.generals[i])}});
    }
    Json::Array characters;
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        characters.push_back(character_entry(game, *battle.characters[i], report.characters[i]));
    }
    Json::Array units;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        units.push_back(unit_entry(game, *battle.units[i], report.units[i]));
    }
    Json json;
    json.add("legal", report.legal()).add("turn", battle.turn);
    json.add("findings",
             json_list(report.findings, [&](const Finding& each) { return finding_json(each, game.ruleset->unit); }));
    json.add("more_findings", report.unlisted());
    json.add("sides", std::move(sides)).add("characters", std::move(characters)).add("units", std::move(units));
    return json_text(json);
}

std::string measure_json(const Game& game, const Ids& pieces, const Segment& line) {
    const auto point = [](Vec at) { return json_of(Vec{tidy(at.x), tidy(at.y)}); };
    return json_text(Json::Object{{"distance", tidy(line.length())},
                                  {"text", rules::distance_text(*game.ruleset, line.length(), game.ruleset->unit)},
                                  {"touching", within(line.length(), tolerance_of(*game.ruleset, game.battle).length)},
                                  {"pieces", json_list(pieces)},
                                  {"from", point(line.from)},
                                  {"to", point(line.to)}});
}

} // namespace sandtable::io
