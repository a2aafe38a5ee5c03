#include "support/scene.hpp"

#include "sandtable/io/action_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::support {
namespace {

QJsonObject overlaid(QJsonObject object, const std::string& keys) {
    const QJsonDocument given = QJsonDocument::fromJson(QByteArray::fromStdString(from_shorthand("{" + keys + "}")));
    if (!given.isObject()) {
        throw std::invalid_argument("cannot read the shorthand " + keys);
    }
    for (const QString& key : given.object().keys()) {
        const QJsonArray numbers = given[key].toArray();
        if (key == "at" && !numbers.isEmpty()) {
            object[key] = QJsonObject{{"x", numbers[0]}, {"y", numbers[1]}, {"facing", numbers.at(2).toDouble()}};
        } else if (key.endsWith("base") && !numbers.isEmpty()) {
            object[key] = QJsonObject{{"width", numbers[0]}, {"depth", numbers[1]}};
        } else {
            object[key] = given[key];
        }
    }
    return object;
}

std::vector<play::ScriptStep> scripted(const std::string& actions, const Ruleset& ruleset) {
    const io::Script script = io::parse_script(from_shorthand("[" + actions + "]"), "actions.json", ruleset);
    if (!script.unknown_keys.empty()) {
        throw io::FileError(script.unknown_keys);
    }
    return script.steps;
}

std::string pose_text(Pose pose) {
    return fmt::format("{} {} {}", format_number(pose.position.x, 1), format_number(pose.position.y, 1),
                       format_number(pose.facing, 1));
}

template <class Items, class Describe>
std::string joined(const Items& items, std::string_view between, const Describe& describe) {
    std::vector<std::string> texts;
    std::ranges::transform(items, std::back_inserter(texts), describe);
    return fmt::format("{}", fmt::join(texts, between));
}

} // namespace

std::string from_shorthand(std::string_view text) {
    static const QRegularExpression word(R"('([^']*)'|\b(?!(?:true|false|null)\b)([A-Za-z][\w-]*))");
    return QString::fromUtf8(QByteArrayView(text)).replace(word, R"("\1\2")").toStdString();
}

Scene::Scene(const std::string& ruleset, const std::string& usual_unit, const std::string& usual_character)
    : file_(overlaid({}, "format: sandtable-battle, version: 1, table: {width: 1800, depth: 1200}, "
                         "sides: [{id: red}, {id: blue}], ruleset: " +
                             ruleset)),
      usual_unit_(overlaid({}, "side: red, at: [900, 600], formation: line, " + usual_unit)),
      usual_character_(overlaid({}, "side: red, at: [900, 600], " + usual_character)) {}

Scene Scene::fantasy_warlord() {
    return {"fantasy-warlord", "type: infantry, race: human, count: 10, base: [20, 20]",
            "race: human, cf: 3, mf: 2, base: [20, 20]"};
}

Scene Scene::john_company() {
    return {"john-company", "type: regular-infantry, count: 8, base: [30, 20]", "base: [20, 20]"};
}

Scene Scene::rank_and_file() {
    return {"rank-and-file", "type: infantry, count: 20, files: 5, formation: block, base: [20, 20]", "base: [20, 20]"};
}

void Scene::add(const char* list, const QJsonObject& item) {
    if (game_) {
        throw std::logic_error("set the scene up before asking about it");
    }
    QJsonArray items = file_[list].toArray();
    items.append(item);
    file_[list] = items;
}

Scene& Scene::unit(const std::string& id, const std::string& keys) {
    QJsonObject piece = overlaid(overlaid(usual_unit_, "id: " + id), keys);
    if (piece.contains("kind")) {
        piece.remove("race");
    }
    add("units", piece);
    return *this;
}

Scene& Scene::character(const std::string& id, const std::string& keys) {
    add("characters", overlaid(overlaid(usual_character_, "id: " + id), keys));
    return *this;
}

Scene& Scene::terrain(const std::string& type, Vec corner, Size size) {
    add("terrain", overlaid({}, fmt::format("type: {0}, outline: [[{1}, {2}], [{3}, {2}], [{3}, {4}], [{1}, {4}]]",
                                            type, corner.x, corner.y, corner.x + size.width, corner.y + size.depth)));
    return *this;
}

Scene& Scene::with(const std::string& keys) {
    file_ = overlaid(file_, keys);
    return *this;
}

Scene& Scene::house_rule(const std::string& keys) {
    house_rule_ = from_shorthand(
        fmt::format("{{format: sandtable-ruleset, extends: {}, {}}}", file_["ruleset"].toString().toStdString(), keys));
    return *this;
}

std::string Scene::text() const {
    return QJsonDocument(file_).toJson().toStdString();
}

const Game& Scene::game() {
    if (!game_) {
        game_ = io::parse_battle(text(), "scene.battle.json");
        if (!house_rule_.empty()) {
            game_ = rules::under_ruleset(*game_, io::parse_ruleset(house_rule_, "house.json", io::UnknownKeys::Refuse));
        }
    }
    return *game_;
}

const Report& Scene::report() {
    if (!report_) {
        report_ = rules::check(*game().ruleset, battle());
    }
    return *report_;
}

Outcome Scene::outcome_of(const std::vector<sandtable::play::ScriptStep>& steps) {
    return sandtable::play::run_script(game(), steps, 0).outcome;
}

std::string Scene::wording(const Outcome& outcome) {
    const auto* refusal = std::get_if<Refusal>(&outcome);
    return refusal ? refusal->message.text(game().ruleset->unit) : "allowed";
}

Scene& Scene::take(Outcome outcome) {
    if (std::holds_alternative<Refusal>(outcome)) {
        throw std::runtime_error("refused: " + wording(outcome));
    }
    auto& applied = std::get<Applied>(outcome);
    game_ = {applied.ruleset ? applied.ruleset : game_->ruleset, std::move(applied.battle)};
    report_.reset();
    return *this;
}

Scene& Scene::play(const std::string& actions) {
    return take(outcome_of(scripted(actions, *game().ruleset)));
}

Scene& Scene::play(const Action& action) {
    return take(outcome_of({action}));
}

std::string Scene::answer_to(const std::string& actions) {
    return wording(outcome_of(scripted(actions, *game().ruleset)));
}

std::string Scene::answer_to(const Action& action) {
    return wording(outcome_of({action}));
}

std::string Scene::findings() {
    std::vector<std::string> keys;
    std::ranges::transform(report().findings, std::back_inserter(keys), &Finding::key);
    std::ranges::sort(keys);
    return keys.empty() ? "none" : fmt::format("{}", fmt::join(keys, ", "));
}

std::string Scene::messages() {
    return joined(report().findings, "\n",
                  [&](const Finding& each) { return each.message.text(game().ruleset->unit); });
}

std::string Scene::log() {
    return joined(*battle().log, "\n", [&](const LogEntry& entry) { return entry.message.text(game().ruleset->unit); });
}

const UnitReport& Scene::laid(std::string_view id) {
    return report().units[battle().unit_index(id).value()];
}

const Unit& Scene::state(std::string_view id) {
    return *battle().units[battle().unit_index(id).value()];
}

double Scene::fact(std::string_view id, std::string_view name) {
    const auto& facts = game().ruleset->facts;
    return laid(id).facts.at(std::ranges::find(facts, name, &Fact::id) - facts.begin()).value;
}

std::string Scene::control(std::string_view id) {
    const UnitReport& entry = laid(id);
    if (!entry.control) {
        return "no rules";
    }
    return std::string(spelling(*entry.control)) +
           (entry.controller ? " " + battle().characters[*entry.controller]->id : "");
}

std::string Scene::matches(std::string_view id) {
    return joined(laid(id).matches, ", ", &Formation::id);
}

std::string Scene::stands(std::string_view id) {
    return joined(laid(id).stands, ", ", [](const Stand& stand) { return pose_text(stand.pose); });
}

std::string Scene::place(std::string_view id) {
    const auto pose = rules::pose_of(battle(), report(), id);
    return pose ? pose_text(*pose) : "reserve";
}

} // namespace sandtable::support
