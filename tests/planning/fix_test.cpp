#include "sandtable/planning/deploy.hpp"
#include "sandtable/planning/fix.hpp"
#include "support/armies.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Makes the repair for the first finding, and answers what it was.
std::string mended(Scene& scene) {
    const auto fix = planning::fix_for(scene.game(), scene.report(), scene.report().findings.at(0));
    for (const Action& action : fix ? fix->actions : Actions()) {
        scene.play(action);
    }
    return fix ? fix->what.text(LengthUnit::Millimetre) : "no fix";
}

Scene two_in_brigade(const std::string& second, const std::string& commander = "at: [900, 650]") {
    return Scene::fantasy_warlord()
        .character("maud", commander)
        .unit("a", "brigade: maud")
        .unit("b", "brigade: maud, " + second);
}

} // namespace

TEST_CASE("Each kind of finding has its smallest repair") {
    Scene scene = Scene::fantasy_warlord();
    std::string expected;
    SECTION("a gap") {
        scene = two_in_brigade("at: [1070, 600]");
        expected = "Move a by 20";
    }
    SECTION("a commander out of range") {
        scene = two_in_brigade("at: [1010, 600]", "at: [900, 720]");
        expected = "Move maud by 30";
    }
    SECTION("an overlap") {
        scene.unit("a").unit("b", "at: [990, 600]");
        expected = "Move b by 10 mm";
    }
    SECTION("a unit over the edge") {
        scene.unit("a", "at: [20, 600]");
        expected = "Move a by 30 mm";
    }
    SECTION("a column that is too wide") {
        scene.unit("a", "count: 20, formation: column, files: 5");
        expected = "3 wide";
    }
    SECTION("open order for those who have none") {
        scene.unit("a", "race: dwarf, open: true");
        expected = "in line";
    }
    SECTION("a commander whom they will not follow") {
        scene = two_in_brigade("at: [1010, 600]").character("grub", "race: orc, at: [300, 300]");
        scene.unit("c", "brigade: grub, at: [790, 600]");
        expected = "Put c in maud's brigade";
    }
    SECTION("a wrong mix") {
        scene = two_in_brigade("at: [1010, 600]").unit("c", "type: mounted, brigade: maud, at: [300, 300]");
        expected = "Take c out";
    }
    SECTION("a leader out of his place") {
        scene.unit("a").character("maud", "at: [900, 640]");
        expected = "front rank";
    }
    CHECK_THAT(mended(scene), mentions(expected));
    CHECK(scene.findings() == "none");
}

TEST_CASE("A repair that the rules of play forbid is not offered") {
    Scene scene = Scene::fantasy_warlord().unit("a", "formation: hedgehog, count: 12, at: [5, 600]");
    CHECK(mended(scene.play("{do: start, force: true}")) == "no fix");
}

TEST_CASE("In a jumbled battle a fix ends its finding and never makes a new error") {
    int fixed = 0;
    for (unsigned seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Lots lots(seed);
        Game game = empty_game("fantasy-warlord");
        recruit(game, lots, 3, 7, {"human", "orc"});
        const auto anywhere = [&] {
            return Pose{{1.0 * lots.between(0, 600), 1.0 * lots.between(0, 400)}, 15.0 * lots.between(0, 23)};
        };
        game.battle.sides[0].zone.reset();
        for (auto& unit : game.battle.units) {
            unit.edit().at = anywhere();
            unit.edit().brigade = lots.one_of(Ids{"", "c1", "c1", "c2", "c3"});
        }
        for (auto& character : game.battle.characters) {
            character.edit().at = anywhere();
        }
        const Report before = rules::check(*game.ruleset, game.battle);
        for (const Finding& finding : before.findings) {
            const auto fix = planning::fix_for(game, before, finding);
            fixed += fix ? 1 : 0;
            const Report now = fix ? rules::check(*game.ruleset, after(game, fix->actions).battle) : Report();
            for (const Finding& left : now.findings) {
                CHECK(left.key() != finding.key());
                CHECK((left.severity == Severity::Warning ||
                       std::ranges::count(before.findings, left.key(), &Finding::key) > 0));
            }
        }
    }
    CHECK(fixed > 50);
}

TEST_CASE("A repair does not take back its own first step") {
    Scene scene = Scene::fantasy_warlord()
                      .character("a", "at: null")
                      .character("b", "at: null")
                      .unit("u", "at: null, brigade: a");
    const auto fix = planning::fix_for(scene.game(), scene.report(), scene.report().findings.at(0));
    REQUIRE(fix);
    CHECK(fix->actions.size() == 1);
}

TEST_CASE("The search for a repair reports its progress, and can be cancelled") {
    Scene scene = two_in_brigade("at: [1400, 600]");
    double share = 0;
    const auto cancel = [&](double done) {
        share = done;
        throw Cancelled();
    };
    CHECK_THROWS_AS(planning::fix_for(scene.game(), scene.report(), scene.report().findings.at(0), cancel), Cancelled);
    CHECK(share > 0);
}
