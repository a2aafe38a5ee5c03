// The `tests` of a ruleset file.
#include "ruleset_terms.hpp"
#include "sandtable/expr/dice.hpp"

#include <fmt/format.h>
#include <utility>

namespace sandtable::io {
namespace {

/// Those of a throw that a test with stages cannot have itself.
constexpr auto keys_of_a_throw =
    words("dice", "times", "reroll", "keep_best", "keep_worst", "score", "level", "modifiers");

void read_result(Terms& terms, Fields& keys, TestResult& result) {
    result.when = terms.if_given(keys["when"]);
    result.at_least = terms.if_given(keys["at_least"]);
    result.at_most = terms.if_given(keys["at_most"]);
    result.again = terms.expression(keys["again"]);
    result.effects = read_effects(terms, keys["effects"], result.citation);
}

/// Dice with gaps are tried with a 2 in each.
Sentence read_dice_text(Terms& terms, const Field& field, const std::string& text) {
    Sentence dice = terms.sentence(field, text);
    std::string sample;
    for (const auto& part : dice.parts) {
        const auto* plain = std::get_if<std::string>(&part);
        sample += plain ? *plain : std::holds_alternative<Sentence::Number>(part) ? "2" : "?";
    }
    if (!expr::Dice::parse(sample)) {
        field.fail(fmt::format(R"(cannot read "{:.40}" as dice; write such as 2d6, 1d6-1d6, d10+2, d[2,3,3,4,4,5] or )"
                               "1d{{expression}}, with at most {} dice of 2 to {} sides",
                               text, expr::Dice::most_dice, expr::Dice::most_sides));
    }
    return dice;
}

void read_dice(Terms& terms, const Field& field, ThrowRule& rule) {
    if (field && field.json().as<Json::Object>()) {
        Ids written;
        for (const auto& [text, when] : field.members()) {
            rule.cases.push_back({terms.expression(when), read_dice_text(terms, when, text)});
            written.push_back(text);
        }
        rule.dice = listed(written, "or");
        return;
    }
    rule.dice = terms.blank(field, BlankType::Dice) ? "" : field.text();
    if (!rule.dice.empty() && !expr::Dice::parse(rule.dice)) {
        rule.cases.push_back({.dice = read_dice_text(terms, field, rule.dice)});
    }
}

void read_keep(Terms& terms, Fields& keys, ThrowRule& rule) {
    const Field best = keys["keep_best"];
    const Field worst = keys["keep_worst"];
    if (best && worst) {
        worst.fail(R"(dice have "keep_best" or "keep_worst", not both; a "keep_best" below 0 keeps the worst)");
    }
    rule.keep = terms.if_given(best);
    if (worst) {
        const auto* text = worst.json().as<std::string>();
        rule.keep = text ? terms.compile(worst, "-(" + *text + ")") : expr::Expression(-worst.whole(1));
    }
}

void read_throw(Terms& terms, Fields& keys, ThrowRule& rule, const Citation& citation) {
    read_dice(terms, keys["dice"], rule);
    rule.times = terms.expression(keys["times"], 1);
    rule.reroll = terms.if_given(keys["reroll"]);
    read_keep(terms, keys, rule);
    rule.score = terms.if_given(keys["score"]);
    rule.total = terms.if_given(keys["total"]);
    rule.counts = keys["counts"].text();
    if (const Attribute* level = terms.attribute(keys["level"])) {
        rule.level = level->id;
        if (level->is_worded() || level->type == ValueType::Flag) {
            keys["level"].fail("this is added to the total, so it must be a number");
        }
    }
    rule.modifiers =
        Terms::catalogue<TestModifier>(keys["modifiers"], citation, [&](Fields& own, TestModifier& modifier) {
            const Field value = own.need("value");
            modifier.value = terms.expression(value);
            if (value && value.json().as<double>()) {
                modifier.value = expr::Expression(value.whole(-limits::whole_number));
            }
            modifier.when = terms.if_given(own["when"]);
            if (!modifier.when && !modifier.value.symbols().empty()) {
                modifier.when = modifier.value;
            }
        });
}

/// Blames each expression from the `first` on that asks for a stage which has not been thrown by then.
void require_stages_thrown(Reading& reading, std::size_t first, const Ruleset& ruleset, const Ids& thrown) {
    for (const Formula& formula : std::span(reading.formulas).subspan(first)) {
        for (const expr::Symbol symbol : formula.expression.symbols()) {
            const auto* question = std::get_if<QueryOf>(&ruleset.meanings[symbol]);
            if (question && question->query == Query::Stage &&
                std::ranges::count(thrown, question->id, normal_id) == 0) {
                Problem problem = formula.place;
                problem.message = thrown.empty() ? "no stage has been thrown by now"
                                                 : unknown_name("earlier stage", question->id, thrown);
                reading.fail(std::move(problem));
            }
        }
    }
}

void read_stages(Terms& terms, Fields& keys, Test& test, const Ruleset& ruleset) {
    Reading& reading = keys["stages"].reading();
    Ids thrown;
    test.stages = Terms::catalogue<TestStage>(keys["stages"], test.citation, [&](Fields& own, TestStage& stage) {
        const std::size_t first = reading.formulas.size();
        read_throw(terms, own, stage, stage.citation);
        stage.when = terms.expression(own["when"], 1);
        stage.by_target = own["by"].one_of("thrower", {"self", "target"}) == 1;
        if (stage.by_target && test.target == TestTarget::None && !test.opposed) {
            own["by"].fail(R"(this test names no target; give it "target": "enemy" or "friend")");
        }
        require_stages_thrown(reading, first, ruleset, thrown);
        thrown.push_back(stage.id);
    });
    for (const std::string_view key : keys_of_a_throw) {
        if (const Field field = keys[key]) {
            field.fail(R"(in a test with "stages", this belongs in one of them)");
        }
    }
}

/// Both make the same throw.
void add_opposed_stages(Test& test) {
    for (const char* id : {"own", "theirs"}) {
        test.stages.push_back(
            {{id, test.name, test.citation}, static_cast<const ThrowRule&>(test), !test.stages.empty()});
    }
    test.total.reset();
}

void read_test(Terms& terms, Fields& keys, Test& test, const Ruleset& ruleset) {
    test.of = keys["of"].choice<Holder>();
    const Field opposed = keys["opposed"];
    test.opposed = opposed.boolean();
    test.target = test.opposed && test.of != Holder::Side ? TestTarget::Enemy : TestTarget::None;
    keys.set("target", test.target, &Field::choice<TestTarget>);
    if (test.opposed && (test.of == Holder::Battle || (test.target == TestTarget::None) != (test.of == Holder::Side))) {
        opposed.fail(R"(a piece opposes its "target", and a side the other side, with no "target")");
    }
    test.each_target = keys["each_target"].boolean();
    test.each_face = terms.expression(keys["each_face"]);
    test.allow = terms.conditions(keys["allow"], test.citation);

    Reading& reading = opposed.reading();
    std::size_t first = reading.formulas.size();
    if (keys["stages"].members().empty()) {
        read_throw(terms, keys, test, test.citation);
        require_stages_thrown(reading, std::exchange(first, reading.formulas.size()), ruleset, {});
        if (test.opposed) {
            add_opposed_stages(test);
        }
    } else {
        read_stages(terms, keys, test, ruleset);
        first = reading.formulas.size();
        test.total = terms.if_given(keys["total"]);
        test.counts = keys["counts"].text();
    }
    if (test.opposed && !test.total) {
        test.total = terms.compile(
            opposed, fmt::format("stage('{}') - stage('{}')", test.stages.front().id, test.stages.back().id));
    }
    test.shows = Terms::catalogue<TestFigure>(keys["shows"], test.citation, [&](Fields& own, TestFigure& figure) {
        figure.value = terms.expression(own.need("value"));
        figure.is_length = own["length"].boolean();
    });
    test.results = Terms::catalogue<TestResult>(
        keys["results"], test.citation, [&](Fields& own, TestResult& result) { read_result(terms, own, result); });
    test.effects = read_effects(terms, keys["effects"], test.citation);
    require_stages_thrown(reading, first, ruleset, test.stages.ids());
}

} // namespace

void read_tests(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.tests = Terms::catalogue<Test>(keys["tests"], {},
                                           [&](Fields& own, Test& test) { read_test(terms, own, test, ruleset); });
}

} // namespace sandtable::io
