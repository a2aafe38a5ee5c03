#include "sandtable/io/report_json.hpp"

#include "pieces_json.hpp"
#include "record_json.hpp"
#include "sandtable/play/decisions.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/contacts.hpp"
#include "sandtable/rules/doubt.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/places.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/score.hpp"
#include "sandtable/rules/sight.hpp"
#include "tidy_json.hpp"

namespace sandtable::io {
namespace {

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

/// Adds what the ruleset declares for a unit, a character or a side.
void add_declared(Json& json, const Game& game, const Report& report, Subject subject) {
    const Ruleset& ruleset = *game.ruleset;
    Json stats = Json::Object();
    Json states = Json::Object();
    const auto values = rules::attribute_values(ruleset, game.battle, report, subject);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (const Attribute& attribute = ruleset.attributes[i]; attribute.held_by(subject.holder)) {
            (attribute.is_state ? states : stats).add(attribute.id, datum_json(values[i]));
        }
    }
    Json facts = Json::Object();
    Ids assumed;
    const FactValues& found = rules::facts_of(report, subject);
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (const Fact& fact = ruleset.facts[i]; fact.of == subject.holder) {
            const Json value = fact.type == FactType::Boolean ? Json(found[i].value != 0) : Json(tidy(found[i].value));
            facts.add(fact.id, found[i].known ? value : Json());
            if (found[i].assumed) {
                assumed.push_back(fact.id);
            }
        }
    }
    json.add("stats", std::move(stats)).add("states", std::move(states));
    json.add("owes", json_list(game.battle.record_of(subject).owes, [](const OwedTest& owed) { return owed.test; }));
    json.add("active", game.battle.record_of(subject).active);
    json.add("facts", std::move(facts)).add("assumed_facts", json_list(assumed));
}

Json contact_json(const Battle& battle, const rules::Contact& contact) {
    return Json::Object{{"with", battle.units[contact.with]->id},
                        {"arc", rules::arc_word(contact.arc)},
                        {"bases", contact.bases},
                        {"fighting", static_cast<int>(contact.fighters.size())}};
}

Json unit_entry(const Game& game, const Report& report, std::size_t index, const rules::Contacts& contacts) {
    const Unit& unit = *game.battle.units[index];
    const UnitReport& entry = report.units[index];
    const Measurements& measurements = entry.measurements;
    Json json =
        Json::Object{{"id", unit.id},
                     {"name", id_or_null(unit.name)},
                     {"side", unit.side},
                     {"type", unit.type},
                     {"count", measurements.count},
                     {"formation", id_or_null(entry.formation ? entry.formation->id : unit.formation)},
                     {"open", measurements.open},
                     {"matches", json_list(entry.matches, [](const Formation* each) { return each->id; })},
                     {"files", measurements.files > 0 ? Json(measurements.files) : Json()},
                     {"ranks", measurements.ranks() > 0 ? Json(measurements.ranks()) : Json()},
                     {"skirmishers", measurements.skirmishers},
                     {"frontage", tidy(measurements.size.width)},
                     {"depth", tidy(measurements.size.depth)},
                     {"at", entry.at ? tidy_pose(*entry.at) : Json()},
                     {"error", tidy(unit.trail.error)},
                     {"brigade", id_or_null(unit.brigade)},
                     {"control", entry.control ? Json(spelling(*entry.control)) : Json()},
                     {"controller", id_at(game.battle.characters, entry.controller)},
                     {"disordered", is_disordered(*game.ruleset, unit)},
                     {"routing", is_routing(*game.ruleset, unit)},
                     {"engaged", is_engaged(*game.ruleset, unit)},
                     {"move_left", unit.this_turn.move_left},
                     {"moved", tidy(unit.this_turn.distance)},
                     {"move_spent", tidy(unit.this_turn.spent())},
                     {"left_table", unit.trail.left_table},
                     {"opponents", json_list(unit.opponents)},
                     {"order", unit.orders.empty() ? Json() : Json(unit.orders.front().order)},
                     {"orders", json_list(unit.orders, order_json)},
                     {"owed_moves", json_list(unit.owed_moves, [](const OwedMove& owed) { return owed.move; })}};
    json.add("contacts",
             json_list(contacts, [&](const rules::Contact& each) { return contact_json(game.battle, each); }));
    add_declared(json, game, report, {Holder::Unit, index});
    json.add("stands", entry.at ? json_list(entry.stands, stand_json) : Json::Array());
    return json;
}

Json character_entry(const Game& game, const Character& character, const CharacterReport& entry) {
    return Json::Object{{"id", character.id},
                        {"name", id_or_null(character.name)},
                        {"side", character.side},
                        {"at", entry.stand ? tidy_pose(entry.stand->pose) : Json()},
                        {"error", tidy(character.trail.error)},
                        {"directs", id_at(game.battle.units, entry.directs)},
                        {"move_spent", tidy(character.move_spent)},
                        {"left_table", character.trail.left_table},
                        {"cf", rules::capacity_of(*game.ruleset, character)},
                        {"cf_used", entry.capacity_used}};
}

/// By objective, the side that holds it.
Json holders_json(const Game& game, const Report& report) {
    Json json = Json::Object();
    const Ids holders = rules::objective_holders(*game.ruleset, game.battle, report);
    for (std::size_t i = 0; i < holders.size(); ++i) {
        json.add(game.battle.scenario.objectives[i].id, id_or_null(holders[i]));
    }
    return json;
}

} // namespace

std::string report_json(const Game& game, const Report& report) {
    const Battle& battle = game.battle;
    const rules::Score score = rules::score_of(*game.ruleset, battle, report);
    Json::Array sides;
    for (std::size_t i = 0; i < battle.sides.size(); ++i) {
        sides.emplace_back(
            Json::Object{{"id", battle.sides[i].id}, {"general", id_at(battle.characters, report.generals[i])}});
        const auto scored = std::ranges::find(score.sides, i, &rules::SideScore::side);
        sides.back().add("score", scored == score.sides.end() ? Json() : tidy_or_null(scored->points));
        add_declared(sides.back(), game, report, {Holder::Side, i});
    }
    Json::Array characters;
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        characters.push_back(character_entry(game, *battle.characters[i], report.characters[i]));
        add_declared(characters.back(), game, report, {Holder::Character, i});
    }
    Json::Array units;
    const std::vector<rules::Contacts> contacts = rules::all_contacts(*game.ruleset, battle, report);
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        units.push_back(unit_entry(game, report, i, contacts[i]));
    }
    Json json;
    json.add("legal", report.legal()).add("turn", battle.turn);
    const Stage stage = battle.stage.value_or(Stage());
    json.add("phase", id_or_null(stage.phase)).add("acting", id_or_null(stage.acting));
    json.add("state", spelling(battle.state()));
    const std::vector<play::Decision> waiting = play::decisions({game, report});
    Json::Array owed;
    for (const play::Decision& decision : waiting) {
        for (const rules::Owed& each : decision.owed) {
            owed.emplace_back(Json::Object{{"id", battle.id_of(each.subject)},
                                           {"kind", spelling(each.kind)},
                                           {"what", id_or_null(each.id)},
                                           {"test", each.kind == rules::Owed::Kind::Test ? Json(each.id) : Json()},
                                           {"target", id_or_null(each.target)},
                                           {"optional", each.optional}});
        }
    }
    const bool stuck = waiting.front().kind == play::Decision::Kind::Stuck;
    Json whole = Json::Object();
    add_declared(whole, game, report, whole_battle);
    json.add("battle", std::move(whole)).add("decision", spelling(waiting.front().kind));
    json.add("owed", std::move(owed))
        .add("stuck", stuck ? Json(waiting.front().title.text(game.ruleset->unit)) : Json());
    json.add("over", battle.victory.has_value()).add("winner", id_or_null(battle.victory.value_or(Victory()).winner));
    json.add("objectives", holders_json(game, report));
    json.add("findings",
             json_list(report.findings, [&](const Finding& each) { return finding_json(each, game.ruleset->unit); }));
    json.add("more_findings", report.unlisted());
    json.add("sides", std::move(sides)).add("characters", std::move(characters)).add("units", std::move(units));
    return json_text(json);
}

std::string observation_json(const Observation& observation, const planning::Review& review) {
    const LengthUnit unit = review.after.ruleset->unit;
    const auto text_of = [unit](const Message& message) { return message.text(unit); };
    Json json;
    json.add("seen", json_list(review.moves, [&](const planning::ObservedMove& move) {
                 return Json::Object{{"id", move.piece.id},
                                     {"at", tidy_pose(move.piece.at)},
                                     {"error", tidy(move.piece.error)},
                                     {"moved", move.moved},
                                     {"distance", tidy(move.distance)},
                                     {"allowance", tidy_or_null(move.allowance)},
                                     {"too_close_to_call", move.in_doubt},
                                     {"breaches", json_list(move.breaches, text_of)}};
             }));
    json.add("unseen", json_list(observation.unseen, [](const UnseenPiece& piece) { return piece.id; }));
    Json advice = Json::Object();
    for (const UnseenPiece& piece : observation.unseen) {
        advice.add(piece.id, text_of(piece.advice));
    }
    json.add("advice", std::move(advice));
    json.add("anomalies", json_list(observation.anomalies, [&](const Anomaly& each) {
                 return Json::Object{
                     {"code", spelling(each.kind)}, {"tag", each.tag}, {"message", text_of(each.message)}};
             }));
    json.add("legal", review.report.legal());
    json.add("findings",
             json_list(review.report.findings, [&](const Finding& each) { return finding_json(each, unit); }));
    return json_text(json);
}

std::string measure_json(const Game& game, const Report& report, const Ids& pieces, const Segment& line) {
    const Subject from = *game.battle.subject(pieces[0]);
    const bool visible = rules::Sight(*game.ruleset, game.battle, report).sees(from, *game.battle.subject(pieces[1]));
    const auto point = [](Vec at) { return json_of(Vec{tidy(at.x), tidy(at.y)}); };
    return json_text(Json::Object{
        {"distance", tidy(line.length())},
        {"error", tidy(rules::doubt_over(line.length(), rules::doubt_of(game.battle, pieces[0], pieces[1])))},
        {"text", rules::distance_text(*game.ruleset, line.length(), game.ruleset->unit)},
        {"touching", within(line.length(), tolerance_of(*game.ruleset, game.battle).length)},
        {"visible", visible},
        {"arc", rules::arc_word(*rules::arc_of(*game.ruleset, game.battle, report, from, pieces[1]))},
        {"pieces", json_list(pieces)},
        {"from", point(line.from)},
        {"to", point(line.to)}});
}

} // namespace sandtable::io
