#include "sandtable/planning/organise.hpp"
#include "sandtable/rules/leadership.hpp"
#include "support/armies.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Tries every commander, and none, for each unit from `next` on.
int by_brute_force(const Game& game, std::vector<std::vector<const Unit*>>& brigades, std::size_t next = 0) {
    const auto& characters = game.battle.characters;
    if (next == game.battle.units.size()) {
        int total = 0;
        for (std::size_t i = 0; i < characters.size(); ++i) {
            if (!rules::composition_faults(*game.ruleset, *characters[i], brigades[i]).empty()) {
                return 0;
            }
            total += static_cast<int>(brigades[i].size());
        }
        return total;
    }
    int best = by_brute_force(game, brigades, next + 1);
    for (std::size_t i = 0; i < characters.size(); ++i) {
        if (!rules::brigade_objection(*game.ruleset, *characters[i], *game.battle.units[next])) {
            brigades[i].push_back(&*game.battle.units[next]);
            best = std::max(best, by_brute_force(game, brigades, next + 1));
            brigades[i].pop_back();
        }
    }
    return best;
}

std::ptrdiff_t brigaded_in(const Game& game) {
    return std::ranges::count_if(game.battle.units, [](const auto& unit) { return !unit->brigade.empty(); });
}

} // namespace

TEST_CASE("Organising equals brute force on small armies") {
    const std::string rule = GENERATE(as<std::string>(), "", "least_units: 1", "least_units: 3", "mixes: null");
    Scene scene = Scene::fantasy_warlord();
    const auto ruleset = (rule.empty() ? scene : scene.house_rule("command: {brigade: {" + rule + "}}")).game().ruleset;
    for (unsigned seed = 0; seed < (rule.empty() ? 150 : 30); ++seed) {
        CAPTURE(rule, seed);
        Lots lots(seed);
        Game game{ruleset, io::empty_battle("")};
        recruit(game, lots, lots.between(1, 3), lots.between(2, 7), {"human", "orc", "goblin", "wood-elf"});
        std::vector<std::vector<const Unit*>> brigades(game.battle.characters.size());
        const planning::Organisation result = planning::organise(game);
        const Game organised = after(game, result.actions);
        REQUIRE(result.proved);
        REQUIRE(errors_of(organised).empty());
        REQUIRE(brigaded_in(organised) == by_brute_force(game, brigades));
        REQUIRE(result.brigaded + result.directed.size() + result.left_over.size() == game.battle.units.size());
    }
}

TEST_CASE("The maximum for 20 characters and 100 units is proved in a bounded number of steps") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Lots lots(seed);
        Game game = empty_game("fantasy-warlord");
        Ids races = game.ruleset->races.ids();
        races.resize(seed % races.size() + 1);
        recruit(game, lots, 20, 100, races);
        for (auto& character : game.battle.characters) {
            std::get<double>(character.edit().record.values["cf"]) += static_cast<int>(seed % 4);
        }
        int steps = 0;
        const auto result = planning::organise(game, {.progress = [&](int, int) { return ++steps < 2000; }});
        CHECK(result.proved);
        CHECK(errors_of(after(game, result.actions)).empty());
    }
}

TEST_CASE("A search that is stopped gives legal brigades and says that it has proved nothing") {
    Lots lots(7);
    Game game = empty_game("fantasy-warlord");
    recruit(game, lots, 100, 400, game.ruleset->races.ids());
    const auto result = planning::organise(game, {.progress = [](int, int) { return false; }});
    CHECK_FALSE(result.proved);
    CHECK(result.brigaded > 0);
    CHECK(errors_of(after(game, result.actions)).empty());
}

TEST_CASE("Organising respects what the player has settled, and explains who is left over") {
    Scene scene = Scene::fantasy_warlord().character("maud", "cf: 3, at: null");
    scene.unit("a", "at: null").unit("b", "at: null, brigade: maud").unit("c", "at: null, brigade: maud");
    scene.unit("lizards", "race: saurian, at: null").unit("riders", "type: mounted, at: null");

    const auto pinned = planning::organise(scene.game(), {.pinned = {"maud"}});
    CHECK(pinned.actions.empty());
    CHECK(pinned.brigaded == 2);
    CHECK_THAT(pinned.left_over.at(0).why.text(LengthUnit::Centimetre), mentions("pinned"));

    const auto free = planning::organise(scene.game());
    CHECK(free.brigaded == 3);
    CHECK_THAT(free.left_over.at(0).why.text(LengthUnit::Centimetre), mentions("will not follow"));
    CHECK_THAT(free.left_over.at(1).why.text(LengthUnit::Centimetre), mentions("no other troops that may share"));
    Scene crowded = Scene::fantasy_warlord()
                        .character("maud", "cf: 2, at: null")
                        .unit("a", "at: null")
                        .unit("b", "at: null")
                        .unit("c", "at: null");
    CHECK_THAT(planning::organise(crowded.game()).left_over.at(0).why.text(LengthUnit::Centimetre),
               mentions("full, with CF 2"));
    CHECK(planning::organise(after(scene.game(), free.actions)).actions.empty());
}

TEST_CASE("Without brigade rules organising changes nothing") {
    CHECK(planning::organise(Scene::john_company().character("c").unit("a", "brigade: c").unit("b").game())
              .actions.empty());
}

TEST_CASE("Organising adds to legal brigades without breaking them, and prefers the nearer commander") {
    Scene scene = Scene::fantasy_warlord();
    scene.character("east", "cf: 3, at: [1500, 700]").character("west", "cf: 3, at: [300, 700]");
    scene.unit("a", "brigade: west, at: [300, 600]").unit("b", "brigade: west, at: [1400, 300]");
    scene.unit("c", "at: [420, 600]").unit("d", "at: [1500, 600]").unit("e", "at: [1620, 600]");
    const Game game = after(scene.game(), planning::organise(scene.game()).actions);
    Ids brigades;
    for (const auto& unit : game.battle.units) {
        brigades.push_back(unit->brigade);
    }
    CHECK(brigades == Ids{"west", "west", "west", "east", "east"});
}

TEST_CASE("A commander keeps the unit that he stands in, or else steps out of it") {
    Scene scene = Scene::fantasy_warlord().character("maud", "cf: 2, at: null, leads: c");
    scene.unit("a", "at: null").unit("b", "at: null");
    Scene alike = scene;
    alike.unit("c", "at: null");
    CHECK(after(alike.game(), planning::organise(alike.game()).actions).battle.unit("c")->brigade == "maud");
    scene.unit("c", "at: null, type: mounted");
    CHECK_FALSE(after(scene.game(), planning::organise(scene.game()).actions).battle.character("maud")->joined());
}
