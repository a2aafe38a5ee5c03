#include "sandtable/io/comparison.hpp"

#include "io/json/json.hpp"
#include "io/ruleset/plain/substance.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/apply.hpp"

#include <set>

namespace sandtable::io {
namespace {

/// The value without its presentation, with entries in their order and `{"is": X}` as `X`.
Json substance_of(const Json& json, const std::string& key) {
    if (const auto* items = json.as<Json::Array>()) {
        return json_list(*items, [&](const Json& item) { return substance_of(item, "item"); });
    }
    if (!json.as<Json::Object>()) {
        return json;
    }
    Json::Object members = *json.as<Json::Object>();
    std::erase_if(members,
                  [&](const Member& member) { return member.value.is_null() || is_presentation(member, key); });
    std::ranges::stable_sort(members, {}, [](const Member& member) {
        const Json* order = member.value.find("order");
        return order && order->as<double>() ? *order->as<double>() : unbounded;
    });
    for (Member& member : members) {
        member.value = substance_of(member.value, member.key);
    }
    return members.size() == 1 && members.front().key == "is" ? members.front().value : Json(std::move(members));
}

/// The same for "5 cm" and 50, and for expressions that differ only in their spaces.
std::string compared_form(const Json& json) {
    const auto* text = json.as<std::string>();
    const auto length = text ? parse_length(*text, LengthUnit::Millimetre) : std::nullopt;
    if (length || json.as<double>()) {
        return format_number(length ? *length : *json.as<double>(), 9);
    }
    std::string form = text ? *text : on_one_line(json);
    std::erase(form, ' ');
    return form;
}

Ids keys_shared(const Json& object, const Json& other) {
    Ids keys;
    for (const Member& member : *object.as<Json::Object>()) {
        if (other.find(member.key)) {
            keys.push_back(member.key);
        }
    }
    return keys;
}

void add_changes(std::vector<RuleChange>& all, const Json& before, const Json& after, const std::string& path,
                 const std::string& key) {
    // The entries of these are taken in turn.
    static const Ids ordered{"phases", "results",    "effects",    "destroyed", "killed", "ways",
                             "rows",   "formations", "gun_states", "stages",    "dice"};
    if (!before.as<Json::Object>() || !after.as<Json::Object>()) {
        // Of an effect that says something, only the words can have changed.
        if (key != "say" && compared_form(before) != compared_form(after)) {
            all.push_back({path, on_one_line(before), on_one_line(after)});
        }
        return;
    }
    const std::string stem = path.empty() ? "" : path + '.';
    for (const Member& member : *after.as<Json::Object>()) {
        if (const Json* old = before.find(member.key)) {
            add_changes(all, *old, member.value, stem + member.key, member.key);
        } else {
            all.push_back({stem + member.key, {}, on_one_line(member.value)});
        }
    }
    for (const Member& member : *before.as<Json::Object>()) {
        if (!after.find(member.key)) {
            all.push_back({stem + member.key, on_one_line(member.value), {}});
        }
    }
    if (has(ordered, key) && keys_shared(before, after) != keys_shared(after, before)) {
        all.push_back({path, on_one_line(json_list(keys_shared(before, after))),
                       on_one_line(json_list(keys_shared(after, before))), true});
    }
}

Json change_json(const RuleChange& change) {
    const auto value = [](const std::string& text) { return text.empty() ? Json() : parse_json(text, {}); };
    const char* kind = change.reordered ? "reordered" : "changed";
    if (change.before.empty() || change.after.empty()) {
        kind = change.before.empty() ? "added" : "removed";
    }
    return Json::Object{
        {"path", change.path}, {"kind", kind}, {"before", value(change.before)}, {"after", value(change.after)}};
}

Json overturned_json(const ExampleResult& example) {
    return Json::Object{{"name", example.name}, {"failures", json_list(example.failures, [](const Problem& failure) {
                                                     return Json::Object{{"path", failure.path},
                                                                         {"message", failure.message}};
                                                 })}};
}

Json effects_json(const rules::RuleEffects& effects, LengthUnit unit) {
    const rules::Difference& first = effects.differences.front();
    const auto total = [](const rules::RuleEffects::Total& each) {
        return Json::Object{{"side", each.side}, {"changes", each.changes}, {"gain", each.gain}};
    };
    const auto change = [&](const rules::Difference& each) {
        return Json::Object{{"kind", spelling(each.kind)},
                            {"subjects", json_list(each.subjects)},
                            {"side", each.side.empty() ? Json() : Json(each.side)},
                            {"message", each.message.text(unit)}};
    };
    return Json::Object{{"topic", spelling(first.topic)},
                        {"rule", first.code},
                        {"totals", json_list(effects.totals, total)},
                        {"changes", json_list(effects.differences, change)}};
}

} // namespace

std::vector<RuleChange> changed_rules(const Ruleset& before, const Ruleset& after) {
    std::vector<RuleChange> all;
    add_changes(all, substance_of(parse_json(before.source, before.id), {}),
                substance_of(parse_json(after.source, after.id), {}), {}, {});
    return all;
}

Comparison compare_rulesets(const QString& before, const QString& after, const QStringList& battles) {
    Comparison result{load_ruleset(before), load_ruleset(after)};
    result.rules = changed_rules(*result.before, *result.after);
    if (!result.rules.empty()) {
        result.overturned = overturned_examples(require_ruleset(before), result.after);
        result.samples = rules::sample_differences(*result.before, *result.after);
        result.untried = untried_rules(*result.after, result.rules, !battles.isEmpty());
    }
    for (const QString& path : battles) {
        const Game game = load_battle(path);
        Comparison::InBattle& battle = result.battles.emplace_back(path.toStdString());
        if (!result.rules.empty()) {
            battle.effects = rules::by_rule(
                rules::differences(rules::under_ruleset(game, result.before), rules::under_ruleset(game, result.after)),
                game.battle);
            battle.note = rules::untried_note(game.battle);
        }
    }
    return result;
}

std::string comparison_json(const Comparison& comparison) {
    const LengthUnit unit = comparison.after->unit;
    const auto battle = [&](const Comparison::InBattle& each) {
        const auto effects = [&](const rules::RuleEffects& rule) { return effects_json(rule, unit); };
        return Json::Object{{"file", each.file},
                            {"effects", json_list(each.effects, effects)},
                            {"note", each.note.empty() ? Json() : Json(each.note.text(unit))}};
    };
    const auto sample = [&](const Message& each) { return each.text(unit); };
    const auto untried = [](const Untried& each) {
        return Json::Object{{"path", each.path}, {"kind", each.reads ? "reads" : "changed"}};
    };
    return json_text(Json::Object{{"changed", !comparison.rules.empty()},
                                  {"old", comparison.before->id},
                                  {"new", comparison.after->id},
                                  {"rules", json_list(comparison.rules, change_json)},
                                  {"overturned", json_list(comparison.overturned, overturned_json)},
                                  {"battles", json_list(comparison.battles, battle)},
                                  {"samples", json_list(comparison.samples, sample)},
                                  {"untried", json_list(comparison.untried, untried)}});
}

} // namespace sandtable::io
