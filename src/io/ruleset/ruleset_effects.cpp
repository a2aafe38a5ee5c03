// The `effects` of events, tests, orders and phases.
#include "io/battle/record_json.hpp"
#include "ruleset_terms.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

enum class Verb { Set, Clear, Add, Lose, Move, Owe, Raise, Say, Give };
constexpr auto spellings(Verb /*unused*/) {
    return words("set", "clear", "add", "lose", "move", "owe", "raise", "say", "give");
}

effect::Set read_set(Terms& terms, Fields& keys, const Field& named) {
    const Attribute* state = terms.attribute(named);
    const Field to = !state || state->type == ValueType::Flag ? keys["to"] : keys.need("to");
    effect::Set set{.next_turn = keys["next_turn"].boolean()};
    if (state) {
        set.state = state->id;
        if (!state->is_worded()) {
            set.number = terms.expression(to, 1);
        } else if (to && datum_of(to.json()) == Datum("")) {
            to.fail(R"(cannot be empty; use "clear")");
        } else {
            set.choice = std::get<std::string>(read_datum(to, *state));
        }
    }
    return set;
}

effect::Add read_add(Terms& terms, Fields& keys, const Field& named) {
    const Attribute* state = terms.attribute(named);
    if (state && (state->is_worded() || state->type == ValueType::Flag)) {
        named.fail(fmt::format(R"({} is not a number; use "set", or give it "type": "counter")", state->id));
    }
    return {state ? state->id : "", terms.expression(keys["amount"], 1)};
}

effect::Move read_move(Terms& terms, Fields& keys, const Field& named) {
    effect::Move move{terms.reference(named, "compulsory_moves")};
    if (keys["distance"] || keys["way"] || !terms.goes_by_itself(move.because)) {
        move.distance = terms.distance(keys.need("distance"));
        move.way = keys["way"].choice<effect::Way>();
    }
    return move;
}

decltype(Effect::does) read_deed(Terms& terms, Fields& keys, Verb verb) {
    const Field named = keys[spelling(verb)];
    switch (verb) {
    case Verb::Set:
        return read_set(terms, keys, named);
    case Verb::Clear: {
        const Attribute* state = terms.attribute(named);
        return effect::Set{state ? state->id : ""};
    }
    case Verb::Add:
        return read_add(terms, keys, named);
    case Verb::Lose:
        return effect::Lose{terms.expression(named), keys["crew"].boolean()};
    case Verb::Move:
        return read_move(terms, keys, named);
    case Verb::Owe:
        return effect::Owe{terms.reference(named, "tests"), keys["why"].text()};
    case Verb::Raise:
        return effect::Raise{terms.reference(named, "events"), terms.circumstances(keys["with"])};
    case Verb::Give:
        return named.json().as<bool>() ? effect::Give{.by_choice = named.boolean()}
                                       : effect::Give{terms.reference(named, "orders")};
    default:
        return effect::Say{terms.sentence(named)};
    }
}

void read_recipients(Terms& terms, Fields& keys, Effect& effect) {
    Ids known = all_spellings<Relation>();
    std::ranges::copy(all_spellings<Group>(), std::back_inserter(known));
    const std::string on = terms.one_of(keys["on"], "piece or group", known, {});
    if (const auto group = spelled<Group>(on)) {
        effect.on = *group;
    } else {
        effect.on = spelled<Relation>(on).value_or(Relation::Self);
    }
    if (const Field within = keys["within"]) {
        effect.within = terms.distance(within);
        if (!spelled<Group>(on)) {
            within.fail(R"(this narrows a group, so it needs one in "on", such as "friends")");
        }
    }
    effect.only = terms.expression(keys["only"], 1);
    effect.of = keys["of"].choice<Holder>();
}

void read_effect(Terms& terms, Fields& keys, Effect& effect) {
    int active = 0;
    for (const std::string_view verb : spellings(Verb{})) {
        if (keys[verb]) {
            effect.does = read_deed(terms, keys, *spelled<Verb>(verb));
            ++active;
        }
    }
    if (active != 1) {
        keys.fail("an effect does exactly one of " + listed(all_spellings<Verb>(), "or"));
    }
    effect.when = terms.expression(keys["when"], 1);
    read_recipients(terms, keys, effect);
}

} // namespace

Effects read_effects(Terms& terms, const Field& field, const Citation& parent) {
    const auto read = [&](Fields& keys, Effect& effect) { read_effect(terms, keys, effect); };
    if (!field || !field.json().as<Json::Array>()) {
        return Terms::catalogue<Effect>(field, parent, read);
    }
    Effects effects;
    for (const Field& item : field.items(most_entries)) {
        effects.push_back(Terms::entry<Effect>(std::to_string(effects.size() + 1), item, parent, read));
    }
    return effects;
}

} // namespace sandtable::io
