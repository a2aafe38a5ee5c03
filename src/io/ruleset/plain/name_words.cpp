#include "io/ruleset/plain/name_words.hpp"

#include "sandtable/io/rule_texts.hpp"

#include <QCoreApplication>

namespace sandtable::io {
namespace {

using WordTable = std::map<std::string_view, const char*>;

QString spaced(const std::string& id) {
    return QString::fromStdString(id).replace('_', ' ').replace('-', ' ');
}

QString looked_up(const WordTable& table, const std::string& name) {
    const auto found = table.find(name);
    return found == table.end() ? QString() : QCoreApplication::translate("NameWords", found->second);
}

template <class T>
const T* entry_called(const Catalogue<T>& entries, const std::string& name) {
    const auto found = std::ranges::find(entries, name, [](const T& entry) { return RuleTexts::name_for(entry.id); });
    return found == entries.end() ? nullptr : &*found;
}

QString entry_words(const Entry& entry) {
    return entry.name == entry.id ? spaced(entry.id) : QString::fromStdString(entry.name);
}

QString id_words(const Ruleset& ruleset, const std::string& name, const std::string& id) {
    const auto in = [&](const auto& entries) { return entries.find(id) ? entry_words(*entries.find(id)) : spaced(id); };
    switch (spelled<Query>(name).value_or(Query::Kind)) {
    case Query::Type:
        return in(ruleset.types);
    case Query::Race:
        return in(ruleset.races);
    case Query::Formation:
    case Query::MovedIn:
        return in(ruleset.formations);
    case Query::Weapon:
        return in(ruleset.weapons);
    case Query::Order:
        return in(ruleset.orders);
    case Query::Owes:
        return in(ruleset.tests);
    case Query::Phase:
        return in(ruleset.phases);
    case Query::Cards:
        return in(ruleset.decks);
    case Query::With:
        return QString::fromStdString(ruleset.circumstance_name(id));
    default:
        return spaced(id);
    }
}

NameWords trait_words(const Ruleset& ruleset, const std::string& id) {
    bool is_yes_or_no = true;
    const auto look_in = [&](const auto& entries) {
        for (const auto& entry : entries) {
            const auto value = entry.traits.find(id);
            is_yes_or_no =
                is_yes_or_no && (value == entry.traits.end() || value->second.number == 0 || value->second.number == 1);
        }
    };
    look_in(ruleset.types);
    look_in(ruleset.races);
    look_in(ruleset.formations);
    look_in(ruleset.weapons);
    const std::string name = RuleTexts::name_for(id);
    const bool shares_name = entry_called(ruleset.values, name) || entry_called(ruleset.facts, name);
    return {.text = shares_name ? QCoreApplication::translate("NameWords", "own %1").arg(spaced(id)) : spaced(id),
            .is_condition = is_yes_or_no,
            .own_id = RuleTexts::trait_name(id)};
}

NameWords query_words(const Ruleset& ruleset, const std::string& name, const std::string& id) {
    static const WordTable conditions{{"formation", QT_TRANSLATE_NOOP("NameWords", "in %1")},
                                      {"weapon", QT_TRANSLATE_NOOP("NameWords", "with %1")},
                                      {"skill", QT_TRANSLATE_NOOP("NameWords", "with %1")},
                                      {"item", QT_TRANSLATE_NOOP("NameWords", "with %1")},
                                      {"mount", QT_TRANSLATE_NOOP("NameWords", "riding %1")},
                                      {"order", QT_TRANSLATE_NOOP("NameWords", "ordered to %1")},
                                      {"owes", QT_TRANSLATE_NOOP("NameWords", "yet to take the %1")},
                                      {"moved_in", QT_TRANSLATE_NOOP("NameWords", "moved in %1")},
                                      {"gun_moved", QT_TRANSLATE_NOOP("NameWords", "moved while %1")},
                                      {"crossed", QT_TRANSLATE_NOOP("NameWords", "crossed %1")},
                                      {"on", QT_TRANSLATE_NOOP("NameWords", "on %1")},
                                      {"stands_in", QT_TRANSLATE_NOOP("NameWords", "in %1")},
                                      {"inside", QT_TRANSLATE_NOOP("NameWords", "inside %1")},
                                      {"phase", QT_TRANSLATE_NOOP("NameWords", "in the %1 phase")},
                                      {"contact", QT_TRANSLATE_NOOP("NameWords", "touching the %1")},
                                      {"arc", QT_TRANSLATE_NOOP("NameWords", "in the %1 arc")}};
    static const WordTable numbers{{"since", QT_TRANSLATE_NOOP("NameWords", "the turn since which it is %1")},
                                   {"angle_to", QT_TRANSLATE_NOOP("NameWords", "degrees off the %1")},
                                   {"showing", QT_TRANSLATE_NOOP("NameWords", "dice that show %1")},
                                   {"stage", QT_TRANSLATE_NOOP("NameWords", "the total of “%1”")},
                                   {"cards", QT_TRANSLATE_NOOP("NameWords", "cards left in %1")},
                                   {"distance_to", QT_TRANSLATE_NOOP("NameWords", "the distance to %1")}};
    const QString words = id_words(ruleset, name, id);
    if (const QString pattern = looked_up(conditions, name); !pattern.isEmpty()) {
        return {pattern.arg(words), true};
    }
    if (const QString pattern = looked_up(numbers, name); !pattern.isEmpty()) {
        return {pattern.arg(words)};
    }
    if (const Attribute* attribute = entry_called(ruleset.attributes, name)) {
        return {entry_words(*attribute) + ' ' + QString::fromStdString(attribute->choices.name_of(id)), true};
    }
    if (name == spelling(Query::Trait)) {
        return trait_words(ruleset, id);
    }
    return {has({"type", "race", "kind", "gun", "with"}, name) ? words : spaced(name) + ' ' + words, true};
}

NameWords variable_words(const Ruleset& ruleset, const std::string& name) {
    static const WordTable of_piece{{"distance", QT_TRANSLATE_NOOP("NameWords", "the distance to the %1")},
                                    {"touched_by", QT_TRANSLATE_NOOP("NameWords", "{bases} touching the %1")},
                                    {"faced_by", QT_TRANSLATE_NOOP("NameWords", "{bases} facing the %1")},
                                    {"fought_by", QT_TRANSLATE_NOOP("NameWords", "{bases} fighting the %1")}};
    static const WordTable numbers{{"unknown", "?"},
                                   {"count", QT_TRANSLATE_NOOP("NameWords", "{bases}")},
                                   {"formed", QT_TRANSLATE_NOOP("NameWords", "formed {bases}")},
                                   {"front", QT_TRANSLATE_NOOP("NameWords", "{bases} in front")},
                                   {"outside", QT_TRANSLATE_NOOP("NameWords", "outer {bases}")},
                                   {"move", QT_TRANSLATE_NOOP("NameWords", "own move")},
                                   {"lost", QT_TRANSLATE_NOOP("NameWords", "recent losses")},
                                   {"move_left", QT_TRANSLATE_NOOP("NameWords", "share of the move left")},
                                   {"nearest_enemy", QT_TRANSLATE_NOOP("NameWords", "distance to the nearest enemy")},
                                   {"added", QT_TRANSLATE_NOOP("NameWords", "the sum of modifiers")},
                                   {"previous", QT_TRANSLATE_NOOP("NameWords", "the total of the stage before")},
                                   {"face", QT_TRANSLATE_NOOP("NameWords", "the die")},
                                   {"roll", QT_TRANSLATE_NOOP("NameWords", "the roll")},
                                   {"total", QT_TRANSLATE_NOOP("NameWords", "the total")}};
    static const WordTable conditions{{"open", QT_TRANSLATE_NOOP("NameWords", "in open order")},
                                      {"controlled", QT_TRANSLATE_NOOP("NameWords", "in command")},
                                      {"directed", QT_TRANSLATE_NOOP("NameWords", "led directly")},
                                      {"sequence", QT_TRANSLATE_NOOP("NameWords", "playing by the sequence")},
                                      {"in_name_only", QT_TRANSLATE_NOOP("NameWords", "out of shape")},
                                      {"bad_going", QT_TRANSLATE_NOOP("NameWords", "in bad going")},
                                      {"visible", QT_TRANSLATE_NOOP("NameWords", "in sight")},
                                      {"missed", QT_TRANSLATE_NOOP("NameWords", "the die misses")},
                                      {"again", QT_TRANSLATE_NOOP("NameWords", "rolling again")}};
    const auto filled = [&](QString text) {
        return text.replace(
            "{bases}",
            QCoreApplication::translate("NameWords", "%1s").arg(QString::fromStdString(ruleset.base_word).remove('%')));
    };
    if (const QString text = looked_up(of_piece, name); !text.isEmpty()) {
        return {.text = filled(text), .takes_piece = true};
    }
    if (const QString text = looked_up(numbers, name); !text.isEmpty()) {
        return {filled(text)};
    }
    if (const QString text = looked_up(conditions, name); !text.isEmpty()) {
        return {text, true};
    }
    return {spaced(name),
            has({"moved", "charging", "hidden", "mounted", "touching", "in_range", "ordered", "on_table", "reformed",
                 "reforming", "lined_up", "same_facing", "can_move", "active", "activated", "acting"},
                name)};
}

} // namespace

NameWords words_for(const Ruleset& ruleset, const expr::Reference& name) {
    if (name.kind == expr::Reference::Kind::Group && has({"army", "brigade", "group"}, name.name)) {
        return {QCoreApplication::translate("NameWords", "units of its %1").arg(spaced(name.name))};
    }
    if (name.kind != expr::Reference::Kind::Value) {
        return {spaced(name.name)};
    }
    if (name.id) {
        return query_words(ruleset, name.name, *name.id);
    }
    // A name with a comma in it would run into the words around it.
    const auto own = [](const Entry& entry, bool is_condition) {
        const QString words = entry_words(entry);
        return NameWords{words.contains(',') ? "“" + words + "”" : words, is_condition, false, entry.id};
    };
    if (const Attribute* attribute = entry_called(ruleset.attributes, name.name)) {
        return {entry_words(*attribute), attribute->type == ValueType::Flag};
    }
    if (const Fact* fact = entry_called(ruleset.facts, name.name)) {
        return own(*fact, fact->type == FactType::Boolean);
    }
    if (const NamedValue* value = entry_called(ruleset.values, name.name)) {
        return own(*value, false);
    }
    if (const Table* table = entry_called(ruleset.tables, name.name)) {
        return {.text = QCoreApplication::translate("NameWords", "the table “%1”").arg(entry_words(*table)),
                .own_id = table->id};
    }
    return variable_words(ruleset, name.name);
}

} // namespace sandtable::io
