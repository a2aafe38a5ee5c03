#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/straggler.hpp"

namespace sandtable::support {
namespace {

/// Reviews a small sound ruleset with `more` as its fourth line.
io::RulesetReview review_with(const std::string& more, const std::string& formation = {}) {
    return io::review_ruleset("{\n"
                              R"("types": {"foot": {"identity": "race", "base": {"width": 20, "depth": 20}}},)"
                              "\n"
                              R"("formations": {"line": {"shape": "grid"})" +
                                  (formation.empty() ? "},\n" + more : ",\n" + formation + "}") + "\n}",
                              "game.json");
}

Ids texts_of(const std::vector<io::Problem>& problems) {
    Ids texts(problems.size());
    std::ranges::transform(problems, texts.begin(), &io::Problem::text);
    return texts;
}

} // namespace

TEST_CASE("each kind of mistake is reported once, with its place") {
    const auto [line, expected] = GENERATE(table<std::string, std::string>({
        {R"("tolerance": {"angle": 5,})", "4:26: remove the comma before this }"},
        {R"("name": "A", "name": "B")", R"(4:14: name: the key "name" is given twice; it is also on line 4)"},
        {R"("comand": {})", R"(4:1: comand: unknown key "comand"; did you mean "command"?)"},
        {R"("name": 5)", "4:9: name: must be text in quotes, not 5"},
        {R"("test": {"name": "T", "dice": "2x6"})",
         R"(4:31: test.dice: cannot read "2x6" as dice; write such as 2d6, 1d6-1d6, d10+2, d[2,3,3,4,4,5] or 1d{expression}, with at most 500 dice of 2 to 100 sides)"},
        {R"("facts": {"a": {"is": "files =< 3"}})", R"(4:23: facts.a.is: in "files =< 3": write "<=", not "=<")"},
        {R"("name": "Pike, "unit": "cm")", "4:17: a text on this line lacks its opening or closing quote"},
        {R"("copy_of": "chess")", "4:12: copy_of: must be the id of a ruleset that comes with Sandtable"},
        {R"("skirmishers": {"formation": "lime"})",
         R"(4:30: skirmishers.formation: unknown formation "lime"; did you mean "line"?)"},
        {R"("facts": {"a": {"is": "rank + 1"}})",
         R"(4:23: facts.a.is: in "rank + 1": rank is known only in a formation's "row_width"; did you mean "ranks"?)"},
        {R"("facts": {"a": {"is": "total"}})", R"(4:23: facts.a.is: in "total": total is known only in a test)"},
        {R"("facts": {"a": {"is": "touching"}})",
         R"(4:23: facts.a.is: in "touching": touching is asked of another piece, as in target.touching or any(enemies, touching))"},
        {R"("version": 1, "states": {})", R"(4:15: states: this key needs "version": 2 at the top of the file)"},
        {R"("facts": {"a": {"is": "files = 3"}})",
         R"(4:23: facts.a.is: in "files = 3": a lone "=" compares nothing; write "==")"},
        {R"("facts": {"a": {"is": "count / skirmishers"}})",
         R"(4:23: facts.a.is: the result of "count / skirmishers" is not a number for 1 base in line, of the type )"
         "foot; does it divide by zero?"},
        {R"("facts": {"a": {"is": "b"}}, "values": {"b": {"is": "1 / lost"}})",
         R"(4:53: values.b.is: the result of "1 / lost" is not a number for 1 base in line, of the type foot; does )"
         "it divide by zero?"},
        {R"("facts": {"a": {"is": 1, "says": "{1 / 0} each"}})",
         R"(4:34: facts.a.says: the result of "1 / 0" is not a number for 1 base in line, of the type foot; does it )"
         "divide by zero?"},
        {R"("reform": {"ways": {"a": {"when": "1 / moved"}}})",
         R"(4:35: reform.ways.a.when: the result of "1 / moved" is not a number for 1 base in line, of the type foot; )"
         "does it divide by zero?"},
        {R"("facts": {"a": {"is": "a"}})", "4:16: facts.a: goes round in a circle or more than 32 deep: a uses a"},
        {R"("facts": {"count": {"is": 1}})",
         "4:20: facts.count: this name already means something in expressions; choose another"},
        {R"("facts": {"a": {"is": "2 < files < 5"}})",
         R"(4:23: facts.a.is: in "2 < files < 5": comparisons cannot be chained; join them, as in "2 < a && a < 5")"},
        {R"("facts": {"a": {"is": "open and moved"}})",
         R"(4:23: facts.a.is: in "open and moved": write "&&" for and, "||" for or, and "!" for not)"},
        {R"("weapons": {"bow": {}, "Bow": {}})",
         R"(4:31: weapons.Bow: this is the same id as "bow": case, spaces, - and _ do not tell ids apart)"},
        {R"("races": ["elf"], "facts": {"a": {"is": "race('elf') + 1"}})",
         "4:10: races: must be an object in { }, not a list"},
    }));
    const io::RulesetReview review = review_with(line);
    CHECK(texts_of(review.errors) == Ids{"game.json:" + expected});
    CHECK_FALSE(review.ruleset);
}

TEST_CASE("all mistakes come at once, in the order of the file") {
    const auto errors =
        review_with("\"unti\": 1,\n\"name\": 5,\n\"losses\": {\"when\": \"x\", \"raises\": \"y\"}").errors;
    std::vector<int> lines(errors.size());
    std::ranges::transform(errors, lines.begin(), &io::Problem::line);
    CHECK(lines == std::vector{4, 5, 6, 6});
}

TEST_CASE("a cycle of extends is blamed on the key that closes it") {
    const Scratch scratch;
    const std::string text = R"({"extends": "b.json"})";
    const std::string a = scratch.write("a.json", text).toStdString();
    const std::string b = scratch.write("b.json", "{\n  \"extends\": \"a.json\"}").toStdString();
    CHECK(texts_of(io::review_ruleset(text, scratch.path("a.json")).errors) ==
          Ids{b + ":2:14: extends: these rulesets extend each other in a cycle: " + a + " extends " + b + " extends " +
              a});
}

TEST_CASE("a slip in a house rule is pointed out in the house rule") {
    const auto [rule, expected] = GENERATE(table<std::string, std::string>({
        {R"("formations": {"colum": null})",
         R"(formations.colum: there is nothing of this name to delete; did you mean "column"?)"},
        {R"("formations": {"colum": {"least_bases": 4}})",
         R"(formations.colum: "shape" is missing from this new entry; did you mean "column"?)"},
        {R"("formations": {"column": null})",
         "formations.column: this is deleted, but the inherited formations.line.except"},
        {R"("command": {"brigade": {"unit_distance": "8"}})", R"(did you mean "8 cm"?)"},
        {R"("races": {"orc": {"traits": {"pase": 5}}})", "races.orc.traits.pase: no expression reads this trait"},
        {R"("minimum_gap": {"distance": 1})", R"(did you mean "1 cm"?)"},
        {R"("test": {"name": "T", "results": {"a": {}, "b": {}}})", "one of them never applies"},
        {R"("test": {"name": "T", "dice": "2d6"}, "reform": {"pass": 13})", "can never total this"},
        {R"("reform": null)", "nothing ends this disorder"},
    }));
    const auto review = io::review_ruleset(R"({"extends": "fantasy-warlord", )" + rule + "}", "house.json");
    const Ids said = texts_of(review.errors.empty() ? review.warnings : review.errors);
    REQUIRE(!said.empty());
    INFO(said.front());
    CHECK(said.front().find(expected) != std::string::npos);
}

TEST_CASE("a house rule changes an inherited entry in any letter case") {
    const auto rules = io::parse_ruleset(
        R"({"extends": "fantasy-warlord", "races": {"High_Elf": {"follows": ["orc"]}}})", "house.json");
    CHECK(rules->races.size() == io::load_ruleset("fantasy-warlord")->races.size());
    CHECK(rules->races.find("high-elf")->follows == Ids{"orc"});
}

TEST_CASE("the start of a new game is sound") {
    const auto review = io::review_ruleset(io::read_text(SANDTABLE_SOURCE_DIR "/resources/new-game.json"), "new.json");
    CHECK(review.ruleset);
    CHECK(review.warnings.empty());
}

TEST_CASE("a guarded division is no mistake") {
    CHECK(review_with(R"("facts": {"a": {"is": "lost > 0 ? count / lost : 0"}})").errors.empty());
}

TEST_CASE("rules that can never apply are warned of") {
    const auto warning_for = [](const io::RulesetReview& review) {
        REQUIRE(review.ruleset);
        REQUIRE(review.warnings.size() == 1);
        return review.warnings[0].text();
    };
    const std::string unusable = "game.json:4:6: formations.x: nobody may use this formation";
    CHECK(warning_for(review_with({}, R"("x": {"shape": "grid", "for": []})")).starts_with(unusable));
    CHECK(warning_for(review_with({}, R"("x": {"shape": "ring", "allow": {"a": {"that": false}}})"))
              .starts_with(unusable));
    CHECK(warning_for(review_with({}, R"("x": {"shape": "grid", "require": {"a": {"that": "files > count"}}})"))
              .starts_with("game.json:4:6: formations.x: no count can satisfy this formation"));
    CHECK(warning_for(review_with(R"("races": {"imp": {}}, "command": {"direct": {}})"))
              .starts_with("game.json:4:18: races.imp: nobody can lead this race"));
}

TEST_CASE("a formation that only a large unit can make is not warned of") {
    const auto review =
        review_with({}, R"("x": {"shape": "grid", "require": {"a": {"that": "files > 9 && ranks > 9"}}})");
    CHECK(review.ruleset);
    CHECK(review.warnings.empty());
}

TEST_CASE("an example fails at the expectation that is not met") {
    const auto [expect, expected] = GENERATE(table<std::string, std::string>({
        {R"({"legal": false})", "5:11: examples.e.expect.legal: expected an error, but it is legal"},
        {R"({"findings": ["overlap"]})", "5:14: examples.e.expect.findings: expected overlap, but found no finding"},
        {R"({"refused": true})",
         "5:13: examples.e.expect.refused: expected the last action to be refused, but it was not"},
        {R"({"units": {"u1": {"frontage": "8 cm", "ranks": 3}}})",
         "5:48: examples.e.expect.units.u1.ranks: expected 3, but found 2"},
        {R"({"units": {"u1": {"frontage": "7 cm"}}})",
         R"(5:31: examples.e.expect.units.u1.frontage: expected "7 cm", but found 8 cm)"},
    }));
    const auto review =
        review_with(R"("examples": {"e": {"units": [{"type": "foot", "count": 8, "files": 4}], "expect":)" +
                    ("\n" + expect) + "}}");
    CHECK(review.errors.empty());
    REQUIRE(review.examples.size() == 1);
    CHECK(texts_of(review.examples[0].failures) == Ids{"game.json:" + expected});
}

TEST_CASE("a malformed example is an error, but leaves the rules usable") {
    const auto [example, expected] = GENERATE(table<std::string, std::string>({
        {R"({"units": [{"type": "fot", "count": 1}], "expect": {"legal": true}})",
         R"(5:21: examples.e.units[0].type: unknown troop type "fot"; did you mean "foot"?)"},
        {R"({"units": [{"type": "foot", "count": 1, "filez": 1}], "expect": {"legal": true}})",
         R"(5:41: examples.e.units[0].filez: unknown key "filez"; did you mean "files"?)"},
        {R"({"units": [{"type": "foot", "count": 1}], "expect": {"units": {"u1": {"rank": 1}}}})",
         R"(5:71: examples.e.expect.units.u1.rank: unknown key "rank"; did you mean "ranks"?)"},
        {R"({"units": [{"type": "foot", "count": 1}, 7], "expect": {"legal": true}})",
         "5:42: examples.e.units[1]: must be an object in { }, not 7"},
        {R"({"actions": [{"do": "loze", "count": 1}], "expect": {"legal": true}})",
         R"(5:21: examples.e.actions[0].do: unknown action "loze"; did you mean "lose"?)"},
        {R"({"units": [{"type": "foot", "count": 1}]})", R"(5:1: examples.e: "expect" is missing)"},
    }));
    const auto review = review_with("\"examples\": {\"e\":\n" + example + "}");
    CHECK(texts_of(review.errors) == Ids{"game.json:" + expected});
    CHECK(review.ruleset);
    CHECK(review.failed_examples() == 1);
}

TEST_CASE("a bracket that is not closed is found by the indentation") {
    const auto review =
        io::review_ruleset("{\n  \"types\": {\n    \"foot\": {\"a\": 1,\n    \"horse\": {}\n  }\n}\n", "g.json");
    REQUIRE(review.errors.size() == 1);
    CHECK(review.errors[0].line == 3);
    CHECK(review.errors[0].column == 13);
}

TEST_CASE("a house rule is credited with the keys that it changes, and not blamed for inherited traits") {
    const auto review = io::review_ruleset(R"({"extends": "fantasy-warlord", "formations": {"circle": null},
                                               "command": {"brigade": {"unit_distance": "8 cm"}}})",
                                           "house.json");
    REQUIRE(review.ruleset);
    CHECK(review.warnings.empty());
    CHECK(review.ruleset->brigade->citation_of("unit_distance").origin == Origin::House);
    CHECK(review.ruleset->brigade->citation_of("leader_distance").origin == Origin::Book);
    CHECK(io::load_ruleset("unbroken-chain")->brigade->citation_of("chain").origin == Origin::House);
}

} // namespace sandtable::support
