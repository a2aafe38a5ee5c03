#include "sandtable/io/rule_texts.hpp"

#include "io/json/json.hpp"
#include "io/ruleset/plain/substance.hpp"

#include <QRegularExpression>

namespace sandtable::io {
namespace {

RuleTexts::Names names_written_in(const QString& text) {
    static const QRegularExpression name(R"(trait\s*\(\s*'([^']*)'|'[^']*'|([A-Za-z_][A-Za-z_0-9]*))");
    RuleTexts::Names names;
    for (const QRegularExpressionMatch& match : name.globalMatch(text)) {
        if (match.lastCapturedIndex() > 0) {
            const std::string found = match.captured(match.lastCapturedIndex()).toStdString();
            names.insert(match.lastCapturedIndex() == 1 ? RuleTexts::trait_name(found) : found);
        }
    }
    return names;
}

/// Dice by case are keys, and may have gaps.
RuleTexts::Names names_in_dice(const Ids& keys) {
    const bool is_case = keys.size() > 1 && keys[keys.size() - 2] == "dice";
    return is_case ? names_written_in(QString::fromStdString(keys.back())) : RuleTexts::Names();
}

void collect_texts(std::vector<RuleTexts::Text>& all, const Json& json, Ids& keys) {
    const auto descend = [&](const std::string& key, const Json& inner) {
        keys.push_back(key);
        collect_texts(all, inner, keys);
        keys.pop_back();
    };
    if (const auto* members = json.as<Json::Object>()) {
        for (const Member& member : *members) {
            if (!is_presentation(member, keys.empty() ? std::string() : keys.back())) {
                descend(member.key, member.value);
            }
        }
    } else if (const auto* items = json.as<Json::Array>()) {
        for (std::size_t i = 0; i < items->size(); ++i) {
            descend(std::to_string(i + 1), (*items)[i]);
        }
    } else if (const auto* text = json.as<std::string>()) {
        const QString written = QString::fromStdString(*text);
        // These hold words or an id, and no expression. A test's level is the id of a stat.
        static const Ids wordy{"why", "say",  "counts", "type", "of",  "lapses", "means", "target",
                               "set", "give", "clear",  "add",  "owe", "raise",  "move",  "on",
                               "ask", "draw", "draws",  "form", "way", "test"};
        RuleTexts::Names reads = has(wordy, keys.back()) ? RuleTexts::Names() : names_written_in(written);
        if (keys.back() == "level") {
            reads.insert(RuleTexts::name_for(*text));
        }
        reads.merge(names_in_dice(keys));
        all.push_back({keys, written, std::move(reads)});
    } else if (!json.is_null()) {
        all.push_back({keys, QString::fromStdString(on_one_line(json)), names_in_dice(keys)});
    }
}

} // namespace

RuleTexts::RuleTexts(const Ruleset& ruleset) {
    Ids keys;
    Json source = parse_json(ruleset.source, ruleset.id);
    const Json stand_ins = source.find("stand_ins") ? *source.find("stand_ins") : Json();
    source.erase("stand_ins");
    collect_texts(texts_, source, keys);
    std::vector<Text> standing_in;
    collect_texts(standing_in, stand_ins, keys);
    for (Text& stand_in : standing_in) {
        const auto own = std::ranges::find(texts_, stand_in.keys, &Text::keys);
        if (own == texts_.end()) {
            texts_.push_back(std::move(stand_in));
        } else if (own->text == "?") {
            *own = std::move(stand_in);
        }
    }
}

QString RuleTexts::at(const Ids& keys) const {
    const auto found = std::ranges::find_if(texts_, [&](const Text& each) {
        return each.keys.size() <= keys.size() && each.keys.size() + 1 >= keys.size() &&
               std::equal(each.keys.begin(), each.keys.end(), keys.begin());
    });
    return found == texts_.end() ? QString() : found->text;
}

std::string RuleTexts::name_for(std::string id) {
    std::ranges::replace(id, '-', '_');
    return id;
}

std::string RuleTexts::defined_at(const Ids& keys) {
    if (keys.size() > 3 && keys[2] == "traits") {
        return trait_name(keys[3]);
    }
    if (keys.size() > 3 && keys[2] == "facts") {
        return name_for(keys[3]);
    }
    const bool is_named = keys.size() > 1 && has({"values", "tables", "facts", "stats", "states"}, keys[0]);
    const bool is_aside = keys.size() > 2 && has({"needed_by", "assumed_when", "unless"}, keys[2]);
    return is_named && !is_aside ? name_for(keys[1]) : std::string();
}

RuleTexts::Names RuleTexts::read_by_test(const std::string& test) const {
    Names names;
    for (const Text& each : texts_) {
        if (each.keys.size() > 2 && each.keys[0] == "tests" && each.keys[1] == test && !has(each.keys, "effects")) {
            names.insert(each.reads.begin(), each.reads.end());
        }
    }
    for (std::size_t known = 0; known != names.size();) {
        known = names.size();
        for (const Text& each : texts_) {
            if (!each.reads.empty() && names.contains(defined_at(each.keys))) {
                names.insert(each.reads.begin(), each.reads.end());
            }
        }
    }
    return names;
}

RuleTexts::Names RuleTexts::with_dependents(Names names) const {
    for (std::size_t known = 0; known != names.size();) {
        known = names.size();
        for (const Text& each : texts_) {
            if (std::ranges::any_of(each.reads, [&](const std::string& name) { return names.contains(name); })) {
                names.insert(defined_at(each.keys));
            }
        }
    }
    names.erase(std::string());
    return names;
}

} // namespace sandtable::io
