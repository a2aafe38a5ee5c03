// What army builders export, and the traps in the shape of their lists.
#include "support/lists.hpp"
#include "support/scratch.hpp"

#include "sandtable/io/files.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// A roster of New Recruit's from selections in shorthand.
io::Roster recruited(const std::string& selections, const std::string& more = {}) {
    const std::string json = from_shorthand("{roster: {" + more + "forces: [{selections: [" + selections + "]}]}}");
    return roster_in(QByteArray::fromStdString(json), "rank-and-file");
}

std::string picked(const std::string& name, const std::string& type, int number, int points = 0,
                   const std::string& more = {}) {
    return "{name: '" + name + "', type: " + type + ", number: " + std::to_string(number) +
           ", costs: [{name: pts, value: " + std::to_string(points) + "}]" + (more.empty() ? "" : ", " + more) + "}";
}

std::string holding(const std::string& parts) {
    return "selections: [" + parts + "]";
}

std::string statline(const std::string& name, const std::string& characteristic, const std::string& value) {
    return "{name: '" + name + "', characteristics: [{name: '" + characteristic + "', '$text': '" + value + "'}]}";
}

const std::string as_hero = "categories: [{name: Heroes, primary: true}]";

std::string doubts_of(const io::Roster& roster) {
    std::string text;
    for (const io::Roster::Doubt& doubt : roster.doubts) {
        text += roster.pieces.label_of(doubt.piece) + " " + std::string(spelling(doubt.column.column)) + ";";
    }
    return text;
}

} // namespace

TEST_CASE("Detachments and a hero's followers are units, each with its own points") {
    const std::string archers = picked("Archer Detachment", "upgrade", 1, 0, holding(picked("Archer", "model", 6, 30)));
    const std::string command = picked("Command", "upgrade", 1, 0, holding(picked("Serjeant", "model", 1, 10)));
    const std::string band =
        picked("Warband", "upgrade", 1, 0,
               holding(picked("Axeman", "model", 4, 28) + ", " + picked("Slinger", "model", 3, 15)));
    const io::Roster roster = recruited(
        picked("Billmen", "unit", 1, 0, holding(picked("Billman", "model", 19, 95) + ", " + archers + ", " + command)) +
        ", " + picked("Thane", "unit", 1, 60, as_hero + ", " + holding(band)));
    CHECK(counts_of(roster) == std::vector{20, 6, 4, 3});
    CHECK(roster.pieces.units[0]->points == 105);
    CHECK(roster.pieces.units[1]->points == 30);
    CHECK(roster.pieces.units[3]->weapons == Ids{"sling"});
    CHECK(roster.pieces.characters.at(0)->points == 60);
    CHECK(doubts_of(roster).empty());
}

TEST_CASE("A count is found in a name or an upgrade, and is flagged only where it is a guess") {
    const auto unit = [](const std::string& name, const std::string& parts) {
        return recruited(picked(name, "unit", 1, 0, holding(parts)));
    };
    const auto [roster, count, flagged] = GENERATE_COPY(table<io::Roster, int, bool>(
        {{unit("Reavers", picked("10 Reavers", "upgrade", 3, 300)), 30, false},
         {unit("Hill Wolves", picked("Hill Wolf", "upgrade", 7, 56)), 7, false},
         {unit("Town Spears", picked("Spearman", "model", 12, 60) + ", " + picked("Spears", "upgrade", 12, 12)), 12,
          false},
         {unit("Guard", picked("Guardsman", "model", 12, 60) + ", " + picked("2 Hand Weapons", "upgrade", 24, 24)), 12,
          false},
         {unit("Battery", picked("12 pdr Gun", "model", 2, 200)), 2, false},
         {unit("Herd", picked("Bull", "model", 5, 35) + ", " + picked("Calves", "upgrade", 9, 36)), 14, true},
         {unit("Rats", picked("Pack", "model", 2, 60) + ", " + picked("5 Rats per pack", "upgrade", 1)), 10, true},
         {unit("Raiders", ""), 1, true}}));
    CHECK(counts_of(roster) == std::vector{count});
    CHECK((doubts_of(roster).find("count") != std::string::npos) == flagged);
}

TEST_CASE("A word is not found inside another, but plurals and compounds are known") {
    const auto unit = [](const std::string& name, const std::string& part) {
        return recruited(picked(name, "upgrade", 1, 0, holding(picked(part, "upgrade", 12, 60))));
    };
    const std::string troops =
        GENERATE("Barrow Wight", "Hornet", "Rainbow Dancer", "Shogun Guard", "Gosling", "Vigilance Man");
    CHECK(counts_of(unit("The Host", troops)) == std::vector{12});
    CHECK(unit("The Host", troops).pieces.units.at(0)->weapons.empty());
    const std::string gear = GENERATE("Longbows", "Greatswords", "Reedspear", "Nets", "Fire arrows");
    CHECK(unit("The Host", gear).pieces.units.empty());
}

TEST_CASE("Troops may be named after their weapon, and a strider is no rider") {
    const io::Roster roster =
        recruited(picked("Greatswords", "upgrade", 1, 0, holding(picked("15 Greatswords", "upgrade", 1, 150))) + ", " +
                  picked("Marshstriders", "model", 6) + ", " + picked("Outriders", "model", 5) + ", " +
                  picked("Crossbowmen", "model", 8));
    REQUIRE(counts_of(roster) == std::vector{15, 6, 5, 8});
    CHECK(roster.pieces.units[1]->type == "infantry");
    CHECK(roster.pieces.units[2]->type == "cavalry");
    CHECK(roster.pieces.units[3]->weapons == Ids{"crossbow"});
}

TEST_CASE("Old World Builder prices an entry of no strength, and an option only in the army that it is for") {
    const std::string list =
        R"({game: any, armyComposition: hill, rare: [{name_en: Giant, strength: 0, points: 200, options: [
        {name_en: Scars, points: 10, alwaysActive: true, armyComposition: hill},
        {name_en: Gills, points: 30, alwaysActive: true, armyComposition: sea}],
        detachments: [{name_en: Goats, strength: 0, points: 4}]}]})";
    const io::Roster roster = roster_in(QByteArray::fromStdString(from_shorthand(list)), "rank-and-file");
    REQUIRE(counts_of(roster) == std::vector{1});
    CHECK(roster.pieces.units[0]->points == 210);
}

TEST_CASE("Riders stand on their mounts' bases and move at their pace") {
    const std::string mount =
        picked("Elk", "upgrade", 5, 0,
               "profiles: [" + statline("Elk", "Base", "25x50") + ", " + statline("Elk", "M", "9") + "]");
    const std::string men =
        picked("Warden", "model", 5, 0,
               "profiles: [" + statline("Warden", "Base", "20x20") + ", " + statline("Warden", "M", "4") + "]");
    const io::Roster roster = recruited(
        picked("Wardens", "unit", 1, 0, holding(men + ", " + mount + ", " + picked("Standard Bearer", "upgrade", 1))) +
        ", " + picked("Lancers", "unit", 1, 0, holding(men)) + ", " + picked("Wardens", "unit", 1, 0, holding(men)));
    const Unit& riders = *roster.pieces.units.at(0);
    CHECK(std::tuple(riders.type, riders.base, riders.mount, riders.move, riders.standards) ==
          std::tuple("cavalry", Size{25, 50}, "Elk", 228.6, 1));
    CHECK_FALSE(roster.pieces.units.at(1)->base);
    CHECK(roster.pieces.units.at(2)->base == Size{20, 20});
    CHECK(doubts_of(roster) == "Lancers base;");
}

TEST_CASE("A character is known by any of his categories") {
    const io::Roster roster =
        recruited(picked("Seer", "unit", 1, 90, "categories: [{name: Allies, primary: true}, {name: Hero}]"));
    CHECK(roster.pieces.characters.size() == 1);
    CHECK(roster.pieces.units.empty());
}

TEST_CASE("Points that no piece has are accounted for") {
    const io::Roster roster = recruited(picked("Levy", "model", 10, 50) + ", " + picked("Earthworks", "upgrade", 1, 20),
                                        "costs: [{name: pts, value: 100}], ");
    CHECK_THAT(
        lines_of(roster.notes),
        mentions("total is 100 points, but the pieces come to 50; 20 are in what was skipped; 30 are in no entry"));
}

TEST_CASE("Old World Builder's options are priced as it prices them, and one of several lists is chosen") {
    const std::string list = R"({name: Vale, game: any, points: 500, characters: [{name_en: 'Reeve {house}', points: 60,
        command: [{name_en: General, active: true, points: 0}], mounts: [{name_en: 'On foot'}, {name_en: Pony, points: 12, active: true}],
        items: [{selected: [{name_en: Charm, points: 5, amount: 2}]}]}],
        core: [{name_en: Levy, strength: 10, points: 4, equipment: [{name_en: 'Hand weapons, Longbows', points: 2, perModel: true, active: true}],
        options: [{name_en: Shields, points: 1, perModel: true}], command: [{name_en: Musician, points: 5, active: true}],
        detachments: [{name_en: Pickets, strength: 5, points: 6}]}]})";
    const QByteArray both =
        QByteArray::fromStdString(from_shorthand("[" + list + ", {name: Fen, game: any, core: []}]"));
    CHECK_THAT(lines_of(roster_in(both, "rank-and-file").problems), mentions("choose the list to take: Vale or Fen"));
    const io::Roster roster = roster_in(both, "rank-and-file", {.part = "vale"});
    CHECK(counts_of(roster) == std::vector{10, 5});
    const Character& reeve = *roster.pieces.characters.at(0);
    CHECK(std::tuple(reeve.name, reeve.points, reeve.mount) == std::tuple("Reeve", 82, "Pony"));
    CHECK(roster.generals == Ids{reeve.id});
    const Unit& levy = *roster.pieces.units[0];
    CHECK(std::tuple(levy.points, levy.weapons, levy.musicians) == std::tuple(65, Ids{"bow"}, 1));
    CHECK(roster.limit == 500);
}

TEST_CASE("A list reads the same as plain text, Markdown or BBCode") {
    const QByteArray text = GENERATE(
        as<QByteArray>(),
        "===\nVale [1,150 pts]\nSome Game\n===\n\n++ Characters [150 pts] ++\n\nReeve [150 pts]\n- General\n- "
        "Warhorse\n\n++ Core Units [1,000 pts] ++\n\n20 Levy [1,000 pts]\n- Spears\n\n---\nMade with a builder\n",
        "## Vale [1150 pts]\r\nSome Game\r\n\r\n### Characters [150 pts]\r\n- **Reeve** [150 pts]\r\n - General\r\n - "
        "Warhorse\r\n\r\n### Core Units [1000 pts]\r\n- 20 Levy [1000 pts]\r\n - Spears\r\n",
        "[b]Vale [1150 pts][/b]\n[u]Characters [150 pts][/u]\nReeve [150 pts]\n(General, Warhorse)\n[u]Core Units "
        "[1000 pts][/u]\n20 Levy [1000 pts]\n(Spears)\n");
    const io::Roster roster = roster_in(text, "rank-and-file");
    CHECK(counts_of(roster) == std::vector{20});
    CHECK(roster.title == "Vale");
    CHECK(std::tuple(roster.pieces.units[0]->name, roster.pieces.units[0]->points, roster.pieces.units[0]->weapons) ==
          std::tuple("Levy", 1000, Ids{"spear"}));
    CHECK(roster.pieces.characters.at(0)->mount == "Warhorse");
    CHECK(roster.generals.size() == 1);
    CHECK_THAT(lines_of(roster.notes), !mentions("total"));
}

TEST_CASE("A strength in several columns is added up, and a ditto mark repeats the cell above") {
    CHECK(counts_of(
              roster_in("Name,Type,Bayonets,Sabres\nA,regular infantry,480,\nB,\",300,120\nC,regular cavalry,-,240\n",
                        "john-company")) == std::vector{8, 7, 4});
    CHECK(counts_of(roster_in("Name\tType\tCount\nA\tinfantry\t12\nB\t\"\t\"\nC\tdo.\t8\n", "rank-and-file")) ==
          std::vector{12, 12, 8});
}

TEST_CASE("A missing column gets one message") {
    const QByteArray text =
        GENERATE(as<QByteArray>(), "Name,Count\nA,4\nB,5\nC,6\n", "Name,Type\nA,infantry\nB,infantry\nC,cavalry\n");
    const io::Roster roster = roster_in(text, "rank-and-file");
    REQUIRE(roster.problems.size() == 1);
    CHECK_THAT(roster.problems[0].message, mentions("there is no column for the"));
}

TEST_CASE("A workbook's sheet of units is read, with its formulas' values, whatever the file is called") {
    const QString name = GENERATE(as<QString>(), "workbook.xlsx", "workbook.ods", "by-script.xlsx");
    const QByteArray bytes = io::read_bytes(source_path("tests/fuzz/inputs/roster/" + name));
    const io::Roster roster = roster_in(bytes);
    CHECK(counts_of(roster) == std::vector{20, 10});
    CHECK(roster.pieces.units[0]->name == "Gardes d’Été, \"2e\"");
    CHECK(roster.pieces.units[0]->points == 150);
    CHECK_THROWS_AS(roster_in(bytes.first(bytes.size() / 2)), io::FileError);
}

TEST_CASE("Models are counted from the lines under an entry of a shared list") {
    const std::string bullet = GENERATE(". ", "• ");
    const io::Roster roster =
        roster_in(QByteArray::fromStdString("```text\n++ Raid [245pts] ++\n+ Core +\nBog Bowmen [175pts]: Musician\n" +
                                            bullet + "25x Reed Cutter: 25x Longbow, 25x Shield\nTrolls [70pts]\n" +
                                            bullet + "8x Troll\n```"),
                  "fantasy-warlord");
    REQUIRE(counts_of(roster) == std::vector{25, 8});
    CHECK(roster.pieces.units[0]->weapons == Ids{"longbow", "shield"});
    CHECK(doubts_of(roster).empty());
}

TEST_CASE("A price for each model is multiplied, and a sheet's own total is checked") {
    const std::string heading = GENERATE("Points (each)", "Pts/model", "Cost per figure");
    const io::Roster roster =
        roster_in(QByteArray::fromStdString("Name,Type,Count," + heading +
                                            ",Total\nLevy,infantry,x20,9,\nGuard,infantry,10,9,105\nTotal,,,,300\n"),
                  "rank-and-file");
    REQUIRE(counts_of(roster) == std::vector{20, 10});
    CHECK(roster.pieces.units[0]->points == 180);
    CHECK(roster.pieces.units[1]->points == 105);
    CHECK(roster.notes.front().message == "the list's total is 300 points, but the pieces come to 285");
}
