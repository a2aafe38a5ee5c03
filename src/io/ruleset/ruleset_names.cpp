// Finding what a name in an expression means. A ruleset's own names come before the built-in ones, so that a later
// release cannot change its meaning by adding one.
#include "ruleset_terms.hpp"
#include "sandtable/rules/places.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

/// Where each Query finds its ids; empty for those that take others.
constexpr auto query_collections =
    words("types", "races", "", "formations", "gun_states", "weapons", "skills", "items", "", "traits", "orders",
          "tests", "states", "formations", "gun_states", "terrain", "terrain", "circumstances", "terrain", "terrain",
          "terrain", "phases", "", "", "", "", "", "", "", "", "", "", "decks");
static_assert(query_collections.size() == spellings(Query{}).size());

std::string as_name(std::string id) {
    std::ranges::replace(id, '-', '_');
    return id;
}

std::optional<std::size_t> place_of_name(const Ids& ids, std::string_view name) {
    const auto found = std::ranges::find(ids, name, as_name);
    return found == ids.end() ? std::nullopt : std::optional<std::size_t>(found - ids.begin());
}

std::string id_among(const Ids& known, std::string_view what, const std::string& id) {
    const auto found = std::ranges::find(known, normal_id(id), normal_id);
    if (found == known.end()) {
        throw expr::Error(unknown_name(what, id, known));
    }
    return *found;
}

template <class E>
E built_in(std::string_view what, const std::string& name) {
    if (const auto found = spelled<E>(name)) {
        return *found;
    }
    throw expr::Error(unknown_name(what, name, all_spellings<E>()));
}

} // namespace

void require_in_place(const Meaning& meaning, std::string_view path, bool of_another) {
    using enum Variable;
    const auto* variable = std::get_if<Variable>(&meaning);
    const auto* question = std::get_if<QueryOf>(&meaning);
    const auto is_among = [&](Variable first, Variable last) {
        return variable && *variable >= first && *variable <= last;
    };
    const auto asks = [&](Query query) { return question && question->query == query; };
    const std::string_view name = variable ? spelling(*variable) : question ? spelling(question->query) : "";
    if (!of_another && (is_among(Distance, LinedUp) || asks(Query::Contact) || asks(Query::Arc))) {
        throw expr::Error(fmt::format("{0} is asked of another piece, as in target.{0} or any(enemies, {0})", name));
    }
    if (path.starts_with("values.") || path.starts_with("tables.")) {
        return;
    }
    if (is_among(Rank, Rank) && !path.ends_with(".row_width")) {
        throw expr::Error(R"(rank is known only in a formation's "row_width"; did you mean "ranks"?)");
    }
    if ((is_among(Total, Again) || asks(Query::Showing) || asks(Query::Stage)) && !path.starts_with("test")) {
        throw expr::Error(fmt::format("{} is known only in a test", name));
    }
    if (is_among(Face, Missed) && !path.ends_with(".reroll")) {
        throw expr::Error(fmt::format(R"({} is known only in "reroll")", name));
    }
    if (is_among(Previous, Previous) && path.find(".stages.") == std::string_view::npos) {
        throw expr::Error(R"(previous is known only in one of a test's "stages"; elsewhere write stage('id'))");
    }
    if (is_among(Moving, AsGroup) && !path.starts_with("actions.")) {
        throw expr::Error(fmt::format(R"({} is known only under "actions")", name));
    }
}

std::optional<std::size_t> Terms::attribute_named(std::string_view name) const {
    return place_of_name(ruleset_.attributes.ids(), name);
}

std::vector<Entry> Terms::entries_for(std::string_view name) const {
    const auto query = own_meaning(name) ? std::nullopt : spelled<Query>(name);
    const std::string_view collection = query ? query_collections.at(static_cast<std::size_t>(*query)) : "";
    std::vector<Entry> entries;
    for (const std::string& id : ids(collection)) {
        const Json* entry = root_.find(collection) ? root_.find(collection)->find(id) : nullptr;
        const Json* own = entry ? entry->find("name") : nullptr;
        entries.push_back({id, own && own->as<std::string>() ? *own->as<std::string>() : id});
    }
    return entries;
}

bool Terms::takes_id(std::string_view name) const {
    const auto own = own_meaning(name);
    const auto* held = own ? std::get_if<AttributeIndex>(&*own) : nullptr;
    return own ? held && ruleset_.attributes[held->index].is_worded() : spelled<Query>(name).has_value();
}

std::optional<Meaning> Terms::own_meaning(std::string_view name) const {
    if (const auto value = place_of_name(ids("values"), name)) {
        return ValueIndex{*value};
    }
    if (const auto fact = place_of_name(ids("facts"), name)) {
        return FactIndex{*fact};
    }
    if (const auto table = place_of_name(ids("tables"), name)) {
        return TableIndex{*table};
    }
    if (const auto held = attribute_named(name)) {
        return AttributeIndex{*held};
    }
    return std::nullopt;
}

Meaning Terms::meaning_with_id(const std::string& name, const std::string& id) const {
    const auto held = attribute_named(name);
    const Attribute* worded = held && ruleset_.attributes[*held].is_worded() ? &ruleset_.attributes[*held] : nullptr;
    const auto query = spelled<Query>(name);
    if (!worded && !query) {
        Ids known = expr::built_in_names();
        std::ranges::copy(all_spellings<Query>(), std::back_inserter(known));
        throw expr::Error(held ? fmt::format("{0} is a number, so compare it, as in {0} == 3", name)
                               : unknown_name("function", name, known));
    }
    if (id.empty()) {
        throw expr::Error(fmt::format("{0} needs an id in single quotes, as in {0}('id')", name));
    }
    if (worded) {
        return ChoiceOf{*held, normal_id(worded->choices.empty() ? id : id_among(worded->choices.ids(), name, id))};
    }
    if (query == Query::Contact || query == Query::Arc) {
        return QueryOf{*query, id_among({"front", "flank", "left", "right", "rear"}, "side of a unit", id)};
    }
    if (query == Query::LeftBy) {
        return QueryOf{*query, id_among(rules::edge_ids(), "edge", id)};
    }
    const std::string_view collection = query_collections.at(static_cast<std::size_t>(*query));
    if (collection.empty() || has(unreadable_, collection)) {
        return QueryOf{*query, normal_id(id)};
    }
    return QueryOf{*query, id_among(ids(collection), entry_word(collection), id)};
}

Meaning Terms::meaning_of(const expr::Reference& reference) const {
    const std::string& name = reference.name;
    if (reference.kind == expr::Reference::Kind::Piece) {
        return built_in<Relation>("piece", name);
    }
    if (reference.kind == expr::Reference::Kind::Group) {
        return built_in<Group>("group", name);
    }
    if (reference.id) {
        return meaning_with_id(name, *reference.id);
    }
    if (const auto held = reference.after_dot ? attribute_named(name) : std::nullopt) {
        return AttributeIndex{*held};
    }
    if (const auto own = own_meaning(name)) {
        return *own;
    }
    if (const auto variable = spelled<Variable>(name)) {
        return *variable;
    }
    if (const auto relation = spelled<Relation>(name)) {
        return *relation;
    }
    if (spelled<Query>(name)) {
        return meaning_with_id(name, {});
    }
    for (const char* collection : {"values", "facts", "tables", "stats", "states"}) {
        if (has(unreadable_, collection)) {
            return Variable::Unknown;
        }
    }
    refuse_name(name);
}

void Terms::refuse_name(const std::string& name) const {
    if (has({"and", "or", "not"}, normal_id(name))) {
        throw expr::Error(R"(write "&&" for and, "||" for or, and "!" for not)");
    }
    if (spelled<Group>(name)) {
        throw expr::Error(fmt::format("{0} stands for several pieces; ask about them, as in count({0})", name));
    }
    Ids known = all_spellings<Variable>();
    for (const char* collection : {"values", "facts", "tables", "stats", "states"}) {
        std::ranges::transform(ids(collection), std::back_inserter(known), as_name);
    }
    const auto longer =
        std::ranges::find_if(known, [&](const std::string& each) { return each.starts_with(name + "_"); });
    throw expr::Error(longer == known.end() ? unknown_name("name", name, known)
                                            : fmt::format(R"(unknown name "{}"; did you mean "{}"?)", name, *longer));
}

} // namespace sandtable::io
