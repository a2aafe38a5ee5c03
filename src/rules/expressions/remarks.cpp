#include "rules/checks/survey.hpp"
#include "rules/layout/formation_legality.hpp"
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
    const auto add_if = [&](bool holds, std::string phrase) {
        if (holds) {
            phrases.push_back(std::move(phrase));
        }
    };
    const std::string controller = entry.controller ? battle.characters[*entry.controller]->label() : "";
    add_if(!entry.at, "in reserve");
    add_if(!state.brigade.empty(), "in " + possessive(battle.label_of(state.brigade)) + " brigade");
    add_if(entry.control == Control::Direct, "led by " + controller);
    add_if(entry.control == Control::Brigade && state.brigade.empty(), "in command of " + controller);
    add_if(entry.control == Control::None && entry.at, "under no control");
    add_if(state.disordered,
           "disordered" +
               (state.disorder_cause.empty() ? "" : " (" + ruleset.events.name_of(state.disorder_cause) + ")"));
    add_if(state.this_turn.reform_completes.has_value(), "reforming");
    add_if(state.routing, "routing");
    add_if(state.engaged, "in close combat");
    add_if(state.hidden, "hidden");
    return phrases;
}

std::string describe_formation(const Ruleset& ruleset, const Unit& unit, const Arrangement& arrangement) {
    const Measurements& measurements = arrangement.measurements;
    std::string text = counted(measurements.count, count_word(ruleset, unit));
    text += arrangement.formation ? " in " + arrangement.formation->name : " in no known formation";
    if (measurements.ranks() > 1) {
        text += fmt::format(", {} wide and {} deep", measurements.files, measurements.ranks());
    }
    if (measurements.open) {
        text += ", open order";
    }
    if (measurements.skirmishers > 0) {
        text += fmt::format(", {} skirmishing ahead", measurements.skirmishers);
    }
    if (const GunState* gun = gun_state_of(ruleset, unit)) {
        text += ", " + gun->name;
    }
    return text;
}

} // namespace sandtable::rules
