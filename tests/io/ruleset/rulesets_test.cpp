#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/difference.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/straggler.hpp"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace sandtable::support {
namespace {

QString source_text(const QString& path) {
    return QString::fromStdString(io::read_text(SANDTABLE_SOURCE_DIR "/" + path));
}

void require_sound(const io::RulesetReview& review) {
    std::string complaints;
    for (const auto& list : {review.errors, review.warnings}) {
        for (const io::Problem& problem : list) {
            complaints += problem.text() + "\n";
        }
    }
    for (const io::ExampleResult& example : review.examples) {
        complaints += example.passed() ? "" : example.failures[0].text() + "\n";
    }
    INFO(complaints);
    REQUIRE(complaints.empty());
}

Ids effects_of(const std::string& patch) {
    const Game before = io::parse_battle(straggler_battle(), "a.battle.json");
    const auto rules =
        io::parse_ruleset(R"({"extends": "fantasy-warlord", "name": "Ours", )" + patch + "}", "ours.json");
    Ids lines;
    for (const rules::Difference& each : rules::differences(before, rules::under_ruleset(before, rules))) {
        lines.push_back("+-~"[static_cast<int>(each.kind)] + each.message.text(LengthUnit::Centimetre));
    }
    return lines;
}

} // namespace

TEST_CASE("every shipped ruleset is sound and passes its examples") {
    const QStringList files = QDir(":/rulesets").entryList().filter(QRegularExpression(R"(^[^.]+\.json$)"));
    REQUIRE(files.size() >= 5);
    for (const QString& file : files) {
        const QString path = ":/rulesets/" + file;
        const io::RulesetReview review = io::review_ruleset(io::read_text(path), path);
        require_sound(review);
        CHECK_FALSE(review.examples.empty());
        CHECK(review.ruleset->id + ".json" == file.toStdString());
    }
}

TEST_CASE("the tutorial's files are sound, and are what it shows") {
    const QString tutorial = source_text("docs/tutorial.md");
    const QFileInfoList files = QDir(SANDTABLE_SOURCE_DIR "/docs/tutorial").entryInfoList({"*.json"});
    REQUIRE(files.size() == tutorial.count("\n```json"));
    for (const QFileInfo& file : files) {
        const std::string text = io::read_text(file.filePath());
        require_sound(io::review_ruleset(text, file.filePath()));
        CHECK(tutorial.contains(QString::fromStdString(text)));
    }
}

TEST_CASE("the reference's examples are sound") {
    const QString page = GENERATE(as<QString>(), "docs/rulesets.md", "docs/play.md", "docs/dice.md", "docs/sequence.md",
                                  "docs/battlefield.md", "docs/scenarios.md");
    const QStringList examples = source_text(page).split("```json\n").mid(1);
    REQUIRE_FALSE(examples.empty());
    for (const QString& example : examples) {
        require_sound(io::review_ruleset(example.section("```", 0, 0).toStdString(), "example.json"));
    }
}

TEST_CASE("the reference has every name that an expression may use") {
    const std::string reference = (source_text("docs/rulesets.md") + source_text("docs/expressions.md")).toStdString();
    const auto check_names = [&](const auto& names, const char* before, const char* after) {
        for (const auto& name : names) {
            INFO(name);
            CHECK(reference.find(before + std::string(name) + after) != std::string::npos);
        }
    };
    check_names(spellings(Variable{}), "`", "`");
    check_names(spellings(Query{}), "`", "('id')`");
    check_names(spellings(Word{}), "`{", "}`");
    check_names(spellings(Shape{}), "| `", "` |");
    check_names(expr::built_in_names(), "`", "");
}

TEST_CASE("a house rule is not failed by the examples that it overturns") {
    const auto review =
        io::review_ruleset(R"({"extends": "fantasy-warlord", "facts": {"rank_bonus": {"is": 0}}})", "a");
    require_sound(review);
    CHECK(review.examples.empty());
}

TEST_CASE("renaming an id throughout a ruleset leaves it sound") {
    const auto [game, id] = GENERATE(table<QString, QString>({{"fantasy-warlord", "line"},
                                                              {"fantasy-warlord", "column"},
                                                              {"fantasy-warlord", "human"},
                                                              {"fantasy-warlord", "infantry"},
                                                              {"fantasy-warlord", "rank_bonus"},
                                                              {"john-company", "square"},
                                                              {"john-company", "regular-infantry"}}));
    const QString text =
        source_text("rulesets/" + game + ".json").replace(QRegularExpression("\\b" + id + "\\b"), "renamed");
    require_sound(io::review_ruleset(text.toStdString(), "renamed.json"));
}

TEST_CASE("a saved battle carries the rules without their examples") {
    const Game game = io::parse_battle(straggler_battle(), "a.battle.json");
    const std::string saved = io::battle_text(game);
    CHECK(saved.find("\"examples\"") == std::string::npos);
    CHECK(io::same_rules(*io::parse_battle(saved, "a.battle.json").ruleset, *game.ruleset));
}

TEST_CASE("validate exits 0 when sound, 1 when an example fails and 2 when malformed") {
    const auto [expect, status] = GENERATE(table<std::string, int>({{"true", 0}, {"false", 1}, {"maybe", 2}}));
    const Scratch scratch;
    QProcess cli;
    cli.start(SANDTABLE_CLI,
              {"validate", scratch.write("a.json", R"({"extends": "rank-and-file", "examples": {"e": {"expect":)"
                                                   R"( {"legal": )" +
                                                       expect + "}}}}")});
    REQUIRE(cli.waitForFinished(-1));
    CHECK(cli.exitCode() == status);
}

TEST_CASE("the effect of other rules on a battle") {
    CHECK(effects_of(R"("note": "nothing")").empty());
    CHECK(effects_of(R"("command": {"brigade": {"unit_distance": "8 cm"}})") ==
          Ids{"-Archers are 7 cm from the nearest unit of Maud's brigade; the limit is 5 cm. The base size of Archers "
              "and Swords is assumed.",
              "~Archers: control goes from none to brigade under Maud.", "~Archers: order test goes from yes to no."});
    CHECK(effects_of(R"("command": {"brigade": {"unit_distance": "6 cm"}})").at(0).starts_with("~Archers are 7 cm"));
    CHECK(effects_of(R"("facts": {"width": {"type": "length", "is": "frontage"}})").at(0) ==
          "+Spears: width is 10 cm.");
    CHECK(effects_of(R"("movement": {"allowance": "10 cm"})").at(0) == "+Spears: move allowance is 10 cm.");
    CHECK(effects_of(R"("facts": {"morale_bonus": null})").at(0) == "-Spears: morale bonus was 0.");
    CHECK(effects_of(R"("formations": {"line": null, "hedgehog": null, "circle": null, "column": {"facts": null}})")
              .at(0) == "+Ours has no formation \"line\"; choose another for Spears.");
}

} // namespace sandtable::support
