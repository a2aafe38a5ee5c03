#include "sandtable/io/ruleset_review.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

// What a designer is told about a house rule that loads but does not do what was meant.
namespace sandtable::support {
namespace {

io::RulesetReview house_review(const std::string& keys, const QString& path = "club.json") {
    return io::review_ruleset(R"({"extends": "fantasy-warlord", )" + keys + "}", path);
}

std::string all_said(const std::vector<io::Problem>& problems) {
    std::string text;
    for (const io::Problem& problem : problems) {
        text += problem.text() + '\n';
    }
    return text;
}

} // namespace

TEST_CASE("A rule of play that could never do anything gets one warning") {
    const std::string deck =
        R"("phases": {"omens": {"effects": [{"draw": "fate"}]}}, "decks": {"fate": {"cards": {"rain": {"effects": [)";
    const auto [keys, expected] = GENERATE_COPY(table<std::string, std::string>({
        {deck + R"({"regain": 1}]}}}})", "falls on the battle"},
        {deck + R"({"regain": 1, "on": "army"}]}}}})", "is on no side"},
        {deck + R"j({"regain": 1, "on": "units", "when": "type('infantry')"}]}}}})j", "type is asked of the battle"},
        {R"("tests": {"luck": {"of": "side", "effects": [{"set": "disordered"}]}})", "falls on the side"},
        {R"("tests": {"luck": {"dice": "1d6", "times": "total"}})", "total is always 0 here"},
        {R"("tests": {"luck": {"dice": "1d6", "reroll": "missed"}})", R"(without a "score")"},
        {R"("tests": {"luck": {"stages": {"one": {"dice": "1d6", "times": "previous"}}}})", "0 in the first stage"},
        {R"("tests": {"luck": {"dice": "2d6", "keep_best": 3}})", "all of them"},
        {R"("tests": {"luck": {"dice": "2d6", "score": 9}})", "none reaches"},
        {R"("tests": {"luck": {"dice": "2d6", "keep_best": 1, "results": {"odd": {"when": "doubles"}}}})",
         "that are kept"},
        {R"("compulsory_moves": {"hop": {}}, "events": {"jump": {"effects": [{"move": "hop", "distance": 2}]}})",
         R"("2 in")"},
        {R"("phases": {"one": {}}, "choices": {"ask": {"options": {"yes": {}}}})", R"(no phase "asks")"},
        {R"("phases": {"one": {"allows": ["move"], "open_to": "active"}})", "nobody is ever active"},
        {R"j("victory": {"ends": true, "score": "inside('enemy-half')"})j", "inside is asked of the side"},
    }));
    const io::RulesetReview review = io::review_ruleset(
        R"({"version": 2, "extends": "rank-and-file", "sequence": false, )" + keys + "}", "club.json");
    CAPTURE(keys, all_said(review.errors));
    REQUIRE(review.ruleset);
    CHECK_THAT(all_said(review.warnings), mentions(expected));
    CHECK(review.warnings.size() == 1);
}

TEST_CASE("A slip that would go unseen gets one warning") {
    const auto [keys, expected] = GENERATE(table<std::string, std::string>({
        {R"("values": {"rank_cp": {"is": 3}})", R"(did you mean "rank_cap"?)"},
        {R"("events": {"attacked-in-flanks": {"disorders": false}})", R"(did you mean "attacked-in-flank"?)"},
        {R"("races": {"dwarfs": {"follows": ["dwarf"]}})", R"(did you mean "dwarf"?)"},
        {R"("facts": {"canmove": {"type": "boolean", "is": true}})", R"(did you mean "can_move"?)"},
        {R"("command": {"brigade": {"mixes": {"horses": {"types": ["mounted"]}}}})", R"(did you mean "horse"?)"},
        {R"("reform": {"ways": {"ordre": {"move_left": 0.5}}})", R"(did you mean "order"?)"},
        {R"("tests": {"nerve": {"results": {"ok": {"at_least": 9, "at_most": 3}}}})", "never applies"},
        {R"("tests": {"nerve": {"effects": {"hit": {"lose": 1, "on": "target"}}}})", "names no target"},
        {R"("states": {"routng": {}})", R"(did you mean "routing"?)"},
        {R"("races": {"wood-elf": {"traits": {"archer-move": 26}}})", R"(did you mean "26 cm"?)"},
        {R"("facts": {"far": {"is": "nearest_enemy >= 40"}})", R"(did you mean "40 cm"?)"},
        {R"("command": {"brigade": {"leader_distance": "2 * commander.cf"}})", R"(multiply it by "1 cm")"},
        {R"("formations": {"line": {"allow": {"far": {"that": "nearest_enemy > 9 cm"}}}})", R"(under "warn")"},
    }));
    const io::RulesetReview review = house_review(keys);
    CAPTURE(keys, all_said(review.errors));
    REQUIRE(review.ruleset);
    CHECK_THAT(all_said(review.warnings), mentions(expected));
    CHECK(review.warnings.size() == 1);
}

TEST_CASE("What is meant gets no warning") {
    const std::string keys = GENERATE(R"("races": {"dwarfs": {"follows": ["dwarf"], "note": "another people"}})",
                                      R"("races": {"centaur": {"follows": ["centaur"]}})",
                                      R"("facts": {"rank_bonus": {"says_not": "None"}, "can_move": {"says": "Moves"}})",
                                      R"("events": {"rally": {"disorders": true}, "charge": {"routing": true}})",
                                      R"("command": {"brigade": {"unit_distance": 80}})",
                                      R"("movement": {"allowance": "normal_move - 2 cm"})");
    const io::RulesetReview review = house_review(keys);
    CHECK_THAT(all_said(review.errors) + all_said(review.warnings), Catch::Matchers::Equals(""));
}

TEST_CASE("A misplaced key is told where it belongs") {
    CHECK_THAT(all_said(house_review(R"("unit_distance": "8 cm")").errors), mentions("belongs in command.brigade"));
    CHECK_THAT(all_said(house_review(R"("command": {"tolerance": {}})").errors), mentions("at the top level"));
}

TEST_CASE("A collection of the wrong kind is one error, in the file that has it") {
    const std::string collection =
        GENERATE("races", "types", "weapons", "terrain", "values", "facts", "events", "formations");
    const io::RulesetReview review = house_review('"' + collection + R"(": [{"name": "Centaur"}])");
    CAPTURE(all_said(review.errors));
    REQUIRE(review.errors.size() == 1);
    CHECK(review.errors[0].file == "club.json");
}

TEST_CASE("A ruleset with no id takes its file's whole name") {
    CHECK(house_review(R"("note": "")", "club-v1.2.json").ruleset->id == "club-v1.2");
}

TEST_CASE("A house rule is told which inherited examples it overturns") {
    CHECK(house_review(R"("note": "")").overturned.empty());
    const io::RulesetReview review = house_review(R"("command": {"brigade": {"unit_distance": "4 cm"}})");
    CHECK(review.failed_examples() == 0);
    REQUIRE_FALSE(review.overturned.empty());
    CHECK_THAT(all_said(review.overturned[0].failures), mentions("brigade-gap"));
}

TEST_CASE("An example may say why its last action is refused") {
    const auto failed_with = [](const std::string& reason) {
        return house_review(R"("examples": {"mine": {"units": [{"type": "infantry", "race": "human", "count": 4}],
            "actions": [{"do": "end-turn"}], "expect": {"refused": ")" +
                            reason + R"("}}})")
            .failed_examples();
    };
    CHECK(failed_with("begun") == 0);
    CHECK(failed_with("disordered") == 1);
}

TEST_CASE("A formation's warning sees the battle around the unit") {
    Scene scene =
        Scene::fantasy_warlord().house_rule("formations: {line: {warn: {near: {that: 'nearest_enemy > 10 cm'}}}}");
    scene.unit("u")
        .unit("far", "at: [200, 200]")
        .unit("foe", "side: blue, formation: column, files: 2, at: [900, 550, 180]");
    CHECK(scene.findings() == "near u");
}

TEST_CASE("A formation that only skirmishers can make is not called impossible") {
    const io::RulesetReview review = io::review_ruleset(R"({
      "types": {"foot": {"base": {"width": 40, "depth": 40}}}, "skirmishers": {"formation": "loose"},
      "formations": {"loose": {"shape": "grid", "gaps": {"least": 1}},
                     "screened": {"shape": "grid", "screen": true, "require": {"third": {"that": "skirmishers * 3 >= count"}}}}})",
                                                        "game.json");
    CHECK_THAT(all_said(review.errors) + all_said(review.warnings), Catch::Matchers::Equals(""));
}

} // namespace sandtable::support
