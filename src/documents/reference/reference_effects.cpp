#include "reference_effects.hpp"

#include "documents/page.hpp"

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
        if (is_working(state)) {
            return {};
        }
        const QString name = render::one_line(state.name).replace('_', ' ');
        const QString to = set.choice.empty() ? at("to") : render::one_line(state.choices.name_of(set.choice));
        if ((!set.number && set.choice.empty()) || (state.type == ValueType::Flag && set.number->constant() == 0)) {
            return Documents::tr("clear “%1”").arg(name);
        }
        return to.isEmpty() ? Documents::tr("mark “%1”").arg(name) : Documents::tr("set %1 to %2").arg(name, to);
    }
    QString operator()(const effect::Add& add) const {
        if (is_working(*ruleset.attributes.find(add.state))) {
            return {};
        }
        const QString amount = at("amount");
        if (add.amount.constant().value_or(0) < 0) {
            return Documents::tr("take %1 from %2").arg(amount.mid(1), named("%1", ruleset.attributes, add.state));
        }
        return Documents::tr("add %1 to %2")
            .arg(amount.isEmpty() ? "1" : amount, named("%1", ruleset.attributes, add.state));
    }
    QString operator()(const effect::Lose& /*lose*/) const { return Documents::tr("lose %1").arg(at("lose")); }
    QString operator()(const effect::Regain& /*regain*/) const { return Documents::tr("regain %1").arg(at("regain")); }
    QString operator()(const effect::Move& move) const {
        words.note_rule({"compulsory_moves", move.because});
        const QString name = named("%1", ruleset.compulsory_moves, move.because);
        return move.distance
                   ? Documents::tr("%1, %2 %3").arg(name, at("distance"), QString::fromLatin1(spelling(move.way)))
                   : name;
    }
    QString operator()(const effect::Owe& owe) const {
        return named(Documents::tr("take the test “%1”"), ruleset.tests, owe.test);
    }
    QString operator()(const effect::Raise& raise) const { return event_in_words(ruleset, raise.event, words); }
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

QString whom_it_strikes(const Effect& effect, const EffectWords& wording) {
    QString whom = QString::fromLatin1(std::visit([](auto each) { return spelling(each); }, effect.on));
    whom.replace('_', ' ');
    if (const QString within = wording.at("within"); !within.isEmpty()) {
        whom = Documents::tr("%1 within %2").arg(whom, within);
    }
    const QString only = wording.words.condition(effect.only, joined(wording.keys, {"only"}));
    return only.isEmpty() ? whom : Documents::tr("%1 (%2)").arg(whom, only);
}

QStringList compulsory_move_words(const Ruleset& ruleset, const CompulsoryMove& move, ReferenceWords& words) {
    const Ids keys{"compulsory_moves", move.id};
    QStringList parts;
    if (const QString distance = words.if_given(joined(keys, {"distance"})); move.distance && !distance.isEmpty()) {
        parts << Documents::tr("%1: %2").arg(QString::fromLatin1(spelling(move.way)), distance);
    }
    if (move.pushes && move.pushes->constant() != 0) {
        parts << with_condition(Documents::tr("pushes a friend in its way"),
                                words.condition(*move.pushes, joined(keys, {"pushes"})));
    }
    if (move.stops == Stops::InContact) {
        parts << Documents::tr("stops against an enemy");
    }
    for (const auto& [event, pattern] : {std::pair(move.blocked, Documents::tr("if blocked, %1")),
                                         std::pair(move.meets, Documents::tr("on meeting an enemy, %1")),
                                         std::pair(move.pushed, Documents::tr("on pushing a friend, %1"))}) {
        if (!event.empty()) {
            parts << pattern.arg(event_in_words(ruleset, event, words));
        }
    }
    return parts;
}

} // namespace

QStringList effects_in_words(const Ruleset& ruleset, const Effects& effects, const Ids& keys, ReferenceWords& words,
                             const std::function<bool(const Effect&)>& left_out) {
    QStringList all;
    for (const Effect& effect : effects) {
        const EffectWords wording{ruleset, words, joined(keys, {effect.id})};
        const bool skipped = words.never(effect.when, joined(wording.keys, {"when"})) || (left_out && left_out(effect));
        QString text = skipped ? QString() : std::visit(wording, effect.does);
        if (text.isEmpty()) {
            continue;
        }
        if (effect.on != decltype(effect.on)(Relation::Self)) {
            text = Documents::tr("%1: %2").arg(whom_it_strikes(effect, wording), text);
        }
        all << with_condition(text, words.condition(effect.when, joined(wording.keys, {"when"})));
    }
    all.removeDuplicates();
    return all;
}

QString event_in_words(const Ruleset& ruleset, const std::string& id, ReferenceWords& words) {
    words.note_rule({"events", id});
    return EffectWords::named(Documents::tr("they %1"), ruleset.events, id);
}

std::vector<QStringList> consequence_rows(const Ruleset& ruleset, ReferenceWords& words) {
    std::vector<QStringList> rows;
    const auto add = [&](const QString& title, const QStringList& parts) {
        if (!parts.isEmpty()) {
            rows.push_back({title, parts.join("; ")});
        }
    };
    for (const CompulsoryMove& move : ruleset.compulsory_moves) {
        if (words.noted_rules().contains({"compulsory_moves", move.id})) {
            add(marked_title(move), compulsory_move_words(ruleset, move, words));
        }
    }
    // Events that only other events raise are left to the rulebook.
    const std::set<Ids> named = words.noted_rules();
    for (const Event& event : ruleset.events) {
        if (named.contains({"events", event.id})) {
            add(EffectWords::named(Documents::tr("They %1"), ruleset.events, event.id),
                effects_in_words(ruleset, event.effects, {"events", event.id, "effects"}, words));
        }
    }
    return rows;
}

} // namespace sandtable::documents
