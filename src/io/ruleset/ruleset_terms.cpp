#include "ruleset_terms.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

constexpr std::size_t most_entries = 1000;

double order_of(const Json& entry) {
    const Json* order = entry.find("order");
    return order && order->as<double>() ? *order->as<double>() : unbounded;
}

/// What one entry of a collection is called in a message.
std::string entry_word(std::string_view collection) {
    const std::map<std::string_view, std::string_view> irregular{
        {"types", "troop type"}, {"terrain", "terrain type"}, {"gun_states", "gun state"}};
    const auto found = irregular.find(collection);
    return std::string(found != irregular.end() ? found->second : collection.substr(0, collection.size() - 1));
}

template <class E>
std::optional<E> spelled(std::string_view word) {
    const auto all = spellings(E{});
    const auto found = std::ranges::find(all, word);
    return found == all.end() ? std::nullopt : std::optional(static_cast<E>(found - all.begin()));
}

} // namespace

Terms::Terms(Ruleset& ruleset, const Json& root) : ruleset_(ruleset) {
    Ids traits;
    for (const Member& collection : *root.as<Json::Object>()) {
        const auto* members = collection.value.as<Json::Object>();
        if (!members || members->size() > most_entries) {
            if (!collection.value.is_null()) {
                unreadable_.push_back(collection.key);
            }
            continue;
        }
        std::vector<const Member*> entries;
        for (const Member& member : *members) {
            if (!member.value.is_null()) {
                entries.push_back(&member);
            }
        }
        std::ranges::stable_sort(entries, {}, [](const Member* entry) { return order_of(entry->value); });
        for (const Member* entry : entries) {
            ids_[collection.key].push_back(entry->key);
            const Json* own = entry->value.find("traits");
            if (const auto* named = own ? own->as<Json::Object>() : nullptr) {
                std::ranges::transform(*named, std::back_inserter(traits), &Member::key);
            }
        }
    }
    for (const char* needed : {"types", "formations"}) {
        if (ids(needed).empty()) {
            unreadable_.emplace_back(needed);
        }
    }
    std::ranges::sort(traits);
    traits.erase(std::ranges::unique(traits).begin(), traits.end());
    ids_["traits"] = std::move(traits);
    Ids with = ids("circumstances");
    std::ranges::copy(ids("terrain"), std::back_inserter(with));
    ids_["circumstances"] = std::move(with);
}

std::vector<std::pair<std::string, Field>> Terms::in_order(const Field& field) {
    auto members = field.members();
    if (members.size() > most_entries) {
        field.fail(fmt::format("holds {} entries; the limit is {}", members.size(), most_entries));
        return {};
    }
    std::ranges::stable_sort(members, {}, [](const auto& member) { return order_of(member.second.json()); });
    std::map<std::string, std::string> seen;
    for (const auto& [id, entry] : members) {
        if (normal_id(id).empty()) {
            entry.fail("an id cannot be empty");
        } else if (const auto [first, fresh] = seen.try_emplace(normal_id(id), id); !fresh) {
            entry.fail(fmt::format("this is the same id as \"{:.80}\": case, spaces, - and _ do not tell ids apart",
                                   first->second));
        }
    }
    return members;
}

const Ids& Terms::ids(std::string_view collection) const {
    static const Ids none;
    const auto found = ids_.find(collection);
    return found == ids_.end() ? none : found->second;
}

std::string Terms::reference(const Field& field, std::string_view collection) const {
    if (has(unreadable_, collection)) {
        return {};
    }
    const auto index = field.one_of(entry_word(collection), ids(collection));
    return index ? ids(collection)[*index] : std::string();
}

Ids Terms::references(const Field& field, std::string_view collection) const {
    Ids all;
    for (const Field& item : field.items(most_entries)) {
        all.push_back(reference(item, collection));
    }
    return all;
}

Ids Terms::circumstances(const Field& field) const {
    return references(field, "circumstances");
}

Meaning Terms::meaning_of(const expr::Reference& reference) const {
    if (const auto query = spelled<Query>(reference.name)) {
        constexpr auto collections = words("types", "races", "formations", "gun_states", "weapons", "traits",
                                           "circumstances", "terrain", "formations", "gun_states");
        const std::string_view collection = collections.at(static_cast<std::size_t>(*query));
        if (reference.id.value_or("").empty()) {
            throw expr::Error(fmt::format("{0} needs an id in single quotes, as in {0}('id')", reference.name));
        }
        if (has(unreadable_, collection)) {
            return QueryOf{*query, *reference.id};
        }
        const Ids& known = ids(collection);
        const auto found = std::ranges::find(known, normal_id(*reference.id), normal_id);
        if (found == known.end()) {
            throw expr::Error(unknown_name(entry_word(collection), *reference.id, known));
        }
        return QueryOf{*query, *found};
    }
    if (reference.id) {
        Ids known = expr::built_in_names();
        std::ranges::transform(spellings(Query{}), std::back_inserter(known),
                               [](auto word) { return std::string(word); });
        throw expr::Error(unknown_name("function", reference.name, known));
    }
    const Ids& values = ids("values");
    const Ids& facts = ids("facts");
    const auto is_meant = [&](std::string id) {
        std::ranges::replace(id, '-', '_');
        return id == reference.name;
    };
    if (const auto found = std::ranges::find_if(values, is_meant); found != values.end()) {
        return ValueIndex{static_cast<std::size_t>(found - values.begin())};
    }
    if (const auto found = std::ranges::find_if(facts, is_meant); found != facts.end()) {
        return FactIndex{static_cast<std::size_t>(found - facts.begin())};
    }
    if (const auto variable = spelled<Variable>(reference.name)) {
        return *variable;
    }
    const auto variables = spellings(Variable{});
    Ids known(variables.begin(), variables.end());
    known.insert(known.end(), values.begin(), values.end());
    known.insert(known.end(), facts.begin(), facts.end());
    for (std::string& name : known) {
        std::ranges::replace(name, '-', '_');
    }
    if (has({"and", "or", "not"}, normal_id(reference.name))) {
        throw expr::Error(R"(write "&&" for and, "||" for or, and "!" for not)");
    }
    const auto longer =
        std::ranges::find_if(known, [&](const std::string& name) { return name.starts_with(reference.name + "_"); });
    throw expr::Error(longer == known.end()
                          ? unknown_name("name", reference.name, known)
                          : fmt::format(R"(unknown name "{}"; did you mean "{}"?)", reference.name, *longer));
}

expr::Expression Terms::compile(const Field& field, std::string_view text) {
    try {
        return expr::Expression::compile(text, [this](const expr::Reference& reference) {
            std::vector<Meaning>& meanings = ruleset_.meanings;
            const Meaning meaning = meaning_of(reference);
            const auto symbol = static_cast<expr::Symbol>(std::ranges::find(meanings, meaning) - meanings.begin());
            if (symbol == meanings.size()) {
                meanings.push_back(meaning);
            }
            return symbol;
        });
    } catch (const expr::Error& error) {
        field.fail(fmt::format("in \"{:.80}\": {}", text, error.what()));
        return expr::Expression();
    }
}

expr::Expression Terms::expression(const Field& field, double otherwise) {
    if (!field) {
        return expr::Expression(otherwise);
    }
    if (const auto* truth = field.json().as<bool>()) {
        return expr::Expression(*truth ? 1 : 0);
    }
    if (const auto* number = field.json().as<double>()) {
        return expr::Expression(*number);
    }
    if (!field.json().as<std::string>()) {
        field.fail("must be an expression in quotes, a number, true or false");
        return expr::Expression(otherwise);
    }
    return compile(field, field.text());
}

Sentence Terms::sentence(const Field& field) {
    constexpr std::string_view length_mark = "length:";
    const std::string text = field.text();
    Sentence result;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t open = std::min(text.find('{', at), text.size());
        const std::size_t close = text.find('}', open);
        result.parts.emplace_back(text.substr(at, open - at));
        if (close == std::string::npos) {
            if (open < text.size()) {
                field.fail("a { in this sentence is never closed");
            }
            break;
        }
        const std::string_view gap = std::string_view(text).substr(open + 1, close - open - 1);
        if (const auto word = spelled<Word>(gap)) {
            result.parts.emplace_back(*word);
        } else {
            const bool is_length = gap.starts_with(length_mark);
            result.parts.emplace_back(
                Sentence::Number{compile(field, gap.substr(is_length ? length_mark.size() : 0)), is_length});
        }
        at = close + 1;
    }
    return result;
}

Conditions Terms::conditions(const Field& field, const Citation& parent) {
    return catalogue<Condition>(field, parent, [this](Fields& keys, Condition& condition) {
        condition.that = expression(keys.need("that"), 1);
        condition.otherwise = sentence(keys["else"]);
        if (condition.otherwise.parts.empty()) {
            condition.otherwise.parts = {Word::Name, " do not meet the rule \"" + condition.name + "\"."};
        }
    });
}

Traits Terms::traits(const Field& field) {
    Traits all;
    for (const auto& [id, value] : field.members()) {
        all[id] = value.json().as<bool>() ? static_cast<double>(value.boolean()) : value.coordinate();
    }
    return all;
}

Citation Terms::citation(Fields& keys, Citation parent) {
    keys.set("origin", parent.origin, &Field::choice<Origin>);
    keys.set("where", parent.where, &Field::text);
    static_cast<void>(keys["note"].text());
    return parent;
}

} // namespace sandtable::io
