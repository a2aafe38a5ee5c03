#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "tables.hpp"

namespace sandtable::support {

TEST_CASE("Only the umpire's key proceeds, and no key chooses a seed") {
    const LocalTable table(io::load_battle(":/examples/4-millers-cross.battle.json"));
    Phone umpire = table.phone();
    CHECK(table.phone("crown").order({{"do", "proceed"}}).status == 403);
    CHECK(umpire.order({{"do", "proceed"}, {"seed", 7}}).status == 403);
    CHECK(table.document.game().battle.turn == 0);
    CHECK(umpire.order({{"do", "proceed"}}).status == 200);
    CHECK(umpire.view()["decisions"].toArray().first().toObject()["kind"] == "orders");
    CHECK_THAT(umpire.order({{"do", "proceed"}}).error(), mentions("waits for the orders"));
    CHECK(umpire.order({{"do", "proceed"}, {"player", "random"}}).status == 200);
}

TEST_CASE("Every phone is told that the battle is over, and none can go on") {
    Scene scene = Scene::rank_and_file().unit("a").unit("b", "side: blue, at: [900, 200, 180]");
    scene.play("{do: proceed}, {do: lose, id: b, count: 20}");
    while (!scene.battle().victory) {
        scene.play("{do: proceed, player: random, seed: 1}");
    }
    const LocalTable table(scene.game());
    for (const char* side : {"", "red", "blue"}) {
        const QJsonObject view = table.phone(side).view();
        CHECK(view["over"] == true);
        CHECK(view["winner"] == "red");
        CHECK(view["stage"].toString().contains("Over"));
    }
    Phone umpire = table.phone();
    CHECK(umpire.view()["asked"] == false);
    CHECK(umpire.order({{"do", "proceed"}}).status == 409);
    CHECK(umpire.post("api/next", {{"moment", umpire.view()["moment"].toString()}}).status == 409);
    CHECK(table.document.game().battle == scene.battle());
}

} // namespace sandtable::support
