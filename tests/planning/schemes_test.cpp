// Whether a deployment is one that a player would accept.
#include "sandtable/planning/deploy.hpp"
#include "support/armies.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

struct DeployedHost {
    Game game = empty_game("rank-and-file");
    Report report;

    explicit DeployedHost(planning::Scheme scheme) {
        const io::Roster roster =
            io::read_roster("Name,Type,Count,Weapons,Mount\nDuke,hero,,,\nSquire,hero,,,horse\nPikes,infantry,24,pike,"
                            "\nBills,infantry,20,,\nLevy,infantry,20,,\n"
                            "Bows,infantry,10,bow,\nGuns,war machine,2,,\nOnager,war "
                            "machine,1,,\nKnights,cavalry,6,,\nScouts,cavalry,5,,\nCarts,chariot,2,,\n",
                            "list", *game.ruleset);
        game = after(game, io::enlist(game.battle, roster, "red"));
        game = after(game, planning::deploy(game, {}, scheme).actions);
        report = rules::check(*game.ruleset, game.battle);
    }

    [[nodiscard]] Bounds ground(const std::string& name = {}) const {
        Bounds all;
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            if (name.empty() || game.battle.units[i]->name == name) {
                all.add(report.units[i].footprint.bounds());
            }
        }
        return all;
    }

    [[nodiscard]] bool is_masked(const std::string& name) const {
        const Bounds own = ground(name);
        const Bounds ahead{{own.low.x + 1, 0}, {own.high.x - 1, own.low.y - 1}};
        return std::ranges::any_of(report.units,
                                   [&](const UnitReport& other) { return other.footprint.bounds().meets(ahead); });
    }
};

} // namespace

TEST_CASE("Every plan deploys the whole army legally, and only the march masks those who shoot") {
    using enum planning::Scheme;
    const planning::Scheme scheme = GENERATE(Balanced, RefusedLeft, RefusedRight, Deep, March);
    const DeployedHost host(scheme);
    CHECK(errors_of(host.game).empty());
    CHECK(std::ranges::all_of(host.game.battle.units, [](const auto& unit) { return unit->on_table(); }));
    CHECK((host.game.battle.units[0]->formation == "column") == (scheme == March));
    for (const char* name : {"Bows", "Guns", "Onager"}) {
        CHECK((scheme == March || !host.is_masked(name)));
    }
}

TEST_CASE("A balanced line uses the width, with horse on both wings and characters among their like") {
    const DeployedHost host(planning::Scheme::Balanced);
    CHECK(host.ground().size().width > 1500);
    std::array<int, 2> wings{};
    for (const char* name : {"Knights", "Scouts", "Carts"}) {
        CHECK_FALSE(host.is_masked(name));
        CHECK(std::abs(host.ground(name).centre().x - 900) > 400);
        ++wings.at(host.ground(name).centre().x < 900 ? 0 : 1);
    }
    CHECK(std::min(wings[0], wings[1]) == 1);
    const Battle& battle = host.game.battle;
    CHECK(battle.label_of(battle.characters[0]->leads) == "Pikes");
    CHECK(battle.label_of(battle.characters[1]->leads) == "Knights");
    CHECK(DeployedHost(planning::Scheme::Deep).ground().size().width < 0.7 * host.ground().size().width);
}

TEST_CASE("A refused flank hangs back, and the horse go to the other") {
    const bool left = GENERATE(true, false);
    const DeployedHost host(left ? planning::Scheme::RefusedLeft : planning::Scheme::RefusedRight);
    CHECK((host.ground("Knights").centre().x > 900) == left);
    CHECK((host.ground("Guns").centre().x < 900) == left);
    CHECK(host.ground("Guns").low.y > host.ground("Knights").low.y + 50);
}

TEST_CASE("A type's role, and not its emblem, decides its place") {
    Scene scene = Scene::fantasy_warlord();
    scene.house_rule("types: {infantry: {role: fast}, mounted: {role: main}}")
        .unit("left", "at: null")
        .unit("right", "at: null");
    scene.unit("horse", "at: null, type: mounted, count: 4, files: 4");
    const Game game = after(scene.game(), planning::deploy(scene.game()).actions);
    const auto x = [&](const char* id) {
        return game.battle.unit(id)->at->position.x - game.battle.unit("horse")->at->position.x;
    };
    CHECK(x("left") * x("right") < 0);
}

TEST_CASE("Organise frees the one character who can lead the beasts, and sends him to them") {
    const bool tamer_first = GENERATE(true, false);
    Scene scene = Scene::fantasy_warlord();
    for (const bool tamer : {tamer_first, !tamer_first}) {
        scene.character(tamer ? "tamer" : "maud", tamer ? "at: null, skills: [animal-control]" : "at: null");
    }
    scene.unit("a", "at: null").unit("b", "at: null").unit("wolves", "at: null, type: animal, kind: wolf");
    const planning::Organisation result = planning::organise(scene.game());
    const Game game = after(scene.game(), result.actions);
    CHECK(result.left_over.empty());
    CHECK(game.battle.character("tamer")->leads == "wolves");
    CHECK(game.battle.unit("a")->brigade == "maud");
    CHECK(planning::organise(game).actions.empty());
}
