#include "sandtable/io/basing.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/prices.hpp"
#include "support/lists.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

QByteArray list_for_game(const QByteArray& game) {
    return "Marsh Watch [500 pts]\n" + game +
           "\n\n++ Characters ++\nBaron [100 pts]\n- Warhorse\n\n++ Core ++\n6 Knights Errant [150 pts]\n- Lances\n"
           "20 Levy [100 pts]\n3 Ogres [150 pts]\n";
}

std::vector<std::optional<double>> base_widths(const io::Roster& roster) {
    std::vector<std::optional<double>> widths;
    const auto add = [&](const auto& piece) {
        widths.push_back(piece->base ? std::optional(piece->base->width) : std::nullopt);
    };
    std::ranges::for_each(roster.pieces.characters, add);
    std::ranges::for_each(roster.pieces.units, add);
    return widths;
}

} // namespace

TEST_CASE("A list that names its game comes on that game's bases") {
    using Widths = std::vector<std::optional<double>>;
    const io::Roster old_world = roster_in(list_for_game("Warhammer: The Old World"), "layout-only");
    CHECK(base_widths(old_world) == Widths{30, 30, 25, 40});
    CHECK(old_world.pieces.units[0]->formation == "wedge");
    CHECK(old_world.pieces.units[0]->weapons == Ids{"lance"});
    const QByteArray older = list_for_game("Warhammer Fantasy Battles") + "\nCreated with \"Old World Builder\"\n";
    CHECK(base_widths(roster_in(older, "layout-only")) == Widths{25, 25, 20, 40});
    CHECK(base_widths(roster_in(older, "layout-only", {.basing = "40-mm-elements"})) == Widths{40, 40, 40, 40});
    CHECK(base_widths(roster_in(older, "layout-only", {.basing = ""})) == Widths{25, {}, {}, {}});
    CHECK(base_widths(roster_in("Name,Type,Count,Base\nA,infantry,5,\nB,infantry,5,15x15\n", "layout-only",
                                {.basing = "32-mm-round"})) == Widths{32, 15});
}

TEST_CASE("Each builder's file names its game in its own way, and its options and statistics are kept as notes") {
    const QByteArray xml = R"(<roster name="A" gameSystemName="Warhammer The Old World"><forces><force><selections>
        <selection name="Levy" type="model" number="10"><profiles><profile name="Levy"><characteristics>
        <characteristic name="M">4</characteristic><characteristic name="WS">3</characteristic><characteristic name="BS">3</characteristic>
        <characteristic name="S">3</characteristic><characteristic name="T">3</characteristic></characteristics></profile></profiles>
        <selections><selection name="Shields" type="upgrade" number="10"/></selections></selection></selections></force></forces></roster>)";
    const io::Roster scribe = roster_in(xml, "rank-and-file");
    CHECK(scribe.pieces.units.at(0)->base == Size{25, 25});
    CHECK_THAT(scribe.pieces.units[0]->notes, mentions("Shields\nLevy: M\u00a04, WS\u00a03"));
    const io::Roster builder = roster_in(
        QByteArray::fromStdString(from_shorthand("{game: the-old-world, core: [{name_en: Riders, strength: 6, points: "
                                                 "9, specialRules: {name_en: 'Lance Formation'}, "
                                                 "items: [{selected: [{name_en: 'Spear of Dawn', points: 5}]}]}]}")),
        "layout-only");
    CHECK(builder.pieces.units.at(0)->formation == "wedge");
    CHECK(builder.pieces.units[0]->notes == "Spear of Dawn\nLance Formation");
}

TEST_CASE("The rules that are offered for a list are those that it names, or that can read it") {
    CHECK(io::rules_for_list(list_for_game("Warhammer: The Old World"), "list") == "layout-only");
    CHECK(io::rules_for_list(list_for_game("Fantasy Warlord"), "list") == "fantasy-warlord");
    CHECK(io::rules_for_list("20 Spearmen 100 pts\n10 Archers 80 pts\n", "list") == "layout-only");
    CHECK(io::rules_for_list("Name,Type,Stands\n32nd,Regular infantry,8\n", "list") == "john-company");
    CHECK(io::rules_for_list("Name,Type,Race,Figures,CF\nEdda,Character,Human,,3\nBows,Infantry,Wood Elf,10,\n",
                             "list") == "fantasy-warlord");
}

TEST_CASE("A list's limit comes with it, and a detachment that is paid for is not priced again") {
    const io::Roster roster = roster_in(QByteArray::fromStdString(from_shorthand(
                                            "{game: any, points: 100, core: [{name_en: Levy, strength: 10, points: 10, "
                                            "detachments: [{name_en: Pickets, strength: 5, points: 0}]}]}")),
                                        "rank-and-file");
    const Game empty = empty_game("rank-and-file");
    const Game game = after(empty, io::enlist(empty.battle, roster, "red"));
    CHECK(rules::price_of(*game.ruleset, game.battle).points == 100);
    CHECK(io::parse_battle(io::battle_text(game), "a").battle.sides[0].points_limit == 100);
    CHECK(errors_of(game).empty());
    CHECK(after(game, io::enlist(game.battle, roster, "red")).battle.sides[0].points_limit == 200);
}

TEST_CASE("A unit that is named for its weapon and its size has that weapon") {
    const io::Roster roster =
        roster_in("Dwarfs - Kings of War\n\nIronwatch Rifles Troop (10) [115]\nEarth Elementals Horde (6) [220]\n",
                  "layout-only");
    CHECK(roster.pieces.units.at(0)->weapons == Ids{"rifle"});
    CHECK(roster.pieces.units.at(1)->base == Size{40, 40});
}
