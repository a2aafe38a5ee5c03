
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/umpiring.hpp"
#include "sandtable/rules/views.hpp"
#include "support/troops.hpp"

namespace sandtable::fixtures {

TEST_CASE("Two front corners give a pose", "[photo]") {
    CHECK(pose_from_corners({0, 0}, {0, 100}) == Pose{{0, 50}, 90});
}

TEST_CASE("Arcs part at 45 degrees from the corners, at any facing", "[measure]") {
    for (const double facing : {0.0, 33.0, 200.0}) {
        const Pose at{{500, 500}, facing};
        const auto arc = [&](Vec local) { return rules::arc_at(Box::at(at, {100, 40}), Frame(at).to_table(local)); };
        CHECK(arc({150, -100}) == rules::Arc::Front);
        CHECK(arc({150.1, -100}) == rules::Arc::RightFlank);
        CHECK(arc({-150, 140}) == rules::Arc::LeftFlank);
        CHECK(arc({-149.9, 140}) == rules::Arc::Rear);
    }
    const Battle battle = battle_of({troops("infantry", "hedgehog", 9)});
    CHECK(rules::arc_of(warlord(), battle, rules::check(warlord(), battle), {}, Vec{900, 900}) == rules::Arc::Front);
}

TEST_CASE("The table shows the wood a unit is in and the monster that touches it", "[turn]") {
    Unit monster = troops("monster", "line", 1);
    monster.id = "m";
    monster.side = "blue";
    monster.at = Pose{{900, 598}, 180};
    Battle battle = battle_of({troops("infantry", "line", 10, 5), monster});
    battle.terrain.edit().push_back({.id = "t", .type = "wood", .region = {{{940, 500}, {1100, 500}, {940, 800}}}});
    const auto shown = [&] {
        return rules::circumstances_shown(warlord(), battle, rules::check(warlord(), battle), 0);
    };
    CHECK(shown() == Ids{"wood", "monster"});
    battle.units[1].edit().at->position.y = 597;
    CHECK(shown() == Ids{"wood"});
    const Report report = rules::check(warlord(), battle);
    CHECK(rules::line_between(battle, report, "u1", "m")->length() == Approx(3));
    CHECK(rules::line_between(battle, report, Vec{900, 700}, "u1")->length() == Approx(60));
    CHECK(!rules::line_between(battle, report, "u1", "nobody"));
}

TEST_CASE("The turn's lists follow disorder, reforming and movement", "[turn]") {
    Unit unit = troops("infantry", "line", 10, 5);
    unit.move = 160;
    unit.open = true;
    const auto lists = [](const Battle& battle) {
        return rules::turn_lists(warlord(), battle, rules::check(warlord(), battle));
    };
    const Battle struck =
        after(warlord(), battle_of({unit}),
              {{act::Start{}}, {act::Move{{"u1"}, {0, -50}}}, {act::RaiseEvent{"u1", "attacked-in-rear"}}});
    CHECK(lists(struck).order_tests.size() == 1);
    CHECK(lists(struck).disordered.at(0).text.text(warlord().unit) ==
          "Guards, most lately in turn 1: they are attacked in the rear");
    CHECK(lists(struck).moved.at(0).text.text(warlord().unit) == "Guards: 5 cm of 20 cm");
    CHECK(lists(struck).may_reform.empty());
    const Battle next = after(warlord(), struck, {{act::EndTurn{}}});
    CHECK(lists(next).may_reform.size() == 1);
    CHECK(rules::replayed(next, 0).units[0]->at == unit.at);
    CHECK(rules::replayed(next, 1).units[0]->record.is_set("disordered"));
}

TEST_CASE("Quick answers give the reason and the place in the book", "[answers]") {
    CHECK(rules::may_form(warlord(), troops("infantry", "column", 20, 3)).yes);
    const rules::Answer wide = rules::may_form(warlord(), troops("infantry", "column", 17, 3));
    CHECK(!wide.yes);
    CHECK(wide.citation->where == "chapter 3, Column");
    Character leader;
    leader.side = "red";
    leader.race = "orc";
    CHECK(!rules::may_brigade(warlord(), leader, troops("infantry", "line", 5))->yes);
    leader.race = "dwarf";
    CHECK(rules::may_direct(warlord(), leader, troops("infantry", "line", 5))->yes);
    CHECK(!rules::may_direct(company(), leader, troops("regular-infantry", "line", 5)));
}

TEST_CASE("Players see neither a hidden unit nor who stands in it", "[turn]") {
    Unit unit = troops("infantry", "line", 10, 5);
    unit.hidden = true;
    Character leader;
    leader.id = "c1";
    leader.leads = "u1";
    Battle battle = battle_of({unit}, {leader});
    battle.measures = {{"u1", Vec{}}, {Vec{}, Vec{10, 10}}};
    const Battle seen = rules::view_for(warlord(), battle);
    CHECK(seen.piece_ids().empty());
    CHECK(seen.measures.size() == 1);
}

} // namespace sandtable::fixtures
