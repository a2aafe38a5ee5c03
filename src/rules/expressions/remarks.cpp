#include "sandtable/rules/remarks.hpp"
#include "rules/checks/survey.hpp"
#include "rules/layout/formation_legality.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/real_table.hpp"

#include <fmt/format.h>

namespace sandtable::rules {
namespace {

std::optional<Datum> value_of(const PieceScope& scope, const Attribute& attribute, const Record& record) {
    if (const Datum* given = record.find(attribute.id)) {
        return *given;
    }
    if (attribute.is_worded()) {
        return attribute.usual_choice.empty() ? std::nullopt : std::optional<Datum>(attribute.usual_choice);
    }
    try {
        const expr::Value usual = scope.attribute(attribute);
        return usual.known ? std::optional(attribute.nearest(usual.number)) : std::nullopt;
    } catch (const expr::Error&) {
        return std::nullopt; // There is no value to show, and the piece's remarks say why.
    }
}

/// Works out what forms and reports show of a piece, which `check` has no need of. Throws expr::Error.
void try_shown_values(const PieceScope& scope) {
    const Ruleset& ruleset = scope.ruleset();
    for (const Attribute& attribute : ruleset.attributes) {
        if (attribute.held_by(scope.subject()->holder)) {
            std::ignore = scope.attribute(attribute);
        }
    }
    if (scope.unit()) {
        std::ignore = whole_move(scope);
        std::ignore = ruleset.shooting.range.value(scope);
    }
}

/// The cause of a state as it follows the state's name: "attacked in the flank". It is empty where it would only
/// repeat that name, as in "routing (rout)" or "in close combat (enter close combat)".
std::string telling_cause(const Ruleset& ruleset, const Attribute& state, const Since& since) {
    constexpr std::size_t stem_letters = 4;
    const std::string stem = state.name.substr(state.name.rfind(' ') + 1, stem_letters);
    const std::string event = normal_id(since.cause + ' ' + ruleset.events.name_of(since.cause));
    if (since.with.empty() && ('-' + event).find('-' + normal_id(stem)) != std::string::npos) {
        return {};
    }
    const std::string cause = cause_text(ruleset, since);
    return cause.starts_with("are ") || cause.starts_with("have ") ? cause.substr(cause.find(' ') + 1) : cause;
}

} // namespace

const FactValues& facts_of(const Report& report, Subject subject) {
    static const FactValues none;
    if (subject == whole_battle) {
        return none;
    }
    if (subject.holder == Holder::Unit) {
        return report.units[subject.index].facts;
    }
    return subject.holder == Holder::Character ? report.characters[subject.index].facts
                                               : report.side_facts[subject.index];
}

std::vector<Remark> remarks_on(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject subject) {
    const World world(ruleset, battle, report);
    const PieceScope scope(world, subject);
    std::vector<Remark> remarks;
    try {
        for (std::size_t i = 0; i < ruleset.facts.size(); ++i) {
            const Fact& fact = ruleset.facts[i];
            const FactValue found = facts_of(report, subject)[i];
            const Sentence& sentence = found.value != 0 ? fact.says : fact.says_not;
            if (fact.of == subject.holder && found.known && !sentence.parts.empty()) {
                remarks.push_back(
                    {scope.say(sentence), found.assumed ? Citation{Origin::Assumed} : scope.rule_for(i).citation});
            }
        }
        for (const Reminder& reminder : ruleset.reminders) {
            if (subject.holder == Holder::Unit && reminder.when.value(scope).is_true()) {
                remarks.push_back({scope.say(reminder.says), reminder.citation, true});
            }
        }
        try_shown_values(scope);
    } catch (const expr::Error& error) {
        remarks.push_back({messages::rule_failed(battle.name_of(subject), explained(ruleset, error)), {}, true});
    }
    return remarks;
}

std::optional<double> move_allowance(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                     std::size_t unit) {
    const World world(ruleset, battle, report);
    try {
        const auto whole = whole_move(PieceScope(world, {Holder::Unit, unit}));
        return whole ? std::optional(*whole * battle.units[unit]->this_turn.move_left) : std::nullopt;
    } catch (const expr::Error&) {
        return std::nullopt; // There is no value to show, and the piece's remarks say why.
    }
}

std::vector<std::optional<Datum>> attribute_values(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                   Subject subject) {
    const World world(ruleset, battle, report);
    const PieceScope scope(world, subject);
    std::vector<std::optional<Datum>> values;
    for (const Attribute& attribute : ruleset.attributes) {
        values.push_back(attribute.held_by(subject.holder) ? value_of(scope, attribute, battle.record_of(subject))
                                                           : std::nullopt);
    }
    return values;
}

Message attribute_phrase(const Attribute& attribute, const Datum& value) {
    if (value == Datum(true)) {
        return Message::plain(attribute.name);
    }
    const bool numeric = std::holds_alternative<double>(value);
    return (numeric ? messages::named_value : messages::named_choice)(attribute.abbreviation, attribute.phrase(value));
}

std::vector<std::string> describe_stats(const Ruleset& ruleset, const Record& record, LengthUnit unit) {
    std::vector<std::string> phrases;
    for (const Attribute& stat : ruleset.attributes) {
        if (const Datum* value = record.find(stat.id); value && !stat.is_state) {
            phrases.push_back(attribute_phrase(stat, *value).display(unit));
        }
    }
    return phrases;
}

std::vector<std::string> describe_command(const Battle& battle, const Report& report, Subject subject) {
    if (subject.holder != Holder::Unit) {
        return {};
    }
    const Unit& unit = *battle.units[subject.index];
    const UnitReport& entry = report.units[subject.index];
    std::vector<std::string> phrases;
    const auto add_if = [&](bool holds, const Message& phrase) {
        if (holds) {
            phrases.push_back(phrase.display());
        }
    };
    const std::string controller = entry.controller ? battle.characters[*entry.controller]->label() : "";
    add_if(!entry.at, messages::in_reserve());
    add_if(!unit.brigade.empty(), messages::in_brigade(battle.label_of(unit.brigade)));
    add_if(entry.control == Control::Direct, messages::led_by(controller));
    add_if(entry.control == Control::Brigade && unit.brigade.empty(), messages::commanded_by(controller));
    add_if(entry.control == Control::None && entry.at, messages::uncontrolled());
    return phrases;
}

std::vector<std::string> describe_state(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                        Subject subject) {
    std::vector<std::string> phrases = describe_command(battle, report, subject);
    std::ranges::move(describe_condition(ruleset, battle, subject), std::back_inserter(phrases));
    return phrases;
}

std::vector<std::string> describe_condition(const Ruleset& ruleset, const Battle& battle, Subject subject) {
    const Record& record = battle.record_of(subject);
    const Unit* unit = subject.holder == Holder::Unit ? &*battle.units[subject.index] : nullptr;
    std::vector<Message> phrases;
    for (const Attribute& state : ruleset.attributes) {
        const Datum* value =
            state.is_state && (!state.quiet || !state.counter.empty()) ? record.find(state.id) : nullptr;
        if (!value) {
            continue;
        }
        const auto since = record.since.find(state.id);
        const bool has_cause = *value == Datum(true) && since != record.since.end() && !since->second.cause.empty();
        const std::string cause = has_cause ? telling_cause(ruleset, state, since->second) : "";
        phrases.push_back(cause.empty() ? attribute_phrase(state, *value) : messages::state_because(state.name, cause));
        if (unit && state.means == StateMeaning::Disorder && unit->this_turn.reform_completes) {
            phrases.push_back(messages::reforming());
        }
    }
    if (unit && !unit->orders.empty()) {
        phrases.push_back(messages::holds_order(orders_phrase(ruleset, battle, unit->orders)));
    }
    for (const OwedTest& owed : record.owes) {
        phrases.push_back(messages::owes_test(ruleset.tests.name_of(owed.test)));
    }
    if (battle.piece_at(subject) && battle.piece_at(subject)->hidden) {
        phrases.push_back(messages::hidden());
    }
    std::vector<std::string> shown(phrases.size());
    std::ranges::transform(phrases, shown.begin(), [&](const Message& phrase) { return phrase.display(ruleset.unit); });
    return shown;
}

Message orders_phrase(const Ruleset& ruleset, const Battle& battle, const HeldOrders& orders) {
    Message all;
    for (const HeldOrder& held : orders) {
        Message detail;
        if (!held.target.empty()) {
            detail = Message::plain(battle.label_of(held.target));
        } else if (!held.formation.empty()) {
            detail = Message::plain(ruleset.formations.name_of(held.formation));
        } else if (held.degrees != 0) {
            detail = (held.degrees < 0 ? messages::to_the_left
                                       : messages::to_the_right)(format_number(std::abs(held.degrees), 1));
        } else if (held.distance) {
            detail = message_of(Stated{*held.distance});
        }
        const std::string name = ruleset.orders.name_of(held.order);
        Message one = detail.empty() ? Message::plain(name) : messages::order_with(name, detail);
        if (const Order* order = ruleset.orders.find(held.order); order && !order->aimed && !held.target.empty()) {
            const bool fires = std::ranges::any_of(
                order->allows, [&](const std::string& id) { return ruleset.tests.find(id) != nullptr; });
            one = (fires ? messages::order_fired_at : messages::order_and_shot)(name, detail);
        }
        all = all.empty() ? one : messages::one_then_another(all, one);
    }
    return all;
}

std::string counters_of(const Ruleset& ruleset, const Record& record, const FactValues& facts, const Unit* unit) {
    std::string letters;
    std::string longer;
    const auto add = [&](const std::string& counter, const std::string& value) {
        if (counter.size() == 1 && value.empty()) {
            letters += counter;
        } else if (!counter.empty()) {
            longer += ' ' + counter + value;
        }
    };
    for (const Attribute& state : ruleset.attributes) {
        const bool may_show = !state.counter.empty() || !state.choices.empty();
        if (const Datum* value = may_show && record.is_set(state.id) ? record.find(state.id) : nullptr) {
            const std::string text = *value == Datum(true) ? "" : state.phrase(*value).display(ruleset.unit);
            add(state.counter, state.is_worded() ? ':' + text : text);
            if (const auto* word = std::get_if<std::string>(value); word && state.choices.find(*word)) {
                add(state.choices.find(*word)->counter, {});
            }
        }
    }
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (const Fact& fact = ruleset.facts[i]; facts[i].value != 0 && !fact.counter.empty()) {
            add(fact.counter, fact.type == FactType::Number ? format_number(facts[i].value) : "");
        }
    }
    if (unit) {
        for (const HeldOrder& held : unit->orders) {
            if (const Order* order = ruleset.orders.find(held.order); order && !order->counter.empty()) {
                longer += ' ' + order->counter;
            }
        }
    }
    return letters.empty() && !longer.empty() ? longer.substr(1) : letters + longer;
}

Message formation_phrase(const Ruleset& ruleset, const Unit& unit, const Arrangement& arrangement) {
    const Measurements& measurements = arrangement.measurements;
    const Message bases = bases_phrase(ruleset, unit, measurements.count);
    std::vector parts{arrangement.formation ? messages::bases_in_formation(bases, arrangement.formation->name)
                                            : messages::bases_in_no_formation(bases)};
    if (measurements.rows.size() > 1) {
        parts.push_back(messages::in_ranks(measurements.ranks()));
    } else if (measurements.ranks() > 1) {
        parts.push_back(messages::wide_and_deep(measurements.files, measurements.ranks()));
    }
    if (measurements.open) {
        parts.push_back(messages::open_order());
    }
    if (measurements.skirmishers > 0) {
        parts.push_back(messages::skirmishing_ahead(measurements.skirmishers));
    }
    if (const GunState* gun = gun_state_of(ruleset, unit)) {
        parts.push_back(Message::plain(gun->name));
    }
    return message_of(MessageList{Join::Commas, std::move(parts)});
}

} // namespace sandtable::rules
