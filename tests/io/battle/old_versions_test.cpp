#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/play/referee.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/views.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

// The files in tests/data/ stand for the games that users have saved, so they are never written again.
using namespace sandtable;

namespace {

/// What a saved battle holds, apart from its rules and the audiences of its log, which a migration may rewrite.
QJsonObject apart_from_migrations(const QByteArray& text) {
    QString bare = QJsonDocument::fromJson(text).toJson(QJsonDocument::Compact);
    bare.remove(QRegularExpression(R"re("audience":("\w+"|\{"side":"[^"]*"\}),)re"));
    bare.replace("Warband enters", "Warband enter"); // A line is saved as it is now worded.
    QJsonObject file = QJsonDocument::fromJson(bare.toUtf8()).object();
    file.remove("version");
    file.remove("ruleset_copy");
    return file;
}

void check_saved_whole(const Game& game, const QString& path) {
    const std::string saved = io::battle_text(game);
    CHECK(apart_from_migrations(QByteArray::fromStdString(saved)) == apart_from_migrations(io::read_bytes(path)));
    const Game again = io::parse_battle(saved, path);
    CHECK(again.battle == game.battle);
    CHECK(io::same_rules(*again.ruleset, *game.ruleset));
}

QString mid_phase(const QString& name) {
    return support::source_path("tests/data/mid-phase/" + name);
}

} // namespace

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

    check_saved_whole(game, path);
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
    check_saved_whole(game, path);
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

TEST_CASE("A battle that uses every key of release 0.2.0 opens, and is saved as it was") {
    const QString path = support::source_path("tests/data/release-0.2.0.battle.json");
    const Game game = io::load_battle(path);
    CHECK(game.battle.scenario.goals.size() == 3);
    CHECK(game.battle.turn_order.drawn.size() == 1);
    CHECK(game.ruleset->warnings.empty());
    CHECK(std::ranges::count(rules::check(*game.ruleset, game.battle).findings, code::unknown_key, &Finding::code) ==
          0);
    check_saved_whole(game, path);
}

TEST_CASE("An army that uses every key of release 0.2.0 opens, and is saved as it was") {
    const QString path = support::source_path("tests/data/release-0.2.0.army.json");
    const auto ruleset = io::rules_of_army(path);
    const io::Army army = io::parse_army(io::read_text(path), path, *ruleset);
    CHECK(army.extras.empty());

    const support::Scratch scratch;
    const QString saved = scratch.path("saved.army.json");
    io::save_army(army, *ruleset, saved);
    CHECK(apart_from_migrations(io::read_bytes(saved)) == apart_from_migrations(io::read_bytes(path)));
    CHECK(io::same_rules(*io::rules_of_army(saved), *ruleset));
}

TEST_CASE("A ruleset that uses every key of release 0.2.0 opens and passes its examples") {
    const QString path = support::source_path("tests/data/release-0.2.0.ruleset.json");
    const io::RulesetReview review = io::review_ruleset(io::read_text(path), path);
    REQUIRE(review.ruleset);
    CHECK(review.ruleset->warnings.empty());
    CHECK(review.examples.size() == 1);
    CHECK(review.failed_examples() == 0);
}

TEST_CASE("A battle that an earlier release saved in mid-phase opens whole and plays on") {
    const QString path =
        mid_phase(QString(GENERATE("fantasy-warlord", "john-company", "rank-and-file")) + ".battle.json");
    CAPTURE(path.toStdString());
    const Game game = io::load_battle(path);
    REQUIRE(game.battle.stage);
    check_saved_whole(game, path);
    CHECK(game.ruleset->warnings.empty());

    const int last_turn = game.battle.turn + 1;
    const play::PlayedOut played =
        play::play_out(rules::Position(game), play::every_side(game.battle, play::player_named("random")), 1,
                       {.last_turn = last_turn});
    CHECK((played.stopped_by ? played.stopped_by->message.text(game.ruleset->unit) : "").empty());
    CHECK((played.game.battle.victory || played.game.battle.turn > last_turn));
}

TEST_CASE("A log that was saved without audiences keeps secret orders and hidden units from the other side") {
    const Game game = io::load_battle(mid_phase("fantasy-warlord.battle.json"));
    const auto reads = [&](const std::string& side, const std::string& words) {
        const Battle seen = rules::Handout(game, {side}).game.battle;
        Log log = *seen.log;
        std::ranges::copy(seen.past_turns.back()->log, std::back_inserter(log));
        return std::ranges::any_of(log, [&](const LogEntry& entry) {
            return entry.message.text(game.ruleset->unit).find(words) != std::string::npos;
        });
    };
    CHECK(reads("red", "Swords are given an order"));
    CHECK_FALSE(reads("blue", "Swords are given an order"));
    CHECK(reads("blue", "Ambushers move"));
    CHECK_FALSE(reads("red", "Ambushers"));
    CHECK(reads("blue", "Spears move"));
}

TEST_CASE("The house rules and the army of an earlier release open") {
    for (const char* name : {"fantasy-warlord-club.ruleset.json", "john-company-club.ruleset.json"}) {
        CHECK(io::load_ruleset(mid_phase(name))->warnings.empty());
    }
    const QString path = mid_phase("red.army.json");
    const io::Army army = io::parse_army(io::read_text(path), path, *io::rules_of_army(path));
    CHECK(army.piece_ids() ==
          io::load_battle(mid_phase("rank-and-file.battle.json")).battle.of_side("red").piece_ids());
    CHECK(army.extras.empty());
}
