#include "gui/ruleset_editor/completion.hpp"

#include "gui/ruleset_editor/schema_place.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/model/report.hpp"

#include <QRegularExpression>

namespace sandtable::gui {
namespace {

using Suggestions = std::vector<Completions::Choice>;

Suggestions schema_keys(const SchemaPlace& place) {
    Suggestions all;
    for (const QString& key : place.keys()) {
        all.push_back({key, place.at(key).description()});
    }
    return all;
}

Suggestions schema_words(const SchemaPlace& place) {
    Suggestions all;
    for (const QString& word : place.words()) {
        all.push_back({word});
    }
    return all;
}

template <class T>
void suggest_entries(Suggestions& all, const Catalogue<T>& entries) {
    for (const T& entry : entries) {
        all.push_back({qs(entry.id), entry.name == entry.id ? QString() : qs(entry.name)});
    }
}

template <class Words>
void suggest_words(Suggestions& all, const Words& words) {
    for (const std::string_view word : words) {
        all.push_back({qs(word)});
    }
}

void suggest_attributes(Suggestions& all, const Ruleset& rules, bool states) {
    Catalogue<Attribute> some = rules.attributes;
    std::erase_if(some, [&](const Attribute& each) { return each.is_state != states; });
    suggest_entries(all, some);
}

void suggest_traits(Suggestions& all, const Ruleset& rules) {
    const auto of = [&](const auto& entries) {
        for (const auto& entry : entries) {
            for (const auto& trait : entry.traits) {
                all.push_back({qs(trait.first)});
            }
        }
    };
    of(rules.types);
    of(rules.races);
    of(rules.weapons);
    of(rules.formations);
}

/// The ids that go with a key of the file, or with a name that takes one in an expression.
Suggestions ids_after(const QString& word, const Ruleset& rules) {
    Suggestions all;
    const auto is = [&](const char* words) { return QString(words).split(' ').contains(word); };
    const auto after = [&](const char* words, const auto& entries) {
        if (is(words)) {
            suggest_entries(all, entries);
        }
    };
    after("type types for needs touching", rules.types);
    after("race follows", rules.races);
    after("formation except routs_to moved_in", rules.formations);
    after("gun gun_moved", rules.gun_states);
    after("weapon weapons", rules.weapons);
    after("skill skills direct_skill", rules.skills);
    after("item items brigade_item", rules.items);
    after("with circumstances", rules.circumstances);
    after("with circumstances on stands_in crossed kept_to", rules.terrain);
    after("event raise raises crossing_raises allows blocked", rules.events);
    after("test usual_test owe owes allows", rules.tests);
    after("move because aligns_by", rules.compulsory_moves);
    after("order give carries_out reveals_orders", rules.orders);
    after("phase lapses", rules.phases);
    after("facts", rules.facts);
    if (is("set clear add since level capacity precedence")) {
        suggest_attributes(all, rules, is("set clear add since"));
    } else if (is("trait traits")) {
        suggest_traits(all, rules);
    } else if (is("allows")) {
        suggest_words(all, spellings(Activity{}));
    } else if (is("lapses")) {
        suggest_words(all, std::array{spelling(Moment::EndOfMovement), spelling(Moment::EndOfTurn)});
    } else if (is("findings")) {
        suggest_words(all, code::all);
    } else if (is("arc contact")) {
        suggest_words(all, words("front", "flank", "rear"));
    }
    return all;
}

/// With `_` for `-`, as an expression must have it.
Suggestions expression_names(const Ruleset* rules) {
    Suggestions all;
    if (rules) {
        suggest_entries(all, rules->attributes);
        suggest_entries(all, rules->facts);
        suggest_entries(all, rules->values);
        suggest_entries(all, rules->tables);
    }
    for (Completions::Choice& own : all) {
        own.word.replace('-', '_');
    }
    suggest_words(all, spellings(Variable{}));
    suggest_words(all, spellings(Relation{}));
    suggest_words(all, spellings(Group{}));
    suggest_words(all, expr::built_in_names());
    for (const std::string_view query : spellings(Query{})) {
        all.push_back({qs(query), qs(query) + "('…')", qs(query) + "('"});
    }
    return all;
}

/// Keeps each word once if it holds what has been typed, and those that begin with it first.
Completions narrowed(Suggestions all, const QString& typed, const QString& opening = {}, const QString& closing = {}) {
    Completions result{.replaces = typed.size()};
    std::ranges::stable_partition(all,
                                  [&](const auto& each) { return each.word.startsWith(typed, Qt::CaseInsensitive); });
    QSet<QString> seen;
    for (Completions::Choice& each : all) {
        if (each.word.contains(typed, Qt::CaseInsensitive) && !seen.contains(each.word)) {
            seen.insert(each.word);
            each.text = each.text.isEmpty() ? opening + each.word + closing : each.text;
            result.choices.push_back(std::move(each));
        }
    }
    return result;
}

Completions expression_completions(const QString& typed, const QString& rest, const Ruleset* rules, bool in_sentence) {
    static const QRegularExpression argument(R"((\w+)\s*\(\s*'([^']*)$)");
    static const QRegularExpression name(R"(\w*$)");
    if (const auto match = argument.match(typed); match.hasMatch()) {
        Suggestions ids = rules ? ids_after(match.captured(1), *rules) : Suggestions();
        if (const Attribute* attribute = rules ? rules->attributes.match(match.captured(1).toStdString()) : nullptr) {
            suggest_entries(ids, attribute->choices);
        }
        Completions result = narrowed(ids, match.captured(2), {}, rest.startsWith('\'') ? "" : "')");
        result.offered_unasked = true;
        return result;
    }
    Suggestions names;
    if (in_sentence) {
        suggest_words(names, spellings(Word{}));
    }
    std::ranges::move(expression_names(rules), std::back_inserter(names));
    const QString word = name.match(typed).captured();
    Completions result = narrowed(names, word);
    // A word after a number is its unit.
    static const QRegularExpression after_number(R"(\d\s*\w*$)");
    result.offered_unasked = (word.size() > 1 || typed.endsWith('.')) && !typed.contains(after_number);
    return result;
}

Suggestions keys_at(const QString& text, const JsonOutline::Caret& caret, const Ruleset* rules) {
    Suggestions all = schema_keys(SchemaPlace(caret.path));
    if (rules && !caret.path.isEmpty()) {
        const bool of_ids = all.empty();
        const bool names_entries = QStringList{"facts", "owes", "traits", "findings"}.contains(caret.path.back());
        std::ranges::move(names_entries ? ids_after(caret.path.back(), *rules) : Suggestions(),
                          std::back_inserter(all));
        if (of_ids) {
            for (const QString& id : JsonOutline(qs(rules->source)).keys(caret.path)) {
                all.push_back({id});
            }
        }
    }
    const QStringList present = JsonOutline(text).keys(caret.path);
    std::erase_if(all, [&](const auto& each) { return present.contains(each.word); });
    return all;
}

Suggestions values_at(const JsonOutline::Caret& caret, const SchemaPlace& place, const Ruleset* rules) {
    Suggestions all = schema_words(place);
    const QString key = caret.path.back().isEmpty() ? caret.path.value(caret.path.size() - 2) : caret.path.back();
    if (caret.path == QStringList{"extends"}) {
        suggest_words(all, io::ruleset_ids());
    } else if (rules && (all.empty() || key == "lapses" || key == "allows")) {
        std::ranges::move(ids_after(key, *rules), std::back_inserter(all));
    }
    return all;
}

} // namespace

Completions ruleset_completions(const QString& text, qsizetype position, const Ruleset* rules) {
    const JsonOutline::Caret caret = JsonOutline::caret_at(text, position);
    if (caret.in_comment || (!caret.at_key && caret.path.isEmpty())) {
        return {};
    }
    const QString rest = text.mid(position, 200).section('\n', 0, 0);
    const SchemaPlace place(caret.path);
    if (!caret.at_key && caret.in_quotes) {
        const bool in_gap = place.is("sentence") && caret.typed.lastIndexOf('{') > caret.typed.lastIndexOf('}');
        if (in_gap || place.is("expression")) {
            return expression_completions(caret.typed, rest, rules, in_gap);
        }
    }
    // Inside a word that is closed already, the whole word is replaced and its quotation marks stay.
    static const QRegularExpression remainder(R"(^[\w-]*(?="\s*([:,\]}]|$)))");
    const auto closed = caret.in_quotes ? remainder.match(rest) : QRegularExpressionMatch();
    const QString opening = caret.in_quotes ? "" : "\"";
    const QString closing = caret.at_key ? "\": " : "\"";
    Completions result = narrowed(caret.at_key ? keys_at(text, caret, rules) : values_at(caret, place, rules),
                                  caret.typed, opening, closed.hasMatch() ? "" : closing);
    result.replaces_after = closed.capturedLength();
    result.offered_unasked = caret.in_quotes;
    return result;
}

} // namespace sandtable::gui
