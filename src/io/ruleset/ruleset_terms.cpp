#include "ruleset_terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::io {
namespace {

double order_of(const Json& entry) {
    const Json* order = entry.find("order");
    return order && order->as<double>() ? *order->as<double>() : unbounded;
}

} // namespace

std::string entry_word(std::string_view collection) {
    const std::map<std::string_view, std::string_view> irregular{{"types", "troop type"},
                                                                 {"terrain", "terrain type"},
                                                                 {"gun_states", "gun state"},
                                                                 {"compulsory_moves", "compulsory move"}};
    const auto found = irregular.find(collection);
    return std::string(found != irregular.end() ? found->second : collection.substr(0, collection.size() - 1));
}

Terms::Terms(Ruleset& ruleset, const Json& root) : ruleset_(ruleset), root_(root) {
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
    for (const char* holders : {"types", "races", "weapons", "formations"}) {
        if (has(unreadable_, holders)) {
            unreadable_.emplace_back("traits");
        }
    }
    if (has(unreadable_, "terrain")) {
        unreadable_.emplace_back("circumstances");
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

std::string Terms::one_of(const Field& field, std::string_view what, const Ids& known,
                          std::initializer_list<std::string_view> drawn_from) const {
    if (std::ranges::any_of(drawn_from, [&](std::string_view collection) { return has(unreadable_, collection); })) {
        return {};
    }
    const auto index = field.one_of(what, known);
    return index ? known[*index] : std::string();
}

std::string Terms::reference(const Field& field, std::string_view collection) const {
    return one_of(field, entry_word(collection), ids(collection), {collection});
}

const Attribute* Terms::attribute(const Field& field) const {
    const Catalogue<Attribute>& all = ruleset_.attributes;
    return field ? all.find(one_of(field, "stat or state", all.ids(), {"stats", "states"})) : nullptr;
}

bool Terms::goes_by_itself(std::string_view move) const {
    const CompulsoryMove* entry = ruleset_.compulsory_moves.find(move);
    return entry && entry->distance;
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

std::optional<expr::Expression> Terms::compile(const Field& field, std::string_view text) {
    try {
        const Problem place = field.problem({});
        bool in_group = place.path.ends_with(".only");
        auto compiled = expr::Expression::compile(text, [&](const expr::Reference& reference) {
            std::vector<Meaning>& meanings = ruleset_.meanings;
            const Meaning meaning = meaning_of(reference);
            in_group = in_group || reference.kind == expr::Reference::Kind::Group;
            require_in_place(meaning, place.path, in_group || reference.after_dot);
            const auto symbol = static_cast<expr::Symbol>(std::ranges::find(meanings, meaning) - meanings.begin());
            if (symbol == meanings.size()) {
                meanings.push_back(meaning);
            }
            return symbol;
        });
        field.reading().formulas.push_back({field.json().position, place, compiled});
        return compiled;
    } catch (const expr::Error& error) {
        field.fail(fmt::format("in \"{:.80}\": {}", text, error.what()));
        return std::nullopt;
    }
}

expr::Expression Terms::expression(const Field& field, double otherwise) {
    if (!field) {
        return expr::Expression(otherwise);
    }
    if (auto lacking = blank(field, BlankType::Number)) {
        return *lacking;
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
    return compile(field, field.text()).value_or(expr::Expression());
}

std::optional<Blank> Terms::blank_at(const Field& field, BlankType type) const {
    Blank lacking{.keys = field.keys(), .type = type};
    Ids names;
    const Json* json = &root_;
    for (const std::string& key : lacking.keys) {
        if (json->as<Json::Array>()) {
            field.fail(R"(a house rule could not fill a "?" inside a list; key these entries by id)");
            return std::nullopt;
        }
        json = json->find(key);
        if (const Json* name = json->find("name"); name && name->as<std::string>()) {
            names.push_back(*name->as<std::string>());
        }
    }
    const std::string& last = lacking.keys.back();
    if (names.empty()) {
        names.push_back(lacking.keys.at(lacking.keys.size() > 1 ? lacking.keys.size() - 2 : 0));
    }
    if (last != "value" && last != "is") {
        names.push_back(last);
    }
    lacking.name = names.front();
    lacking.about = fmt::format("{}", fmt::join(names.begin() + 1, names.end(), ", "));
    return lacking;
}

std::optional<expr::Expression> Terms::blank(const Field& field, BlankType type) {
    if (!field) {
        return std::nullopt;
    }
    if (datum_of(field.json()) != Datum("?")) {
        for (FilledBlank& filled : ruleset_.filled_blanks) {
            if (filled.blank.keys == field.keys()) {
                filled.blank = blank_at(field, type).value_or(filled.blank);
            }
        }
        return std::nullopt;
    }
    const std::optional<Blank> lacking = blank_at(field, type);
    if (!lacking) {
        return expr::Expression();
    }
    ruleset_.meanings.emplace_back(BlankIndex{ruleset_.blanks.size()});
    ruleset_.blanks.push_back(*lacking);
    return expr::Expression::compile("blank", [&](const expr::Reference&) { return ruleset_.meanings.size() - 1; });
}

expr::Expression Terms::distance(const Field& field) {
    if (auto lacking = blank(field, BlankType::Length)) {
        return *lacking;
    }
    const auto* text = field ? field.json().as<std::string>() : nullptr;
    if (!text || parse_length(*text, LengthUnit::Millimetre)) {
        return expr::Expression(expr::Value::length(field.length()));
    }
    const auto compiled = compile(field, *text);
    if (compiled) {
        field.reading().formulas.back().is_distance = true;
    }
    return compiled.value_or(expr::Expression());
}

Holder Terms::piece_or_side(const Field& field) {
    Ids holders = all_spellings<Holder>();
    holders.pop_back();
    return static_cast<Holder>(field.one_of("value", holders).value_or(0));
}

Sentence Terms::sentence(const Field& field, const std::string& text) {
    constexpr std::string_view length_mark = "length:";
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
        const auto own = own_meaning(gap);
        const auto* held = own ? std::get_if<AttributeIndex>(&*own) : nullptr;
        if (const auto word = spelled<Word>(gap)) {
            result.parts.emplace_back(*word);
        } else if (const auto relation = spelled<Relation>(gap); relation && !own) {
            result.parts.emplace_back(*relation);
        } else if (held && ruleset_.attributes[held->index].is_worded()) {
            result.parts.emplace_back(*held);
        } else {
            const bool is_length = gap.starts_with(length_mark);
            const auto number = compile(field, gap.substr(is_length ? length_mark.size() : 0));
            result.parts.emplace_back(Sentence::Number{number.value_or(expr::Expression()), is_length});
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
        const double number = value.json().as<bool>() ? static_cast<double>(value.boolean()) : value.coordinate();
        all[id] = value.json().as<std::string>() ? expr::Value::length(number) : expr::Value::of(number);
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
