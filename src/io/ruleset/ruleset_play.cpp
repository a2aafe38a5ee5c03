// The sections of a ruleset file that say what happens in a battle.
#include "ruleset_terms.hpp"
#include "sandtable/expr/dice.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

std::optional<expr::Expression> if_given(Terms& terms, const Field& field) {
    return field ? std::optional(terms.expression(field)) : std::nullopt;
}

void read_event(Terms& terms, Fields& keys, Event& event) {
    event.of = keys["of"].choice<Holder>();
    event.circumstances = terms.circumstances(keys["circumstances"]);
    event.from_table = keys["from_table"].boolean();
    event.mutual = keys["mutual"].boolean();
    event.is_charge = keys["is_charge"].boolean();
    if (event.of != Holder::Unit && (event.from_table || event.mutual || event.is_charge)) {
        keys.fail(R"(only an event of units can have "from_table", "mutual" or "is_charge")");
    }
    event.allow = terms.conditions(keys["allow"], event.citation);
    event.effects = read_effects(terms, keys["effects"], event.citation);
}

void read_result(Terms& terms, Fields& keys, TestResult& result) {
    result.when = if_given(terms, keys["when"]);
    result.at_least = if_given(terms, keys["at_least"]);
    result.at_most = if_given(terms, keys["at_most"]);
    result.again = terms.expression(keys["again"]);
    result.effects = read_effects(terms, keys["effects"], result.citation);
}

void read_test(Terms& terms, Fields& keys, Test& test) {
    test.of = keys["of"].choice<Holder>();
    test.target = keys["target"].choice<TestTarget>();
    test.allow = terms.conditions(keys["allow"], test.citation);
    test.dice = keys["dice"].text();
    if (!test.dice.empty() && !expr::Dice::parse(test.dice)) {
        keys["dice"].fail(fmt::format(
            R"(cannot read "{:.40}" as dice; write such as 2d6, 1d6-1d6 or d10+2, with at most {} dice of 2 to {} sides)",
            test.dice, expr::Dice::most_dice, expr::Dice::most_sides));
    }
    test.times = terms.expression(keys["times"], 1);
    test.score = if_given(terms, keys["score"]);
    if (const Attribute* level = terms.attribute(keys["level"])) {
        test.level = level->id;
        if (level->is_worded() || level->type == ValueType::Flag) {
            keys["level"].fail("this is added to the total, so it must be a number");
        }
    }
    test.modifiers =
        Terms::catalogue<TestModifier>(keys["modifiers"], test.citation, [&](Fields& own, TestModifier& modifier) {
            const Field value = own.need("value");
            modifier.value = value && value.json().as<double>() ? expr::Expression(value.whole(-limits::whole_number))
                                                                : terms.expression(value);
            modifier.when = if_given(terms, own["when"]);
            if (!modifier.when && !modifier.value.symbols().empty()) {
                modifier.when = modifier.value;
            }
        });
    test.results = Terms::catalogue<TestResult>(
        keys["results"], test.citation, [&](Fields& own, TestResult& result) { read_result(terms, own, result); });
    test.effects = read_effects(terms, keys["effects"], test.citation);
}

void read_reform(Terms& terms, Fields& keys, ReformRules& reform, const Ruleset& ruleset) {
    const Field named = keys["test"];
    reform.test = named ? terms.reference(named, "tests") : ruleset.usual_test;
    if (const Field pass = named ? keys.need("pass") : keys["pass"]) {
        reform.pass = pass.whole(-limits::whole_number);
        const Test* test = ruleset.tests.find(reform.test);
        if (test ? test->of != Holder::Unit : !named && !terms.is_unreadable("tests")) {
            pass.fail("a total to pass needs the ruleset to have a \"test\" that units take");
        }
    }
    reform.circumstances = terms.circumstances(keys["circumstances"]);
    reform.require = terms.conditions(keys["require"], reform.citation);
    reform.ways = Terms::catalogue<ReformWay>(keys["ways"], reform.citation, [&](Fields& own, ReformWay& way) {
        way.when = terms.expression(own["when"], 1);
        way.move_left = own["move_left"].number(0, 1);
        way.completes = own["completes"].choice<Moment>();
    });
}

void read_losses(Terms& terms, Fields& keys, LossRules& losses) {
    const Citation citation = Terms::citation(keys);
    if (keys["when"] || keys["raises"]) {
        losses.when = terms.expression(keys.need("when"));
        losses.raises = terms.reference(keys.need("raises"), "events");
    }
    losses.destroyed = read_effects(terms, keys["destroyed"], citation);
    losses.killed = read_effects(terms, keys["killed"], citation);
}

Ids read_allows(Terms& terms, const Field& field) {
    Ids known = all_spellings<Activity>();
    for (const char* collection : {"events", "tests"}) {
        std::ranges::copy(terms.ids(collection), std::back_inserter(known));
    }
    Ids allowed;
    for (const Field& item : field.items(most_entries)) {
        allowed.push_back(terms.one_of(item, "action, event or test", known, {"events", "tests"}));
    }
    return allowed;
}

void read_owed_tests(Terms& terms, const Field& field, Phase& phase) {
    if (field && field.json().as<Json::Array>()) {
        for (std::string& test : terms.references(field, "tests")) {
            phase.owes.emplace_back(std::move(test), expr::Expression(1));
        }
        return;
    }
    for (const auto& [written, when] : field.members()) {
        const std::string test = only_match(written, terms.ids("tests"));
        if (!has(terms.ids("tests"), test) && !terms.is_unreadable("tests")) {
            when.fail(unknown_name("test", test, terms.ids("tests")));
        }
        phase.owes.emplace_back(test, terms.expression(when));
    }
}

void read_phase(Terms& terms, Fields& keys, Phase& phase, Turns turns) {
    phase.sides = turns == Turns::Alternate ? Actors::Active : Actors::Together;
    keys.set("sides", phase.sides, &Field::choice<Actors>);
    if (turns == Turns::Together && phase.sides >= Actors::Active) {
        keys["sides"].fail(R"(no side is the active one unless the ruleset has "turns": "alternate")");
    }
    phase.allows = read_allows(terms, keys["allows"]);
    read_owed_tests(terms, keys["owes"], phase);
    phase.needs_order = terms.expression(keys["needs_order"]);
    if (phase.needs_order.constant() != 0 && !has(phase.allows, spelling(Activity::Order))) {
        phase.allows.emplace_back(spelling(Activity::Order));
    }
    phase.effects = read_effects(terms, keys["effects"], phase.citation);
    phase.reveals_orders = keys["reveals_orders"].boolean();
    phase.ends_movement = keys["ends_movement"].boolean();
}

} // namespace

void read_play(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.circumstances =
        Terms::catalogue<Circumstance>(keys["circumstances"], {}, [&](Fields& own, Circumstance& each) {
            each.touching = terms.references(own["touching"], "types");
            each.at_turn_end = terms.expression(own["at_turn_end"]);
        });
    ruleset.events =
        Terms::catalogue<Event>(keys["events"], {}, [&](Fields& own, Event& event) { read_event(terms, own, event); });
    ruleset.compulsory_moves =
        Terms::catalogue<CompulsoryMove>(keys["compulsory_moves"], {}, [](Fields& own, CompulsoryMove& move) {
            own.set("disengages", move.disengages, &Field::boolean);
            move.needs_event = own["needs_event"].boolean();
        });
    keys["losses"].object([&](Fields& own) { read_losses(terms, own, ruleset.losses); });
    ruleset.tests =
        Terms::catalogue<Test>(keys["tests"], {}, [&](Fields& own, Test& test) { read_test(terms, own, test); });
    ruleset.usual_test = keys["usual_test"] || ruleset.tests.empty() ? terms.reference(keys["usual_test"], "tests")
                                                                     : ruleset.tests.front().id;
    section(keys["reform"], ruleset.reform,
            [&](Fields& own, ReformRules& reform) { read_reform(terms, own, reform, ruleset); });
}

void read_sequence(Terms& terms, Fields& keys, Ruleset& ruleset) {
    keys["actions"].object([&](Fields& actions) {
        for (const std::string_view activity : spellings(Activity{})) {
            actions[activity].object([&](Fields& own) {
                const Citation citation = Terms::citation(own);
                ruleset.activities[*spelled<Activity>(activity)] = {citation, terms.conditions(own["allow"], citation),
                                                                    read_effects(terms, own["effects"], citation)};
            });
        }
    });
    ruleset.orders = Terms::catalogue<Order>(keys["orders"], {}, [&](Fields& own, Order& order) {
        order.allow = terms.conditions(own["allow"], order.citation);
        order.allows = read_allows(terms, own["allows"]);
        order.effects = read_effects(terms, own["effects"], order.citation);
        order.counter = own["counter"].text();
        order.standing = own["standing"].boolean();
    });
    ruleset.turns = keys["turns"].choice<Turns>();
    ruleset.phases = Terms::catalogue<Phase>(
        keys["phases"], {}, [&](Fields& own, Phase& phase) { read_phase(terms, own, phase, ruleset.turns); });
}

} // namespace sandtable::io
