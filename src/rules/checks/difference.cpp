#include "sandtable/rules/difference.hpp"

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
    const auto words_of = [](const Finding& finding) { return finding.message.text(LengthUnit::Millimetre); };
    for (const Finding& finding : after.findings) {
        const auto old = unmatched.extract(finding.key());
        if (!old) {
            add(Difference::Kind::Appears, finding, finding.message);
        } else if (words_of(*old.mapped()) != words_of(finding)) {
            add(Difference::Kind::Changes, finding, Message::of(finding.message, " Before: ", old.mapped()->message));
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
    std::string name;
    Message value;
};

std::vector<Statement> statements_on(const Game& game, const Report& report, const Surroundings& around,
                                     std::size_t unit) {
    const UnitReport& entry = report.units[unit];
    const Size size = entry.measurements.size;
    std::vector<Statement> all{{"layout", "layout",
                                Message::of(describe_formation(*game.ruleset, *game.battle.units[unit], entry), " (",
                                            Measured{size.width}, " by ", Measured{size.depth}, ")")}};
    if (entry.control) {
        all.push_back(
            {"control", "control",
             Message::of(spelling(*entry.control),
                         entry.controller ? " under " + game.battle.characters[*entry.controller]->label() : "")});
    }
    try {
        const UnitScope scope(*game.ruleset, *game.battle.units[unit], entry.formation, entry.measurements,
                              situation_of(*game.ruleset, game.battle, report, around, unit));
        if (const double allowance = game.ruleset->movement.allowance(scope); allowance > 0) {
            all.push_back({"move allowance", "move allowance", Message::of(Measured{allowance})});
        }
    } catch (const expr::Error&) {
        all.push_back({"move allowance", "move allowance", Message::of("not a number")});
    }
    for (std::size_t i = 0; i < entry.facts.size(); ++i) {
        const Fact& fact = game.ruleset->facts[i];
        const double value = entry.facts[i].value;
        all.push_back({fact.id, fact.name,
                       fact.type == FactType::Length    ? Message::of(Measured{value})
                       : fact.type == FactType::Boolean ? Message::of(value != 0 ? "yes" : "no")
                                                        : Message::of(format_number(value, 4))});
    }
    return all;
}

void compare_statements(Differences& all, const Unit& unit, std::vector<Statement> before,
                        const std::vector<Statement>& after) {
    const auto add = [&](Difference::Kind kind, const Statement& statement, const Message& rest) {
        all.push_back({kind, statement.id, {unit.id}, Message::of(unit.label(), ": ", statement.name, rest, ".")});
    };
    for (const Statement& now : after) {
        const auto old = std::ranges::find(before, now.id, &Statement::id);
        if (old == before.end()) {
            add(Difference::Kind::Appears, now, Message::of(" is ", now.value));
            continue;
        }
        if (old->value.text(LengthUnit::Millimetre) != now.value.text(LengthUnit::Millimetre)) {
            add(Difference::Kind::Changes, now, Message::of(" goes from ", old->value, " to ", now.value));
        }
        before.erase(old);
    }
    for (const Statement& old : before) {
        add(Difference::Kind::Vanishes, old, Message::of(" was ", old.value));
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
