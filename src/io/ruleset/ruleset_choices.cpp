// The `choices` and `decks` of a ruleset file.
#include "ruleset_terms.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

void read_option(Terms& terms, Fields& keys, ChoiceOption& option, const ChoiceRule& choice, const Ruleset& ruleset) {
    option.when = terms.expression(keys["when"], 1);
    option.target = keys["target"].choice<TestTarget>();
    option.test = terms.reference(keys["test"], "tests");
    if (const Test* test = ruleset.tests.find(option.test)) {
        if (test->of != choice.of) {
            keys["test"].fail(
                fmt::format(R"(this test is for a {}; have an effect "owe" it "on" that one)", spelling(test->of)));
        }
        option.target = test->target == TestTarget::None ? option.target : test->target;
    }
    option.effects = read_effects(terms, keys["effects"], option.citation);
}

void read_choice(Terms& terms, Fields& keys, ChoiceRule& choice, const Ruleset& ruleset) {
    choice.of = Terms::piece_or_side(keys["of"]);
    choice.optional = keys["optional"].boolean();
    choice.repeats = keys["repeats"].boolean();
    const Field options = keys.need("options");
    choice.options = Terms::catalogue<ChoiceOption>(options, choice.citation, [&](Fields& own, ChoiceOption& option) {
        read_option(terms, own, option, choice, ruleset);
    });
    if (options && choice.options.empty()) {
        options.fail("needs at least one entry");
    }
}

void read_card(Terms& terms, Fields& keys, DeckCard& card) {
    keys.set("of", card.of, &Field::choice<Holder>);
    card.when = terms.expression(keys["when"], 1);
    card.count = terms.expression(keys["count"], 1);
    card.left = terms.if_given(keys["left"]);
    if (card.left && keys["count"]) {
        keys["left"].fail(R"(a card has a "count" or a number "left", not both)");
    }
    card.effects = read_effects(terms, keys["effects"], card.citation);
}

void read_deck(Terms& terms, Fields& keys, Deck& deck) {
    const Field cards = keys.need("cards");
    deck.cards = Terms::catalogue<DeckCard>(cards, deck.citation,
                                            [&](Fields& own, DeckCard& card) { read_card(terms, own, card); });
    if (cards && deck.cards.empty()) {
        cards.fail("needs at least one entry");
    }
    Ids moments{std::string(spelling(Moment::EndOfTurn)), std::string(Deck::when_empty), std::string(Deck::never)};
    std::ranges::copy(terms.ids("phases"), std::back_inserter(moments));
    deck.refills =
        keys["refills"] ? terms.one_of(keys["refills"], "moment or phase", moments, {"phases"}) : moments.front();
}

} // namespace

void read_choices_and_decks(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.choices = Terms::catalogue<ChoiceRule>(
        keys["choices"], {}, [&](Fields& own, ChoiceRule& choice) { read_choice(terms, own, choice, ruleset); });
    ruleset.decks =
        Terms::catalogue<Deck>(keys["decks"], {}, [&](Fields& own, Deck& deck) { read_deck(terms, own, deck); });
}

} // namespace sandtable::io
