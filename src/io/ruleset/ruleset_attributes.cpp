// The `stats` and `states` of a ruleset file.
#include "io/battle/record_json.hpp"
#include "ruleset_terms.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

/// The keys that hold expressions, which can be read only when every stat and state is known.
struct Unread {
    Field usual;
    std::optional<Field> unless;
};

Catalogue<Attribute::Choice> read_choices(const Field& field, const Citation& parent) {
    if (!field || !field.json().as<Json::Array>()) {
        return Terms::catalogue<Attribute::Choice>(
            field, parent, [](Fields& keys, Attribute::Choice& choice) { choice.counter = keys["counter"].text(); });
    }
    Catalogue<Attribute::Choice> choices;
    for (const Field& item : field.items(most_entries)) {
        choices.push_back({{item.id(), item.text(), parent}});
    }
    return choices;
}

void read_range(Fields& keys, Attribute& attribute) {
    const auto bound = [&](const Field& field, double least) {
        if (attribute.type == ValueType::Length || attribute.type == ValueType::Number) {
            return attribute.type == ValueType::Length ? field.length(least)
                                                       : field.number(least, limits::whole_number);
        }
        return static_cast<double>(field.whole(static_cast<int>(least)));
    };
    const Field least = keys["least"];
    const bool from_zero = attribute.type == ValueType::Counter || attribute.type == ValueType::Length;
    attribute.least = least ? bound(least, attribute.least) : from_zero ? 0 : attribute.least;
    if (const Field most = keys["most"]) {
        attribute.most = bound(most, attribute.least);
    }
}

void read_declaration(Fields& keys, Attribute& attribute) {
    if (const Field of = keys["of"]) {
        attribute.of.clear();
        for (const Field& holder : of.one_or_more(spellings(Holder{}).size())) {
            attribute.of.push_back(holder.choice<Holder>());
        }
        if (attribute.of.empty()) {
            of.fail(R"(must name "unit", "character", "side" or "battle")");
            attribute.of = {Holder::Unit};
        }
    }
    attribute.choices = read_choices(keys["choices"], attribute.citation);
    attribute.type = !attribute.choices.empty() ? ValueType::Choice
                     : attribute.is_state       ? ValueType::Flag
                                                : ValueType::Whole;
    keys.set("type", attribute.type, &Field::choice<ValueType>);
    if (attribute.choices.empty() == (attribute.type == ValueType::Choice)) {
        keys.fail(R"(the type "choice" and a list of "choices" go together)");
    }
    read_range(keys, attribute);
    if (attribute.type == ValueType::Flag && (keys.mentions("least") || keys.mentions("most"))) {
        keys.fail(R"(a flag has no "least" or "most"; for a number, add "type": "counter")");
    }
    attribute.abbreviation = attribute.name;
    keys.set("short", attribute.abbreviation, &Field::text);
    attribute.spare = keys["spare"].boolean();
    attribute.secret = keys["secret"].boolean();
    for (const Holder holder : attribute.of) {
        if (is_reserved_key(holder, attribute.id)) {
            keys.fail(fmt::format(R"(a {} already has a key "{}" in battle files; choose another id)", spelling(holder),
                                  attribute.id));
        }
    }
}

void read_stat_meaning(const Field& means, const Attribute& stat, Ruleset& ruleset) {
    if (const auto which = means.one_of("value", {"capacity", "precedence"})) {
        std::string& id = *which == 0 ? ruleset.capacity : ruleset.precedence;
        if (!stat.held_by(Holder::Character) || stat.is_worded() || !id.empty()) {
            means.fail(R"(only one stat can mean this, and it must be a number "of" a "character")");
        }
        id = stat.id;
    }
}

void read_state(Terms& terms, Fields& keys, Attribute& state) {
    state.counter = keys["counter"].text();
    state.working = keys["working"].boolean();
    state.quiet = keys["quiet"].boolean();
    Ids moments{std::string(spelling(Moment::EndOfMovement)), std::string(spelling(Moment::EndOfTurn))};
    std::ranges::copy(terms.ids("phases"), std::back_inserter(moments));
    state.lapses = terms.one_of(keys["lapses"], "moment or phase", moments, {"phases"});
    if (keys["unless"] && !keys["lapses"]) {
        keys["unless"].fail(R"(this keeps a state from lapsing, so it needs "lapses")");
    }
    state.means = keys["means"].choice<StateMeaning>();
    if (state.means != StateMeaning::None && (!state.held_by(Holder::Unit) || state.secret)) {
        keys["means"].fail("only a state of a unit, and not a secret one, can mean this");
    }
}

void read_default(Terms& terms, const Field& field, Attribute& attribute) {
    if (!field) {
        if (attribute.is_state || attribute.type == ValueType::Flag) {
            attribute.usual = expr::Expression(0);
        }
    } else if (attribute.is_worded()) {
        attribute.usual_choice = std::get<std::string>(read_datum(field, attribute));
    } else if (attribute.type == ValueType::Length) {
        attribute.usual = terms.distance(field);
    } else if (field.json().as<double>() && attribute.type != ValueType::Flag) {
        attribute.usual = expr::Expression(std::get<double>(read_datum(field, attribute)));
    } else {
        attribute.usual = terms.expression(field);
    }
    if (attribute.means != StateMeaning::None && field && attribute.usual.constant() != 0) {
        field.fail(R"(a state that "means" something starts unset, so it takes no default)");
    }
}

} // namespace

void read_attributes(Terms& terms, Fields& keys, Ruleset& ruleset) {
    std::map<std::string, Unread> unread;
    ruleset.attributes = Terms::catalogue<Attribute>(keys["stats"], {}, [&](Fields& own, Attribute& stat) {
        read_declaration(own, stat);
        read_stat_meaning(own["means"], stat, ruleset);
        unread.emplace(stat.id, Unread{own["default"]});
    });
    const auto states = Terms::catalogue<Attribute>(keys["states"], {}, [&](Fields& own, Attribute& state) {
        state.is_state = true;
        read_declaration(own, state);
        read_state(terms, own, state);
        if (!unread.emplace(state.id, Unread{own["default"], own["unless"]}).second) {
            own.fail("a stat already has this id");
        }
    });
    ruleset.attributes.insert(ruleset.attributes.end(), states.begin(), states.end());
    for (Attribute& attribute : ruleset.attributes) {
        if (const auto found = unread.extract(attribute.id)) {
            read_default(terms, found.mapped().usual, attribute);
            attribute.unless = found.mapped().unless ? terms.expression(*found.mapped().unless) : expr::Expression();
        }
    }
}

} // namespace sandtable::io
