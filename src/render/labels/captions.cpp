#include "captions.hpp"

#include "sandtable/rules/remarks.hpp"

#include <QRegularExpression>

#include <unordered_set>

namespace sandtable::render {
namespace {

/// "2 hits" and "1 hit" where a counter is named for what it counts, and otherwise "fatigue 2".
std::string state_in_words(const Ruleset& ruleset, const Attribute& state, const Datum& value) {
    const std::string_view noun = std::string_view(state.name).substr(0, state.name.find(' '));
    if (state.type != ValueType::Counter || !noun.ends_with('s') || noun.ends_with("ss")) {
        return rules::attribute_phrase(state, value).display(ruleset.unit);
    }
    std::string things = state.name;
    if (value == Datum(1.0) && noun.ends_with("ies")) {
        things.replace(noun.size() - 3, 3, "y");
    } else if (value == Datum(1.0)) {
        things.erase(noun.size() - 1, 1);
    }
    return state.phrase(value).display(ruleset.unit) + ' ' + things;
}

} // namespace

std::map<std::string_view, std::string> brigade_letters(const Battle& battle) {
    std::unordered_set<std::string_view> commanders;
    std::map<std::string_view, std::string_view> first_brigade; // By side, and empty for a unit that is in none.
    std::unordered_set<std::string_view> divided_sides;
    const Unit* last = nullptr;
    for (const auto& unit : battle.units) {
        if (last && last->brigade == unit->brigade && last->side == unit->side) {
            continue;
        }
        last = &*unit;
        commanders.insert(unit->brigade);
        if (first_brigade.try_emplace(unit->side, unit->brigade).first->second != unit->brigade) {
            divided_sides.insert(unit->side);
        }
    }
    std::map<std::string_view, std::size_t> earlier;
    std::map<std::string_view, std::string> letters;
    for (const auto& character : battle.characters) {
        const std::size_t place = earlier[character->side]++;
        if (commanders.contains(character->id) && divided_sides.contains(character->side)) {
            letters.emplace(character->id, letters_for(place));
        }
    }
    return letters;
}

std::string counters_in_words(const Ruleset& ruleset, const Record& record, const FactValues& facts, const Unit* unit) {
    std::string all;
    const auto add = [&](const auto& entry, const std::string& phrase) {
        if (!entry.counter.empty()) {
            all += all.empty() ? phrase : " · " + phrase;
        }
    };
    for (const Attribute& state : ruleset.attributes) {
        const bool may_show = !state.counter.empty() || !state.choices.empty();
        if (const Datum* value = may_show && record.is_set(state.id) ? record.find(state.id) : nullptr) {
            const auto* word = std::get_if<std::string>(value);
            const auto* choice = word ? state.choices.find(*word) : nullptr;
            if (choice && !choice->counter.empty()) {
                add(*choice, choice->name);
            } else {
                add(state, state_in_words(ruleset, state, *value));
            }
        }
    }
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (const Fact& fact = ruleset.facts[i]; facts[i].value != 0 && !fact.counter.empty()) {
            add(fact, fact.type == FactType::Number ? fact.name + ' ' + format_number(facts[i].value) : fact.name);
        }
    }
    if (unit) {
        for (const HeldOrder& held : unit->orders) {
            if (const Order* order = ruleset.orders.find(held.order)) {
                add(*order, order->name);
            }
        }
    }
    return all;
}

std::unordered_map<std::string_view, Severity> faults_of(const Report& report) {
    std::unordered_map<std::string_view, Severity> faults;
    for (const Finding& finding : report.findings) {
        for (const std::string& id : finding.subjects) {
            if (!finding.accepted) {
                faults.emplace(id, finding.severity);
            }
        }
    }
    return faults;
}

QString initials_of(const QString& name) {
    constexpr qsizetype most_words = 3;
    constexpr qsizetype most_digits = 4;
    static const QRegularExpression word(R"(\p{L}[\p{L}\p{M}'’]*|(\d+)\p{Ll}*)");
    static const QRegularExpression first_letter(R"(^\X)");
    static const QRegularExpression first_letters(R"(^\X{1,3})");
    QStringList words;
    QString number;
    bool number_first = false;
    for (const QRegularExpressionMatch& each : word.globalMatch(name)) {
        if (each.capturedLength(1) > 0) {
            number = each.captured(1).right(most_digits);
            number_first = words.isEmpty();
        } else if (words.isEmpty() || !each.captured().front().isLower() || each.capturedLength() > 3) {
            words << each.captured();
        }
    }
    if (words.size() > 1 && words.front().compare("the", Qt::CaseInsensitive) == 0) {
        words.removeFirst();
    }
    QString letters;
    for (const QString& each : words.mid(0, most_words)) {
        letters +=
            words.size() == 1 ? first_letters.match(each).captured() : first_letter.match(each).captured().toUpper();
    }
    const QString initials = number_first ? number + letters : letters + number;
    return initials.isEmpty() ? first_letters.match(name).captured() : initials;
}

} // namespace sandtable::render
