#include "sandtable/rules/umpiring.hpp"

#include "rules/actions/step.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

#include <set>

namespace sandtable::rules {
namespace {

constexpr std::string_view order_test_fact = "order_test";

UnitScope scope_in(const Ruleset& ruleset, const Battle& battle, const Report& report, const Surroundings& around,
                   std::size_t unit) {
    return {ruleset, *battle.units[unit], report.units[unit].formation, report.units[unit].measurements,
            situation_of(ruleset, battle, report, around, unit)};
}

Message disorder_story(const Ruleset& ruleset, const Unit& unit) {
    Message story = unit.disorder_cause.empty() ? Message::of(unit.label(), ", from the start")
                                                : Message::of(unit.label(), ", since turn ", unit.disorder_turn,
                                                              ": they ", ruleset.events.name_of(unit.disorder_cause));
    story.add(unit.routing ? "; routing" : unit.this_turn.reform_completes ? "; reforming" : "");
    return story;
}

Message move_story(const Unit& unit, double whole_move) {
    const TurnState& turn = unit.this_turn;
    if (turn.move_left <= 0 && turn.distance == 0) {
        return Message::of(unit.label(), ": no move left");
    }
    const double allowed = whole_move * turn.move_left;
    if (allowed <= 0 && turn.distance == 0 && turn.move_left < 1) {
        return Message::of(unit.label(), ": ", format_number(100 * turn.move_left), "% of a move left");
    }
    if (allowed > 0) {
        return Message::of(unit.label(), ": ", Measured{turn.distance, allowed}, " of ", Stated{allowed});
    }
    return Message::of(unit.label(), ": ", Measured{turn.distance},
                       turn.move_left < 1 ? ", with " + format_number(100 * turn.move_left) + "% of a move" : "");
}

Answer answer_to(const std::optional<Finding>& objection, Message yes, const Citation& citation) {
    return objection ? Answer{false, objection->message, objection->citation} : Answer{true, std::move(yes), citation};
}

Citation leadership_citation(const Ruleset& ruleset, const Unit& unit, const Citation& otherwise) {
    const Race* race = ruleset.races.find(unit.race);
    return race ? race->citation : otherwise;
}

} // namespace

TurnLists turn_lists(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    const Surroundings around(battle, report);
    const Fact* order_test = ruleset.facts.match(order_test_fact);
    TurnLists lists{.has_order_tests = order_test != nullptr};
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Unit& unit = *battle.units[i];
        if (!unit.on_table()) {
            continue;
        }
        if (order_test && report.units[i].facts[order_test - ruleset.facts.data()].value != 0) {
            lists.order_tests.push_back({i, Message::of(unit.label())});
        }
        if (unit.disordered) {
            lists.disordered.push_back({i, disorder_story(ruleset, unit)});
        }
        try {
            const UnitScope scope = scope_in(ruleset, battle, report, around, i);
            if (unit.disordered && ruleset.reform && !reform_objection(unit, scope, *ruleset.reform)) {
                lists.may_reform.push_back({i, Message::of(unit.label())});
            }
            if (unit.this_turn.moved || unit.this_turn.move_left < 1) {
                lists.moved.push_back({i, move_story(unit, ruleset.movement.allowance(scope))});
            }
        } catch (const expr::Error&) {
            continue; // What the ruleset cannot judge is refused, with the reason, when it is tried.
        }
    }
    return lists;
}

std::optional<Refusal> why_not_reform(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                      std::size_t unit) {
    if (!ruleset.reform) {
        return Refusal{Message::of(ruleset.name, " has no rules for reforming.")};
    }
    const Surroundings around(battle, report);
    try {
        return reform_objection(*battle.units[unit], scope_in(ruleset, battle, report, around, unit), *ruleset.reform);
    } catch (const expr::Error& error) {
        return Refusal{rule_failure(*battle.units[unit], error).message};
    }
}

Answer may_form(const Ruleset& ruleset, const Unit& unit) {
    const Arrangement laid = arrange(ruleset, unit, ruleset.tolerance);
    if (const Finding* fault = laid.fault()) {
        return {false, fault->message, fault->citation};
    }
    if (!laid.formation || !ruleset.types.find(unit.type)) {
        return {false, Message::of(ruleset.name, " has no such formation or troops.")};
    }
    Answer answer{true, Message::of(unit.label(), " may stand as ", describe_formation(ruleset, unit, laid), "."),
                  laid.formation->citation};
    for (const Finding& warning : laid.findings) {
        answer.reason.add(Message::of(" ", warning.message));
    }
    return answer;
}

std::optional<Answer> may_brigade(const Ruleset& ruleset, const Character& character, const Unit& unit) {
    if (!ruleset.brigade) {
        return std::nullopt;
    }
    return answer_to(brigade_objection(ruleset, character, unit),
                     Message::of(unit.label(), " will follow ", character.label(), " in a brigade."),
                     leadership_citation(ruleset, unit, ruleset.brigade->citation));
}

std::optional<Answer> may_direct(const Ruleset& ruleset, const Character& character, const Unit& unit) {
    if (!ruleset.direct) {
        return std::nullopt;
    }
    return answer_to(direct_objection(ruleset, character, unit),
                     Message::of(unit.label(), " accept the direct control of ", character.label(), "."),
                     leadership_citation(ruleset, unit, ruleset.direct->citation));
}

Battle as_players_see(const Battle& battle) {
    Battle seen = battle;
    std::set<std::string, std::less<>> gone;
    for (const auto& unit : battle.units) {
        if (unit->hidden) {
            gone.insert(unit->id);
        }
    }
    for (const auto& character : battle.characters) {
        if (character->hidden || (character->joined() && gone.contains(character->leads))) {
            gone.insert(character->id);
        }
    }
    std::erase_if(seen.units, [&](const auto& unit) { return gone.contains(unit->id); });
    std::erase_if(seen.characters, [&](const auto& character) { return gone.contains(character->id); });
    for (auto& unit : seen.units) {
        if (gone.contains(unit->brigade)) {
            unit.edit().brigade.clear();
        }
    }
    for (auto& character : seen.characters) {
        if (gone.contains(character->leads)) {
            character.edit().leads.clear();
        }
    }
    const auto is_hidden = [&](const Anchor& end) {
        return std::holds_alternative<std::string>(end) && gone.contains(std::get<std::string>(end));
    };
    std::erase_if(seen.measures, [&](const PinnedMeasure& each) { return is_hidden(each.from) || is_hidden(each.to); });
    seen.pictures.resize(gone.empty() ? seen.pictures.size() : 0); // A photograph may show what is hidden.
    seen.log = Log{};
    seen.past_turns.clear();
    return seen;
}

Battle replayed(const Battle& battle, std::size_t past_turn) {
    const TurnRecord& record = *battle.past_turns.at(past_turn);
    Battle then = battle;
    static_cast<Forces&>(then) = static_cast<const Forces&>(record);
    then.turn = record.turn;
    then.log = record.log;
    then.measures.clear();
    then.past_turns.resize(past_turn);
    return then;
}

} // namespace sandtable::rules
