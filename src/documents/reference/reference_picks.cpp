#include "reference_picks.hpp"

#include "documents/page.hpp"
#include "reference_effects.hpp"
#include "reference_tests.hpp"

namespace sandtable::documents {
namespace {

QString holder_word(Holder holder) {
    return QStringList{Documents::tr("unit"), Documents::tr("character"), Documents::tr("side"),
                       Documents::tr("battle")}
        .at(static_cast<qsizetype>(holder));
}

} // namespace

std::vector<QStringList> deck_rows(const Ruleset& ruleset, const Deck& deck, ReferenceWords& words) {
    const bool says_who_acts = std::ranges::count(ruleset.phases, deck.id, &Phase::draws) > 0;
    std::vector<QStringList> rows;
    for (const DeckCard& card : deck.cards) {
        const Ids keys{"decks", deck.id, "cards", card.id};
        QString count = words.if_given(joined(keys, {card.left ? "left" : "count"}));
        count = count.isEmpty() ? "1" : count;
        if (card.of != Holder::Battle) {
            count = Documents::tr("for each %1: %2").arg(holder_word(card.of), count);
        }
        if (const QString when = words.if_given(joined(keys, {"when"})); !when.isEmpty()) {
            count = Documents::tr("%1, if %2").arg(count, when);
        }
        QStringList does = effects_in_words(ruleset, card.effects, joined(keys, {"effects"}), words);
        if (says_who_acts && (card.of == Holder::Unit || card.of == Holder::Character)) {
            does.prepend(Documents::tr("its owner has a go"));
        }
        rows.push_back({marked_title(card), count, does.join("; ")});
    }
    return rows;
}

std::vector<QStringList> choice_rows(const Ruleset& ruleset, const ChoiceRule& choice, ReferenceWords& words) {
    std::vector<QStringList> rows;
    for (const ChoiceOption& option : choice.options) {
        const Ids keys{"choices", choice.id, "options", option.id};
        QStringList does = effects_in_words(ruleset, option.effects, joined(keys, {"effects"}), words);
        Ids when{words.written(option.when, joined(keys, {"when"}))};
        if (const Test* test = ruleset.tests.find(option.test)) {
            does.prepend(Documents::tr("take the test “%1”").arg(render::one_line(test->name)));
            when = joined(when, written_conditions(*test, words));
        }
        const QStringList titles{"%1", Documents::tr("%1, naming an enemy"), Documents::tr("%1, naming a friend")};
        const QString open = words.all_of(when);
        rows.push_back({titles.at(static_cast<qsizetype>(option.target)).arg(marked_title(option)),
                        open.isEmpty() ? Documents::tr("always") : Documents::tr("if %1").arg(open), does.join("; ")});
    }
    return rows;
}

std::vector<QStringList> deck_rows(const Ruleset& ruleset, const Deck& deck, LengthUnit unit) {
    ReferenceWords words(ruleset, unit);
    return deck_rows(ruleset, deck, words);
}

std::vector<QStringList> choice_rows(const Ruleset& ruleset, const ChoiceRule& choice, LengthUnit unit) {
    ReferenceWords words(ruleset, unit);
    return choice_rows(ruleset, choice, words);
}

QString deck_sentence(const Ruleset& ruleset, const Deck& deck) {
    if (deck.refills == Deck::never) {
        return Documents::tr("Drawn cards do not go back.");
    }
    if (deck.refills == Deck::when_empty) {
        return Documents::tr("Drawn cards go back when it is empty.");
    }
    const Phase* phase = ruleset.phases.find(deck.refills);
    if (phase) {
        return Documents::tr("Drawn cards go back after the phase %1.").arg(render::one_line(phase->name));
    }
    return deck.refills == "end-movement" ? Documents::tr("Drawn cards go back when movement ends.")
                                          : Documents::tr("Drawn cards go back at the end of the turn.");
}

QString choice_sentence(const ChoiceRule& choice) {
    QStringList sentences{Documents::tr("It is put to a %1.").arg(holder_word(choice.of))};
    if (choice.optional) {
        sentences << Documents::tr("The player may pass.");
    }
    if (choice.repeats) {
        sentences << Documents::tr("It is put again after each answer.");
    }
    return sentences.join(' ');
}

} // namespace sandtable::documents
