#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/rules/check.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

#include <QJsonDocument>
#include <QJsonObject>

// The files in tests/data/ stand for the games that users have saved, so they are never written again.
using namespace sandtable;

TEST_CASE("A battle saved in version 1 of the format opens with everything in it") {
    const QString path = support::source_path("tests/data/version-1.battle.json");
    const Game game = io::load_battle(path);
    const Battle& battle = game.battle;
    CHECK(game.ruleset->name == "Club rules");
    CHECK(battle.turn == 2);
    CHECK(battle.past_turns.size() == 2);
    CHECK(battle.past_turns[0]->unit("fallen"));
    CHECK(std::ranges::any_of(*battle.log, &LogEntry::umpire));
    CHECK(battle.pictures.at(0).data->starts_with("\x89PNG"));
    CHECK(battle.measures.size() == 1);
    CHECK(battle.character("captain")->joined());
    CHECK(battle.unit("loose")->stands.size() == 3);
    CHECK(battle.unit("guns")->crew_lost == 1);
    CHECK(battle.unit("square")->depleted);
    CHECK(battle.unit("horse")->record.is_set("routing"));
    CHECK(battle.unit("column")->this_turn.reform_completes == Moment::EndOfTurn);

    Ids findings;
    for (const Finding& finding : rules::check(*game.ruleset, battle).findings) {
        findings.push_back(finding.key() + (finding.accepted ? " (accepted)" : ""));
    }
    CHECK(has(findings, "formation-depleted square"));
    CHECK(has(findings, "off-table screen (accepted)"));
    CHECK(has(findings, "unknown-id relic #troop type"));
    CHECK(has(findings, "unknown-key #the battle club"));

    SECTION("and loses nothing when it is saved again") {
        const auto apart_from_rules = [](const QByteArray& text) {
            QJsonObject file = QJsonDocument::fromJson(text).object();
            file.remove("version");
            file.remove("ruleset_copy");
            return file;
        };
        const std::string saved = io::battle_text(game);
        CHECK(apart_from_rules(QByteArray::fromStdString(saved)) == apart_from_rules(io::read_bytes(path)));
        CHECK(io::same_rules(*io::parse_battle(saved, path).ruleset, *game.ruleset));
    }
}

TEST_CASE("A ruleset in version 1 of the format opens, and still passes its examples") {
    const QString path = support::source_path("tests/data/version-1.ruleset.json");
    const io::RulesetReview review = io::review_ruleset(io::read_text(path), path);
    REQUIRE(review.ruleset);
    CHECK(review.ruleset->races.size() == 11);
    CHECK(!review.examples.empty());
    CHECK(review.failed_examples() == 0);
}

TEST_CASE("A battle that uses every key of version 2 opens, and is saved as it was") {
    const QString path = support::source_path("tests/data/version-2.battle.json");
    const Game game = io::load_battle(path);
    const Battle& battle = game.battle;
    CHECK(game.ruleset->radius->distance.constant() == 350);
    CHECK(battle.stage == Stage{"towing", "red", "blue"});
    CHECK(battle.unit("spears")->orders.size() == 3);
    CHECK(battle.unit("spears")->record.owes.size() == 2);
    CHECK(battle.plans->size() == 1);
    CHECK(battle.markers->size() == 2);
    CHECK(std::ranges::count(rules::check(*game.ruleset, battle).findings, code::unknown_key, &Finding::code) == 0);
    CHECK(QJsonDocument::fromJson(QByteArray::fromStdString(io::battle_text(game))) ==
          QJsonDocument::fromJson(io::read_bytes(path)));
}

TEST_CASE("A ruleset that uses every key of version 2 opens and passes its examples, as do house rules on it") {
    const QString path = support::source_path("tests/data/version-2.ruleset.json");
    const io::RulesetReview review = io::review_ruleset(io::read_text(path), path);
    REQUIRE(review.ruleset);
    CHECK(review.ruleset->warnings.empty());
    CHECK(review.examples.size() == 4);
    CHECK(review.failed_examples() == 0);
    const auto house = io::load_ruleset(support::source_path("tests/data/version-2-house.ruleset.json"));
    CHECK(house->formations.size() == review.ruleset->formations.size() - 1);
}
