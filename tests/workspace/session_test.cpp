#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/workspace/session.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;

TEST_CASE("A session makes one step of several actions, and none of a refusal or of no change") {
    const Game start = support::Scene::john_company().unit("u").game();
    workspace::Session session(start);
    int changes = 0;
    QObject::connect(&session, &workspace::Session::changed, [&] { ++changes; });

    CHECK(std::holds_alternative<Refusal>(session.perform("Bad", {{act::Move{{"u"}, {0, -10}}}, {act::EndTurn{}}})));
    session.perform("Nothing", {{act::Assign{"u"}}});
    CHECK(std::holds_alternative<Applied>(session.try_out({{act::Start{}}})));
    CHECK(changes == 0);
    CHECK(session.game().battle == start.battle);

    session.perform("Both", {{act::Start{}}, {act::ChangeRuleset{io::load_ruleset("reaction-dice")}}});
    CHECK(changes == 1);
    CHECK(session.history().undo_name() == "Both");
    CHECK(session.game().ruleset->id == "reaction-dice");
    session.undo();
    CHECK(session.game().ruleset == start.ruleset);
    CHECK(session.game().battle == start.battle);
}

TEST_CASE("A roll that is undone and made again leaves a trace in the log") {
    workspace::Session session(support::Scene::rank_and_file().unit("a").unit("b", "at: [300, 600]").game());
    session.perform("Start", {{act::Start{}}});
    const auto roll = [&](const std::string& id, std::vector<int> dice) {
        const Outcome outcome = session.perform("Test", {{act::Test{id, {.dice = std::move(dice)}, "nerve"}}});
        std::string text;
        for (const LogEntry& entry : std::get<Applied>(outcome).log) {
            text += entry.message.display() + '\n';
        }
        return text;
    };
    const play::Seed first_seed = session.seed();
    CHECK(session.seed() == first_seed);
    CHECK_THAT(roll("a", {1, 2}), !support::mentions("undone"));
    session.undo();
    CHECK(session.seed() != first_seed);
    CHECK_THAT(roll("b", {4, 4}), !support::mentions("undone"));
    CHECK_THAT(roll("a", {3, 3}), support::mentions("undone") && support::mentions("1, 2"));
    session.undo();
    CHECK_THAT(roll("a", {6, 6}), support::mentions("1, 2, and then 3, 3"));
    CHECK_THAT(roll("a", {5, 6}), !support::mentions("undone"));
}
