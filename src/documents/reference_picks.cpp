#include "reference_picks.hpp"

#include "page.hpp"

namespace sandtable::documents {
namespace {

/// What one effect does, in a few words.
struct EffectWords {
    const Ruleset& ruleset;
    ReferenceWords& words;
    Ids keys;

    [[nodiscard]] QString at(const char* key) const { return words.if_given(joined(keys, {key})); }
    template <class T>
    static QString named(const QString& pattern, const Catalogue<T>& entries, const std::string& id) {
        return pattern.arg(render::one_line(entries.name_of(id)).replace('_', ' '));
    }

    QString operator()(const effect::Set& set) const {
        const Attribute& state = *ruleset.attributes.find(set.state);
        if (state.working && state.counter.empty()) {
            return {}; // The players never see it.
        }
        const QString name = render::one_line(state.name).replace('_', ' ');
        const QString to = set.choice.empty() ? at("to") : render::one_line(state.choices.name_of(set.choice));
        if ((!set.number && set.choice.empty()) || (state.type == ValueType::Flag && set.number->constant() == 0)) {
            return Documents::tr("clear “%1”").arg(name);
        }
        return to.isEmpty() ? Documents::tr("mark “%1”").arg(name) : Documents::tr("set %1 to %2").arg(name, to);
    }
    QString operator()(const effect::Add& add) const {
        const QString amount = at("amount");
        return Documents::tr("add %1 to %2")
            .arg(amount.isEmpty() ? "1" : amount, named("%1", ruleset.attributes, add.state));
    }
    QString operator()(const effect::Lose& /*lose*/) const { return Documents::tr("lose %1").arg(at("lose")); }
    QString operator()(const effect::Regain& /*regain*/) const { return Documents::tr("regain %1").arg(at("regain")); }
    QString operator()(const effect::Move& move) const {
        const QString name = named("%1", ruleset.compulsory_moves, move.because);
        return move.distance
                   ? Documents::tr("%1, %2 %3").arg(name, at("distance"), QString::fromLatin1(spelling(move.way)))
                   : name;
    }
    QString operator()(const effect::Owe& owe) const {
        return named(Documents::tr("take the test “%1”"), ruleset.tests, owe.test);
    }
    QString operator()(const effect::Raise& raise) const {
        return named(Documents::tr("they %1"), ruleset.events, raise.event);
    }
    QString operator()(const effect::Say& /*say*/) const { return {}; }
    QString operator()(const effect::Give& give) const {
        if (give.order.empty()) {
            return give.by_choice ? Documents::tr("may change its orders") : Documents::tr("loses its orders");
        }
        return named(Documents::tr("take the order %1"), ruleset.orders, give.order);
    }
    QString operator()(const effect::Form& form) const {
        return named(Documents::tr("form %1"), ruleset.formations, form.formation);
    }
    QString operator()(const effect::Turn& turn) const {
        return turn.way ? Documents::tr("face %1").arg(QString::fromLatin1(spelling(*turn.way)))
                        : Documents::tr("turn by %1 degrees").arg(at("turn"));
    }
    QString operator()(const effect::Ask& ask) const {
        return ask.pick.is_card ? named(Documents::tr("draw from “%1”"), ruleset.decks, ask.pick.id)
                                : named(Documents::tr("choose “%1”"), ruleset.choices, ask.pick.id);
    }
    QString operator()(const effect::Shuffle& shuffle) const {
        return named(Documents::tr("shuffle “%1”"), ruleset.decks, shuffle.deck);
    }
    QString operator()(const effect::Activate& /*activate*/) const { return Documents::tr("has its go"); }
    QString operator()(const effect::GoFirst& /*first*/) const { return Documents::tr("its side goes first"); }
    QString operator()(const effect::End& end) const {
        return QStringList{Documents::tr("the phase ends"), Documents::tr("the side's turn ends"),
                           Documents::tr("the turn ends"), Documents::tr("the battle ends")}
            .at(static_cast<qsizetype>(end.span));
    }
};

QStringList effects_in_words(const Ruleset& ruleset, const Effects& effects, const Ids& owner, ReferenceWords& words) {
    QStringList all;
    for (const Effect& effect : effects) {
        const EffectWords wording{ruleset, words, joined(owner, {"effects", effect.id})};
        QString text = std::visit(wording, effect.does);
        if (text.isEmpty()) {
            continue;
        }
        if (effect.on != decltype(effect.on)(Relation::Self)) {
            const auto whom = std::visit([](auto each) { return spelling(each); }, effect.on);
            text = Documents::tr("%1: %2").arg(QString::fromLatin1(whom).replace('_', ' '), text);
        }
        for (const auto& [key, pattern] :
             {std::pair("within", Documents::tr("%1, within %2")),
              std::pair("only", Documents::tr("%1, only those %2")), std::pair("when", Documents::tr("%1, if %2"))}) {
            text = wording.at(key).isEmpty() ? text : pattern.arg(text, wording.at(key));
        }
        all << text;
    }
    return all;
}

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
        QStringList does = effects_in_words(ruleset, card.effects, keys, words);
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
        QStringList does = effects_in_words(ruleset, option.effects, keys, words);
        if (!option.test.empty()) {
            does.prepend(EffectWords{ruleset, words, keys}(effect::Owe{option.test}));
        }
        const QStringList titles{"%1", Documents::tr("%1, naming an enemy"), Documents::tr("%1, naming a friend")};
        const QString when = words.if_given(joined(keys, {"when"}));
        rows.push_back({titles.at(static_cast<qsizetype>(option.target)).arg(marked_title(option)),
                        when.isEmpty() ? Documents::tr("always") : Documents::tr("if %1").arg(when), does.join("; ")});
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
