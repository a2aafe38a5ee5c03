// Army lists as they are passed round in text.
#include "support/lists.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

io::Roster pasted_list(const QByteArray& text) {
    return roster_in(text, "rank-and-file");
}

double points_of_list(const io::Roster& roster) {
    double points = 0;
    for (const auto& unit : roster.pieces.units) {
        points += unit->points.value_or(0);
    }
    for (const auto& character : roster.pieces.characters) {
        points += character->points.value_or(0);
    }
    return points;
}

/// A general on a horse, 24 foot with spears, a standard and a musician, and 8 with bows.
void check_vale_army(const QByteArray& text, double points) {
    INFO(text.toStdString());
    const io::Roster roster = pasted_list(text);
    REQUIRE(counts_of(roster) == std::vector{24, 8});
    REQUIRE(roster.pieces.characters.size() == 1);
    CHECK(roster.generals.size() == 1);
    CHECK_FALSE(roster.pieces.characters[0]->mount.empty());
    const Unit& levy = *roster.pieces.units[0];
    CHECK(std::tuple(levy.name, levy.weapons, levy.standards, levy.musicians) ==
          std::tuple("Levy", Ids{"spear"}, 1, 1));
    CHECK(roster.pieces.units[1]->weapons == Ids{"bow"});
    CHECK(points_of_list(roster) == points);
    CHECK_THAT(lines_of(roster.notes), !mentions("total is"));
}

} // namespace

TEST_CASE("A list reads the same wherever its costs are") {
    check_vale_army(
        GENERATE(
            as<QByteArray>(),
            "Ann - Vale\n\n90 - Reeve, General, Warhorse\n150 - 24 Levy, Spear, Standard Bearer (Oak Banner), "
            "Musician\n"
            "60- 8x Poachers, Longbow\n300\n",
            "90 – Reeve, General, Warhorse\n150 – 24 Levy\n  • 23x Levyman, Spear\n  • 1x Levyman, Standard Bearer, "
            "Musician\n"
            "60 – 8 Poachers, Longbow\n\n300/500\n3 Drops\n",
            "Vale [300 pts]\nSome Game, Vale\n\nReeve, General, Warhorse - 90\n24 Levy, Spears, Full Command - 150\n"
            "8 Poachers, Longbows - 60\n\n---\nCreated with \"A Builder\"\n\n[https://example.invalid]",
            "Reeve on Warhorse, General 90 points\nLevy x24 (Spears, Standard, Musician) - 150pts\n8 Poachers: bows, "
            "60 pts\n"
            "Total: 300 pts",
            "Reeve, General, Warhorse 90\n24 Levy, Spears and Shields,\nStandard Bearer, Musician 150\n8 Poachers, "
            "Bows 60\n",
            "Reeve (90)\n• General\n• Warhorse\n24 Levy (150)\n• Spears\n• Full command\n8 Poachers (60)\n• Bows\n",
            "++ Characters [90 pts] ++\nReeve [90 pts] \n(General, Warhorse [Barding])\n\n++ Core Units [210 pts] ++\n"
            "24 Levy [150 pts] \n(Spears, Elder (champion) [Longbow], Standard bearer [Oak Banner + Rune], "
            "Musician)\n\n"
            "8 Poachers [60 pts] \n(Longbows)\n",
            "Vale - Spring - [300 pts]\n\n# ++ Host ++ [300 pts]\n## Characters [90 pts]\n"
            "Reeve [90 pts]: General, Warhorse [12 pts] (Hooves, Barding)\n\n## Core [210 pts]\nLevy [150 pts]:\n"
            "• 22x Levyman [5 pts]: Spear [1 pts]\n• 2x Levyman [5 pts]: Spear [1 pts], Standard Bearer [3 pts], "
            "Musician [3 pts]\n"
            "Poachers [60 pts]:\n• 8x Poacher [6 pts]: Longbow [1.5 pts]\n",
            "++ Host (Vale) [12 PL, 300pts] ++\n\n+ Configuration +\n\nBattle Size: Small (500 Point limit)\n\n+ HQ "
            "+\n\n"
            "Reeve [4 PL, 90pts]: Warhorse, Warlord\n\n+ Troops +\n\nLevy [150pts]: Champion, 24x Levy, Musician, "
            "Spear\n"
            ". Standard Bearer: Oak Banner\n\nPoachers [60pts]\nSelections: 8x Poacher [48pts], Longbows\n\n++ Total: "
            "[300pts] ++\n",
            "Vale (300 Points)\n\nVale Folk\nSkirmish (500 Points)\n\nCHARACTERS\n\nReeve (90 Points)\n  • Warlord\n  "
            "• 1x Warhorse\n\n"
            "BATTLELINE\n\nLevy (150 Points)\n  • 1x Elder\n     ◦ 1x Spear\n  • 23x Levyman\n     ◦ 23x Spear\n     ◦ "
            "1x Standard\n"
            "     ◦ 1x Drummer\n\nOTHER DATASHEETS\n\nPoachers (60 Points)\n  • 8x Poacher\n    • 8x Longbow\n      8x "
            "Knife\n",
            "+++++\n+ FACTION KEYWORD: Vale\n+ TOTAL ARMY POINTS: 300pts\n+++++\n\nChar1: 1x Reeve (90 pts): Warlord, "
            "Warhorse\n"
            "Enhancement: Charm (+10 pts)\n\n24x Levy (150 pts): 24 with Spear, Standard, Musician\n8x Poachers (60 "
            "pts): 8x Bow\n",
            "\x1b[32m90 - Reeve, General, Warhorse\x1b[0m\r150 - 24 Levy, Spear, Full Command\r60 - 8\u00a0Poachers, "
            "Bow\r"),
        300);
}

TEST_CASE("A list with no costs is read") {
    check_vale_army(
        GENERATE(
            as<QByteArray>(), "Reeve, General, Warhorse\n24 Levy, Spears, Full Command\n8 Poachers, Bows\n",
            "Vale\nSome Game, Vale\n\nReeve, General, Warhorse\n24 Levy, Spears, Full Command\n8 Poachers, Bows\n",
            "===\nVale\nSome Game\n===\n\n++ Characters ++\n\nLord\n- General\n- Warhorse\n\n++ Core Units ++\n\n24 "
            "Levy\n- Spears\n"
            "- Standard bearer\n- Musician\n\n8 Poachers\n- Bows\n",
            "## Vale\nSome Game\n\n### Characters\n- Reeve\n -# (General, Warhorse)\n### Core Units\n- 24 Levy\n"
            " -# (Spears, Standard bearer, Musician)\n - __Special Rules:__ *Close Order*\n- 8 Poachers\n -# (Bows)\n",
            "## Characters\nReeve: General, Warhorse\n## Core\nLevy:\n• 24x Levyman: Spear, Standard Bearer, Musician\n"
            "Poachers: 8x Poacher, Bow\n"),
        0);
}

TEST_CASE("With no costs, a unit that is named like an option is still a unit") {
    CHECK(counts_of(pasted_list("Reeve, General\n20 Levy, Spears\nGreat Eagle\nOrgan Gun\n")) == std::vector{20, 1, 1});
}

TEST_CASE("A list is read in each of a builder's languages") {
    const QStringList words =
        GENERATE(
            as<QString>(),
            "Pkte.|Charaktere|Kerneinheiten|General|Elfenross|Stoßspeere|Standartenträger|Musiker|Langbögen",
            "pts|Personnages|Unités de base|Général|Destrier royal|Lances d’estoc|Porte-étendard|Musicien|Arcs longs",
            "pts|Personajes|Unidades Básicas|General|Caballo de guerra|Lanzas|Portaestandarte|Músico|Arcos cortos",
            "p.ti|Personaggi|Truppa|Generale|Cavallo da guerra|Lance|Alfiere|Musico|Archi lunghi",
            "pkt.|Postacie|Jednostki podsawowe|Generał|Rumak|Włócznie|Chorąży|Muzyk|Długie łuki",
            "分|角色|核心单位|主将|战马|长矛|旗手|乐手|长弓")
            .split('|');
    auto [text, points] = GENERATE(table<QString, double>(
        {{"===\nVale [300 <0>]\n===\n\n++ <1> [90 <0>] ++\n\nReeve [90 <0>] \n- <3>\n- <4>\n\n++ <2> [210 <0>] ++\n\n"
          "24 Levy [150 <0>] \n- <5>\n- <6>\n- <7>\n\n8 Poachers [60 <0>] \n- <8>\n",
          300},
         {"[u]<1> [90 <0>][/u]\nReeve [90 <0>]\n(<3>, <4>)\n[u]<2> [210 <0>][/u]\n24 Levy [150 <0>]\n(<5>, <6>, <7>)\n"
          "8 Poachers [60 <0>]\n(<8>)\n",
          300},
         {"Vale [300 <0>]\n\nReeve, <3>, <4> - 90\n24 Levy, <5>, <6>, <7> - 150\n8 Poachers, <8> - 60\n", 300},
         {"++ <1> ++\nReeve\n(<3>, <4>)\n\n++ <2> ++\n24 Levy\n(<5>, <6>, <7>)\n\n8 Poachers\n(<8>)\n", 0}}));
    for (qsizetype i = 0; i < words.size(); ++i) {
        text.replace(QString("<%1>").arg(i), words[i]);
    }
    check_vale_army(text.toUtf8(), points);
}

TEST_CASE("A champion is counted once") {
    const auto [entry, count] = GENERATE(table<QByteArray, int>(
        {{"Hill Ogres [90pts]\n. 4x Hill Ogre: 4x Club\n. Hill Ogre Champion: Axe", 5},
         {"Hill Ogres [90pts]: 4x Hill Ogre\n. Ogre Crusher: Axe", 5},
         {"Hill Ogres [90pts]\n. 4x Hill Ogre: 4x Club\n. Crusher: Axe\n. Banner Enchantment: Oak Banner", 5},
         {"Hill Ogres [90pts]: Champion, 5x Hill Ogre, Musician", 5},
         {"Hill Ogres [90 pts]:\n• 4x Hill Ogre [17 pts]: Club\n• 1x Hill Ogre [17 pts]: Club, Crusher [5 pts]", 5},
         {"Hill Ogres [90 pts]:\n• 5x Hill Ogre [17 pts]: Club\n• 1x Champion [5 pts]", 5},
         {"5 Hill Ogres [90 pts]\n- Ogre Crusher (champion) [Axe]\n- 3x Great weapon", 5},
         {"5x Hill Ogres (90 pts)\n• 1x Ogre Crusher: Axe\n• 4x Hill Ogre: Club", 5},
         {"Wolf Riders [90pts]\n. 5x Goblin: 5x Spear\n. 5x Giant Wolf: 5x Claws", 5},
         {"Walker (90 Points)\n  • 2x Heavy gun\n  • 2x Stamping feet", 1}}));
    INFO(entry.toStdString());
    CHECK(counts_of(pasted_list("+ Core [90pts] +\n" + entry + "\nCreated with a builder")) == std::vector{count});
}

TEST_CASE("Beasts, keepers and detachments under a unit are counted or flagged") {
    const io::Roster roster =
        pasted_list("++ Core Units [300 pts] ++\n1 Kennel [40 pts]\n- 3x Mastiff [Hand weapons (teeth\n"
                    "- claws)]\n20 Levy [200 pts]\n- Spears\n- 8x Pickets [Hand weapons + Crossbows]\n"
                    "12 Swine [60 pts]\n- 2x Swineherd\n");
    REQUIRE(counts_of(roster) == std::vector{4, 20, 8, 12});
    CHECK(roster.pieces.units[1]->weapons == Ids{"spear"});
    CHECK(roster.pieces.units[2]->weapons == Ids{"crossbow"});
    CHECK(points_of_list(roster) == 300);
    CHECK_THAT(lines_of(roster.notes), mentions("counted together") && mentions("taken to be a detachment") &&
                                           mentions("the 2 \"Swineherd\" are not counted"));
}

TEST_CASE("Characters are told from single models where a list has no sections") {
    const io::Roster roster = pasted_list("80 - Old Nan\n70 - Scythed Chariots\n100 - 20 Levy\n60 - Hedge Mage\n"
                                          "200 - Giant\n300 - Fire Dragons, Wizard Level 1\n");
    REQUIRE(counts_of(roster) == std::vector{1, 20, 1, 1});
    CHECK(roster.pieces.characters.size() == 2);
    CHECK(roster.pieces.units[0]->type == "chariot");
    CHECK(roster.pieces.units[3]->type == "monster");
    REQUIRE_FALSE(roster.doubts.empty());
    CHECK_THAT(roster.doubts[0].remark.text(), mentions("Old Nan") && mentions("taken to be a character"));
}

TEST_CASE("A mount is known by a whole word or a compound, at the head of its name") {
    const auto [option, rides] = GENERATE(table<QByteArray, bool>({{"Warhorse", true},
                                                                   {"Hippogryph", true},
                                                                   {"Steed of Dawn", true},
                                                                   {"Mounted on a Giant Wolf", true},
                                                                   {"Tomahawk", false},
                                                                   {"Beagle", false},
                                                                   {"Mark of the Boar", false},
                                                                   {"Dragon Cloak", false}}));
    const io::Roster roster = pasted_list("90 - Reeve, General, " + option + "\n100 - 20 Levy\n");
    CHECK(roster.pieces.characters.at(0)->mount.empty() != rides);
}

TEST_CASE("No line of a list is lost in silence") {
    const io::Roster roster = pasted_list(
        "Vale 400/500 pts\nSpell Lore - Mists (20 Points)\nRegiment 1\nAnn, Bane of Geese (90)\n• Lucky Charm\n"
        "Poachers (60)\nBring the dice\nFaction Terrain\nOld Well (0)\n");
    REQUIRE(counts_of(roster) == std::vector{1});
    CHECK(std::tuple(roster.title, roster.limit) == std::tuple("Vale", 500));
    const Character& ann = *roster.pieces.characters.at(0);
    CHECK(std::tuple(ann.name, ann.notes) == std::tuple("Ann, Bane of Geese", "Lucky Charm"));
    CHECK_THAT(lines_of(roster.notes),
               mentions("total is 400 points, but the pieces come to 150; 20 are in what was skipped") &&
                   mentions("Bring the dice") && mentions("Old Well") && mentions("does not say how many"));
}

TEST_CASE("A stated total is checked, however it is given") {
    const QByteArray text =
        GENERATE(as<QByteArray>(), "90 - Reeve, General\n100 - 20 Levy\n1200",
                 "Vale [1,200 pts]\nReeve, General - 90\n20 Levy - 100",
                 "Reeve [90 pts]\n20 Levy [100 pts]\nGesamt: 1.200 Punkte",
                 "++ Characters [1100 pts] ++\nReeve [90 pts]\n++ Core [100 pts] ++\n20 Levy [100 pts]");
    INFO(text.toStdString());
    CHECK_THAT(lines_of(pasted_list(text).notes), mentions("total is 1200 points, but the pieces come to 190"));
}

TEST_CASE("A first line is the list's name only if its cost is not a character's") {
    const auto [top, characters] = GENERATE(table<QByteArray, std::size_t>({{"Vale [300 pts]", 0},
                                                                            {"Vale (500 points)", 0},
                                                                            {"Vale, Spring Muster [300 pts]", 0},
                                                                            {"Old Nan [250 pts]", 1},
                                                                            {"Dragon Lord [500 pts]", 1},
                                                                            {"Old Nan [500 pts]\n- Dragon", 1}}));
    const io::Roster roster = pasted_list(top + "\n20 Levy [200 pts]\n10 Poachers [100 pts]\n");
    INFO(top.toStdString());
    CHECK(counts_of(roster) == std::vector{20, 10});
    CHECK(roster.pieces.characters.size() == characters);
}

TEST_CASE("Statistics under an entry give its move") {
    const io::Roster roster = pasted_list("++ Core [100 pts] ++\n5 Wardens [100 pts]\n- Spears\n\n"
                                          "[Warden] M(-) WS(3) BS(3) S(3) T(3)\n[Elk] M(9) WS(3) BS(-) S(3) T(-)\n");
    REQUIRE(counts_of(roster) == std::vector{5});
    CHECK(std::tuple(roster.pieces.units[0]->type, roster.pieces.units[0]->move) == std::tuple("cavalry", 228.6));
}

TEST_CASE("Two lists in one text are not merged") {
    const QByteArray list = GENERATE(as<QByteArray>(), "Ann\n90 - Reeve, General\n100 - 20 Levy\n190\n",
                                     "Vale [100 pts]\n20 Levy, Spears - 100\nCreated with a builder\n");
    CHECK_THROWS_WITH(pasted_list(list + list), mentions("second list"));
}

TEST_CASE("Text that is no army list gives no pieces") {
    const QByteArray text = GENERATE(
        as<QByteArray>(), "Shopping\n2 Apples - 3\n4 Pears - 5\n1 Loaf - 2\nTotal: 10\n",
        "Homework (100 points)\n\nTask 1 (40 points)\nTask 2 (60 points)\n", "2 eggs\n300 ml milk\n1 knife of butter\n",
        "404 - Not Found\n200 - OK\n", "Introduction - 1\nCharacters - 5\nChariots - 9\nCavalry - 14\n",
        "1066 - Hastings, cavalry\n1314 - Bannockburn, spears\n1415 - Agincourt, longbows\n",
        "# Tool\n\n## Core\n- Parser\n- 2 Threads\n\n## Other\n- Scroll bars\n",
        "Dear Tom,\n\nI will bring 20 spearmen and a general on Saturday. It comes to 500 points.\nSee you at 7\n",
        "Ann - 60 pts\nTom - 45 pts\nLord Byron - 30 pts\n", "20 Spears\t200 pts\n10 Bows\t100 pts\n");
    INFO(text.toStdString());
    io::Roster roster;
    try {
        roster = pasted_list(text);
    } catch (const io::FileError& error) {
        roster.problems.push_back({.message = error.what()});
    }
    CHECK_FALSE(roster.problems.empty());
    CHECK(roster.pieces.units.empty());
}

TEST_CASE("A table is not taken for a list because its cells hold costs") {
    const QByteArray text =
        GENERATE(as<QByteArray>(), "Type, Count, Name\ncavalry, 6, 20 Spears [120 pts]\ncavalry, 4, 10 Bows [60 pts]\n",
                 "Type\tCount\tName\ncavalry\t6\t20 Spears [120 pts]\ncavalry\t4\t10 Bows [60 pts]\n");
    CHECK(counts_of(pasted_list(text)) == std::vector{6, 4});
}
