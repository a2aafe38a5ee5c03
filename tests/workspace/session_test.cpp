#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/workspace/session.hpp"
#include "support/catch.hpp"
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
