#include "rules/checks/survey.hpp"
#include "rules/layout/formation_legality.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/rules/check.hpp"

#include <fmt/format.h>

namespace sandtable::rules {
namespace {

/// Asks something of the ruleset about one unit of a report. `check` has already reported an expression that fails.
template <class Answer, class Question>
Answer ask_about(const Ruleset& ruleset, const Battle& battle, const Report& report, std::size_t unit,
                 const Question& question) {
    const Surroundings around(battle, report);
    const UnitReport& entry = report.units[unit];
    try {
        return question(UnitScope(ruleset, *battle.units[unit], entry.formation, entry.measurements,
                                  situation_of(ruleset, battle, report, around, unit)));
    } catch (const expr::Error&) {
        return {};
    }
}

} // namespace

std::vector<Remark> remarks_on(const Ruleset& ruleset, const Battle& battle, const Report& report, std::size_t unit) {
    return ask_about<std::vector<Remark>>(ruleset, battle, report, unit, [&](const UnitScope& scope) {
        std::vector<Remark> remarks;
        for (std::size_t i = 0; i < ruleset.facts.size(); ++i) {
            const FactValue fact = report.units[unit].facts[i];
            Remark remark{scope.say(fact.value != 0 ? ruleset.facts[i].says : ruleset.facts[i].says_not),
                          scope.rule_for(i).citation};
            if (fact.assumed) {
                remark.citation = {Origin::Assumed};
            }
            if (!remark.message.empty()) {
                remarks.push_back(std::move(remark));
            }
        }
        for (const Reminder& reminder : ruleset.reminders) {
            if (reminder.when.holds(scope)) {
                remarks.push_back({scope.say(reminder.says), reminder.citation, true});
            }
        }
        return remarks;
    });
}

std::optional<double> move_allowance(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                     std::size_t unit) {
    return ask_about<std::optional<double>>(ruleset, battle, report, unit, [&](const UnitScope& scope) {
        const double whole = ruleset.movement.allowance(scope);
        return whole > 0 ? std::optional(whole * battle.units[unit]->this_turn.move_left) : std::nullopt;
    });
}

std::vector<std::string> describe_state(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                        std::size_t unit) {
    const Unit& state = *battle.units[unit];
    const UnitReport& entry = report.units[unit];
    std::vector<std::string> phrases;
    const auto add_if = [&](bool holds, const Message& phrase) {
        if (holds) {
            phrases.push_back(phrase.display());
        }
    };
    const std::string controller = entry.controller ? battle.characters[*entry.controller]->label() : "";
    add_if(!entry.at, messages::in_reserve());
    add_if(!state.brigade.empty(), messages::in_brigade(battle.label_of(state.brigade)));
    add_if(entry.control == Control::Direct, messages::led_by(controller));
    add_if(entry.control == Control::Brigade && state.brigade.empty(), messages::commanded_by(controller));
    add_if(entry.control == Control::None && entry.at, messages::uncontrolled());
    add_if(state.disordered, state.disorder_cause.empty()
                                 ? messages::disordered()
                                 : messages::disordered_by(ruleset.events.name_of(state.disorder_cause)));
    add_if(state.this_turn.reform_completes.has_value(), messages::reforming());
    add_if(state.routing, messages::routing());
    add_if(state.engaged, messages::engaged());
    add_if(state.hidden, messages::hidden());
    return phrases;
}

Message formation_phrase(const Ruleset& ruleset, const Unit& unit, const Arrangement& arrangement) {
    const Measurements& measurements = arrangement.measurements;
    const Message bases = bases_phrase(ruleset, unit, measurements.count);
    std::vector parts{arrangement.formation ? messages::bases_in_formation(bases, arrangement.formation->name)
                                            : messages::bases_in_no_formation(bases)};
    if (measurements.ranks() > 1) {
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
