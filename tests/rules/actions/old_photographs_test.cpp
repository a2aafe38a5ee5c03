#include "sandtable/model/limits.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

TEST_CASE("A long game's photographs are thinned evenly, so that its file stays within the limit") {
    const Shared<std::string> megabyte(std::string(1'000'000, 'x'));
    Scene scene = Scene::fantasy_warlord().unit("a").play("{do: start}");
    for (int turn = 1; turn <= 200; ++turn) {
        const Picture photograph{
            .id = "p", .data = megabyte, .area = scene.battle().table_bounds(), .photograph = true};
        scene.play(Action{act::Put{.pictures = {photograph}}});
        CHECK(scene.battle().pictures.size() == 1);
        CHECK((scene.log().find("small enough") != std::string::npos) == (turn >= 60));
        scene.play("{do: end-turn}");
    }
    std::vector<int> kept;
    for (const auto& past : scene.battle().past_turns) {
        if (!past->pictures.empty()) {
            kept.push_back(past->turn);
        }
    }
    CHECK(kept.size() > 50);
    CHECK(std::ssize(kept) * 1'000'000 * 4 / 3 < limits::file_bytes * 9 / 10);
    CHECK(kept.front() == 1);
    CHECK(kept.back() == 200);
    CHECK(std::ranges::adjacent_find(kept, [](int one, int next) { return next - one > 8; }) == kept.end());
}
