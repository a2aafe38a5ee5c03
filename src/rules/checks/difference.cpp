#include "sandtable/rules/difference.hpp"

#include "sandtable/model/messages/checks.hpp"
#include "sandtable/rules/check.hpp"
#include "survey.hpp"

#include <unordered_map>

namespace sandtable::rules {
namespace {

using Differences = std::vector<Difference>;

void compare_findings(Differences& all, const Report& before, const Report& after) {
    std::unordered_map<std::string, const Finding*> unmatched;
    for (const Finding& finding : before.findings) {
        unmatched.emplace(finding.key(), &finding);
    }
    const auto add = [&](Difference::Kind kind, const Finding& finding, Message message) {
        all.push_back({kind, std::string(finding.code), finding.subjects, std::move(message)});
    };

    for (const Finding& finding : after.findings) {
        const auto old = unmatched.extract(finding.key());
        if (!old) {
            add(Difference::Kind::Appears, finding, finding.message);
        } else if (old.mapped()->message != finding.message) {
            add(Difference::Kind::Changes, finding, messages::finding_changes(finding.message, old.mapped()->message));
        }
    }
    for (const Finding& finding : before.findings) {
        if (unmatched.contains(finding.key())) {
            add(Difference::Kind::Vanishes, finding, finding.message);
        }
    }
}

/// Something said of a unit: a fact, its control or its layout.
struct Statement {
    std::string id;
    Message name;
    Message value;
};

Message control_phrase(const Battle& battle, const UnitReport& entry) {
    if (!entry.controller) {
        return messages::no_control();
    }
    const Character& leader = *battle.characters[*entry.controller];
    return entry.control == Control::Direct ? messages::direct_under(leader) : messages::brigade_under(leader);
}

std::vector<Statement> statements_on(const Game& game, const Report& report, const Surroundings& around,
                                     std::size_t unit) {
    const UnitReport& entry = report.units[unit];
    const Size size = entry.measurements.size;
    std::vector<Statement> all{
        {"layout", messages::layout_noun(),
         messages::layout_and_size(formation_phrase(*game.ruleset, *game.battle.units[unit], entry),
                                   Measured{size.width}, Measured{size.depth})}};
    if (entry.control) {
        all.push_back({"control", messages::control_noun(), control_phrase(game.battle, entry)});
    }
    try {
        const UnitScope scope(*game.ruleset, *game.battle.units[unit], entry.formation, entry.measurements,
                              situation_of(*game.ruleset, game.battle, report, around, unit));
        if (const double allowance = game.ruleset->movement.allowance(scope); allowance > 0) {
            all.push_back({"move allowance", messages::allowance_noun(), message_of(Measured{allowance})});
        }
    } catch (const expr::Error&) {
        all.push_back({"move allowance", messages::allowance_noun(), messages::not_a_number()});
    }
    for (std::size_t i = 0; i < entry.facts.size(); ++i) {
        const Fact& fact = game.ruleset->facts[i];
        const double value = entry.facts[i].value;
        all.push_back({fact.id, Message::plain(fact.name),
                       fact.type == FactType::Length    ? message_of(Measured{value})
                       : fact.type == FactType::Boolean ? (value != 0 ? messages::yes() : messages::no())
                                                        : Message::plain(format_number(value, 4))});
    }
    return all;
}

void compare_statements(Differences& all, const Unit& unit, std::vector<Statement> before,
                        const std::vector<Statement>& after) {
    const auto add = [&](Difference::Kind kind, const Statement& statement, const Message& sentence) {
        all.push_back({kind, statement.id, {unit.id}, sentence});
    };
    for (const Statement& now : after) {
        const auto old = std::ranges::find(before, now.id, &Statement::id);
        if (old == before.end()) {
            add(Difference::Kind::Appears, now, messages::value_appears(unit, now.name, now.value));
            continue;
        }
        if (old->value != now.value) {
            add(Difference::Kind::Changes, now, messages::value_changes(unit, now.name, old->value, now.value));
        }
        before.erase(old);
    }
    for (const Statement& old : before) {
        add(Difference::Kind::Vanishes, old, messages::value_vanishes(unit, old.name, old.value));
    }
}

} // namespace

std::vector<Difference> differences(const Game& before, const Game& after) {
    const Report was = check(*before.ruleset, before.battle);
    const Report is = check(*after.ruleset, after.battle);
    Differences all;
    compare_findings(all, was, is);
    const Surroundings around_was(before.battle, was);
    const Surroundings around_is(after.battle, is);
    std::unordered_map<std::string_view, std::size_t> earlier;
    for (std::size_t i = 0; i < before.battle.units.size(); ++i) {
        earlier.emplace(before.battle.units[i]->id, i);
    }
    for (std::size_t i = 0; i < after.battle.units.size(); ++i) {
        const Unit& unit = *after.battle.units[i];
        if (const auto old = earlier.find(unit.id); old != earlier.end()) {
            compare_statements(all, unit, statements_on(before, was, around_was, old->second),
                               statements_on(after, is, around_is, i));
        }
    }
    return all;
}

} // namespace sandtable::rules
