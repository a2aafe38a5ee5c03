#include "sandtable/rules/umpiring.hpp"

#include "reform.hpp"
#include "rules/layout/formation_legality.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/remarks.hpp"

#include <set>

namespace sandtable::rules {
namespace {

constexpr std::string_view order_test_fact = "order_test";

Message disorder_summary(const Ruleset& ruleset, const Unit& unit) {
    const Since why = disordered_since(ruleset, unit);
    Message since = messages::disordered_since(unit, why.turn, cause_text(ruleset, why));
    if (why.cause.empty()) {
        since = why.turn == 0 ? messages::disordered_from_start(unit) : messages::disordered_in_turn(unit, why.turn);
    }
    if (const Attribute* rout = ruleset.state_meaning(StateMeaning::Rout, unit.record);
        rout || unit.this_turn.reform_completes) {
        return messages::two_clauses(since, rout ? Message::plain(rout->name) : messages::reforming());
    }
    return since;
}

Message move_summary(const Unit& unit, std::optional<double> whole) {
    const TurnState& turn = unit.this_turn;
    if (turn.move_left <= 0 && turn.distance == 0) {
        return messages::has_no_move(unit);
    }
    const double allowed = whole.value_or(0) * turn.move_left;
    if (!whole && turn.distance == 0 && turn.move_left < 1) {
        return messages::share_left(unit, format_number(100 * turn.move_left));
    }
    if (whole) {
        return messages::moved_of(unit, Measured{turn.spent(), allowed}, Stated{allowed});
    }
    return turn.move_left < 1
               ? messages::moved_with_share(unit, Measured{turn.distance}, format_number(100 * turn.move_left))
               : messages::moved(unit, Measured{turn.distance});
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
    const World world(ruleset, battle, report);
    // In the sequence of play the tests are owed, and ticked off.
    const Fact* order_test = battle.stage ? nullptr : ruleset.facts.match(order_test_fact);
    TurnLists lists;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Unit& unit = *battle.units[i];
        if (!unit.on_table()) {
            continue;
        }
        if (order_test && report.units[i].facts[order_test - ruleset.facts.data()].value != 0) {
            lists.order_tests.push_back({i, Message::plain(unit.label())});
        }
        if (is_disordered(ruleset, unit)) {
            lists.disordered.push_back({i, disorder_summary(ruleset, unit)});
        }
        try {
            const PieceScope scope(world, {Holder::Unit, i});
            if (is_disordered(ruleset, unit) && ruleset.reform && !reform_objection(scope)) {
                lists.may_reform.push_back({i, Message::plain(unit.label())});
            }
            if (unit.this_turn.moved || unit.this_turn.move_left < 1) {
                lists.moved.push_back({i, move_summary(unit, whole_move(scope))});
            }
        } catch (const expr::Error& error) {
            lists.problems.push_back({i, rule_failure(ruleset, unit, error).message});
        }
    }
    return lists;
}

std::optional<Refusal> why_not_reform(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                      std::size_t unit) {
    if (!ruleset.reform) {
        return Refusal{messages::no_reforming(ruleset.name)};
    }
    const World world(ruleset, battle, report);
    try {
        return reform_objection(PieceScope(world, {Holder::Unit, unit}));
    } catch (const expr::Error& error) {
        return Refusal{rule_failure(ruleset, *battle.units[unit], error).message};
    }
}

Answer may_form(const Ruleset& ruleset, const Unit& unit) {
    const Arrangement laid = arrange(ruleset, unit, ruleset.tolerance);
    if (const Finding* fault = laid.fault()) {
        return {false, fault->message, fault->citation};
    }
    if (!laid.formation || !ruleset.types.find(unit.type)) {
        return {false, messages::no_such_troops(ruleset.name)};
    }
    Answer answer{true, messages::may_stand(unit, formation_phrase(ruleset, unit, laid)), laid.formation->citation};
    try {
        for (const Finding& warning :
             laid.made ? formation_warnings(unit, *laid.formation, {ruleset, unit, laid.formation, laid.measurements})
                       : laid.findings) {
            answer.reason = answer.reason.then(warning.message);
        }
    } catch (const expr::Error& error) {
        return {false, rule_failure(ruleset, unit, error).message};
    }
    return answer;
}

std::optional<Answer> may_brigade(const Ruleset& ruleset, const Character& character, const Unit& unit) {
    if (!ruleset.brigade) {
        return std::nullopt;
    }
    return answer_to(brigade_objection(ruleset, character, unit), messages::will_follow(unit, character),
                     leadership_citation(ruleset, unit, ruleset.brigade->citation));
}

std::optional<Answer> may_direct(const Ruleset& ruleset, const Character& character, const Unit& unit) {
    if (!ruleset.direct) {
        return std::nullopt;
    }
    return answer_to(direct_objection(ruleset, character, unit), messages::accept_control(unit, character),
                     leadership_citation(ruleset, unit, ruleset.direct->citation));
}

} // namespace sandtable::rules
