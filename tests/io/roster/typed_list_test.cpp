// Army lists as players type them.
#include "support/lists.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

io::Roster typed_list(const QByteArray& text) {
    return roster_in(text, "rank-and-file");
}

std::vector<double> unit_costs(const io::Roster& roster) {
    std::vector<double> costs;
    costs.reserve(roster.pieces.units.size());
    for (const auto& unit : roster.pieces.units) {
        costs.push_back(unit->points.value_or(0));
    }
    return costs;
}

bool doubts_column(const io::Roster& roster, io::Column column) {
    return std::ranges::any_of(roster.doubts, [&](const io::Roster::Doubt& doubt) { return doubt.column == column; });
}

} // namespace

TEST_CASE("Like units on one line are that many units") {
    const auto [line, doubted] = GENERATE(table<QByteArray, bool>({{"2 x 8 Archers - 120", true},
                                                                   {"2x8 Archers - 120", true},
                                                                   {"2 units of 8 Archers - 120", true},
                                                                   {"Two units of 8 Archers - 120", true},
                                                                   {"2 Einheiten mit je 8 Archers - 120", true},
                                                                   {"8 Archers x2 - 120", true},
                                                                   {"8 Archers (2 units) - 120", true},
                                                                   {"Archers 2x8 - 120", true},
                                                                   {"2x Archers (8) - 120", true},
                                                                   {"2 x 8 Archers - 60 each", true},
                                                                   {"8 Archers - 2 x 60", false},
                                                                   {"8 Archers - 60 x2", false},
                                                                   {"8 Archers - 2 x 60 = 120", false},
                                                                   {"2x 60 - 8 Archers", false},
                                                                   {"2 x 8 Archers, 7.5 pts per model", false}}));
    INFO(line.toStdString());
    const QByteArray others =
        line.startsWith("2x 60") ? "90 - Captain\n100 - 20 Levy\n" : "Captain - 90\n20 Levy - 100\n";
    const io::Roster roster = typed_list(others + line);
    REQUIRE(counts_of(roster) == std::vector{20, 8, 8});
    CHECK(unit_costs(roster) == std::vector<double>{100, 60, 60});
    CHECK(roster.pieces.units[1]->name == "Archers");
    CHECK(doubts_column(roster, io::Column::Points) == doubted);
}

TEST_CASE("A total settles a cost that can be read in two ways") {
    const auto [rest, costs] =
        GENERATE(table<QByteArray, std::vector<double>>({{"2 x 8 Archers - 120\nTotal: 210", {60, 60}},
                                                         {"2 x 8 Archers - 120\nTotal: 330", {120, 120}},
                                                         {"20 Levy - 100\n  Shields - 20\nTotal: 190", {100}},
                                                         {"20 Levy - 100\n  Shields - 20\nTotal: 210", {120}}}));
    const io::Roster roster = typed_list("Captain - 90\n" + rest);
    CHECK(unit_costs(roster) == costs);
    CHECK(roster.doubts.empty());
}

TEST_CASE("A count and a cost are told apart") {
    const QByteArray line = GENERATE(as<QByteArray>(), "20 Levy @ 7 pts each = 140 pts", "20 Levy @ 7",
                                     "20 Levy - 20 x 7 = 140", "20 Levy (7 pts per model)", "Levy 20 140 pts",
                                     "Levy - 20 models - 140 pts", "Levy 20 - 140", "20 Levy - 140 (unpainted)");
    INFO(line.toStdString());
    const io::Roster roster = typed_list("Captain - 90\n8 Archers - 60\n" + line);
    REQUIRE(counts_of(roster) == std::vector{8, 20});
    CHECK(std::tuple(roster.pieces.units[1]->name, roster.pieces.units[1]->points) == std::tuple("Levy", 140));
    CHECK(roster.doubts.empty());
}

TEST_CASE("A second count on a line is flagged") {
    const QByteArray line = GENERATE(as<QByteArray>(), "6 Knights and 10 Squires (200)", "6 Knights, 10 Squires (200)",
                                     "6 Knights + 6 Squires (200)", "6 Knights (120 pts) and 10 Squires (80 pts)",
                                     "6 Knights, lances x2 (200)");
    INFO(line.toStdString());
    const io::Roster roster = typed_list("Captain (90)\n20 Levy (100)\n" + line);
    CHECK(counts_of(roster) == std::vector{20, 6});
    CHECK(doubts_column(roster, io::Column::Count));
}

TEST_CASE("A level or a calibre is no count") {
    const io::Roster roster = typed_list("Wizard level 2\n20 Levy\n2 x 6 pdr guns\n");
    REQUIRE(counts_of(roster) == std::vector{20, 2});
    CHECK(roster.pieces.characters.size() == 1);
    CHECK(roster.pieces.units[1]->name == "6 pdr guns");
    CHECK(roster.doubts.empty());
}

TEST_CASE("A unit has the command that is written, and none that is denied") {
    const auto [options, standards, musicians] =
        GENERATE(table<QByteArray, int, int>({{", no musician, no standard", 0, 0},
                                              {" without standard or musician", 0, 0},
                                              {", full command (no musician)", 1, 0},
                                              {", FC but no standard", 0, 1},
                                              {", no musician but standard", 1, 0},
                                              {", musician: no, standard: yes", 1, 0},
                                              {"\n- Standard\n- No musician", 1, 0},
                                              {" with standard and musician", 1, 1},
                                              {" of No Return, banner & musician", 1, 1},
                                              {", Volles Kommando, ohne Musiker", 1, 0},
                                              {", Musicien, pas de porte-étendard", 0, 1},
                                              {", Portaestandarte, sin músico", 1, 0},
                                              {", Alfiere, senza musico", 1, 0},
                                              {", Chorąży, bez muzyka", 1, 0},
                                              {", 旗手, 无乐手", 1, 0}}));
    INFO(options.toStdString());
    const io::Roster roster = typed_list("Captain, General\n20 Levy" + options);
    REQUIRE(counts_of(roster) == std::vector{20});
    CHECK(std::tuple(roster.pieces.units[0]->standards, roster.pieces.units[0]->musicians) ==
          std::tuple(standards, musicians));
}

TEST_CASE("A count may follow the name in a list with no costs") {
    const QByteArray text = GENERATE(as<QByteArray>(), "Captain 1\nSpearmen 20\nKnights 6",
                                     "Captain\n20 Spearmen\nKnights 6", "Spearmen - 20\nKnights - 6\nCaptain",
                                     "Lord\n20 Spearmen\nCavalry 6\n", "Captain\nSpearmen: 20\nKnights, 6 models");
    INFO(text.toStdString());
    const io::Roster roster = typed_list(text);
    CHECK(counts_of(roster) == std::vector{20, 6});
    CHECK(unit_costs(roster) == std::vector<double>{0, 0});
    CHECK(roster.pieces.characters.size() == 1);
}

TEST_CASE("A table of contents is not a list with its counts last") {
    CHECK_THROWS_WITH(typed_list("Foreword 1\nChariots 9\nCavalry 14\nArchers 20\n"), mentions("no army list"));
}

TEST_CASE("Units that are indented under a character are his brigade") {
    const QByteArray text = GENERATE(
        as<QByteArray>(), "Captain - 80\n  20 Spearmen - 120\n  10 Archers - 70\nWizard - 90\n  6 Knights - 150\n",
        "Captain Ash (80 pts)\n- Shield (2 pts)\n- 20x Spears (120 pts)\n  - Shields\n- 10 Bows (70 pts)\nWizard level "
        "2 (90 pts)\n- 6 Knights (150 pts)\n");
    const io::Roster roster = typed_list(text);
    REQUIRE(counts_of(roster) == std::vector{20, 10, 6});
    REQUIRE(roster.pieces.characters.size() == 2);
    CHECK(unit_costs(roster) == std::vector<double>{120, 70, 150});
    CHECK(roster.pieces.characters[0]->points == 80);
    CHECK(roster.pieces.units[1]->brigade == roster.pieces.characters[0]->id);
    CHECK(roster.pieces.units[2]->brigade == roster.pieces.characters[1]->id);
}

TEST_CASE("A line that only sums the units under it is no piece") {
    const io::Roster roster = typed_list(
        "Van - 190\n  20 Spearmen - 120\n  10 Archers - 70\nRear - 250\n  6 Knights - 150\n  12 Levy - 100\n");
    CHECK(unit_costs(roster) == std::vector<double>{120, 70, 150, 100});
    CHECK(roster.pieces.characters.empty());
}

TEST_CASE("A number that may be a cost is flagged where it is taken as a count") {
    CHECK(doubts_column(typed_list("Captain - 80\n20 Levy - 100\nCannon (100)\n"), io::Column::Count));
    CHECK(doubts_column(typed_list("80 Captain\n20 Spearmen\n"), io::Column::Type));
}

TEST_CASE("A battery's guns are its count") {
    CHECK(counts_of(typed_list("Captain\n20 Levy\nFoot Artillery, 3 guns\n")) == std::vector{20, 3});
}

TEST_CASE("An unknown heading ends a section of one troop type") {
    const io::Roster roster = typed_list("Cavalry\n5 Knights - 125\nReserves\n10 Militia - 50\n");
    CHECK(roster.pieces.units.at(1)->type == "infantry");
}

TEST_CASE("What a character carries does not make him a unit") {
    const io::Roster roster = typed_list("20 Levy - 100\nWizard - 140\n  2 Power Stones - 40\n");
    CHECK(counts_of(roster) == std::vector{20});
    CHECK(roster.pieces.characters.size() == 1);
}
