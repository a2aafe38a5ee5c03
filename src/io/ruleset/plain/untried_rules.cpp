#include "sandtable/io/comparison.hpp"
#include "sandtable/io/rule_texts.hpp"

#include <QStringList>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::io {
namespace {

bool is_in_effects(const Ids& keys) {
    return std::find(keys.begin() + 1, keys.end(), "effects") != keys.end();
}

/// It lists what is tried, so that a part of the format that is added later is owned up to.
bool is_tried(const Ids& keys, bool with_battle) {
    const std::string& section = keys.front();
    const std::string part = keys.size() > 2 ? keys[2] : std::string();
    if (section == "tests") {
        return keys.size() > 2 && !is_in_effects(keys) && !has({"allow", "each_target", "each_face"}, part);
    }
    if (has({"values", "tables"}, section) || part == "traits" || (section == "stats" && part == "default")) {
        return true; // They count only through what reads them.
    }
    if (section == "events") {
        return with_battle && has({"effects", "allow", "circumstances"}, part);
    }
    if (section == "movement") {
        return with_battle && keys.size() > 1 && keys[1] == "allowance";
    }
    return with_battle &&
           !has({"points", "role", "routs_to", "breaks_for_good", "closes_up", "change_order"}, keys.back()) &&
           has({"types", "races", "facts", "findings", "formations", "command", "minimum_gap", "open_order",
                "skirmishers"},
               section);
}

/// The rule that holds a value, to as many keys as tell which part of it was not tried.
std::string rule_at(Ids keys) {
    if (keys.front() == "tests" && is_in_effects(keys)) {
        keys.erase(std::find(keys.begin() + 1, keys.end(), "effects") + 1, keys.end());
    } else {
        keys.resize(std::min<std::size_t>(keys.size(), keys.front() == "tests" ? 3 : 2));
    }
    return fmt::format("{}", fmt::join(keys, "."));
}

Ids keys_of_change(const RuleChange& change) {
    Ids keys;
    for (const QString& key : QString::fromStdString(change.path).split('.')) {
        keys.push_back(key.toStdString());
    }
    if (keys.size() > 1 && keys.front() == "stand_ins") {
        keys.erase(keys.begin());
    }
    return keys;
}

} // namespace

std::vector<Untried> untried_rules(const Ruleset& after, const std::vector<RuleChange>& changes, bool with_battle) {
    const RuleTexts texts(after);
    std::vector<Untried> all;
    RuleTexts::Names changed;
    for (const RuleChange& change : changes) {
        const Ids keys = keys_of_change(change);
        const bool holds_effects =
            keys.front() == "tests" && (change.before + change.after).find("\"effects\"") != std::string::npos;
        // A new race or troop type is no piece's yet.
        const bool is_new =
            keys.size() == 2 && change.before.empty() && has({"types", "races", "formations"}, keys.front());
        if (holds_effects || is_new || !is_tried(keys, with_battle)) {
            all.push_back({change.path});
        }
        changed.insert(RuleTexts::defined_at(keys));
        for (const RuleTexts::Text& text : texts.all()) {
            if (text.is_under(keys) && !is_new) {
                changed.insert(RuleTexts::defined_at(text.keys));
            }
        }
    }
    changed = texts.with_dependents(std::move(changed));
    for (const RuleTexts::Text& text : texts.all()) {
        const auto is_changed = [&](const std::string& name) { return changed.contains(name); };
        if (text.keys.size() > 1 && !is_tried(text.keys, with_battle) && std::ranges::any_of(text.reads, is_changed)) {
            if (const std::string rule = rule_at(text.keys); std::ranges::count(all, rule, &Untried::path) == 0) {
                all.push_back({rule, true});
            }
        }
    }
    return all;
}

} // namespace sandtable::io
