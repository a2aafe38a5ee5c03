// The `effects` of events, tests, orders and phases.
#include "io/battle/record_json.hpp"
#include "ruleset_terms.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

enum class Verb {
    Set,
    Clear,
    Add,
    Lose,
    Move,
    Owe,
    Raise,
    Say,
    Give,
    Regain,
    Form,
    Turn,
    Ask,
    Draw,
    Shuffle,
    Activate,
    GoFirst,
    End
};
constexpr auto spellings(Verb /*unused*/) {
    return words("set", "clear", "add", "lose", "move", "owe", "raise", "say", "give", "regain", "form", "turn", "ask",
                 "draw", "shuffle", "activate", "go_first", "end");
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

/// A loss that is written with a minus gives bases back. One that only works out below zero is no loss.
decltype(Effect::does) read_lose(Terms& terms, Fields& keys, const Field& named) {
    const expr::Expression bases = terms.expression(named);
    const auto* text = named.json().as<std::string>();
    const std::optional<double> written = text ? parse_length(*text, LengthUnit::Millimetre) : bases.constant();
    if (written.value_or(0) < 0) {
        return effect::Regain{expr::Expression(-*written), keys["crew"].boolean()};
    }
    return effect::Lose{bases, keys["crew"].boolean()};
}

effect::Turn read_turn(Terms& terms, const Field& named) {
    const auto* text = named.json().as<std::string>();
    const auto way = text ? spelled<effect::Way>(normal_id(*text)) : std::nullopt;
    return {way ? expr::Expression() : terms.expression(named), way};
}

effect::End read_end(Fields& keys, const Field& named) {
    effect::End end{named.choice<Period>()};
    if (const Field winner = keys["winner"]) {
        end.winner = winner.one_of("winner", {"side", "enemy"}) == 1 ? Relation::Enemy : Relation::Side;
        if (end.span != Period::Battle) {
            winner.fail(R"(only "end": "battle" has a winner)");
        }
    }
    return end;
}

template <class Deed>
Deed read_plain(const Field& named) {
    if (datum_of(named.json()) != Datum(true)) {
        named.fail(R"(must be true; say whom with "on", and when with "when")");
    }
    return {};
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
        return read_lose(terms, keys, named);
    case Verb::Regain:
        return effect::Regain{terms.expression(named), keys["crew"].boolean()};
    case Verb::Form:
        return effect::Form{terms.reference(named, "formations")};
    case Verb::Turn:
        return read_turn(terms, named);
    case Verb::Ask:
        return effect::Ask{{.id = terms.reference(named, "choices"), .why = keys["why"].text()}};
    case Verb::Draw:
        return effect::Ask{{.id = terms.reference(named, "decks"), .is_card = true, .why = keys["why"].text()}};
    case Verb::Shuffle:
        return effect::Shuffle{terms.reference(named, "decks")};
    case Verb::Activate:
        return read_plain<effect::Activate>(named);
    case Verb::GoFirst:
        return read_plain<effect::GoFirst>(named);
    case Verb::End:
        return read_end(keys, named);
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
    effect.of = keys["draw"] || keys["shuffle"] || keys["end"] ? Holder::Battle : Holder::Unit;
    keys.set("of", effect.of, &Field::choice<Holder>);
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
